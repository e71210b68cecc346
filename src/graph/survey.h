/* Bounds a pixel's formula over a patch of the screen, by interval arithmetic that looks into
 * textures. A node's own range holds everywhere; a survey's holds for the inputs that it is told.
 */
#ifndef FLWK_GRAPH_SURVEY_H
#define FLWK_GRAPH_SURVEY_H

#include "graph/estimates.h"
#include "graph/texel_ranges.h"

/* Start with only `texels` set. Values are known by their places in `steps`. */
typedef struct flwk_survey {
    flwk_texel_ranges *texels;
    FLWK_ARRAY(struct flwk_survey_step) steps;
    flwk_map places;
    bool reads_slopes; /* by dFdx or through mipmaps, so a pixel's size matters */
    size_t version;
    ptrdiff_t work_left; /* in steps. With none left, it is sure of nothing. */
} flwk_survey;

/* Makes one component of a node an input. Inputs come before any formula that reads them. */
int flwk_survey_input(flwk_survey *survey, const flwk_node *node, int component);
int flwk_survey_formula(flwk_survey *survey, const flwk_node *node, int component);
bool flwk_survey_reads(const flwk_survey *survey, int input);
void flwk_survey_set(flwk_survey *survey, int input, flwk_estimate estimate);

/* Whether a formula is sure to be at most `limit`, even if it rose for `pixels` more. */
bool flwk_survey_is_at_most(flwk_survey *survey, int formula, double limit, double pixels);

#endif
