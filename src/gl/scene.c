/* Gives shaders the scene behind them: the host's textures, copies of its framebuffer, or
 * stand-ins that std/scene.flwk reads as nothing. */
#include "base/log.h"
#include "gl/renderer.h"

/* Haze that is sorted among other particles could otherwise ask for a copy for each one. */
enum { MOST_COLOR_COPIES = 32 };

static const char scene_color_glsl[] =
    "void main() {\n"
    "    vec4 scene = clamp(texture(first, uv), 0.0, 65504.0);\n"
    "    bool transparent = settings[0].y > 0.0;\n"
    "    result = vec4(recode(scene.rgb, settings[0].x), transparent ? scene.a : 1.0);\n"
    "}\n";

/* Shaders take a depth of 1 as nothing, and any other as clip space's -1 to 1. */
static const char reversed_depth_glsl[] =
    "void main() {\n"
    "    float stored = fetch(ivec2(uv * vec2(textureSize(first, 0))), 0).r;\n"
    "    result = vec4(stored > 0.0 ? stored * 0.5 + 0.5 : 1.0);\n"
    "}\n";

void flwk_gl_set_scene(flwk_gl *renderer, const flwk_gl_scene *scene) {
    renderer->scene.offered = scene ? *scene : (flwk_gl_scene){0};
}

flwk_result flwk_gl_prepare_scene(flwk_gl *renderer) {
    const flwk_gl_api *gl = &renderer->gl;
    if (!renderer->scene.stand_in) {
        /* A depth of 1 is nothing at all, and an alpha of -1 no colour. */
        renderer->scene.stand_in = flwk_gl_new_texture(gl, GL_NEAREST, GL_CLAMP_TO_EDGE);
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, 1, 1, 0, GL_RGBA, GL_FLOAT,
                       (const float[]){1, 0, 0, -1});
    }
    flwk_gl_pass color = {FLWK_GL_PASS_SCENE_COLOR, .glsl = scene_color_glsl},
                 depth = {FLWK_GL_PASS_SCENE_DEPTH, .glsl = reversed_depth_glsl};
    flwk_result result = flwk_gl_prepare_pass(renderer, &color);
    return result == FLWK_OK && renderer->desc.reversed_depth
               ? flwk_gl_prepare_pass(renderer, &depth)
               : result;
}

/* ---- Copies ---- */

static int ask_attachment(const flwk_gl_api *gl, uint32_t attachment, uint32_t question) {
    int kind = 0, answer = 0;
    gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment,
                                            GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE, &kind);
    if (kind) {
        gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, question, &answer);
    }
    return answer;
}

