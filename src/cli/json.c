#include "cli/json.h"

#include "cli/messages.h"

#include <string.h>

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
    if (!value) {
        return flwk_complain("%s", flwk_result_message(FLWK_ERROR_MEMORY));
    }
    json_dumpf(value, stdout, JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
    json_decref(value);
    return true;
}
