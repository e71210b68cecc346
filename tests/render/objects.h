/* Finds GL objects that were never deleted. */
#ifndef FLWK_TESTS_OBJECTS_H
#define FLWK_TESTS_OBJECTS_H

#include "screen.h"

#include <GL/glcorearb.h>

/* Drivers hand out small names, one after another. */
static inline int count_gl_objects(void) {
    static const char *const questions[] = {"glIsTexture",     "glIsBuffer",       "glIsProgram",
                                            "glIsShader",      "glIsVertexArray",  "glIsSampler",
                                            "glIsFramebuffer", "glIsRenderbuffer", "glIsQuery"};
    int count = 0;
    for (size_t i = 0; i < FLWK_COUNT(questions); i++) {
        PFNGLISTEXTUREPROC exists = (PFNGLISTEXTUREPROC)flwk_context_finder(context)(questions[i]);
        for (GLuint name = 1; name < 8192; name++) {
            count += exists(name);
        }
    }
    return count;
}

#endif
