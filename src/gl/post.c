/* Finishes a picture: exposure, bloom, the tone curve and the flash. */
#include "gl/renderer.h"

/* Each sample is toned before they are averaged, or a very bright edge would be jagged again.
 * A strong glow grows as a logarithm, or it would fill a disc with a hard rim.
 * White is mixed in to square roots, which keeps the hue that the eye sees. The square of that mix
 * is multiplied out, so that light up to 1 comes through exactly with no branch. */
#define FINISH_GLSL(last_step)                                                                 \
    "vec3 tone(vec3 light) {\n"                                                                \
    "    bool clips = settings[0].z > 0.0, is_linear = settings[0].w > 0.0;\n"                 \
    "    float peak = clips ? 1.0 : max(peak_of(light), 1.0);\n"                               \
    "    float kept = 30.0 / (30.0 + (peak - 1.0) * (peak - 1.0)), white = 1.0 - kept;\n"      \
    "    vec3 hue = min(light * (1.0 / peak), 1.0);\n"                                         \
    "    vec3 squared = white * white + 2.0 * white * kept * sqrt(hue) + kept * kept * hue;\n" \
    "    return is_linear ? squared : white + kept * hue;\n"                                   \
    "}\n"                                                                                      \
    "void main() {\n"                                                                          \
    "    float exposure = settings[0].x, bloom = settings[0].y;\n"                             \
    "    vec4 flash = settings[1];\n"                                                          \
    "    ivec2 pixel = ivec2(uv * settings[2].xy);\n"                                          \
    "    vec3 glow = textureLod(second, uv, 0.0).rgb * bloom;\n"                               \
    "    float strength = max(peak_of(glow), 0.001);\n"                                        \
    "    glow *= log(1.0 + strength) / strength;\n"                                            \
    "    vec4 sum = vec4(0.0);\n"                                                              \
    "    for (int n = 0; n < SAMPLES; n++) {\n"                                                \
    "        vec4 drawn = fetch(pixel, n);\n"                                                  \
    "        sum += vec4(tone(drawn.rgb * exposure + glow), min(drawn.a, 1.0));\n"             \
    "    }\n"                                                                                  \
    "    result = sum * ((1.0 - flash.a) / float(SAMPLES)) + vec4(flash.rgb, 1.0) * "          \
    "flash.a;\n" last_step "}\n"

/* A software renderer runs both sides of a branch, so a step that is not wanted is left out. */
static const char finish_glsl[] = FINISH_GLSL("");
static const char recode_glsl[] =
    FINISH_GLSL("    result.rgb = recode(result.rgb, settings[2].z);\n");

/* The same where nothing but clipping is asked for, which software renderers run much sooner. */
static const char average_glsl[] = "void main() {\n"
                                   "    ivec2 pixel = ivec2(uv * settings[2].xy);\n"
                                   "    result = vec4(0.0);\n"
                                   "    for (int n = 0; n < SAMPLES; n++) {\n"
                                   "        result += min(fetch(pixel, n), 1.0) / float(SAMPLES);\n"
                                   "    }\n"
                                   "}\n";

static flwk_result finish(flwk_gl *renderer, const flwk_post *post, const flwk_gl_picture *picture,
                          flwk_color_space output) {
    bool blooms = post->bloom > 0;
    if (blooms) {
        flwk_gl_destination destination = flwk_gl_turn_away(&renderer->gl);
        flwk_result result = flwk_gl_make_glow(renderer, post, picture);
        flwk_gl_turn_back(&renderer->gl, &destination);
        if (result != FLWK_OK) {
            return result;
        }
    }
    flwk_color_space space = renderer->desc.target;
    const float *veil = post->flash_color;
    bool recodes = output != space, is_plain = flwk_post_only_clips(post);
    flwk_gl_pass pass = {
        recodes    ? FLWK_GL_PASS_RECODE
        : is_plain ? FLWK_GL_PASS_AVERAGE
                   : FLWK_GL_PASS_FINISH,
        recodes    ? recode_glsl
        : is_plain ? average_glsl
                   : finish_glsl,
        {picture->texture, blooms ? renderer->bloom.glow[0].texture : 0},
        picture->samples,
        {{post->exposure, post->bloom, post->tone == FLWK_TONE_CLIP, space == FLWK_COLOR_LINEAR},
         {veil[0], veil[1], veil[2], post->flash},
         {(float)picture->width, (float)picture->height, flwk_recoding(space, output)}}};
    return flwk_gl_run_pass(renderer, &pass);
}

