/* assimp parses meshes, in a process of its own. These are the checks that come before it. */
#include "driver.h"

#include "media/meshes/import.h"

#define GLTF                                                                         \
    "{\"asset\":{\"version\":\"2\"},\"extensionsRequired\":[\"a\"],\"accessors\":[{" \
    "\"componentType\":5126,\"type\":\"VEC3\"}],\"meshes\":[{\"primitives\":[{"      \
    "\"attributes\":{\"POSITION\":0,\"COLOR_0\":0}}]}]}"

void add_seeds(void) {
    ADD_SEED("# One\r\n v .5 -1,5 +1e3 1\nv 0 1 0 \\\n 1 1 1\nvt 1\nvn nan 0 1\rf 1/1 2 -1\n");
    ADD_SEED(GLTF);
    uint32_t header[5] = {0, 2, sizeof header + strlen(GLTF), strlen(GLTF), 0};
    char glb[sizeof header + sizeof GLTF];
    memcpy(glb, header, sizeof header);
    memcpy(glb, "glTF", sizeof *header);
    memcpy(glb + sizeof header, GLTF, sizeof GLTF);
    add_seed(glb, sizeof glb - 1);
}

void try_input(const uint8_t *bytes, size_t size) {
    char *text = calloc(size + 1, 1);
    require(text);
    memcpy(text, bytes, size);
    for (flwk_mesh_format format = FLWK_MESH_GLTF; format <= FLWK_MESH_GLB; format++) {
        flwk_failure failure = {{0}};
        flwk_import job = {.format = format, .format_name = "glTF", .failure = &failure};
        bool is_sound = flwk_vet_gltf(&job, text, size);
        require(is_sound == !failure.message[0]);
    }
    flwk_failure failure = {{0}};
    char *tidied = flwk_tidy_obj(&(flwk_import){.failure = &failure}, text, &size);
    require((tidied != NULL) == !failure.message[0]);
    free(tidied);
    free(text);
}
