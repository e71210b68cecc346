/* A document outlives a request that runs out of memory, and must go on giving right answers. */
#include "asking.h"
#include "editing/document.h"
#include "support/playing.h"

#define BALL "object:ball"

static const char text[] =
    "image grain { size = 8; color = noise(uv * 4) }\nlet size = 0.5\n"
    "material look(heat = 1) { let glow = sample(grain, uv).r * heat; color = fresnel() + glow }\n"
    "object ball { scale = size; material = look(2); alpha = curve(time, 0: 1, 1: 0) }\n"
    "emitter sparks { rate = 9; velocity = on_sphere(size) }\n";

enum { GRAPH = 4, PLACES = 7 };

static const char *const requests[][8] = {
    {"outline"},
    {"tokens"},
    {"hover", "50"},
    {"completions", "140"},
    {"graph", "material:look"},
    {"thumbnails", "8", "1", "0.5", "material:look/let:glow", BALL, "emitter:sparks"},
    {"plot", "object:ball/alpha", "0", "1", "4"},
    {"places", "0.5"},
    {"format"},
    {"set", BALL, "rotation", "time"},
    {"rename", "let:size", "radius"},
    {"addNode", BALL, "erode()"},
    {"nudge", BALL, "1", "0", "0"},
    {"addInput", "material:look", "cold", "float"},
    {"errors"},
};

enum { THUMBNAIL_BYTES = 3 * 8 * 8 * 4 };

static flwk_document *open_on(ledger *memory, const flwk_document *previous) {
    flwk_effect_desc desc = {.path = "a.flwk", .text = text, .allocator = on_ledger(memory)};
    return flwk_document_open(&desc, previous);
}

/* The answer's hash, or 0 for a refusal, which only a lack of memory excuses. */
static uint64_t ask(flwk_document *document, size_t request) {
    flwk_answer answer = ask_words(&(editor){.document = document}, requests[request]);
    if (strstr(answer.json, "{\"refused\":")) {
        assert_contains(answer.json, "memory");
        return 0;
    }
    return flwk_hash_bytes(flwk_hash_string(0, answer.json),
                           answer.pixels ? (const char *)answer.pixels : "",
                           answer.pixels ? THUMBNAIL_BYTES : 0);
}

static uint64_t sound_answer(size_t request) {
    ledger memory = {0};
    flwk_document *document = open_on(&memory, NULL);
    uint64_t answer = ask(document, request);
    assert_true(answer != 0);
    flwk_document_close(document);
    return answer;
}

TEST(opening_may_fail) {
    ledger plenty = {0}, memory = {0};
    flwk_document *previous = open_on(&plenty, NULL);
    ask(previous, GRAPH);
    do {
        memory = (ledger){.failing = memory.failing + 1};
        flwk_document *document = open_on(&memory, previous);
        assert_int_equal(document == NULL, memory.refused);
        flwk_document_close(document);
        assert_int_equal(memory.held, 0);
    } while (memory.refused);
    assert_true(memory.failing > 3);
    flwk_document_close(previous);
}

/* Asks twice. The document's arena has `room` bytes left, and the first time, request number
 * `failing` for more is refused. Gives whether it came to that. */
static bool ask_with_little(size_t request, uint64_t sound, size_t room, size_t failing) {
    ledger memory = {0};
    flwk_document *document = open_on(&memory, NULL);
    document->arena.left = room < document->arena.left ? room : document->arena.left;
    memory.failing = memory.requests + failing;
    uint64_t first = ask(document, request);
    memory.failing = 0;
    uint64_t second = ask(document, request);
    if (first != (memory.refused ? 0 : sound) || (second != sound && (first || second))) {
        fail_msg("%s is wrong with %zu bytes and failure %zu", requests[request][0], room, failing);
    }
    flwk_document_close(document);
    assert_int_equal(memory.held, 0);
    return memory.refused;
}

TEST(a_request_may_fail) {
    for (size_t request = 0; request < FLWK_COUNT(requests); request++) {
        uint64_t sound = sound_answer(request);
        for (size_t failing = 1; ask_with_little(request, sound, 0, failing); failing++) {
        }
    }
}

/* These work the compiler, whose tables then stop half way through a change. */
TEST(the_compiler_may_fail_anywhere_within_a_request) {
    for (size_t request = GRAPH; request <= PLACES; request++) {
        uint64_t sound = sound_answer(request);
        for (size_t room = 0; room < 16384; room += 16 + room / 256 * 16) {
            ask_with_little(request, sound, room, 2);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opening_may_fail),
        cmocka_unit_test(a_request_may_fail),
        cmocka_unit_test(the_compiler_may_fail_anywhere_within_a_request),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
