/* Reads one of CoilSnake's tables: a YAML map from row numbers to named fields. */
#ifndef FLWK_EARTHBOUND_GAME_YAML_TABLE_H
#define FLWK_EARTHBOUND_GAME_YAML_TABLE_H

#include "base/failure.h"

/* A little-endian field of a record. Its value is a signed or unsigned integer, or a name. */
typedef struct flwk_yaml_column {
    const char *key;
    size_t offset, size;
    const char *const *names; /* optional: those of 0, 1 and so on, then NULL */
} flwk_yaml_column;

typedef struct flwk_yaml_table {
    const char *name; /* the file's, for messages */
    const flwk_yaml_column *columns;
    size_t column_count, row_count, row_size;
} flwk_yaml_table;

/* Every row must be there, with every column. Other rows and keys are passed over. */
bool flwk_read_yaml_table(const char *path, const flwk_yaml_table *table, void *rows,
                          flwk_failure *failure);

#endif
