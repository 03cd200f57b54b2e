// What the worker and the jobs share in their use of threads.
#pragma once

#include <pthread.h>

#include "study/options/settings.h"

// For a condition that threads_wait_until() will wait on.
void threads_make_condition(pthread_cond_t *condition);

// `deadline` is on progress_clock(). False once it has passed.
bool threads_wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, double deadline);

// OpenMP keeps a count for each thread that starts teams, so each of ours must take up --threads.
void threads_follow_settings(const Settings *settings);
