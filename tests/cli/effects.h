/* Effects that several tests use. */
#ifndef FLWK_TESTS_CLI_EFFECTS_H
#define FLWK_TESTS_CLI_EFFECTS_H

#define SKY "layer sky { color = #4080ff }\n"

/* Its red byte is the time in hundredths of a second. */
#define CLOCK              \
    "color_space = srgb\n" \
    "layer clock { color = vec3(time * 100 / 255, 0, 0) }\n"

/* A loop of 2 s whose particles outlive the wrap. */
#define EMBERS                                           \
    "duration = 2\n"                                     \
    "loop = true\n"                                      \
    "emitter embers {\n"                                 \
    "  rate = 20\n"                                      \
    "  life = 3\n"                                       \
    "  velocity = in_cone(vec3(0, 1, 0), 60deg)\n"       \
    "  size = 0.8\n"                                     \
    "  color = vec3(1, random(), uv.x)\n"                \
    "  alpha = (1 - progress) * 4 * uv.y * (1 - uv.y)\n" \
    "}\n"

#endif
