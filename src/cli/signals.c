#include "cli/signals.h"

#include "base/memory.h"

volatile sig_atomic_t flwk_deferred_signal;

static void defer(int number) {
    flwk_deferred_signal = number;
}

void flwk_defer_signals(void) {
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    for (size_t i = 0; i < FLWK_COUNT(endings); i++) {
        struct sigaction action;
        /* One that is ignored, as under nohup, stays so. */
        if (sigaction(endings[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            sigaction(endings[i], &(struct sigaction){.sa_handler = defer}, NULL);
        }
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void flwk_obey_deferred_signal(void) {
    if (flwk_deferred_signal) {
        signal(flwk_deferred_signal, SIG_DFL);
        raise(flwk_deferred_signal);
    }
}
