/* A locale with decimal commas, which scripts/run-tests makes. */
#ifndef FLWK_TESTS_COMMAS_H
#define FLWK_TESTS_COMMAS_H

#include "support/test.h"

#include <locale.h>
#include <stdlib.h>

/* Or skips the test. Start no program after it: with LOCPATH set, glibc's newlocale leaks. */
static inline void use_decimal_commas(void) {
    setenv("LOCPATH", FLWK_ROOT "/build/locales", 1);
    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8")) {
        print_message("skipped: the locale de_DE.UTF-8 is not installed\n");
        skip();
    }
}

#endif
