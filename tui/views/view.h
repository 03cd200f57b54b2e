// What a view is, and all that it may ask of the visualiser.
// A view is called only on the screen's thread, and only when there is a snapshot.
#pragma once

#include "figure/subject/figure.h"
#include "tui/widgets/widgets.h"
#include "tui/worker/job.h"

typedef struct App App;

enum { VIEW_PANES = 8, VIEW_HINTS = 4 };

// A key to offer on the bottom line: {ACTION_OPEN, "open"}.
typedef struct Hint {
    Action action;
    const char *label;
} Hint;

// Only the title, `arrange` and `draw` are needed.
typedef struct View {
    const char *title;
    size_t state_size; // `state` starts as zeros, and lasts as long as the visualiser
    Hint hints[VIEW_HINTS];

    // Shares out `body`, which is 78 x 18 on a terminal of 80 x 24, and may be tiny. Returns how
    // many panes there are. One left empty for lack of room can still be enlarged.
    size_t (*arrange)(App *app, void *state, Rect body, Rect *panes);

    // `area` is never empty. It is the whole body when the pane is enlarged.
    void (*draw)(App *app, void *state, size_t pane, Rect area);

    // Sees each action first, and returns whether it took it. The wheel over a table gives
    // ACTION_UP and ACTION_DOWN.
    bool (*act)(App *app, void *state, Action action, uint64_t argument);

    // Sees each click on a picture first, at a point of its scene. Returns whether it took it.
    bool (*click)(App *app, void *state, size_t pane, const Scene *scene, Point at);

    // What `e` writes: sets `settings->figure`, and whatever else of these copies that figure
    // needs. False, with the error set, if there is nothing to write. Without it: the heatmaps.
    bool (*export)(App *app, void *state, Settings *settings, Subject *subject, Error *error);
} View;

extern const View view_matrix, view_graph, view_algorithm;
extern const View view_theory, view_explain, view_compare, view_phase;

Canvas *app_canvas(App *app);
const Settings *app_settings(const App *app);
const Snapshot *app_snapshot(const App *app);

// The screen's settings, snapshot, viewpoint and cache. Change the copy as a picture needs.
Subject app_subject(App *app);

// Every picture reaches the screen through this. It brings its own heading, frame and legend.
void app_picture(App *app, Rect area, FigureFunction *function, const Subject *subject);

// The job of this kind, started now if there is none or it is out of date. Its data starts as a
// copy of `initial`, or as zeros for NULL. One that was cancelled stays so until it is dropped.
// NULL if no thread could be started. Do not keep the pointer beyond the call to the view.
Job *app_job(App *app, const JobKind *kind, const void *initial);

// Cancels and forgets it, without waiting.
void app_drop_job(App *app, const JobKind *kind);

// The diagnosis of the snapshot, which starts in the background. NULL until it is ready, with
// the reason in `why`.
const struct Diagnosis *app_diagnosis(App *app, const char **why);

// Goes to a step, or to RUN_END.
void app_seek(App *app, uint64_t step);

// Takes up these settings, a changed copy of app_settings(), and reloads only what they affect.
// If they cannot be opened, the old ones stay and the user is told why. `step` is where to go.
#define STEP_KEEP (RUN_END - 1)     // the same step, or the end if the run was there
#define STEP_SAME_END (RUN_END - 2) // the start, or the end if the run was there
void app_open(App *app, const Settings *settings, uint64_t step);

// A line for the user, until the next key.
void app_say(App *app, Role role, const char *format, ...) PRINTF_LIKE(3, 4);
