/* cmocka, after the headers that it needs first. */
#ifndef FLWK_TESTS_TEST_H
#define FLWK_TESTS_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_near(actual, expected, tolerance)                           \
    do {                                                                   \
        double actual_ = (actual), expected_ = (expected);                 \
        if (!(fabs(actual_ - expected_) <= (tolerance))) {                 \
            fail_msg("%s is %.9g, not %.9g", #actual, actual_, expected_); \
        }                                                                  \
    } while (0)

#define assert_contains(text, part)                          \
    do {                                                     \
        if (!strstr((text), (part))) {                       \
            fail_msg("'%s' is not in:\n%s", (part), (text)); \
        }                                                    \
    } while (0)

/* Outside test data sits beside the checkout, where there is any. */
#define SHARED_FILES FLWK_ROOT "/../shared/files"

#define skip_without_shared_files()                                  \
    do {                                                             \
        if (access(SHARED_FILES, R_OK) != 0) {                       \
            print_message("skipped: there is no ../shared/files\n"); \
            skip();                                                  \
        }                                                            \
    } while (0)

/* For tests of a process's size, which a sanitizer's own books would decide. */
static inline void skip_under_a_sanitizer(void) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    print_message("skipped: this build has a sanitizer\n");
    skip();
#endif
}

#endif
