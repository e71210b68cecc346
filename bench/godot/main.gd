# The workloads on Godot 3's CPUParticles2D. bench/run describes the arguments and the output.
# It needs --fixed-fps 60, which sets the length of a step.
extends SceneTree

const LIFE = 2.0
const DISC_SIDE = 64

var disc = paint_disc()
var view = Viewport.new()
var systems = []


func paint_disc():
	var pixels = Image.new()
	pixels.create(DISC_SIDE, DISC_SIDE, false, Image.FORMAT_RGBA8)
	pixels.lock()
	for y in DISC_SIDE:
		for x in DISC_SIDE:
			var from_centre = Vector2(x + 0.5, y + 0.5) / DISC_SIDE - Vector2(0.5, 0.5)
			pixels.set_pixel(x, y, Color(1, 1, 1, max(1 - 2 * from_centre.length(), 0)))
	pixels.unlock()
	var texture = ImageTexture.new()
	texture.create_from_image(pixels, Texture.FLAG_FILTER)
	return texture


func add_system(alive, position, first_color, last_color):
	var system = CPUParticles2D.new()
	system.amount = alive
	system.lifetime = LIFE
	system.position = position
	system.texture = disc
	system.gravity = Vector2.ZERO
	system.angle = 360
	system.angle_random = 1
	system.angular_velocity = rad2deg(2)
	system.angular_velocity_random = 1
	system.color_ramp = Gradient.new()
	system.color_ramp.colors = PoolColorArray([first_color, last_color])
	view.add_child(system)
	# Only `advance` steps it.
	system.set_process_internal(false)
	systems.append(system)
	return system


func add_fountain(alive, position, scale):
	var system = add_system(alive, position, Color(1, 0.6, 0.1, 1), Color(1, 0.1, 0, 0.25))
	system.scale = Vector2(scale, scale)
	system.direction = Vector2.UP
	system.spread = 25
	system.initial_velocity = 700
	system.initial_velocity_random = 1 - 450.0 / 700
	system.gravity = Vector2(0, 400)
	system.scale_amount = 10.0 / DISC_SIDE
	var shrink = Curve.new()
	shrink.add_point(Vector2(0, 1), 0, 0, Curve.TANGENT_LINEAR, Curve.TANGENT_LINEAR)
	shrink.add_point(Vector2(1, 0.6), 0, 0, Curve.TANGENT_LINEAR, Curve.TANGENT_LINEAR)
	system.scale_amount_curve = shrink


func add_puffs():
	var system = add_system(
		200, Vector2(640, 360), Color(0.9, 0.9, 0.9, 0.5), Color(0.3, 0.3, 0.4, 0.25)
	)
	system.emission_shape = CPUParticles2D.EMISSION_SHAPE_RECTANGLE
	system.emission_rect_extents = Vector2(512, 232)
	system.scale_amount = 256.0 / DISC_SIDE


func advance():
	for system in systems:
		system.notification(Node.NOTIFICATION_INTERNAL_PROCESS)


func draw():
	view.render_target_update_mode = Viewport.UPDATE_ONCE
	# Swapping the window's buffers waits for all that was drawn.
	VisualServer.force_draw(true)


func whole_frame():
	advance()
	draw()


# Godot's own way to start late, which fills no draw data on the way.
func seek(seconds = 10):
	for system in systems:
		system.fixed_fps = 60
		system.preprocess = seconds
		system.restart()
		system.set_process_internal(false)
	advance()
	for system in systems:
		system.fixed_fps = 0
		system.preprocess = 0


# Prints `count` samples, each the mean of `repeats` runs of the job.
func measure(count, repeats, job):
	for _sample in count:
		var start = OS.get_ticks_usec()
		for _repeat in repeats:
			call(job)
		print("sample ", (OS.get_ticks_usec() - start) / 1000.0 / repeats)


func _initialize():
	var arguments = Array(OS.get_cmdline_args())
	var picture_path = arguments.pop_back()
	var workload = arguments.pop_back()

	view.size = Vector2(1280, 720)
	view.usage = Viewport.USAGE_2D_NO_SAMPLING
	view.hdr = false
	view.render_target_v_flip = true
	view.render_target_update_mode = Viewport.UPDATE_DISABLED
	root.add_child(view)
	yield(self, "idle_frame")

	match workload:
		"cpu-fountain", "frame-fountain":
			add_fountain(100000, Vector2(640, 700), 1)
		"cpu-instances":
			for i in 1000:
				add_fountain(50, Vector2(328 + i % 40 * 16, 700 - i / 40 * 14), 0.5)
		"seek-10s":
			add_fountain(10000, Vector2(640, 700), 1)
		"frame-puffs":
			add_puffs()
	seek(LIFE)
	# The systems record their draw commands between frames.
	yield(self, "idle_frame")

	match workload.split("-")[0]:
		"cpu":
			measure(4, 10, "advance")
		"seek":
			measure(1, 1, "seek")
		"frame":
			draw()
			draw()
			measure(8, 1, "whole_frame")

	# A system in its steady state keeps all of its `amount` alive.
	print("live ", systems.size() * systems[0].amount)
	print("renderer ", VisualServer.get_video_adapter_name())
	if picture_path != "-":
		draw()
		view.get_texture().get_data().save_png(picture_path)
	quit()
