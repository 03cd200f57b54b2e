#include "tui/worker/threads.h"

#include <math.h>
#include <omp.h>
#include <time.h>

void threads_make_condition(pthread_cond_t *condition)
{
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

bool threads_wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, double deadline)
{
    const struct timespec time = {(time_t)deadline, (long)(fmod(deadline, 1) * 1e9)};
    return progress_clock() < deadline && pthread_cond_timedwait(condition, lock, &time) == 0;
}

void threads_follow_settings(const Settings *settings)
{
    if (settings->given[OPTION_THREADS]) {
        omp_set_num_threads((int)settings->threads);
    }
}
