/* Why work failed, in words for the user. */
#ifndef FLWK_BASE_FAILURE_H
#define FLWK_BASE_FAILURE_H

#include "base/memory.h"

/* All zero means that nothing has failed. The message starts in lower case and has no full stop. */
typedef struct flwk_failure {
    char message[2048];
} flwk_failure;

/* Records a message, unless there is one already, and gives false. */
bool flwk_fail(flwk_failure *failure, const char *format, ...) FLWK_PRINTF(2, 3);
bool flwk_fail_memory(flwk_failure *failure);

/* The system's words for an `errno`, in the style of a message. Fills and gives `reason`. */
const char *flwk_system_reason(int error, flwk_failure *reason);

#endif
