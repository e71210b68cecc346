/* Cuts a source into tokens, and names the likely cause of each one that is faulty. */
#include "syntax/lexer.h"

#include "base/unicode.h"

#include <string.h>

#define DEGREES_MESSAGE "write degrees with 'deg', as in 90deg"
#define QUOTES_MESSAGE "curly quotes do not make a string; use straight ones: \"...\""

enum { DEGREE_SIGN = 0xB0, ORDINAL_SIGN = 0xBA };

typedef struct lexer {
    flwk_arena *arena;
    flwk_diagnostics *diagnostics;
    flwk_tokens tokens;
    const char *text;
    uint32_t size;
    uint32_t start, at; /* of the token being read */
    bool starts_line;
} lexer;

static bool is_digit(uint32_t code) {
    return code >= '0' && code <= '9';
}

static bool is_hex_digit(uint32_t code) {
    return is_digit(code) || ((code | 0x20) >= 'a' && (code | 0x20) <= 'f');
}

static bool is_space(uint32_t code) {
    static const flwk_code_range spaces[] = {{'\t', '\r'},     {' ', ' '},       {0xA0, 0xA0},
                                             {0x2000, 0x200B}, {0x202F, 0x202F}, {0x205F, 0x205F},
                                             {0x3000, 0x3000}, {0xFEFF, 0xFEFF}};
    return flwk_code_in(code, spaces, FLWK_COUNT(spaces));
}

/* Past ASCII, this takes in every script and leaves out the blocks of signs and punctuation. */
static bool is_letter(uint32_t code) {
    static const flwk_code_range letters[] = {
        {'a', 'z'},       {'A', 'Z'},         {'_', '_'},        {0xB5, 0xB5},
        {0xC0, 0xD6},     {0xD8, 0xF6},       {0xF8, 0x1FFF},    {0x2C00, 0x2DFF},
        {0x3005, 0x3007}, {0x3040, 0xD7FF},   {0xF900, 0xFDFF},  {0xFE70, 0xFEFC},
        {0xFF66, 0xFFDC}, {0x10000, 0x1EFFF}, {0x20000, 0x3FFFF}};
    return flwk_code_in(code, letters, FLWK_COUNT(letters));
}

static bool is_curly_quote(uint32_t code) {
    return (code >= 0x2018 && code <= 0x201F) || code == 0xAB || code == 0xBB;
}

static bool is_quote(uint32_t code) {
    return code == '"' || code == '\'' || is_curly_quote(code);
}

/* The character `ahead` bytes on. The end of the text reads as a line end that has no size. */
static flwk_character character(const lexer *lex, uint32_t ahead) {
    uint32_t at = lex->at + ahead;
    return at < lex->size ? flwk_character_at(lex->text + at, lex->size - at)
                          : (flwk_character){'\n', 0};
}

static uint32_t peek(const lexer *lex, uint32_t ahead) {
    return character(lex, ahead).code;
}

static void step(lexer *lex) {
    lex->at += character(lex, 0).size;
}

static bool at_line_end(const lexer *lex) {
    return lex->at == lex->size || flwk_is_line_end(lex->text[lex->at]);
}

static bool accept(lexer *lex, const char *spelling) {
    uint32_t size = (uint32_t)strlen(spelling);
    if (size > lex->size - lex->at || memcmp(lex->text + lex->at, spelling, size) != 0) {
        return false;
    }
    lex->at += size;
    return true;
}

static void skip_digits(lexer *lex) {
    while (is_digit(peek(lex, 0))) {
        lex->at++;
    }
}

static void skip_word(lexer *lex) {
    while (is_letter(peek(lex, 0)) || is_digit(peek(lex, 0))) {
        step(lex);
    }
}

static void skip_line(lexer *lex) {
    while (!at_line_end(lex)) {
        lex->at++;
    }
}

static flwk_span span_so_far(const lexer *lex) {
    return (flwk_span){lex->tokens.source, lex->start, lex->at};
}

static flwk_token_kind refuse(lexer *lex, const char *message) {
    flwk_diagnose(lex->diagnostics, span_so_far(lex), NULL, "%s", message);
    return FLWK_TOKEN_BAD;
}

