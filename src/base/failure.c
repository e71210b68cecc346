#include "base/failure.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool flwk_fail(flwk_failure *failure, const char *format, ...) {
    if (!failure->message[0]) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(failure->message, sizeof failure->message, format, arguments);
        va_end(arguments);
    }
    return false;
}

bool flwk_fail_memory(flwk_failure *failure) {
    return flwk_fail(failure, "%s", flwk_result_message(FLWK_ERROR_MEMORY));
}

const char *flwk_system_reason(int error, flwk_failure *reason) {
    snprintf(reason->message, sizeof reason->message, "%s", strerror(error));
    reason->message[0] = (char)tolower((unsigned char)reason->message[0]);
    return reason->message;
}
