/* Draws sprites in shapes that fit them: large ones as octagons around what shows, and crowds of
 * small ones as points. The choice follows from the frame alone. */
#ifndef FLWK_GL_SPRITES_H
#define FLWK_GL_SPRITES_H

#include "gl/renderer.h"

/* Fills in the variant's fit, and keeps its outlines in `made`. False if memory ran out. */
bool flwk_gl_plan_fit(const flwk_gl *renderer, flwk_texel_ranges *texels, flwk_block *variant,
                      flwk_gl_fit *made);

/* Makes what the plan needs beside the block's own program. */
flwk_result flwk_gl_prepare_fit(flwk_gl *renderer, flwk_block *variant, flwk_gl_block *made);
void flwk_gl_free_fit(flwk_gl *renderer, const flwk_gl_fit *fit);

/* What one list has learnt of its target. It starts all zero. */
typedef struct flwk_point_target {
    bool is_known, takes_points, had_program_sizes;
    float viewport[4];
} flwk_point_target;

flwk_fit flwk_gl_choose_fit(const flwk_gl *renderer, const flwk_draw_list *list,
                            const flwk_draw *draw, const flwk_gl_fit *fit,
                            flwk_point_target *target);

/* With the block's own program in use. Gives the location of `run` in the one that it leaves. */
int flwk_gl_use_fit(const flwk_gl *renderer, const flwk_draw_list *list, const flwk_gl_block *block,
                    flwk_fit fit, const flwk_point_target *target);
void flwk_gl_leave_point_target(const flwk_gl *renderer, const flwk_point_target *target);

enum { FLWK_OCTAGON_INDICES = 18 };

#endif
