// What any part of the visualiser may ask about the screen's state.
#pragma once

#include "tui/app/types.h"

Canvas *app_canvas(App *app);
const Settings *app_settings(const App *app);
const Moment *app_moment(const App *app);
const Snapshot *app_snapshot(const App *app);
const Stage *app_stage(const App *app);

// The settings that reproduce the screen, with its step.
void app_saved_state(const App *app, Settings *settings);

bool app_shows_truth(const App *app); // there is one, and it is not hidden
bool app_is_working(const App *app);  // the worker, or any job

// Whether work begun at `start`, or the worker's, has lasted long enough to be shown.
bool app_noticed_since(double start);
bool app_shows_work(const App *app);
void app_begin_work(App *app, WorkerState work);

// The job of this kind, started now if there is none or it is out of date. Its data starts as a
// copy of `initial`, or as zeros for NULL. One that was cancelled stays so until it is dropped.
// NULL if no thread could be started. Do not keep the pointer beyond the call to the view.
Job *app_job(App *app, const JobKind *kind, const void *initial);

// Cancels and forgets it, without waiting.
void app_drop_job(App *app, const JobKind *kind);

// A line for the user, until the next key.
void app_say(App *app, Role role, const char *format, ...) PRINTF_LIKE(3, 4);