static flwk_token_kind refuse_character(lexer *lex, uint32_t code) {
    static const struct {
        flwk_code_range codes;
        const char *message;
    } causes[] = {
        {{0, 0}, "a NUL byte cannot stand in an effect; is this a text file?"},
        {{FLWK_NOT_UTF8, FLWK_NOT_UTF8}, "this is not valid UTF-8; save the file as UTF-8"},
        {{0x2010, 0x2015}, "this is a Unicode dash, not a minus sign; type '-'"},
        {{0x2212, 0x2212}, "this is a Unicode minus sign; type '-'"},
        {{0xD7, 0xD7}, "multiply with '*'"},
        {{0xF7, 0xF7}, "divide with '/'"},
        {{0x2026, 0x2026}, "a range has two plain dots, as in 0..8"},
        {{0xFF01, 0xFF5E}, "this is a full-width character; type its ASCII form"},
        {{DEGREE_SIGN, DEGREE_SIGN}, DEGREES_MESSAGE},
        {{'^', '^'}, "there is no '^' operator; for a power, write pow(x, y)"},
        {{'&', '&'}, "there is no '&' operator; for 'and', write '&&'"},
        {{'|', '|'}, "there is no '|' operator; for 'or', write '||'"},
        {{'\\', '\\'}, "no '\\' is needed: a statement goes on inside ( ) or after an operator"},
    };
    for (size_t i = 0; i < FLWK_COUNT(causes); i++) {
        if (flwk_code_in(code, &causes[i].codes, 1)) {
            return refuse(lex, causes[i].message);
        }
    }
    if (code > ' ' && code < 0x7F) {
        flwk_diagnose(lex->diagnostics, span_so_far(lex), NULL, "unexpected character '%c'",
                      (char)code);
    } else {
        flwk_diagnose(lex->diagnostics, span_so_far(lex), NULL, "unexpected character U+%04X",
                      (unsigned)code);
    }
    return FLWK_TOKEN_BAD;
}

/* Reports the first character of the token so far that may not stand in it. */
static bool check_contents(lexer *lex, bool (*is_allowed)(uint32_t)) {
    lexer inside = *lex;
    for (inside.at = lex->start; inside.at < lex->at;) {
        uint32_t code = peek(&inside, 0);
        inside.start = inside.at;
        step(&inside);
        if (!is_allowed(code)) {
            refuse_character(&inside, code);
            return false;
        }
    }
    return true;
}

static bool is_allowed_in_comment(uint32_t code) {
    return code != 0;
}

static bool is_allowed_in_string(uint32_t code) {
    return code == '\t' || (code >= ' ' && code != FLWK_NOT_UTF8);
}

static void read_block_comment(lexer *lex) {
    while (!accept(lex, "*/")) {
        if (lex->at == lex->size) {
            refuse(lex, "this comment is never closed; end it with '*/'");
            lex->tokens.cut_short = true;
            return;
        }
        lex->starts_line |= at_line_end(lex);
        lex->at++;
    }
}

static void skip_spaces_and_comments(lexer *lex) {
    for (lex->start = lex->at; lex->at < lex->size; lex->start = lex->at) {
        if (is_space(peek(lex, 0))) {
            lex->starts_line |= at_line_end(lex);
            step(lex);
            continue;
        }
        if (accept(lex, "//")) {
            skip_line(lex);
        } else if (accept(lex, "/*")) {
            read_block_comment(lex);
        } else {
            return;
        }
        check_contents(lex, is_allowed_in_comment);
        FLWK_PUSH(lex->arena, lex->tokens.comments, span_so_far(lex));
    }
}

static flwk_token_kind read_number(lexer *lex) {
    skip_digits(lex);
    if (peek(lex, 0) == '.' && peek(lex, 1) != '.') {
        lex->at++;
        skip_digits(lex);
    }
    if ((peek(lex, 0) | 0x20) == 'e') {
        uint32_t digits_at = peek(lex, 1) == '-' || peek(lex, 1) == '+' ? 2 : 1;
        if (is_digit(peek(lex, digits_at))) {
            lex->at += digits_at;
            skip_digits(lex);
        }
    }
    if (peek(lex, 0) == DEGREE_SIGN || peek(lex, 0) == ORDINAL_SIGN) {
        step(lex);
        return refuse(lex, DEGREES_MESSAGE);
    }
    if (peek(lex, 0) == '.' && is_digit(peek(lex, 1))) {
        while (accept(lex, ".")) {
            skip_digits(lex);
        }
        return refuse(lex, "this number has a point too many");
    }
    uint32_t suffix = lex->at;
    (void)(accept(lex, "deg") || accept(lex, "f") || accept(lex, "F"));
    uint32_t end = lex->at;
    skip_word(lex);
    if (lex->at == end) {
        return FLWK_TOKEN_NUMBER;
    }
    if (suffix == lex->start + 1 && memcmp(lex->text + lex->start, "0x", 2) == 0) {
        return refuse(lex, "there are no hexadecimal numbers; a colour is written #rrggbb");
    }
    return refuse(lex, "a number takes no unit but 'deg' (the rest is in metres and seconds), "
                       "and a name cannot start with a digit");
}