/* Into a pixel of the renderer's own, so that the driver has seen every shader drawn. */
static flwk_result rehearse(flwk_gl *renderer, const flwk_gl_picture *picture) {
    const flwk_gl_api *gl = &renderer->gl;
    flwk_gl_destination host = flwk_gl_turn_away(gl);
    flwk_gl_target pixel = {0};
    flwk_gl_aim(gl, &pixel, 1, 1, GL_RGBA8);
    flwk_post post = flwk_post_defaults();
    flwk_result result = finish(renderer, &post, picture, renderer->desc.target);
    post.bloom = 1;
    result = result == FLWK_OK ? finish(renderer, &post, picture, renderer->desc.target) : result;
    flwk_color_space other =
        renderer->desc.target == FLWK_COLOR_SRGB ? FLWK_COLOR_LINEAR : FLWK_COLOR_SRGB;
    result = result == FLWK_OK ? finish(renderer, &post, picture, other) : result;
    flwk_gl_turn_back(gl, &host);
    flwk_gl_free_target(gl, &pixel);
    return result;
}

/* With no `post`, it rehearses. */
static flwk_result run(flwk_gl *renderer, const flwk_post *post, const flwk_gl_picture *picture,
                       flwk_color_space output) {
    enum { MOST_SAMPLES = 64 };
    const flwk_gl_api *gl = &renderer->gl;
    int most = renderer->max_texture_side < FLWK_MAX_POST_SIDE ? renderer->max_texture_side
                                                               : FLWK_MAX_POST_SIDE;
    int most_samples = renderer->dialect == FLWK_GLSL_330 ? MOST_SAMPLES : 1;
    if (!picture->texture || picture->width < 1 || picture->height < 1 || picture->width > most ||
        picture->height > most || picture->samples > most_samples) {
        return flwk_gl_fail(renderer, FLWK_ERROR_ARGUMENT,
                            "post takes a texture of 1 to %d pixels a side, whose `samples` is at "
                            "most %d",
                            most, most_samples);
    }
    flwk_gl_state state;
    flwk_gl_enter(renderer, &state, FLWK_DATA_UNITS + FLWK_GL_PASS_SOURCES, output);
    bool multisampled = picture->samples > 1;
    int hosts_texture = 0;
    gl->ActiveTexture(GL_TEXTURE0 + FLWK_DATA_UNITS);
    if (multisampled) {
        gl->GetIntegerv(GL_TEXTURE_BINDING_2D_MULTISAMPLE, &hosts_texture);
    }
    flwk_result result =
        post ? finish(renderer, post, picture, output) : rehearse(renderer, picture);
    if (multisampled) {
        gl->ActiveTexture(GL_TEXTURE0 + FLWK_DATA_UNITS);
        gl->BindTexture(GL_TEXTURE_2D_MULTISAMPLE, (uint32_t)hosts_texture);
    }
    flwk_gl_leave(renderer, &state);
    return result;
}

flwk_result flwk_gl_post(flwk_gl *renderer, const flwk_post *post, const flwk_gl_picture *picture,
                         flwk_color_space output) {
    const float *veil = post->flash_color;
    if (!isfinite(post->exposure + post->bloom + post->bloom_threshold + post->bloom_radius +
                  post->flash + veil[0] + veil[1] + veil[2])) {
        return flwk_gl_fail(renderer, FLWK_ERROR_ARGUMENT, "post's numbers must be finite");
    }
    return run(renderer, post, picture, output);
}

flwk_result flwk_gl_prepare_post(flwk_gl *renderer, const flwk_gl_picture *picture) {
    return run(renderer, NULL, picture, renderer->desc.target);
}
