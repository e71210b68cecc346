/* Threads that share numbered tasks. A task may work beside the others for a while, and then take
 * its turn: what it does from there on happens in the order of the numbers, whatever the cores. */
#ifndef FLWK_MEDIA_CREW_H
#define FLWK_MEDIA_CREW_H

#include <signal.h>
#include <stdbool.h>

enum { FLWK_MAX_CREW = 8 };

typedef struct flwk_crew flwk_crew;

/* After one has given false, no other gets its turn. */
typedef bool flwk_task(void *user, int index);

/* The cores that this process may use. */
int flwk_count_cores(void);

/* Up to FLWK_MAX_CREW threads, or NULL. The tasks under way are neighbours, so `index % size` can
 * choose a task's scratch memory. */
flwk_crew *flwk_crew_start(int size, flwk_task *task, void *user);

/* Lets the tasks below `count` begin. */
void flwk_crew_offer(flwk_crew *crew, int count);

/* For a task: waits until all before it are done. False if one has failed, or the crew stops. */
bool flwk_crew_take_turn(flwk_crew *crew, int index);

typedef enum flwk_crew_news { FLWK_CREW_DONE, FLWK_CREW_FAILED, FLWK_CREW_BUSY } flwk_crew_news;

/* Waits for the tasks below `count`, or until a signal handler sets `interrupted`, if given. */
flwk_crew_news flwk_crew_wait(flwk_crew *crew, int count, const volatile sig_atomic_t *interrupted);

/* Waits only for the tasks that have begun, and frees the crew. NULL is fine. */
void flwk_crew_stop(flwk_crew *crew);

#endif
