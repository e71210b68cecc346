/* A glTF may keep its vertices in other files. */
#ifndef FLWK_CLI_GLTF_BUFFERS_H
#define FLWK_CLI_GLTF_BUFFERS_H

#include "base/failure.h"

#include <jansson.h>

/* The addresses of those files, from the glTF's folder, as an array of strings; NULL on failure.
 * Unless `strict`, a damaged glTF has none, and is left for the importer to explain. Readers differ
 * on which of two equal keys counts, so a strict one takes that as damage. */
json_t *flwk_list_gltf_buffers(const char *path, bool strict, flwk_failure *failure);

#endif
