#include "cli/signals.h"

#include "base/memory.h"

#include <string.h>
#include <unistd.h>

volatile sig_atomic_t flwk_deferred_signal;

static volatile sig_atomic_t on_terminal;

/* A terminal's line may hold a progress bar, or the echo "^C". */
static void die_of(int number) {
    const char *message = "\r\033[Kflarewick: interrupted\n";
    message += on_terminal ? 0 : strlen("\r\033[K");
    (void)!write(STDERR_FILENO, message, strlen(message));
    signal(number, SIG_DFL);
    raise(number);
}

static void defer(int number) {
    flwk_deferred_signal = number;
}

static void handle_endings(void (*handler)(int number)) {
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    for (size_t i = 0; i < FLWK_COUNT(endings); i++) {
        struct sigaction action;
        /* One that is ignored, as under nohup, stays so. */
        if (sigaction(endings[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            sigaction(endings[i], &(struct sigaction){.sa_handler = handler}, NULL);
        }
    }
}

void flwk_catch_signals(void) {
    on_terminal = isatty(STDERR_FILENO);
    handle_endings(die_of);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void flwk_defer_signals(void) {
    handle_endings(defer);
}

void flwk_obey_deferred_signal(void) {
    if (flwk_deferred_signal) {
        die_of(flwk_deferred_signal);
    }
}