/* GL copies depth only between equal formats. Both of these give 0 where there is no buffer. */
static int depth_format(const flwk_gl_api *gl, bool is_window) {
    uint32_t depth = is_window ? GL_DEPTH : GL_DEPTH_ATTACHMENT;
    int bits = ask_attachment(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    bool has_stencil = ask_attachment(gl, is_window ? GL_STENCIL : depth,
                                      GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
    switch (bits) {
    case 16: return GL_DEPTH_COMPONENT16;
    case 24: return has_stencil ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24;
    case 32: return has_stencil ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F;
    default: return 0;
    }
}

static int color_format(const flwk_gl *renderer, bool is_window) {
    const flwk_gl_api *gl = &renderer->gl;
    uint32_t color = !is_window                           ? GL_COLOR_ATTACHMENT0
                     : renderer->dialect == FLWK_GLSL_330 ? GL_BACK_LEFT
                                                          : GL_BACK;
    int type = ask_attachment(gl, color, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
    if (type != GL_UNSIGNED_NORMALIZED) {
        return type == GL_FLOAT ? GL_RGBA16F : 0;
    }
    if (renderer->desc.target == FLWK_COLOR_LINEAR &&
        ask_attachment(gl, color, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB) {
        return GL_SRGB8_ALPHA8;
    }
    return ask_attachment(gl, color, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE) ? GL_RGBA8 : GL_RGB8;
}

/* The texture, or 0. Asking for errors stalls GL, so only a target's first copy is checked. */
static uint32_t copy(flwk_gl *renderer, const flwk_gl_destination *from, flwk_gl_target *to,
                     int format, uint32_t buffer_bit) {
    const flwk_gl_api *gl = &renderer->gl;
    int x = from->viewport[0], y = from->viewport[1], width = from->viewport[2],
        height = from->viewport[3];
    bool is_first = to->width != width || to->height != height || to->format != format;
    if (!format || !flwk_gl_aim(gl, to, width, height, format)) {
        return 0;
    }
    if (is_first) {
        gl->GetError();
    }
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (uint32_t)from->framebuffer);
    gl->BlitFramebuffer(x, y, x + width, y + height, 0, 0, width, height, buffer_bit, GL_NEAREST);
    to->complete = !is_first || !gl->GetError();
    if (!to->complete) {
        flwk_log(&renderer->desc.logger, FLWK_LOG_WARNING,
                 "GL refused to copy the framebuffer's %s; give flwk_gl_set_scene a texture of it",
                 buffer_bit == GL_DEPTH_BUFFER_BIT ? "depth" : "colour");
    }
    return to->complete ? to->texture : 0;
}

/* Runs a pass into a target as large as the host's viewport. Gives its texture, or 0. */
static uint32_t convert(flwk_gl *renderer, const flwk_gl_pass *pass,
                        const flwk_gl_destination *host, flwk_gl_target *to, int format) {
    bool made = flwk_gl_aim(&renderer->gl, to, host->viewport[2], host->viewport[3], format) &&
                flwk_gl_run_pass(renderer, pass) == FLWK_OK;
    return made ? to->texture : 0;
}

static uint32_t find_depth(flwk_gl *renderer) {
    const flwk_gl_api *gl = &renderer->gl;
    flwk_scene_buffers *scene = &renderer->scene;
    uint32_t texture = scene->offered.depth;
    if (texture ? !renderer->desc.reversed_depth : !scene->offered.copy) {
        return texture;
    }
    flwk_gl_destination host = flwk_gl_turn_away(gl);
    if (!texture) {
        texture = copy(renderer, &host, &scene->depth_copy, depth_format(gl, !host.framebuffer),
                       GL_DEPTH_BUFFER_BIT);
    }
    if (texture && renderer->desc.reversed_depth) {
        flwk_gl_pass pass = {FLWK_GL_PASS_SCENE_DEPTH, reversed_depth_glsl, .sources = {texture}};
        texture = convert(renderer, &pass, &host, &scene->remapped, GL_R32F);
    }
    flwk_gl_turn_back(gl, &host);
    return texture;
}

/* In an effect's colour space, and with an alpha that means coverage. */
static uint32_t find_color(flwk_gl *renderer, flwk_color_space space) {
    const flwk_gl_api *gl = &renderer->gl;
    flwk_scene_buffers *scene = &renderer->scene;
    uint32_t texture = scene->offered.color;
    if (!texture && !scene->offered.copy) {
        return 0;
    }
    flwk_gl_destination host = flwk_gl_turn_away(gl);
    if (!texture) {
        texture = copy(renderer, &host, &scene->color_copy,
                       color_format(renderer, !host.framebuffer), GL_COLOR_BUFFER_BIT);
    }
    float recoding = flwk_recoding(renderer->desc.target, space);
    if (texture && (recoding != 0 || !scene->offered.transparent)) {
        flwk_gl_pass pass = {FLWK_GL_PASS_SCENE_COLOR,
                             scene_color_glsl,
                             {texture},
                             .settings = {{recoding, scene->offered.transparent}}};
        texture = convert(renderer, &pass, &host, &scene->recoded, GL_RGBA16F);
    }
    flwk_gl_turn_back(gl, &host);
    return texture;
}

/* ---- For each draw ---- */

static bool needs(const flwk_scene_reading *reading, const flwk_block *block,
                  flwk_scene_buffer buffer) {
    return block->scene_reads >> buffer & 1 && !reading->fresh[buffer];
}

void flwk_gl_read_scene(flwk_gl *renderer, const flwk_block *block, flwk_scene_reading *reading) {
    if (needs(reading, block, FLWK_SCENE_DEPTH)) {
        uint32_t depth = find_depth(renderer);
        reading->textures[FLWK_SCENE_DEPTH] = depth ? depth : renderer->scene.stand_in;
        reading->fresh[FLWK_SCENE_DEPTH] = true;
    }
    reading->fresh[FLWK_SCENE_COLOR] &= reading->space == block->shader.color_space;
    if (needs(reading, block, FLWK_SCENE_COLOR)) {
        reading->space = block->shader.color_space;
        uint32_t color = find_color(renderer, reading->space);
        reading->textures[FLWK_SCENE_COLOR] = color ? color : renderer->scene.stand_in;
        reading->fresh[FLWK_SCENE_COLOR] = true;
        reading->color_copies++;
    }
    /* What the block is about to draw will be missing from copies. */
    const flwk_gl_scene *offered = &renderer->scene.offered;
    reading->fresh[FLWK_SCENE_DEPTH] &= offered->depth || block->pass != FLWK_PASS_OPAQUE;
    reading->fresh[FLWK_SCENE_COLOR] &=
        offered->color || reading->color_copies >= MOST_COLOR_COPIES;
}

void flwk_gl_free_scene(flwk_gl *renderer) {
    flwk_scene_buffers *scene = &renderer->scene;
    flwk_gl_free_target(&renderer->gl, &scene->color_copy);
    flwk_gl_free_target(&renderer->gl, &scene->depth_copy);
    flwk_gl_free_target(&renderer->gl, &scene->recoded);
    flwk_gl_free_target(&renderer->gl, &scene->remapped);
    renderer->gl.DeleteTextures(1, &scene->stand_in);
}
