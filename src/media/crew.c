#include "media/crew.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <time.h>

struct flwk_crew {
    flwk_task *task;
    void *user;
    pthread_t threads[FLWK_MAX_CREW];
    int size;

    pthread_mutex_t lock; /* guards what follows */
    pthread_cond_t changed;
    int offered, begun, done;
    bool failed, stopping;
};

int flwk_count_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

static bool goes_on(const flwk_crew *crew) {
    return !crew->failed && !crew->stopping;
}

static bool await_turn(flwk_crew *crew, int index) {
    while (goes_on(crew) && crew->done < index) {
        pthread_cond_wait(&crew->changed, &crew->lock);
    }
    return goes_on(crew);
}

static void *work(void *user) {
    flwk_crew *crew = user;
    pthread_mutex_lock(&crew->lock);
    while (goes_on(crew)) {
        if (crew->begun == crew->offered) {
            pthread_cond_wait(&crew->changed, &crew->lock);
            continue;
        }
        int index = crew->begun++;
        pthread_mutex_unlock(&crew->lock);
        bool succeeded = crew->task(crew->user, index);
        pthread_mutex_lock(&crew->lock);
        if (await_turn(crew, index)) {
            crew->failed = !succeeded;
            crew->done++;
            pthread_cond_broadcast(&crew->changed);
        }
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

flwk_crew *flwk_crew_start(int size, flwk_task *task, void *user) {
    flwk_crew *crew = malloc(sizeof *crew);
    if (!crew) {
        return NULL;
    }
    *crew = (flwk_crew){.task = task, .user = user};
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->changed, NULL);

    /* The threads take no signals: Ctrl-C goes to the host, and a closed pipe is only an error. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    while (crew->size < size && pthread_create(&crew->threads[crew->size], NULL, work, crew) == 0) {
        crew->size++;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (crew->size == 0) {
        flwk_crew_stop(crew);
        return NULL;
    }
    return crew;
}

void flwk_crew_offer(flwk_crew *crew, int count) {
    pthread_mutex_lock(&crew->lock);
    crew->offered = count;
    pthread_cond_broadcast(&crew->changed);
    pthread_mutex_unlock(&crew->lock);
}

bool flwk_crew_take_turn(flwk_crew *crew, int index) {
    pthread_mutex_lock(&crew->lock);
    bool has_turn = await_turn(crew, index);
    pthread_mutex_unlock(&crew->lock);
    return has_turn;
}

/* A signal handler cannot wake a waiting thread, so the wait is cut into tenths of a second. */
static void wait_briefly(flwk_crew *crew) {
    struct timespec until;
    timespec_get(&until, TIME_UTC);
    until.tv_nsec += 100000000;
    until.tv_sec += until.tv_nsec / 1000000000;
    until.tv_nsec %= 1000000000;
    pthread_cond_timedwait(&crew->changed, &crew->lock, &until);
}

flwk_crew_news flwk_crew_wait(flwk_crew *crew, int count,
                              const volatile sig_atomic_t *interrupted) {
    pthread_mutex_lock(&crew->lock);
    while (crew->done < count && !crew->failed && !(interrupted && *interrupted)) {
        wait_briefly(crew);
    }
    flwk_crew_news news = crew->failed         ? FLWK_CREW_FAILED
                          : crew->done < count ? FLWK_CREW_BUSY
                                               : FLWK_CREW_DONE;
    pthread_mutex_unlock(&crew->lock);
    return news;
}

void flwk_crew_stop(flwk_crew *crew) {
    if (!crew) {
        return;
    }
    pthread_mutex_lock(&crew->lock);
    crew->stopping = true;
    pthread_cond_broadcast(&crew->changed);
    pthread_mutex_unlock(&crew->lock);
    for (int i = 0; i < crew->size; i++) {
        pthread_join(crew->threads[i], NULL);
    }
    pthread_cond_destroy(&crew->changed);
    pthread_mutex_destroy(&crew->lock);
    free(crew);
}
