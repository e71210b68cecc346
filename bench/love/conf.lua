function love.conf(config)
    -- Frames go to a canvas, so the window only carries the GL context.
    config.window.width, config.window.height, config.window.vsync = 64, 64, 0
    config.modules.audio, config.modules.sound = false, false
    config.modules.joystick, config.modules.physics = false, false
end

-- The default would show the error in the window, and wait.
function love.errorhandler(message)
    io.stderr:write(debug.traceback(tostring(message)), "\n")
    os.exit(1)
end
