/* Packs in the runtime alone: from memory, damaged, and short of memory. */
#include "probe.h"

#include "base/crc32.h"
#include "effect/pack.h"

#define GUARD FLWK_ROOT "/tests/effect/version1.flwkpack"
#define EMITS(origin) "emitter probe { burst = 1; life = 1; origin = " origin " }\n"

typedef struct pack {
    char bytes[4096];
    size_t size;
} pack;

static pack read_guard(void) {
    pack guard = {0};
    FILE *stream = fopen(GUARD, "rb");
    assert_non_null(stream);
    guard.size = fread(guard.bytes, 1, sizeof guard.bytes, stream);
    fclose(stream);
    return guard;
}

static void bring_guard(const char *path, flwk_asset *asset, void *user) {
    (void)path, (void)user;
    const pack guard = read_guard();
    void *bytes = flwk_asset_text(asset, guard.size);
    if (bytes) {
        memcpy(bytes, guard.bytes, guard.size);
    }
}

static flwk_effect_desc in_memory(const char *bytes, size_t size) {
    flwk_effect_desc desc = flwk_effect_defaults();
    desc.text = bytes;
    desc.text_size = size;
    desc.report = note_error;
    return desc;
}

static void keep(const void *bytes, size_t size, void *user) {
    pack *kept = user;
    assert_in_range(size, 1, sizeof kept->bytes);
    memcpy(kept->bytes, bytes, size);
    kept->size = size;
}

static pack pack_of(const char *path) {
    flwk_effect_desc desc = {.path = path, .loader = memory_loader(), .report = print_diagnostic};
    pack made = {0};
    assert_ok(flwk_effect_pack(&desc, keep, &made));
    return made;
}

/* Of the last block's first particle. */
static flwk_particle particle_of(flwk_effect_desc desc) {
    flwk_effect *effect;
    assert_ok(flwk_effect_load(&desc, &effect));
    player p = start_effect(effect, 0);
    seek(p, 0.5);
    flwk_particle particle;
    size_t count = 0;
    int block = flwk_effect_describe(effect).block_count - 1;
    assert_ok(flwk_instance_particles(p.world, p.instance, block, &particle, 1, &count));
    assert_int_equal(count, 1);
    stop(p);
    return particle;
}

static void seal(pack *changed) {
    uint32_t crc = flwk_crc32(changed->bytes, changed->size - sizeof crc);
    memcpy(changed->bytes + changed->size - sizeof crc, &crc, sizeof crc);
}

/* The copy is of the exact size, so that the sanitizers see any read past it. */
static flwk_result try_loading(const pack *given) {
    char *copy = malloc(given->size);
    assert_non_null(copy);
    flwk_effect_desc desc = in_memory(memcpy(copy, given->bytes, given->size), given->size);
    flwk_effect *effect;
    flwk_result result = flwk_effect_load(&desc, &effect);
    free(copy);
    flwk_effect_destroy(effect);
    return result;
}

static const char *refusal_of(const pack *given) {
    assert_int_equal(try_loading(given), FLWK_ERROR_SOURCE);
    return take_errors();
}

/* The file was written from docs/packs.md, with zlib's CRC. It must never change. */
TEST(a_version_1_pack_still_opens) {
    pack guard = read_guard();
    flwk_particle packed = particle_of(in_memory(guard.bytes, guard.size));
    assert_near(packed.position[0], 32769, 0.01);
    assert_near(packed.position[1], 100, 0.001);

    use_texts(TEXT("a/guard.flwk", "import \"../lib/parts.flwk\"\n" EMITS("vec3(0, 0, luck)")),
              TEXT("a/../lib/parts.flwk", "let luck = random()"));
    flwk_particle loose =
        particle_of((flwk_effect_desc){.path = "a/guard.flwk", .loader = memory_loader()});
    assert_near(packed.position[2], loose.position[2], 0);

    flwk_effect_desc desc = {.path = GUARD, .loader = {.text = bring_guard}};
    flwk_effect *effect;
    assert_ok(flwk_effect_load(&desc, &effect));
    assert_int_equal(flwk_effect_block(effect, 0).triangles, 1);
    flwk_effect_destroy(effect);
}

TEST(every_truncation_and_every_changed_byte_is_refused) {
    const pack guard = read_guard();
    for (size_t i = 0; i < guard.size; i++) {
        pack cut = guard, changed = guard;
        cut.size = i ? i : guard.size + 1;
        assert_contains(refusal_of(&cut), "damaged");
        changed.bytes[i] = (char)(changed.bytes[i] ^ (i % 9 < 8 ? 1 << i % 9 : 255));
        assert_contains(refusal_of(&changed), "damaged");
    }
}

