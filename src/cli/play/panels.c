/* Lays what cairo paints over the window's picture. */
#include "cli/play/window.h"
#include "gl/renderer.h"

enum { GL_TRIANGLE_STRIP = 5, GL_BGRA = 0x80e1, GL_UNSIGNED_INT_8_8_8_8_REV = 0x8367 };

/* The renderer is here only for its GL functions, and outlives every canvas. */
struct flwk_panels {
    flwk_gl *renderer;
    uint32_t program, vertex_array, texture;
};

static const char vertex_glsl[] =
    "#version 330 core\n"
    "out vec2 uv;\n"
    "void main() {\n"
    "    uv = vec2(gl_VertexID % 2, gl_VertexID / 2);\n"
    "    gl_Position = vec4(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0);\n"
    "}\n";

static const char fragment_glsl[] = "#version 330 core\n"
                                    "uniform sampler2D panel;\n"
                                    "in vec2 uv;\n"
                                    "out vec4 color;\n"
                                    "void main() { color = texture(panel, uv); }\n";

struct flwk_panels *flwk_panels_create(void) {
    struct flwk_panels *panels = calloc(1, sizeof *panels);
    flwk_gl_desc desc = flwk_gl_defaults();
    desc.find_function = flwk_window_function;
    if (!panels || flwk_gl_create(&desc, &panels->renderer) != FLWK_OK ||
        flwk_gl_link(panels->renderer, "panels", (const char *[]){vertex_glsl, NULL},
                     (const char *[]){fragment_glsl, NULL}, &panels->program) != FLWK_OK) {
        flwk_panels_destroy(panels);
        return NULL;
    }
    panels->renderer->gl.GenVertexArrays(1, &panels->vertex_array);
    panels->texture = flwk_gl_new_texture(&panels->renderer->gl, GL_NEAREST, GL_CLAMP_TO_EDGE);
    return panels;
}

/* Its GL objects go with the context. */
void flwk_panels_destroy(struct flwk_panels *panels) {
    if (panels) {
        flwk_gl_destroy(panels->renderer);
        free(panels);
    }
}

static void blend_over(const struct flwk_panels *panels, const uint8_t *pixels, SDL_Rect place) {
    const flwk_gl_api *gl = &panels->renderer->gl;
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    gl->Viewport(place.x, place.y, place.w, place.h);
    gl->ActiveTexture(GL_TEXTURE0);
    gl->BindTexture(GL_TEXTURE_2D, panels->texture);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, place.w, place.h, 0, GL_BGRA,
                   GL_UNSIGNED_INT_8_8_8_8_REV, pixels);
    gl->Disable(GL_DEPTH_TEST);
    gl->Enable(GL_BLEND);
    gl->BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE);
    gl->UseProgram(panels->program);
    gl->BindVertexArray(panels->vertex_array);
    gl->DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void flwk_draw_panel(const flwk_window *window, flwk_rectangle box, flwk_panel_painter *paint,
                     const void *user) {
    double scale = window->unit_pixels;
    SDL_Rect place = {(int)lround(box.x * scale), 0, (int)lround(box.width * scale),
                      (int)lround(box.height * scale)};
    place.y = window->pixels.height - (int)lround((box.y + box.height) * scale);
    cairo_surface_t *surface =
        flwk_cairo.image_surface_create(CAIRO_FORMAT_ARGB32, place.w, place.h);
    cairo_t *pen = flwk_cairo.create(surface);
    flwk_cairo.scale(pen, scale, scale);
    paint(pen, box, user);
    flwk_cairo.surface_flush(surface);
    const uint8_t *pixels = flwk_cairo.image_surface_get_data(surface);
    if (pixels) {
        blend_over(window->panels, pixels, place);
    }
    flwk_cairo.destroy(pen);
    flwk_cairo.surface_destroy(surface);
}
