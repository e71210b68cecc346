-- The workloads on LÖVE's ParticleSystem. bench/run describes the arguments and the output.
local ffi = require("ffi")
ffi.cdef("void glFinish(void);")
local gl = ffi.load("libGL.so.1")

local WIDTH, HEIGHT, STEP, LIFE, DISC_SIDE = 1280, 720, 1 / 60, 2, 64

local disc, canvas
local placed = {}

local function paint_disc()
    local pixels = love.image.newImageData(DISC_SIDE, DISC_SIDE)
    pixels:mapPixel(function(x, y)
        local u, v = (x + 0.5) / DISC_SIDE - 0.5, (y + 0.5) / DISC_SIDE - 0.5
        return 1, 1, 1, math.max(1 - 2 * math.sqrt(u * u + v * v), 0)
    end)
    return love.graphics.newImage(pixels)
end

local function add_system(alive, x, y, scale)
    local system = love.graphics.newParticleSystem(disc, alive + 1)
    system:setEmissionRate(alive / LIFE)
    -- Rounding would otherwise keep each particle for one step more than its life.
    system:setParticleLifetime(LIFE - STEP / 2)
    system:setRotation(0, 2 * math.pi)
    system:setSpin(-2, 2)
    system:setSpinVariation(1)
    placed[#placed + 1] = { system = system, x = x, y = y, scale = scale }
    return system
end

local function add_fountain(alive, x, y, scale)
    local system = add_system(alive, x, y, scale)
    system:setDirection(-math.pi / 2)
    system:setSpread(math.rad(50))
    system:setSpeed(450, 700)
    system:setLinearAcceleration(0, 400)
    system:setSizes(10 / DISC_SIDE, 6 / DISC_SIDE)
    system:setColors(1, 0.6, 0.1, 1, 1, 0.1, 0, 0.25)
end

local function advance(steps)
    for _ = 1, steps do
        for i = 1, #placed do
            placed[i].system:update(STEP)
        end
    end
end

local function draw()
    love.graphics.setCanvas(canvas)
    love.graphics.clear(0, 0, 0, 1)
    for _, place in ipairs(placed) do
        love.graphics.draw(place.system, place.x, place.y, 0, place.scale)
    end
    love.graphics.setCanvas()
    gl.glFinish()
end

-- Prints `count` samples, each the mean of `repeats` runs of the job.
local function measure(count, repeats, job)
    for _ = 1, count do
        local start = love.timer.getTime()
        for _ = 1, repeats do
            job()
        end
        print("sample", (love.timer.getTime() - start) * 1000 / repeats)
    end
end

local function measure_updates()
    advance(180)
    measure(12, 10, function() advance(1) end)
end

local function measure_frames()
    advance(180)
    draw()
    draw()
    measure(8, 1, function()
        advance(1)
        draw()
    end)
end

local workloads = {
    ["cpu-fountain"] = function()
        add_fountain(100000, 640, 700, 1)
        measure_updates()
    end,
    ["cpu-instances"] = function()
        for i = 0, 999 do
            add_fountain(50, 328 + i % 40 * 16, 700 - math.floor(i / 40) * 14, 0.5)
        end
        measure_updates()
    end,
    ["seek-10s"] = function()
        add_fountain(10000, 640, 700, 1)
        measure(3, 1, function()
            placed[1].system:reset()
            advance(600)
        end)
    end,
    ["frame-fountain"] = function()
        add_fountain(100000, 640, 700, 1)
        measure_frames()
    end,
    ["frame-puffs"] = function()
        local system = add_system(200, 640, 360, 1)
        system:setEmissionArea("uniform", 512, 232)
        system:setSizes(256 / DISC_SIDE)
        system:setColors(0.9, 0.9, 0.9, 0.5, 0.3, 0.3, 0.4, 0.25)
        measure_frames()
    end,
}

function love.load(arguments)
    local workload, picture_path = arguments[1], arguments[2]
    disc = paint_disc()
    canvas = love.graphics.newCanvas(WIDTH, HEIGHT, { format = "rgba8" })
    workloads[workload]()

    local live = 0
    for _, place in ipairs(placed) do
        live = live + place.system:getCount()
    end
    print("live", live)
    print("renderer", (select(4, love.graphics.getRendererInfo())))

    if picture_path ~= "-" then
        draw()
        local file = assert(io.open(picture_path, "wb"))
        assert(file:write(canvas:newImageData():encode("png"):getString()))
        assert(file:close())
    end
    love.event.quit()
end
