/* Spares the reload of a tunable effect from printing the shaders that its edit has left alone. */
#ifndef FLWK_GL_TWINS_H
#define FLWK_GL_TWINS_H

#include "gl/renderer.h"
#include "shader/signatures.h"

/* Signs `made`, and completes it from a prepared block with that signature, if there is one: then
 * it has a program. */
flwk_result flwk_gl_copy_twin(flwk_gl *renderer, flwk_signer *signer, const flwk_block *variant,
                              flwk_gl_effect *objects, flwk_gl_block *made);

#endif
