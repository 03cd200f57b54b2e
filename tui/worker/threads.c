#include "tui/worker/threads.h"

#include <math.h>
#include <omp.h>
#include <time.h>

int threads_start(pthread_t *thread, void *(*work)(void *context), void *context)
{
    // macOS and FreeBSD give a new thread far less stack than Linux does.
    enum { STACK_BYTES = 8 << 20 };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    const int failure = pthread_create(thread, &attributes, work, context);
    pthread_attr_destroy(&attributes);
    return failure;
}

// Conditions on macOS wait only by the calendar's clock.
bool threads_wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, double deadline)
{
    const double left = deadline - progress_clock();
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    const double ahead = 1e-9 * (double)time.tv_nsec + fmax(0, left);
    time = (struct timespec){time.tv_sec + (time_t)ahead, (long)(fmod(ahead, 1) * 1e9)};
    return left > 0 && pthread_cond_timedwait(condition, lock, &time) == 0;
}

void threads_follow_settings(const Settings *settings)
{
    if (settings->given[OPTION_THREADS]) {
        omp_set_num_threads((int)settings->threads);
    }
}
