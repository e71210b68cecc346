/* Runs the real program, with no shell, in an empty folder that each test has to itself. */
#ifndef FLWK_TESTS_CLI_PROGRAM_H
#define FLWK_TESTS_CLI_PROGRAM_H

#include "media/picture.h"
#include "support/test.h"

#include <jansson.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

/* Everything that this header hands out lasts until the test ends. */
#define IN_A_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)
int enter_folder(void **state);
int leave_folder(void **state);

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct bytes {
    const char *text; /* with a NUL after it */
    size_t size;
} bytes;

typedef struct outcome {
    int status; /* the exit status, or minus the signal that ended it */
    bytes out, err;
} outcome;

/* All zero runs flarewick and captures what it prints. */
typedef struct launch {
    const char *program;
    const char *variable, *value; /* set in its environment */
    int out, err;                 /* descriptors to print to instead */
    size_t file_size_limit;
} launch;

typedef struct process {
    pid_t id;
    int out, err;
} process;

process start(launch how, const char *const words[]);
outcome wait_for(process running);
#define run_with(how, ...) wait_for(start((how), WORDS(__VA_ARGS__)))
#define run(...) run_with((launch){0}, __VA_ARGS__)

/* Runs flarewick, expects success with nothing on standard error, and gives standard output. */
#define succeed(...) expect_success(run(__VA_ARGS__))
bytes expect_success(outcome result);

/* Expects an exit status, `message` within standard error, and nothing on standard output. */
void expect_failure(outcome result, int status, const char *message);

void expect_within(const char *text, const char *part);
void expect_same(bytes actual, bytes expected);
bool same(bytes a, bytes b);

void write_bytes(const char *path, bytes content);
void write_text(const char *path, const char *text);
bytes read_bytes(const char *path);

/* With all that it holds. Gives 0 for success. */
int remove_folder(const char *path);

/* Hidden ones too, so that no draft goes unseen. */
int count_files(void);

json_t *parse_json(bytes text);

/* The member at a path of keys, such as "meta.size.w". A key of digits indexes an array. */
json_t *json_at(json_t *root, const char *path);
double number_at(json_t *root, const char *path);

flwk_picture read_picture(const char *path);
bytes picture_bytes(flwk_picture picture);
const uint8_t *pixel_at(flwk_picture picture, int x, int y);
void expect_pixel(const void *pixel, int red, int green, int blue, int alpha, int tolerance);

#endif
