/* What the program says on standard error, and how it exits. */
#ifndef FLWK_CLI_MESSAGES_H
#define FLWK_CLI_MESSAGES_H

#include "base/failure.h"

#include <flarewick/effect.h>

#include <stdio.h>

enum { FLWK_EXIT_OK, FLWK_EXIT_FAILED, FLWK_EXIT_USAGE };

/* Sends errors and notes to `stream` until the next call; NULL is standard error. */
void flwk_divert_messages(FILE *stream);

/* Prints an error, and gives false. */
bool flwk_complain(const char *format, ...) FLWK_PRINTF(1, 2);

/* Prints the failure as an error, if there is one. */
void flwk_print_failure(const flwk_failure *failure);

/* Tells the user of a choice that was made for them. */
void flwk_note(const char *format, ...) FLWK_PRINTF(1, 2);

/* Gives whether `result` is FLWK_OK. If not, prints what it means for the file. */
bool flwk_succeeded(const char *path, flwk_result result, const char *detail);

/* Likewise after a call that has reported the errors in a source already. */
bool flwk_compiled(const char *path, flwk_result result);

/* Prints an error and points at the help of `verb`, or the program's for NULL. Both give
 * FLWK_EXIT_USAGE. `suggestion` may be NULL. */
int flwk_reject_usage(const char *verb, const char *format, ...) FLWK_PRINTF(2, 3);
int flwk_reject_name(const char *verb, const char *kind, const char *name, const char *suggestion);

/* A flwk_report_fn. */
void flwk_print_diagnostic(const flwk_diagnostic *diagnostic, void *user);

#endif
