#include "tui/worker/jobs.h"

#include <stdlib.h>
#include <string.h>

#include "study/options/revise.h"
#include "tui/term/signals.h"
#include "tui/worker/threads.h"

static const double head_start_seconds = 0.004;

struct Job {
    Job *next;
    Jobs *jobs;
    const JobKind *kind;
    pthread_t thread;
    Moment *moment;
    Settings settings;
    Progress progress;
    double started;
    JobState state;
    bool dropped;
    Error error;
    max_align_t data[];
};

const Settings *job_settings(const Job *job)
{
    return &job->settings;
}

const Snapshot *job_snapshot(const Job *job)
{
    return job->moment->snapshot;
}

Progress *job_progress(Job *job)
{
    return &job->progress;
}

void job_lock(Job *job)
{
    pthread_mutex_lock(&job->jobs->lock);
}

void job_unlock(Job *job)
{
    job->jobs->changed = true;
    pthread_mutex_unlock(&job->jobs->lock);
    signals_wake();
}

void *job_data(Job *job)
{
    return job->data;
}

JobState job_state(const Job *job)
{
    return job->state;
}

const char *job_error(const Job *job)
{
    return job->error.text;
}

double job_started(const Job *job)
{
    return job->started;
}

static void *work(void *context)
{
    Job *job = context;
    threads_follow_settings(&job->settings);
    Error error = {""};
    const bool done = job->kind->work(job, job->data, &error);
    job_lock(job);
    job->error = error;
    job->state = progress_cancelled(&job->progress) ? JOB_CANCELLED : done ? JOB_DONE : JOB_FAILED;
    pthread_cond_broadcast(&job->jobs->ended);
    job_unlock(job);
    return NULL;
}

void jobs_open(Jobs *jobs)
{
    jobs->first = NULL;
    pthread_mutex_init(&jobs->lock, NULL);
    pthread_cond_init(&jobs->ended, NULL);
    jobs_hold(jobs);
}

void jobs_let_work(Jobs *jobs)
{
    pthread_mutex_unlock(&jobs->lock);
}

void jobs_hold(Jobs *jobs)
{
    pthread_mutex_lock(&jobs->lock);
}

static void finish(Job *job)
{
    pthread_join(job->thread, NULL);
    if (job->kind->release) {
        job->kind->release(job->data);
    }
    moment_release(job->moment);
    free(job);
}

void jobs_close(Jobs *jobs)
{
    jobs_cancel(jobs);
    jobs_let_work(jobs);
    while (jobs->first) {
        Job *job = jobs->first;
        jobs->first = job->next;
        finish(job);
    }
    pthread_cond_destroy(&jobs->ended);
    pthread_mutex_destroy(&jobs->lock);
}

static bool is_current(const Job *job, const Moment *moment)
{
    switch (job->kind->scope) {
    case JOB_PER_INSTANCE:
        return job->moment->source == moment->source;
    case JOB_PER_STEP:
        return job->moment == moment;
    default:
        return true;
    }
}

Job *jobs_find(Jobs *jobs, const JobKind *kind, const Moment *moment)
{
    for (Job *job = jobs->first; job; job = job->next) {
        if (job->kind == kind && !job->dropped && is_current(job, moment)) {
            return job;
        }
    }
    return NULL;
}

static void drop(Job *job)
{
    job->dropped = true;
    job->progress.cancelled = true;
}

void jobs_drop(Jobs *jobs, const JobKind *kind)
{
    for (Job *job = jobs->first; job; job = job->next) {
        if (job->kind == kind) {
            drop(job);
        }
    }
}

Job *jobs_start(Jobs *jobs, const JobKind *kind, Moment *moment, const Settings *picture,
                const void *initial)
{
    jobs_drop(jobs, kind);
    Job *job = calloc(1, sizeof *job + kind->size);
    if (!job) {
        return NULL;
    }
    job->jobs = jobs;
    job->kind = kind;
    job->moment = moment;
    job->settings = moment->settings;
    revise_copy_picture(&job->settings, picture);
    job->started = progress_clock();
    if (initial) {
        memcpy(job->data, initial, kind->size);
    }
    if (threads_start(&job->thread, work, job) != 0) {
        free(job);
        return NULL;
    }
    moment_hold(moment);
    job->next = jobs->first;
    jobs->first = job;
    while (job->state == JOB_WORKING &&
           threads_wait_until(&jobs->ended, &jobs->lock, job->started + head_start_seconds)) {
    }
    return job;
}

void jobs_tidy(Jobs *jobs, const Moment *moment)
{
    for (Job **link = &jobs->first; *link;) {
        Job *job = *link;
        if (!is_current(job, moment)) {
            drop(job);
        }
        if (job->dropped && job->state != JOB_WORKING) {
            *link = job->next;
            finish(job);
        } else {
            link = &job->next;
        }
    }
}

bool jobs_winding_down(const Jobs *jobs, const JobKind *kind)
{
    for (const Job *job = jobs->first; job; job = job->next) {
        if (job->kind == kind && job->dropped && job->state == JOB_WORKING) {
            return true;
        }
    }
    return false;
}

Job *jobs_working(const Jobs *jobs)
{
    for (Job *job = jobs->first; job; job = job->next) {
        if (job->state == JOB_WORKING && !progress_cancelled(&job->progress)) {
            return job;
        }
    }
    return NULL;
}

void jobs_cancel(Jobs *jobs)
{
    for (Job *job = jobs->first; job; job = job->next) {
        job->progress.cancelled = true;
    }
}
