/* JSON on standard output. */
#ifndef FLWK_CLI_JSON_H
#define FLWK_CLI_JSON_H

#include <jansson.h>
#include <stdbool.h>

/* A JSON string, or null for NULL. JSON holds only UTF-8, so in any other text, such as an old file
 * name, the bytes outside ASCII become question marks. */
json_t *flwk_json_text(const char *text);

/* Prints and releases a value, with no line end. A NULL one, from failed building, is an error. */
bool flwk_json_print(json_t *value);

#endif
