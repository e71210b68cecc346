#include "cli/messages.h"

#include "cli/progress.h"

#include <stdarg.h>
#include <stdio.h>

static FILE *diversion;

void flwk_divert_messages(FILE *stream) {
    diversion = stream;
}

static FILE *destination(void) {
    return diversion ? diversion : stderr;
}

FLWK_PRINTF(2, 0)
static void print_message(const char *kind, const char *format, va_list arguments) {
    flwk_progress_erase();
    fprintf(destination(), "flarewick: %s: ", kind);
    vfprintf(destination(), format, arguments);
    fputc('\n', destination());
}

bool flwk_complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message("error", format, arguments);
    va_end(arguments);
    return false;
}

void flwk_print_failure(const flwk_failure *failure) {
    if (failure->message[0]) {
        flwk_complain("%s", failure->message);
    }
}

void flwk_note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message("note", format, arguments);
    va_end(arguments);
}

bool flwk_succeeded(const char *path, flwk_result result, const char *detail) {
    return result == FLWK_OK ||
           flwk_complain("%s: %s", path, detail && *detail ? detail : flwk_result_message(result));
}

bool flwk_compiled(const char *path, flwk_result result) {
    return result != FLWK_ERROR_SOURCE && flwk_succeeded(path, result, NULL);
}

int flwk_reject_usage(const char *verb, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_message("error", format, arguments);
    va_end(arguments);
    fprintf(stderr, "See 'flarewick %s%s--help'.\n", verb ? verb : "", verb ? " " : "");
    return FLWK_EXIT_USAGE;
}

int flwk_reject_name(const char *verb, const char *kind, const char *name, const char *suggestion) {
    if (suggestion) {
        return flwk_reject_usage(verb, "unknown %s '%s'; did you mean '%s'?", kind, name,
                                 suggestion);
    }
    return flwk_reject_usage(verb, "unknown %s '%s'", kind, name);
}

void flwk_print_diagnostic(const flwk_diagnostic *diagnostic, void *user) {
    (void)user;
    fputs(diagnostic->text, destination());
}
