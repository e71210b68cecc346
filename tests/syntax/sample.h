/* Runs the parser and the formatter on a text, and gives their results as strings. */
#ifndef FLWK_TESTS_SYNTAX_SAMPLE_H
#define FLWK_TESTS_SYNTAX_SAMPLE_H

#include "base/text.h"
#include "support/test.h"
#include "syntax/tree.h"

#include <string.h>

typedef struct sample {
    flwk_source source;
    const flwk_tree *tree;
    const char *shape;     /* the tree in prefix notation */
    const char *places;    /* line:column of each error */
    const char *errors;    /* the text of them all */
    const char *formatted; /* or NULL */
    size_t error_count;
} sample;

/* Results live in this arena, until free_samples. It fails the test if memory runs out. */
flwk_arena *sample_arena(void);
int free_samples(void **state);

sample *read_bytes(const char *text, size_t size);
sample *read_text(const char *text);
void report_into(sample *result, flwk_diagnostics *diagnostics);
const char *text_of(flwk_span span);
const char *repeated(const char *before, const char *piece, int count, const char *after);

#define SAMPLE_TEST(name) cmocka_unit_test_teardown(name, free_samples)

#endif
