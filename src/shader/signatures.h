/* Tells, in far less time than printing takes, that two graphs would give the same shaders. */
#ifndef FLWK_SHADER_SIGNATURES_H
#define FLWK_SHADER_SIGNATURES_H

#include "shader/shader.h"

/* Serves the graphs of one effect. Start with only `arena` set. */
typedef struct flwk_signer {
    flwk_arena *arena;
    flwk_map shared;                           /* the hashes of functions and textures */
    FLWK_ARRAY(const flwk_texture *) textures; /* the last graph's, some of them repeatedly */
} flwk_signer;

/* Equal for two graphs, of any effects, whose shaders and tuned numbers are the same but for their
 * names, and read equal textures. Not for a graph with a fit. */
uint64_t flwk_sign(flwk_signer *signer, const flwk_shader_graph *graph);

#endif
