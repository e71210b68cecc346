/* Shows how many fragments each pixel is given. The effects' own shaders run, so the same ones are
 * dropped; but blending ignores their colours, and only dims a white target by a fixed share. */
#include "gl/renderer.h"

/* Half floats then count exactly well past the hottest colour. */
#define DIMMING 0.875f

/* The colours of 1, 2, 4, ... 64 fragments. */
static const char heat_glsl[] =
    "const vec3 heats[7] = vec3[](vec3(0.0, 0.0, 0.6), vec3(0.0, 0.6, 1.0), vec3(0.0, 0.8, 0.2),\n"
    "    vec3(1.0, 1.0, 0.0), vec3(1.0, 0.4, 0.0), vec3(1.0, 0.0, 0.4), vec3(1.0));\n"
    "void main() {\n"
    "    float left = max(fetch(ivec2(uv * settings[0].xy), 0).r, 1e-6);\n"
    "    float count = round(log2(left) / log2(settings[0].z));\n"
    "    float level = clamp(log2(max(count, 1.0)), 0.0, 6.0), below = min(floor(level), 5.0);\n"
    "    vec3 heat = mix(heats[int(below)], heats[int(below) + 1], level - below);\n"
    "    result = vec4(recode(heat * min(count, 1.0), settings[0].w), 1.0);\n"
    "}\n";

static flwk_result count_fragments(flwk_gl *renderer, flwk_draw_list *list, int width, int height) {
    const flwk_gl_api *gl = &renderer->gl;
    flwk_gl_aim(gl, &renderer->overdraw_depth, width, height, GL_DEPTH_COMPONENT24);
    flwk_result result = flwk_gl_aim_at_halves(renderer, &renderer->overdraw, width, height);
    if (result != FLWK_OK) {
        return result;
    }
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D,
                             renderer->overdraw_depth.texture, 0);
    static const float ones[4] = {1, 1, 1, 1};
    gl->DepthMask(true);
    gl->ClearBufferfv(GL_COLOR, 0, ones);
    gl->ClearBufferfv(GL_DEPTH, 0, &(float){!renderer->desc.reversed_depth});
    float hosts[4];
    gl->GetFloatv(GL_BLEND_COLOR, hosts);
    gl->BlendColor(DIMMING, DIMMING, DIMMING, DIMMING);
    result = flwk_gl_draw_as(renderer, list, FLWK_DRAW_COUNTS);
    gl->BlendColor(hosts[0], hosts[1], hosts[2], hosts[3]);
    return result;
}

flwk_result flwk_gl_draw_overdraw(flwk_gl *renderer, flwk_draw_list *list) {
    flwk_gl_state state;
    flwk_gl_enter(renderer, &state, FLWK_DATA_UNITS + FLWK_GL_PASS_SOURCES, renderer->desc.target);
    flwk_gl_destination host = flwk_gl_turn_away(&renderer->gl);
    int width = host.viewport[2], height = host.viewport[3];
    flwk_result result = count_fragments(renderer, list, width, height);
    flwk_gl_turn_back(&renderer->gl, &host);
    flwk_gl_pass pass = {FLWK_GL_PASS_HEAT,
                         heat_glsl,
                         {renderer->overdraw.texture},
                         .settings = {{(float)width, (float)height, DIMMING,
                                       flwk_recoding(FLWK_COLOR_SRGB, renderer->desc.target)}}};
    result = result == FLWK_OK ? flwk_gl_run_pass(renderer, &pass) : result;
    flwk_gl_leave(renderer, &state);
    return result;
}
