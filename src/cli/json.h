/* JSON, in and out. */
#ifndef FLWK_CLI_JSON_H
#define FLWK_CLI_JSON_H

#include <jansson.h>
#include <stdbool.h>

/* Watches jansson's allocations from here on, since it leaves out what it has no memory for. */
void flwk_json_start(void);

/* Whether all of them have succeeded since this was last asked. */
bool flwk_json_had_memory(void);

/* As json_loadb, but safe where memory runs out. */
json_t *flwk_json_parse(const char *text, size_t size, size_t flags);

/* A JSON string, or null for NULL. JSON holds only UTF-8, so in any other text, such as an old file
 * name, the bytes outside ASCII become question marks. */
json_t *flwk_json_text(const char *text);

/* Prints and releases a value, with no line end. A NULL one, from failed building, is an error. */
bool flwk_json_print(json_t *value);

#endif
