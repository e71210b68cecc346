#include "cli/json.h"

#include "cli/messages.h"

#include <stdlib.h>
#include <string.h>

static bool ran_out;

static void *allocate(size_t size) {
    void *memory = malloc(size);
    ran_out |= !memory;
    return memory;
}

void flwk_json_start(void) {
    json_set_alloc_funcs(allocate, free);
}

bool flwk_json_had_memory(void) {
    bool had = !ran_out;
    ran_out = false;
    return had;
}

json_t *flwk_json_text(const char *text) {
    json_t *value = text ? json_string(text) : json_null();
    char *ascii = value || !text ? NULL : strdup(text);
    if (ascii) {
        for (char *at = ascii; *at; at++) {
            *at = (unsigned char)*at < 0x80 ? *at : '?';
        }
        value = json_string(ascii);
        free(ascii);
    }
    return value;
}

bool flwk_json_print(json_t *value) {
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
    json_decref(value);
    bool whole = flwk_json_had_memory() && text;
    if (whole) {
        fputs(text, stdout);
    }
    free(text);
    return whole || flwk_complain("%s", flwk_result_message(FLWK_ERROR_MEMORY));
}
