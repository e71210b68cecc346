/* The editor's server outlives each fault, and no save is left half done. */
#include "cli/editing.h"
#include "scenes.h"

#include <glob.h>

#define SAVED "layer saved {}\n"

static const struct {
    const char *method, *target, *body;
} requests[] = {
    {"GET", "api/workspace", ""},
    {"GET", "api/text?path=a.flwk", ""},
    {"GET", "api/picture?path=shades.png", ""},
    {"GET", "api/mesh?path=card.gltf", ""},
    {"GET", "api/examples", ""},
    {"POST", "api/versions", "[\"card.bin\"]"},
    {"PUT", "api/file?path=out/a.flwk&version=none", SAVED},
    {"PUT", "api/texels?path=out/a.png&version=none&width=1&height=1&bits=8", "rgba"},
    {"POST", "api/examples?name=hit&path=out/hit.flwk", ""},
    {"POST", "api/job",
     "{\"text\": \"layer a {}\", " ORDER("pack", "out/a.flwkpack", "", "false") "}"},
};

static void wait_until_the_job_ends(void) {
    answer got;
    do {
        usleep(5000);
        got = get("api/job?id=1");
    } while (strstr(got.body.text, "running") || (got.status != 200 && got.status != 404));
}

/* Sends one request to a fresh server. Gives the answer's body, or NULL for a refusal. */
static char *serve_once(size_t request, fault kind, const char *cause) {
    remove_folder("out");
    make_folder("out");
    if (!try_editor(with_fault(kind), WORDS("edit", "a.flwk", "--no-browser"))) {
        expect_failure(stop_editor(), 1, cause);
        return NULL;
    }
    answer got = ask(requests[request].method, text_of(requests[request].body), "%s",
                     requests[request].target);
    if (got.status != 0 && got.status != 200 && !strstr(got.body.text, cause)) {
        fail_msg("%s gives %d: %s", requests[request].target, got.status, got.body.text);
    }
    char *body = got.status == 200 ? strdup(got.body.text) : NULL;
    if (!strcmp(requests[request].target, "api/job")) {
        wait_until_the_job_ends();
    }
    expect_success(stop_editor());
    glob_t drafts;
    assert_int_equal(glob("{.,out}/.flarewick*", GLOB_BRACE, NULL, &drafts), GLOB_NOMATCH);
    return body;
}

static void try_each_place(fault kind, const char *cause) {
    write_effects();
    make_folder("out");
    uint64_t empty = hash_folder("out");
    forget_places();
    for (size_t i = 0; i < FLWK_COUNT(requests); i++) {
        char *sound = serve_once(i, NO_FAULT, cause);
        assert_non_null(sound);
        uint64_t whole = hash_folder("out");
        for (size_t tried = SIZE_MAX; tried != count_places();) {
            tried = count_places();
            char *body = serve_once(i, kind, cause);
            assert_string_equal(body ? body : sound, sound);
            assert_true(hash_folder("out") == whole || hash_folder("out") == empty);
            free(body);
        }
        free(sound);
    }
    assert_true(count_places() > 5);
}

TEST(every_allocation_may_fail) {
    try_each_place(NO_MEMORY, "memory");
}

TEST(the_disk_may_be_full) {
    try_each_place(FULL_DISK, "no space left on device");
}

int main(void) {
    const struct CMUnitTest tests[] = {EDITING(every_allocation_may_fail),
                                       EDITING(the_disk_may_be_full)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
