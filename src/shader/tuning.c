/* Prints numbers as uniforms. Each use has a place of its own, so the text does not depend on which
 * numbers happen to be equal. */
#include "shader/printer.h"

/* With room to spare, most edits leave one stage's text alone, and a driver finds it in its cache.
 */
enum { FLOATS_DECLARED_AT_ONCE = 4 * 24 };

_Static_assert(FLWK_MAX_TUNED_FLOATS % FLOATS_DECLARED_AT_ONCE == 0, "the room must be there");

static void fill_up(flwk_printer *printer, size_t multiple) {
    while (printer->shaders.tuned.count % multiple != 0) {
        FLWK_PUSH(printer->arena, printer->shaders.tuned, 0);
    }
}

const char *flwk_print_tuned(flwk_printer *printer, const flwk_node *constant) {
    int size = flwk_type_size(constant->type);
    if ((int)printer->shaders.tuned.count % 4 + size > 4) {
        fill_up(printer, 4);
    }
    int first = (int)printer->shaders.tuned.count;
    if (first + size > FLWK_MAX_TUNED_FLOATS) {
        return NULL;
    }
    for (int i = 0; i < size; i++) {
        FLWK_PUSH(printer->arena, printer->shaders.tuned,
                  flwk_shader_float(flwk_value_of(constant, i)));
    }
    flwk_arena *arena = printer->arena;
    return FLWK_JOIN(arena, "tuned[", flwk_arena_decimal(arena, (unsigned)first / 4), "].",
                     flwk_arena_string(arena, &"xyzw"[first % 4], (size_t)size));
}

void flwk_declare_tuned(flwk_unit *vertex, flwk_unit *fragment) {
    flwk_printer *printer = vertex->printer;
    fill_up(printer, FLOATS_DECLARED_AT_ONCE);
    size_t vectors = printer->shaders.tuned.count / 4;
    if (vectors > 0) {
        const char *line = flwk_arena_format(printer->arena, "uniform vec4 tuned[%zu];\n", vectors);
        flwk_text_add(&vertex->declarations, line);
        flwk_text_add(&fragment->declarations, line);
    }
}
