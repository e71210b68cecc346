/* Holds back the signals that end the program while there are unfinished outputs to remove. */
#ifndef FLWK_CLI_SIGNALS_H
#define FLWK_CLI_SIGNALS_H

#include <signal.h>

/* From here on Ctrl-C and its kin say that they have ended the program, and a closed pipe or a size
 * limit is a failed write. */
void flwk_catch_signals(void);

/* The number of the signal that is waiting, or 0. Long jobs watch it, clean up and return, with no
 * message of their own. */
extern volatile sig_atomic_t flwk_deferred_signal;

/* From here on Ctrl-C and its kin wait. */
void flwk_defer_signals(void);

/* Dies of the waiting signal, if there is one, so that a calling script stops too. */
void flwk_obey_deferred_signal(void);

#endif