static flwk_token_kind read_color(lexer *lex) {
    lex->at++;
    while (is_hex_digit(peek(lex, 0))) {
        lex->at++;
    }
    uint32_t end = lex->at;
    uint32_t digits = end - lex->start - 1;
    skip_word(lex);
    if (lex->at == end && (digits == 3 || digits == 4 || digits == 6 || digits == 8)) {
        return FLWK_TOKEN_COLOR;
    }
    bool is_alone = lex->at == lex->start + 1;
    const flwk_tokens *tokens = &lex->tokens;
    bool wants_value = !lex->starts_line && tokens->list.count > 0 &&
                       !flwk_token_ends_value(&tokens->list.items[tokens->list.count - 1]);
    if (!wants_value && (is_alone || lex->at > end)) {
        skip_line(lex);
        return refuse(lex, "a comment starts with '//'; '#' starts a colour");
    }
    return refuse(lex, "a colour has 3, 4, 6 or 8 hexadecimal digits, as in #ff8a2a");
}

static flwk_token_kind read_string(lexer *lex) {
    uint32_t opening = peek(lex, 0);
    step(lex);
    uint32_t contents = lex->at;
    while (opening == '"' && !at_line_end(lex)) {
        if (lex->text[lex->at++] == '"') {
            return check_contents(lex, is_allowed_in_string) ? FLWK_TOKEN_STRING : FLWK_TOKEN_BAD;
        }
    }
    /* A faulty string stops short of these marks, so that they keep their partners. */
    lex->at = contents;
    uint32_t last = 0;
    while (!at_line_end(lex) && !is_quote(last) && !strchr("{})", lex->text[lex->at])) {
        last = peek(lex, 0);
        step(lex);
    }
    if (is_curly_quote(opening) || is_curly_quote(last)) {
        return refuse(lex, QUOTES_MESSAGE);
    }
    return refuse(lex, opening == '"' ? "this string is never closed; end it with '\"' on its line"
                                      : "a string takes double quotes: \"...\"");
}

static flwk_token_kind read_mark(lexer *lex) {
    static const struct {
        char spelling[3];
        flwk_token_kind kind;
    } marks[] = {
        {"(", FLWK_TOKEN_OPEN_PAREN},   {")", FLWK_TOKEN_CLOSE_PAREN},
        {"{", FLWK_TOKEN_OPEN_BRACE},   {"}", FLWK_TOKEN_CLOSE_BRACE},
        {"[", FLWK_TOKEN_OPEN_BRACKET}, {"]", FLWK_TOKEN_CLOSE_BRACKET},
        {",", FLWK_TOKEN_COMMA},        {";", FLWK_TOKEN_SEMICOLON},
        {":", FLWK_TOKEN_COLON},        {"?", FLWK_TOKEN_QUESTION},
        {"..", FLWK_TOKEN_RANGE},       {".", FLWK_TOKEN_DOT},
        {"==", FLWK_TOKEN_EQUALITY},    {"!=", FLWK_TOKEN_EQUALITY},
        {"=", FLWK_TOKEN_EQUALS},       {"!", FLWK_TOKEN_NOT},
        {"<=", FLWK_TOKEN_COMPARISON},  {">=", FLWK_TOKEN_COMPARISON},
        {"<", FLWK_TOKEN_COMPARISON},   {">", FLWK_TOKEN_COMPARISON},
        {"+=", FLWK_TOKEN_UPDATE},      {"-=", FLWK_TOKEN_UPDATE},
        {"*=", FLWK_TOKEN_UPDATE},      {"/=", FLWK_TOKEN_UPDATE},
        {"%=", FLWK_TOKEN_UPDATE},      {"%", FLWK_TOKEN_PRODUCT},
        {"+", FLWK_TOKEN_SUM},          {"-", FLWK_TOKEN_SUM},
        {"*", FLWK_TOKEN_PRODUCT},      {"/", FLWK_TOKEN_PRODUCT},
        {"||", FLWK_TOKEN_OR},          {"^^", FLWK_TOKEN_XOR},
        {"&&", FLWK_TOKEN_AND},
    };
    uint32_t code = peek(lex, 0);
    if (code == '.' && accept(lex, "...")) {
        return refuse(lex, "a range has two dots, as in 0..8 or 0..0.5");
    }
    if (code == '*' && accept(lex, "**")) {
        return refuse(lex, "there is no '**' operator; for a power, write pow(x, y)");
    }
    for (size_t i = 0; i < FLWK_COUNT(marks); i++) {
        if ((uint32_t)marks[i].spelling[0] == code && accept(lex, marks[i].spelling)) {
            return marks[i].kind;
        }
    }
    while (peek(lex, 0) == code) {
        step(lex);
    }
    return refuse_character(lex, code);
}

