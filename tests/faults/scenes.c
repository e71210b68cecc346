#include "scenes.h"

#include "base/hash.h"
#include "media/input.h"
#include "support/saving.h"

#include <fcntl.h>
#include <ftw.h>

static void write_pictures(void) {
    static uint8_t shades[24 * 24][4];
    for (int i = 0; i < 24 * 24; i++) {
        memcpy(shades[i], (uint8_t[]){i % 24 * 10, i / 24 * 10, 200, 255}, 4);
    }
    flwk_png png = {FLWK_PNG_RGBA, 24, 24, 8, .samples = shades};
    assert_true(write_png_file("shades.png", &png, &(flwk_failure){{0}}));
    write_text("grows.flwk", "layer a { color = step(uv.x, time + 0.3) * uv.y }");
    succeed("render", "grows.flwk", "--size", "8x8", "--to", "0.3", "--fps", "10", "-o",
            "grows.gif");
    write_text("warm.hex", "000000\nff8000\nffff00\n");
}

static void write_mesh(void) {
    static const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    write_bytes("card.bin", (bytes){(const char *)corners, sizeof corners});
    write_text("card.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    write_text("card.gltf",
               "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}],"
               "\"nodes\": [{\"mesh\": 0}],"
               "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
               "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3,"
               "\"type\": \"VEC3\"}], \"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}],"
               "\"buffers\": [{\"uri\": \"card.bin\", \"byteLength\": 36}]}");
}

void write_effects(void) {
    write_pictures();
    write_mesh();
    write_text("parts.flwk", "image shades = \"shades.png\"\n"
                             "material skin { color = sample(shades, uv) }\n");
    write_text("a.flwk",
               "import \"parts.flwk\"\nduration = 1\nmarker hit = 0.5\npost { bloom = 1 }\n"
               "image grows = \"grows.gif\"\nimage warm = \"warm.hex\"\nmesh card = \"card.gltf\"\n"
               "layer many_colours { color = vec3(uv, 0) }\n"
               "object o { mesh = card; color = sample(grows, uv) + sample(warm, uv) }\n"
               "emitter e { rate = 40; velocity = on_sphere(3); material = skin }\n");
    write_text("bad.flwk",
               "mesh m = \"card.obj\"\nobject a { mesh = m; colour = 1; alpha = nothing }\n");
}

static int places = -1;

void forget_places(void) {
    close(places);
    char path[] = "/tmp/flarewick-places-XXXXXX";
    places = mkostemp(path, O_APPEND);
    assert_int_equal(unlink(path), 0);
}

size_t count_places(void) {
    return (size_t)lseek(places, 0, SEEK_END) / sizeof(uint64_t);
}

launch with_fault(fault kind) {
    static char orders[32];
    snprintf(orders, sizeof orders, "%d %d", kind, places);
    return (launch){FAULTY_PROGRAM, .variable = FAULT_VARIABLE, .value = orders};
}

static uint64_t folder_hash;

static int hash_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)walk;
    size_t size = 0;
    char *text = kind == FTW_F ? flwk_read_file(path, SIZE_MAX, &size, &(flwk_failure){{0}}) : NULL;
    folder_hash += flwk_hash_bytes(flwk_hash_string(0, path), text ? text : "", size);
    free(text);
    return 0;
}

uint64_t hash_folder(const char *path) {
    folder_hash = 0;
    assert_int_equal(nftw(path, hash_entry, 8, FTW_PHYS), 0);
    return folder_hash;
}
