// Work that a view does in the background, with partial results shown as they come.
//
// The screen's thread holds the lock whenever it calls a view, so a view reads a job's data freely.
// The job takes the lock around each change to what the view reads.
#pragma once

#include "study/run/snapshot.h"

typedef struct Job Job;

// What makes a job's result out of date.
typedef enum JobScope {
    JOB_UNTIL_DROPPED, // nothing
    JOB_PER_INSTANCE,  // other data or parameters
    JOB_PER_STEP,      // those, another algorithm, an edit, or a move
} JobScope;

typedef struct JobKind {
    JobScope scope;
    size_t size; // of its data

    // Runs on its own thread. False, with the error set, if it failed.
    bool (*work)(Job *job, void *data, Error *error);

    // Optional: frees what `data` points to, once the thread has ended.
    void (*release)(void *data);
} JobKind;

typedef enum JobState { JOB_WORKING, JOB_DONE, JOB_CANCELLED, JOB_FAILED } JobState;

// What was on the screen when the job started. Both, and the instance, last as long as the job.
const Settings *job_settings(const Job *job);
const Snapshot *job_snapshot(const Job *job);

// Esc cancels it. Its label and fraction are shown on the bottom line.
Progress *job_progress(Job *job);

// For the job's threads. Unlocking asks for a new frame.
void job_lock(Job *job);
void job_unlock(Job *job);

// For the view.
void *job_data(Job *job);
JobState job_state(const Job *job);
const char *job_error(const Job *job);
