/* What the parts of the generator share. */
#ifndef FLWK_TESTS_GENERATOR_PEN_H
#define FLWK_TESTS_GENERATOR_PEN_H

#include "base/memory.h"
#include "generator/generator.h"

/* Where an expression stands, which decides what it may read. */
typedef enum place {
    IN_FUNCTION,
    ON_CANVAS,
    IN_FILE,
    IN_CAMERA,
    IN_EMISSION,
    AT_BIRTH,
    IN_STEP,
    ON_PARTICLE,
    ON_OBJECT,
    AT_VERTEX,
    AT_PIXEL,
    AT_PARTICLE_VERTEX,
    AT_PARTICLE_PIXEL
} place;

typedef struct pen {
    dice *dice;
    char *next, *end;
    bool wild; /* for write_anything */
    place place;
} pen;

/* pen.c */
void put(pen *p, const char *format, ...) FLWK_PRINTF(2, 3);

/* pen.c: writes one of the choices that lie between bars. `$1` to `$4` stand for an expression of
 * that many numbers, `$b` for a bool, and `$d` for a digit. Only a wild pen takes such a choice. */
void put_choice(pen *p, const char *choices, int depth);

/* pen.c: one time in `odds`, writes a line of `start` and a choice. */
bool maybe(pen *p, int odds, const char *start, const char *choices);

/* pen.c: likewise, but never with a pen that is not wild. */
void maybe_wild(pen *p, int odds, place where, const char *start, const char *choices);

/* expressions.c: `size` is 0 for a bool. Below `depth` levels come only names and numbers. */
void put_expression(pen *p, int size, int depth);

/* looks.c: the params, functions, textures and meshes that any expression may name. */
void put_declarations(pen *p);

/* looks.c: a block's `color`, `blend`, `material` and the like. */
void put_look(pen *p, place vertex, place pixel);

/* looks.c: layers, objects, the camera and post. */
void put_scenery(pen *p);

#endif
