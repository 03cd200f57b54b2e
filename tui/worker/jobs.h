// The background jobs, as the screen's thread manages them.
#pragma once

#include <pthread.h>

#include "tui/worker/job.h"
#include "tui/worker/moment.h"

typedef struct Jobs {
    pthread_mutex_t lock;
    pthread_cond_t ended;
    Job *first;
    bool changed; // a job has something new to show
} Jobs;

// The caller holds the lock from here on, except between jobs_let_work() and jobs_hold().
void jobs_open(Jobs *jobs);
void jobs_let_work(Jobs *jobs);
void jobs_hold(Jobs *jobs);

// Cancels them all, and waits for them.
void jobs_close(Jobs *jobs);

// The job of this kind, unless there is none or it is out of date at `moment`.
Job *jobs_find(Jobs *jobs, const JobKind *kind, const Moment *moment);

// Drops any other of its kind, and gives the new one a few milliseconds, so that quick work is
// never seen unfinished. The job's settings are the moment's, looked at as `picture` says.
Job *jobs_start(Jobs *jobs, const JobKind *kind, Moment *moment, const Settings *picture,
                const void *initial);
void jobs_drop(Jobs *jobs, const JobKind *kind);

// Whether one of this kind was dropped, and its thread has yet to end.
bool jobs_winding_down(const Jobs *jobs, const JobKind *kind);

// Drops those that are out of date, and frees the dropped ones whose threads have ended.
void jobs_tidy(Jobs *jobs, const Moment *moment);

// One that is at work and not cancelled, or NULL.
Job *jobs_working(const Jobs *jobs);
double job_started(const Job *job);
void jobs_cancel(Jobs *jobs);
