#include "program.h"

#include "media/input.h"

#include <dirent.h>
#include <ftw.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>

enum { MAX_WORDS = 32, MAX_KEPT = 1 << 16, HANG_SECONDS = 120 };

static char folder[] = "/tmp/flarewick-test-XXXXXX";
static void *kept_memory[MAX_KEPT];
static int kept_count;
static json_t *kept_json;

static void *keep(void *memory) {
    assert_non_null(memory);
    assert_true(kept_count < MAX_KEPT);
    kept_memory[kept_count++] = memory;
    return memory;
}

int enter_folder(void **state) {
    (void)state;
    memset(folder + strlen(folder) - 6, 'X', 6);
    kept_json = json_array();
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int remove_folder(const char *path) {
    return nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

int leave_folder(void **state) {
    (void)state;
    while (kept_count > 0) {
        free(kept_memory[--kept_count]);
    }
    json_decref(kept_json);
    return chdir("/") || remove_folder(folder);
}

static void become_program(launch how, process streams, const char *const words[]) {
    const char *arguments[MAX_WORDS + 2] = {how.program ? how.program : FLWK_PROGRAM};
    for (int i = 0; i < MAX_WORDS && words[i]; i++) {
        arguments[i + 1] = words[i];
    }
    dup2(how.out ? how.out : streams.out, STDOUT_FILENO);
    dup2(how.err ? how.err : streams.err, STDERR_FILENO);
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    if (how.variable) {
        setenv(how.variable, how.value, 1);
    }
    if (how.file_size_limit) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){how.file_size_limit, how.file_size_limit});
    }
    /* A test runner in the background may have these ignored. */
    signal(SIGINT, SIG_DFL);
    signal(SIGHUP, SIG_DFL);
    alarm(HANG_SECONDS);
    execvp(arguments[0], (char *const *)arguments);
    _exit(127);
}

process start(launch how, const char *const words[]) {
    process running = {.out = memfd_create("out", MFD_CLOEXEC),
                       .err = memfd_create("err", MFD_CLOEXEC)};
    running.id = fork();
    assert_true(running.id >= 0);
    if (running.id == 0) {
        become_program(how, running, words);
    }
    return running;
}

static bytes take_capture(int descriptor) {
    size_t size = (size_t)lseek(descriptor, 0, SEEK_END);
    char *text = keep(calloc(size + 1, 1));
    assert_int_equal(pread(descriptor, text, size, 0), size);
    close(descriptor);
    return (bytes){text, size};
}

outcome wait_for(process running) {
    int status = 0;
    assert_int_equal(waitpid(running.id, &status, 0), running.id);
    return (outcome){WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status),
                     take_capture(running.out), take_capture(running.err)};
}

bytes expect_success(outcome result) {
    if (result.status != 0 || result.err.size != 0) {
        fail_msg("exit status %d, after:\n%s", result.status, result.err.text);
    }
    return result.out;
}

void expect_failure(outcome result, int status, const char *message) {
    if (result.status != status) {
        fail_msg("exit status %d, not %d for \"%s\", after:\n%s", result.status, status, message,
                 result.err.text);
    }
    expect_within(result.err.text, message);
    assert_int_equal(result.out.size, 0);
}

void expect_within(const char *text, const char *part) {
    if (!strstr(text, part)) {
        fail_msg("no \"%s\" in:\n%s", part, text);
    }
}

bool same(bytes a, bytes b) {
    return a.size == b.size && memcmp(a.text, b.text, a.size) == 0;
}

void expect_same(bytes actual, bytes expected) {
    assert_int_equal(actual.size, expected.size);
    assert_true(same(actual, expected));
}

void write_bytes(const char *path, bytes content) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(content.text, 1, content.size, file), content.size);
    assert_int_equal(fclose(file), 0);
}

void write_text(const char *path, const char *text) {
    write_bytes(path, (bytes){text, strlen(text)});
}

bytes read_bytes(const char *path) {
    flwk_failure failure = {{0}};
    size_t size = 0;
    char *text = flwk_read_file(path, 1 << 30, &size, &failure);
    assert_string_equal(failure.message, "");
    return (bytes){keep(text), size};
}

int count_files(void) {
    DIR *listing = opendir(".");
    int count = -2; /* . and .. */
    while (listing && readdir(listing)) {
        count++;
    }
    assert_true(listing && closedir(listing) == 0);
    return count;
}

json_t *parse_json(bytes text) {
    json_error_t error;
    json_t *root = json_loadb(text.text, text.size, JSON_REJECT_DUPLICATES, &error);
    if (!root) {
        fail_msg("not JSON (%s): %.500s", error.text, text.text);
    }
    json_array_append_new(kept_json, root);
    return root;
}

json_t *json_at(json_t *root, const char *path) {
    for (const char *key = path; *key; key += *key == '.') {
        size_t length = strcspn(key, ".");
        char name[64];
        snprintf(name, sizeof name, "%.*s", (int)length, key);
        root = json_is_array(root) ? json_array_get(root, strtoul(name, NULL, 10))
                                   : json_object_get(root, name);
        key += length;
    }
    if (!root) {
        fail_msg("the JSON has no %s", path);
    }
    return root;
}

double number_at(json_t *root, const char *path) {
    json_t *number = json_at(root, path);
    assert_true(number && json_is_number(number));
    return json_number_value(number);
}

flwk_picture read_picture(const char *path) {
    flwk_failure failure = {{0}};
    flwk_picture picture;
    flwk_read_picture(path, &picture, &failure);
    assert_string_equal(failure.message, "");
    assert_int_equal(picture.bits, 8);
    keep(picture.pixels);
    return picture;
}

bytes picture_bytes(flwk_picture picture) {
    return (bytes){picture.pixels, (size_t)picture.width * picture.height * 4};
}

const uint8_t *pixel_at(flwk_picture picture, int x, int y) {
    return (const uint8_t *)picture.pixels + ((size_t)y * picture.width + x) * 4;
}

void expect_pixel(const void *pixel, int red, int green, int blue, int alpha, int tolerance) {
    const uint8_t *is = pixel;
    if (abs(is[0] - red) > tolerance || abs(is[1] - green) > tolerance ||
        abs(is[2] - blue) > tolerance || abs(is[3] - alpha) > tolerance) {
        fail_msg("a pixel is (%d, %d, %d, %d), not (%d, %d, %d, %d)", is[0], is[1], is[2], is[3],
                 red, green, blue, alpha);
    }
}
