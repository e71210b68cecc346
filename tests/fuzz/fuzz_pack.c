/* Any bytes, with the size and the checksum of a pack put right, load and play or are refused. */
#include "effects.h"

#include "base/crc32.h"
#include "effect/pack.h"

static void add_pack(const void *bytes, size_t size, void *user) {
    (void)user;
    add_seed(bytes, size);
}

static flwk_result add_packed(const char *text) {
    bundle files = {text, strlen(text)};
    flwk_effect_desc desc = describe_bundle(&files);
    return flwk_effect_pack(&desc, add_pack, NULL);
}

/* The texts are short, so that most changes fall on the pack's own fields. */
void add_seeds(void) {
    static const char *const texts[] = {
        "layer l{}",
        "image i=\"a\"\nlayer l{color=sample(i,uv)}",
        "map i=\"ab\"{mipmaps=true}\nemitter e{origin=vec3(sample(i,vec2(random())).x)}",
        "image i=\"abc\"\nemitter e{origin=in_mask(i)}",
        "image i=\"ab\"\nbackdrop b{picture=i}\nlayer l{color=sample(b,uv)}",
        "mesh m=\"m\"\nobject o{mesh=m}",
        "mesh m=\"m\"\nemitter e{rate=9;origin=on_mesh(m);draw=m}",
        "import \"a\"\nplay p=\"/b\"\fa\nparam k=1\fb\nimport \"a\"\nemitter e{rate=k}",
    };
    for (size_t i = 0; i < FLWK_COUNT(texts); i++) {
        require(add_packed(texts[i]) == FLWK_OK);
    }
}

void try_input(const uint8_t *bytes, size_t size) {
    if (size == 0) {
        return;
    }
    flwk_effect_desc desc = describe_bundle(&(bundle){"", 0});
    desc.loader = (flwk_loader){0};
    desc.path = "main.flwkpack";
    desc.text = (const char *)bytes;
    desc.text_size = size;
    if (try_effect(desc) || size < FLWK_PACK_HEADER_BYTES + FLWK_PACK_CHECKSUM_BYTES) {
        return;
    }
    char *mended = malloc(size);
    require(mended);
    desc.text = memcpy(mended, bytes, size);
    size_t checked = size - FLWK_PACK_CHECKSUM_BYTES;
    memcpy(mended + FLWK_PACK_HEADER_BYTES - sizeof(uint32_t), &size, sizeof(uint32_t));
    memcpy(mended + checked, &(uint32_t){flwk_crc32(mended, checked)}, sizeof(uint32_t));
    try_effect(desc);
    free(mended);
}