TEST(wrong_contents_under_a_right_checksum_do_no_harm) {
    const pack guard = read_guard();
    int refusals = 0;
    for (size_t i = FLWK_PACK_HEADER_BYTES; i < guard.size - FLWK_PACK_CHECKSUM_BYTES; i++) {
        pack changed = guard;
        changed.bytes[i] = (char)(changed.bytes[i] ^ (i % 2 ? 1 : 255));
        seal(&changed);
        flwk_result result = try_loading(&changed);
        assert_true(result == FLWK_OK || result == FLWK_ERROR_SOURCE);
        refusals += strstr(take_errors(), "do not follow the format") != NULL;
    }
    assert_true(refusals > 50);
}

TEST(a_newer_pack_says_so) {
    pack newer = read_guard();
    newer.bytes[FLWK_PACK_SIGNATURE_BYTES] = FLWK_PACK_VERSION + 1;
    seal(&newer);
    assert_contains(refusal_of(&newer), "the pack needs a newer flarewick");

    pack other_words = read_guard();
    other_words.bytes[FLWK_PACK_HEADER_BYTES] = '9';
    *(char *)memmem(other_words.bytes, other_words.size, "random", strlen("random")) = 't';
    seal(&other_words);
    const char *errors = refusal_of(&other_words);
    assert_contains(errors, "parts.flwk");
    assert_contains(errors, "flarewick 9.1.0 made the pack");
}

TEST(a_pack_in_memory_needs_its_size) {
    pack guard = read_guard();
    flwk_effect_desc desc = in_memory(guard.bytes, 0);
    flwk_effect *effect;
    assert_int_equal(flwk_effect_load(&desc, &effect), FLWK_ERROR_SOURCE);
    assert_contains(take_errors(), "text_size");
}

TEST(absolute_paths_are_left_out_and_their_randomness_stays) {
    static const uint8_t pixel[] = {9, 8, 7, 6};
    use_texts(TEXT("/home/ada/a.flwk",
                   "// A 5\" disk.\nimport \"/home/ada/b.flwk\"\n"
                   "map t = \"C:\\ada\\t.png\"\n" EMITS("vec3(luck, texel(t, 0).r, 0)")),
              TEXT("/home/ada/b.flwk", "let luck = random()"),
              {.path = "C:/ada/t.png", .pixels = pixel, .width = 1, .height = 1});
    pack made = pack_of("/home/ada/a.flwk");
    assert_null(memmem(made.bytes, made.size, "ada", 3));
    flwk_particle loose =
        particle_of((flwk_effect_desc){.path = "/home/ada/a.flwk", .loader = memory_loader()});
    flwk_particle packed = particle_of(in_memory(made.bytes, made.size));
    assert_memory_equal(packed.position, loose.position, sizeof loose.position);
}

TEST(files_that_import_each_other_or_share_a_name_stay_as_they_were) {
    use_texts(
        TEXT("a.flwk", "import \"x/p.flwk\" as x\nimport \"y/p.flwk\" as y\nlet own = 3\n" EMITS(
                           "vec3(x.v, y.v, x.back)")),
        TEXT("x/p.flwk", "import \"../a.flwk\" as top\nlet v = 1\nlet back = top.own"),
        TEXT("y/p.flwk", "let v = 2"));
    pack made = pack_of("a.flwk");
    expect_place(particle_of(in_memory(made.bytes, made.size)), 1, 2, 3, 0);
}

TEST(every_allocation_may_fail) {
    pack guard = read_guard(), again = {0};
    flwk_result result = FLWK_ERROR_MEMORY;
    for (size_t failing = 1; result == FLWK_ERROR_MEMORY; failing++) {
        ledger counts = {.failing = failing};
        flwk_effect_desc desc = {
            .path = GUARD, .loader = {.text = bring_guard}, .allocator = on_ledger(&counts)};
        result = flwk_effect_pack(&desc, keep, &again);
        assert_int_equal(counts.held, 0);
        assert_int_equal(result, counts.requests < failing ? FLWK_OK : FLWK_ERROR_MEMORY);
    }
    assert_near(particle_of(in_memory(again.bytes, again.size)).position[2],
                particle_of(in_memory(guard.bytes, guard.size)).position[2], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_version_1_pack_still_opens),
        cmocka_unit_test(every_truncation_and_every_changed_byte_is_refused),
        cmocka_unit_test(wrong_contents_under_a_right_checksum_do_no_harm),
        cmocka_unit_test(a_newer_pack_says_so),
        cmocka_unit_test(a_pack_in_memory_needs_its_size),
        cmocka_unit_test(absolute_paths_are_left_out_and_their_randomness_stays),
        cmocka_unit_test(files_that_import_each_other_or_share_a_name_stay_as_they_were),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
