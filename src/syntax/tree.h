/* The syntax tree of one file. It keeps spans and comments, so tools can edit the text through it.
 * The parser knows shapes only: which properties and types exist is the checker's business.
 * Everything lives in the arena, and strings are NUL-terminated. */
#ifndef FLWK_SYNTAX_TREE_H
#define FLWK_SYNTAX_TREE_H

#include "base/diagnostics.h"

/* No expression is deeper than this, so code may recurse over a tree. */
enum { FLWK_MAX_NESTING = 256 };

/* `text` is NULL where an optional name is absent. */
typedef struct flwk_name {
    const char *text;
    flwk_span span;
} flwk_name;

typedef enum flwk_expr_kind {
    FLWK_EXPR_ERROR,  /* could not be parsed, which has been reported */
    FLWK_EXPR_NUMBER, /* `number`, in radians if written with deg */
    FLWK_EXPR_COLOR,  /* `color`, of which `color_size` (3 or 4) bytes count */
    FLWK_EXPR_STRING, /* `name.text`, without its quotes; there are no escapes */
    FLWK_EXPR_NAME,   /* `name`; true and false are names too */
    FLWK_EXPR_MEMBER, /* operands[0].name */
    FLWK_EXPR_CALL,   /* operands[0](arguments), where operands[0] is a name or a member */
    FLWK_EXPR_UNARY,  /* `name` is the operator: - + ! */
    FLWK_EXPR_BINARY, /* `name` is the operator: + - * / % < <= > >= == != && || ^^ */
    FLWK_EXPR_CHOICE  /* operands[0] ? operands[1] : operands[2] */
} flwk_expr_kind;

typedef struct flwk_expr flwk_expr;

/* [label:] value [easing]. A label is a whole expression, because a curve's keys are. */
typedef struct flwk_argument {
    const flwk_expr *label;
    const flwk_expr *value;
    flwk_name easing;
    const flwk_expr *easing_owner; /* the `boom` of `boom.bounce` */
} flwk_argument;

struct flwk_expr {
    flwk_expr_kind kind;
    flwk_span span;
    flwk_name name;
    double number;
    uint8_t color[4];
    int color_size;
    const flwk_expr *operands[3];
    FLWK_ARRAY(flwk_argument) arguments;
    int height; /* 1 for a leaf */
};

/* name [: type] [= initial] */
typedef struct flwk_parameter {
    flwk_name name, type;
    const flwk_expr *initial;
} flwk_parameter;

typedef enum flwk_statement_kind {
    FLWK_STATEMENT_PROPERTY, /* name = value */
    FLWK_STATEMENT_LET,      /* let name = value */
    FLWK_STATEMENT_PARAM,    /* param name = value [in low..high] */
    FLWK_STATEMENT_RETURN,   /* return value */
    FLWK_STATEMENT_IMPORT,   /* import value [as name], where the value is a string */
    FLWK_STATEMENT_FUNCTION, /* fn name(parameters) { body } */
    FLWK_STATEMENT_BLOCK     /* keyword [name] [(parameters)] [: base] [= value] [{ body }] */
} flwk_statement_kind;

typedef struct flwk_statement flwk_statement;
typedef FLWK_ARRAY(flwk_statement) flwk_statements;

/* A statement with a syntax error is kept if its name was read, so that its uses raise no second
 * error. It is marked `broken`, and a value that it must have is then a FLWK_EXPR_ERROR.
 * Functions, blocks, params and imports stand only at the top level, and returns only
 * in functions. */
struct flwk_statement {
    flwk_statement_kind kind;
    flwk_span span;
    bool broken;
    const char *comment; /* the comment just above it or after it on its line, without its marks */
    flwk_name keyword;   /* any word may start a block */
    flwk_name name;
    const flwk_expr *value, *low, *high, *base;
    bool has_parameters, has_body;
    FLWK_ARRAY(flwk_parameter) parameters;
    flwk_statements body;
};

typedef struct flwk_tree {
    flwk_statements statements;
    FLWK_ARRAY(flwk_span) comments; /* every comment, with its marks, in order */
} flwk_tree;

/* Always gives a tree, and reports every independent syntax error. */
const flwk_tree *flwk_parse(flwk_arena *arena, const flwk_source *source,
                            flwk_diagnostics *diagnostics);

/* Parses bytes [start, size) of a source as one expression. Never NULL. */
const flwk_expr *flwk_parse_expression(flwk_arena *arena, const flwk_source *source, uint32_t start,
                                       flwk_diagnostics *diagnostics);

#endif
