/* assimp passes over a vertex that is indented, has a number such as .5, or has more numbers than
 * it expects, and each later face then takes the wrong corners. So it is given plain lines. */
#include "base/unicode.h"
#include "media/meshes/import.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct tidying {
    const char *at; /* the text ends with a NUL */
    char *out;
    int line;
} tidying;

static void pass_line_end(tidying *self) {
    self->at += !strncmp(self->at, "\r\n", 2) ? 2 : 1;
    self->line++;
}

/* Goes to the statement's next word and gives its length, or 0 at its end. */
static size_t find_word(tidying *self) {
    self->at += strspn(self->at, " \t");
    while (self->at[0] == '\\' && flwk_is_line_end(self->at[1])) {
        self->at++;
        pass_line_end(self);
        self->at += strspn(self->at, " \t");
    }
    size_t length = strcspn(self->at, " \t\r\n#");
    return length -
           (length > 1 && self->at[length - 1] == '\\' && flwk_is_line_end(self->at[length]));
}

static void copy(tidying *self, size_t length) {
    self->out = mempcpy(self->out, self->at, length);
    self->at += length;
}

/* Exporters write a decimal comma under some locales, and assimp takes it. */
static bool copy_number(tidying *self, size_t length) {
    size_t sign = *self->at == '-' || *self->at == '+';
    const char *digits = self->at + sign;
    bool is_bare = *digits == '.' || *digits == ',';
    if (strncasecmp(digits, "nan", 3) != 0 && strncasecmp(digits, "inf", 3) != 0 &&
        (!isdigit((unsigned char)digits[is_bare]) ||
         strspn(self->at, "0123456789+-.,eE") < length)) {
        return false;
    }
    copy(self, sign);
    if (is_bare) {
        *self->out++ = '0';
    }
    copy(self, length - sign);
    return true;
}

/* Keeps three numbers, or a place and its weight, or a place and its colour. */
static bool copy_numbers(tidying *self, bool is_place, int fewest, flwk_failure *failure) {
    char *ends[7] = {0};
    int count = 0;
    for (size_t length; (length = find_word(self)) > 0;) {
        *self->out++ = ' ';
        if (!copy_number(self, length)) {
            return flwk_fail(failure, "line %d: expected plain numbers with spaces between",
                             self->line);
        }
        if (count < 6) {
            ends[++count] = self->out;
        }
    }
    if (count < fewest) {
        return flwk_fail(failure, "line %d: the OBJ is damaged or cut short: a number is missing",
                         self->line);
    }
    self->out = ends[count < 3 || (is_place && count != 5) ? count : 3];
    if (count == 1) {
        self->out = stpcpy(self->out, " 0");
    }
    return true;
}

static bool copy_statement(tidying *self, flwk_failure *failure) {
    size_t length = find_word(self);
    const char *word = self->at;
    copy(self, length);
    if (*word == 'v' && (length == 1 || (length == 2 && strchr("tn", word[1])))) {
        return copy_numbers(self, length == 1, word[1] == 't' ? 1 : 3, failure);
    }
    while ((length = find_word(self)) > 0) {
        *self->out++ = ' ';
        copy(self, length);
    }
    return true;
}

char *flwk_tidy_obj(const flwk_import *job, const char *text, size_t *size) {
    if (memchr(text, '\0', *size < 4 ? *size : 4)) {
        flwk_fail(job->failure, "it is UTF-16, or no text at all: save the OBJ as UTF-8");
        return NULL;
    }
    char *tidied = malloc(2 * *size + 2);
    if (!tidied) {
        flwk_fail_memory(job->failure);
        return NULL;
    }
    tidying self = {text, tidied, 1};
    while (self.at < text + *size) {
        if (!copy_statement(&self, job->failure)) {
            free(tidied);
            return NULL;
        }
        *self.out++ = '\n';
        self.at += strcspn(self.at, "\r\n");
        pass_line_end(&self);
    }
    *size = (size_t)(self.out - tidied);
    return tidied;
}
