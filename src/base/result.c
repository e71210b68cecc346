#include <flarewick/types.h>

const char *flwk_result_message(flwk_result result) {
    switch (result) {
#define MESSAGE(name, message) \
    case name: return message;
        FLWK_RESULTS(MESSAGE)
#undef MESSAGE
    }
    return "unknown result";
}
