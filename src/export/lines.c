/* Lays out comments and statements, so that they are readable, and a comment stays a comment. */
#include "base/ascii.h"
#include "export/page.h"
#include "shader/names.h"

#include <string.h>

enum { LINE_WIDTH = 100, SHORTEST_LINE = 32 };

void flwk_add_comment(const flwk_exporter *x, flwk_text *text, const char *indent,
                      const char *comment) {
    if (!comment) {
        return;
    }
    char *copy = flwk_arena_format(x->arena, "%s", comment), *line = copy, *space = NULL;
    for (char *at = copy; *at; at++) {
        /* ShaderLab looks for these words even in comments. */
        if (!strncmp(at, "ENDCG", 5) || !strncmp(at, "ENDHLSL", 7)) {
            *at = 'e';
        }
        space = *at == ' ' ? at : *at == '\n' ? NULL : space;
        line = *at == '\n' ? at + 1 : line;
        if (space && (size_t)(at - line) + strlen(indent) + strlen("// ") >= LINE_WIDTH) {
            *space = '\n';
            line = space + 1;
            space = NULL;
        }
    }
    flwk_print_comment_as(text, indent, copy, x->engine->language != FLWK_LANGUAGE_GLSL);
}

/* The space to break at: after a comma or before an operator, in as few brackets as can be. */
static size_t find_break(const char *code, size_t room) {
    size_t best = 0;
    int depth = 0, best_cost = INT32_MAX;
    for (size_t i = 1; code[i] && i <= room; i++) {
        depth += (code[i - 1] == '(') - (code[i - 1] == ')');
        if (code[i] != ' ' || i < SHORTEST_LINE || !code[i + 1]) {
            continue;
        }
        const char *ranks = "?:&|+-*/", *sign = strchr(ranks, code[i + 1]);
        bool is_operator = sign && (code[i + 2] == ' ' || code[i + 2] == *sign);
        int cost = depth * 8 + (code[i - 1] == ',' ? 0
                                : is_operator      ? 1 + (int)(sign - ranks) / 2
                                                   : 0);
        if ((code[i - 1] == ',' || is_operator) && cost <= best_cost) {
            best = i;
            best_cost = cost;
        }
    }
    return best;
}

void flwk_add_statement(flwk_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *code = flwk_arena_vformat(text->arena, format, arguments);
    va_end(arguments);
    const char *end = code + strlen(code);
    for (size_t indent = 4;; indent = 12) {
        size_t room = LINE_WIDTH - indent;
        size_t length = (size_t)(end - code) > room ? find_break(code, room) : 0;
        flwk_text_format(text, "%*s", (int)indent, "");
        flwk_text_add_bytes(text, code, length ? length : (size_t)(end - code));
        flwk_text_add(text, "\n");
        if (!length) {
            return;
        }
        code += length + 1;
    }
}

void flwk_end_paragraph(flwk_text *text) {
    if (text->length >= 2 && text->bytes[text->length - 2] != '\n') {
        flwk_text_add(text, "\n");
    }
}

bool flwk_mentions(const char *code, const char *word) {
    size_t length = strlen(word);
    for (const char *at = code; *at; at++) {
        if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\n") - 1;
        } else if (*at == *word && (at == code || !flwk_is_in_word(at[-1])) &&
                   !strncmp(at, word, length) && !flwk_is_in_word(at[length])) {
            return true;
        }
    }
    return false;
}

void flwk_add_mentioned(flwk_text *text, const char *code, const char *const (*rows)[2],
                        size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (flwk_mentions(code, rows[i][0])) {
            flwk_text_add(text, rows[i][1]);
        }
    }
}