static flwk_token_kind read_token(lexer *lex) {
    uint32_t code = peek(lex, 0);
    if (lex->at == lex->size) {
        return FLWK_TOKEN_END;
    }
    if (is_digit(code) || (code == '.' && is_digit(peek(lex, 1)))) {
        return read_number(lex);
    }
    if (is_letter(code) || code == FLWK_NOT_UTF8) {
        /* A name in an old encoding is one mistake, however many accents it has. */
        for (skip_word(lex); peek(lex, 0) == FLWK_NOT_UTF8; skip_word(lex)) {
            step(lex);
        }
        return check_contents(lex, is_allowed_in_string) ? FLWK_TOKEN_NAME : FLWK_TOKEN_BAD;
    }
    if (code == '#') {
        return read_color(lex);
    }
    return is_quote(code) ? read_string(lex) : read_mark(lex);
}

/* By its byte order mark, or by the zero half of each of two ASCII characters. */
static bool is_utf16(const flwk_source *source) {
    const char *text = source->text;
    if (source->size >= 2 && (!memcmp(text, "\xFF\xFE", 2) || !memcmp(text, "\xFE\xFF", 2))) {
        return true;
    }
    return source->size >= 4 && !text[0] == !text[2] && !text[1] == !text[3] &&
           !text[0] != !text[1];
}

/* Gives the size of the text, or 0 if it is refused as a whole. */
static uint32_t readable_size(const flwk_source *source, flwk_diagnostics *diagnostics) {
    flwk_span top = {source, 0, 0};
    if (!source->text) {
        return 0;
    }
    if (source->size > FLWK_MAX_TEXT_BYTES) {
        flwk_diagnose(diagnostics, top, NULL, "the file is over the limit of %d MiB",
                      FLWK_MAX_TEXT_BYTES >> 20);
        return 0;
    }
    if (is_utf16(source)) {
        flwk_diagnose(diagnostics, top, NULL, "the file is UTF-16; save it as UTF-8");
        return 0;
    }
    return (uint32_t)source->size;
}

flwk_tokens flwk_lex(flwk_arena *arena, const flwk_source *source, uint32_t start,
                     flwk_diagnostics *diagnostics) {
    lexer lex = {.arena = arena,
                 .diagnostics = diagnostics,
                 .tokens = {.source = source},
                 .text = source->text,
                 .size = readable_size(source, diagnostics),
                 .starts_line = start == 0};
    lex.at = start < lex.size ? start : lex.size;
    lex.tokens.cut_short = source->text && lex.size < source->size;
    flwk_token token;
    do {
        skip_spaces_and_comments(&lex);
        token = (flwk_token){.start = lex.start,
                             .comments_before = (uint32_t)lex.tokens.comments.count,
                             .starts_line = lex.starts_line};
        token.kind = (uint8_t)read_token(&lex);
        if (lex.tokens.list.count == FLWK_MAX_TOKENS && token.kind != FLWK_TOKEN_END) {
            refuse(&lex, "the file passes the limit of 500,000 tokens");
            /* As a whole, or the cut would bring errors of its own. */
            lex.tokens = (flwk_tokens){.source = source, .cut_short = true};
            token = (flwk_token){.kind = FLWK_TOKEN_END};
            lex.at = 0;
        }
        token.end = lex.at;
        FLWK_PUSH(arena, lex.tokens.list, token);
        lex.starts_line = false;
    } while (token.kind != FLWK_TOKEN_END);
    FLWK_PUSH(arena, lex.tokens.list, token);
    FLWK_PUSH(arena, lex.tokens.list, token);
    lex.tokens.list.count -= 2;
    flwk_match_brackets(arena, &lex.tokens);
    return lex.tokens;
}
