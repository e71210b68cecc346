/* All that decides how a random effect looks, and not how its particles move. */
#include "generator/pen.h"

static void put_texture_options(pen *p) {
    maybe(p, 3, "filter = ", "nearest|linear");
    maybe(p, 2, "wrap = ", "clamp|repeat|mirror");
    maybe(p, 3, "mipmaps = ", "true|false");
    put(p, "}\n");
}

static void put_backdrop(pen *p) {
    put(p, "image tiles { size = 8; color = uv.x < uv.y ? #f05080 : #40c0f0 }\n"
           "backdrop far { picture = tiles; palette = tiles_ramp }\n"
           "image tiles_ramp { size = vec2(4, 1); color = uv.x }\n"
           "backdrop fight {\npicture = tiles\n");
    maybe(p, 2, "cycle = ", "rotate(1, 2)|together(bounce(0, 3), rotate(1, $d))");
    maybe(p, 2, "cycle_every = ", "0|$d");
    maybe(p, 2, "scroll = ", "move(speed: vec2($d$d, -$d))|sequence(move(frames: $d), move())");
    maybe(p, 2, "distortion = ",
          "horizontal(amplitude: $d000, frequency: $d00, speed: $d)|vertical(slope: $d$d)|"
          "sequence(shear(slope: $d, frames: $d), still(frames: 2), interlaced(amplitude: $d000))");
    maybe(p, 2, "distort_on = ", "all|even|odd");
    maybe(p, 2, "", "second = far; letterbox = $d$d");
    maybe(p, 2, "", "start = 0.$d|filter = linear|wrap = repeat");
    put(p, "}\nlayer battle { color = sample(fight, uv) }\n");
}

void put_declarations(pen *p) {
    put(p, "param tint = #ff8a2a\nparam lit = true\n");
    maybe(p, 1, "let sway = ", "vec2(time, power)|polar(time * $d)");
    maybe(p, 3, "color_space = ", "linear|srgb");
    maybe(p, 8, "bounds = ", "1e9");
    maybe_wild(p, 1, IN_FUNCTION, "fn warp(a = 0.5, b: vec3 = vec3(1)) {\n",
               "return $3 }|let c = $1\nreturn $3 * c\n}");
    maybe_wild(p, 1, ON_CANVAS, "image art {\nsize = 8\ngrid = vec2(2)\ncolor = ",
               "vec4($3, 0.$d)|vec4(uv, $1, 1 - uv.x)|$3");
    put_texture_options(p);
    maybe(p, 1, "map data {\nsize = vec2(5, 3)\ncolor = ", "$1|$2|$4");
    put_texture_options(p);
    maybe(p, 1, "", "image cut = art { rect = vec4(1, 2, 4, 3)|map cut = \"picture.png\" {");
    put_texture_options(p);
    maybe(p, 1, "mesh orb = ",
          "sphere(segments: 6)|box|torus(segments: 6, sides: 3)|cone(color: vec3(uv, 1))|arc()|"
          "\"mesh.glb\"|surface(vec3(uv, clamp($1, 0, 1)), 3, 2, color: $4)");
    put(p, "// Heats up.\nmaterial ember(heat: float, glare = vec3(1)) {\n");
    maybe_wild(p, 1, AT_PIXEL, "let core = ", "$3");
    maybe(p, 1, "color = ", "core * heat + glare|vec4(core, heat) * glare.x");
    maybe(p, 2, "alpha = ", "$1");
    maybe_wild(p, 6, AT_VERTEX, "displace = ", "$3");
    put(p, "}\nmaterial ash : ember { let core = core.zyx; blend = multiply }\n");
}

/* A layer has no vertices of its own, so its `vertex` is its `pixel`. */
void put_look(pen *p, place vertex, place pixel) {
    maybe_wild(p, 3, vertex, "material = ", "ember($1)|ember(heat: $1, glare: $3)|ash(0.$d)");
    maybe_wild(p, 1, pixel, "color = ", "$1|$3|$4");
    maybe_wild(p, 2, pixel, "alpha = ", "$1|0.$d");
    maybe_wild(p, 2, pixel, "blend = ", "alpha|add|multiply|opaque");
    if (vertex != pixel) {
        maybe_wild(p, 4, vertex, "displace = ", "$3");
        maybe_wild(p, 4, vertex, "faces = ", "both|front|back");
    }
}

static void put_timing(pen *p) {
    maybe(p, 4, "start = ", "0.$d");
    maybe(p, 4, "duration = ", "0.$d");
    maybe(p, 4, "count = ", "0|2|$d");
    maybe(p, 4, "order = ", "-1|$d");
    maybe_wild(p, 6, ON_OBJECT, "visible = ", "$b");
}

static void put_object(pen *p) {
    put(p, "object prop {\n");
    put_timing(p);
    maybe(p, 1, "",
          "|mesh = orb|mesh = ring(segments: 5)|mesh = cylinder; reach = $3|aim = $3|facing = "
          "camera");
    maybe(p, 2, "position = ", "$3|vec3(sway, index)");
    maybe(p, 3, "rotation = ", "$1|$3");
    maybe(p, 2, "scale = ", "$1|$2|$3|$d");
    put_look(p, AT_VERTEX, AT_PIXEL);
    put(p, "}\n");
    maybe(p, 4, "object twin ",
          ": prop { alpha = 0.$d }|{ position = prop.position + prop.rotation.x * prop.scale.x }");
}

static void put_post(pen *p) {
    put(p, "post {\n");
    maybe_wild(p, 2, IN_FILE, "bloom = ", "0.$d|abs($1)");
    maybe(p, 2, "", "bloom_threshold = abs($1)|bloom_radius = saturate($1)");
    maybe(p, 2, "", "exposure = abs($1)|flash = saturate($1); flash_color = $3");
    maybe(p, 3, "", "shake = saturate($1)|shake = 0.0$d; shake_rate = $d");
    maybe(p, 2, "tone = ", "soft|clip");
    put(p, "}\n");
}

void put_scenery(pen *p) {
    if (roll(p->dice, 3) == 0) {
        put(p, "layer sky {\n");
        put_timing(p);
        maybe(p, 3, "place = ", "behind|front");
        put_look(p, AT_PIXEL, AT_PIXEL);
        put(p, "}\n");
    }
    if (roll(p->dice, 2) == 0) {
        put_object(p);
    }
    if (roll(p->dice, 8) == 0) {
        put_backdrop(p);
    }
    if (roll(p->dice, 3) == 0) {
        put_post(p);
    }
    maybe_wild(p, 3, IN_CAMERA, "camera { ",
               "height = $d }|fov = $d0deg; up = vec3(sway, 1) }|position = vec3(sway, $d) }|"
               "position = $3; target = vec3(0.$d1, sway.x, $1) }");
}
