// What the worker and the jobs share in their use of threads.
#pragma once

#include <pthread.h>

#include "study/options/settings.h"

// Returns what pthread_create() does.
int threads_start(pthread_t *thread, void *(*work)(void *context), void *context);

// `deadline` is on progress_clock(). False once it has passed.
bool threads_wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, double deadline);

// OpenMP keeps a count for each thread that starts teams, so each of ours must take up --threads.
void threads_follow_settings(const Settings *settings);
