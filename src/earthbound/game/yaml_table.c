#include "earthbound/game/yaml_table.h"

#include "media/input.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <yaml.h>

enum {
    MAX_FILE_SIZE = 4 << 20,
    MAX_DEPTH = 64,
    MAX_ANCHORS = 4096,
    MAX_KEYS = 2048,
    MAX_DIGITS = 32
};

typedef struct reader {
    const flwk_yaml_table *table;
    yaml_document_t document;
    flwk_failure *failure;
} reader;

static const char *text_of(const yaml_node_t *node) {
    return node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : "";
}

static size_t line_of(const yaml_node_t *node) {
    return node->start_mark.line + 1;
}

/* As in YAML 1.1, 0x starts hexadecimal and 0 octal. */
static bool read_integer(const yaml_node_t *node, long *value) {
    if (strnlen(text_of(node), MAX_DIGITS) == MAX_DIGITS) {
        return false;
    }
    char *end = NULL;
    *value = strtol(text_of(node), &end, 0);
    return end != text_of(node) && *end == '\0';
}

static bool read_field(const reader *from, const flwk_yaml_column *column, const yaml_node_t *node,
                       uint8_t *record) {
    long limit = 1L << 8 * column->size;
    long value = 0;
    bool known = read_integer(node, &value) && value >= -limit / 2 && value < limit;
    for (int i = 0; !known && column->names && column->names[i]; i++) {
        value = i;
        known = strcasecmp(text_of(node), column->names[i]) == 0;
    }
    if (!known) {
        return flwk_fail(from->failure,
                         "%s:%zu: '%s' takes %sa whole number from %ld to %ld, not '%.40s'",
                         from->table->name, line_of(node), column->key,
                         column->names ? "one of CoilSnake's names or " : "", -limit / 2, limit - 1,
                         text_of(node));
    }
    for (size_t i = 0; i < column->size; i++) {
        record[column->offset + i] = (uint8_t)((unsigned long)value >> 8 * i);
    }
    return true;
}

/* The value of `key`, or with none of the number `row`. Of repeats the last counts, as it does for
 * CoilSnake. NULL if there is none. */
static const yaml_node_t *find(reader *from, const yaml_node_t *map, const char *key, size_t row) {
    if (!map || map->type != YAML_MAPPING_NODE) {
        return NULL;
    }
    const yaml_node_t *found = NULL;
    for (const yaml_node_pair_t *pair = map->data.mapping.pairs.start;
         pair < map->data.mapping.pairs.top; pair++) {
        const yaml_node_t *name = yaml_document_get_node(&from->document, pair->key);
        long number = 0;
        if (key ? strcmp(text_of(name), key) == 0
                : read_integer(name, &number) && number == (long)row) {
            found = yaml_document_get_node(&from->document, pair->value);
        }
    }
    return found;
}

/* `find` goes through a whole map, and aliases can make one map every row. */
static bool check_map_sizes(reader *from) {
    for (const yaml_node_t *node = from->document.nodes.start; node < from->document.nodes.top;
         node++) {
        if (node->type == YAML_MAPPING_NODE &&
            node->data.mapping.pairs.top - node->data.mapping.pairs.start > MAX_KEYS) {
            return flwk_fail(from->failure, "%s:%zu: a map passes the limit of %d keys",
                             from->table->name, line_of(node), MAX_KEYS);
        }
    }
    return true;
}

static bool read_rows(reader *from, uint8_t *rows) {
    const flwk_yaml_table *table = from->table;
    for (size_t row = 0; row < table->row_count; row++) {
        const yaml_node_t *fields =
            find(from, yaml_document_get_root_node(&from->document), NULL, row);
        if (!fields) {
            return flwk_fail(from->failure, "%s: row %zu is missing; the rows are 0 to %zu",
                             table->name, row, table->row_count - 1);
        }
        for (size_t i = 0; i < table->column_count; i++) {
            const flwk_yaml_column *column = &table->columns[i];
            const yaml_node_t *value = find(from, fields, column->key, 0);
            if (!value) {
                return flwk_fail(from->failure, "%s:%zu: row %zu has no '%s'", table->name,
                                 line_of(fields), row, column->key);
            }
            if (!read_field(from, column, value, rows + row * table->row_size)) {
                return false;
            }
        }
    }
    return true;
}

/* libyaml's time grows with the square of the nesting and of the anchors, so those are counted
 * first. Syntax errors are left for the load to report. */
static bool is_tame(reader *from, yaml_parser_t *parser) {
    int depth = 0;
    int anchors = 0;
    yaml_token_t token;
    for (bool more = true; more && yaml_parser_scan(parser, &token); yaml_token_delete(&token)) {
        depth += token.type == YAML_FLOW_SEQUENCE_START_TOKEN ||
                 token.type == YAML_FLOW_MAPPING_START_TOKEN;
        depth -= depth > 0 && (token.type == YAML_FLOW_SEQUENCE_END_TOKEN ||
                               token.type == YAML_FLOW_MAPPING_END_TOKEN);
        anchors += token.type == YAML_ANCHOR_TOKEN || token.type == YAML_ALIAS_TOKEN;
        more = token.type != YAML_STREAM_END_TOKEN && depth <= MAX_DEPTH && anchors <= MAX_ANCHORS;
    }
    return (depth <= MAX_DEPTH && anchors <= MAX_ANCHORS) ||
           flwk_fail(from->failure, "%s: it passes the limit of %d nested brackets or %d anchors",
                     from->table->name, MAX_DEPTH, MAX_ANCHORS);
}

static bool load(reader *from, yaml_parser_t *parser) {
    if (yaml_parser_load(parser, &from->document)) {
        return true;
    }
    if (parser->error == YAML_READER_ERROR) {
        return flwk_fail(from->failure, "%s: %s at byte %zu; save it as UTF-8", from->table->name,
                         parser->problem, parser->problem_offset);
    }
    return parser->problem
               ? flwk_fail(from->failure, "%s:%zu: not valid YAML: %s", from->table->name,
                           parser->problem_mark.line + 1, parser->problem)
               : flwk_fail_memory(from->failure);
}

static bool parse(reader *from, const char *text, size_t size,
                  bool (*job)(reader *from, yaml_parser_t *parser)) {
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        return flwk_fail_memory(from->failure);
    }
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, size);
    bool ok = job(from, &parser);
    yaml_parser_delete(&parser);
    return ok;
}

bool flwk_read_yaml_table(const char *path, const flwk_yaml_table *table, void *rows,
                          flwk_failure *failure) {
    flwk_failure reason = {{0}};
    size_t size = 0;
    char *text = flwk_read_file(path, MAX_FILE_SIZE, &size, &reason);
    if (!text) {
        return flwk_fail(failure, "%s: %s", table->name, reason.message);
    }
    reader from = {.table = table, .failure = failure};
    bool ok = parse(&from, text, size, is_tame) && parse(&from, text, size, load);
    if (ok) {
        ok = check_map_sizes(&from) && read_rows(&from, rows);
        yaml_document_delete(&from.document);
    }
    free(text);
    return ok;
}
