// What a view is, and all that it may ask of the visualiser.
// A view is called only on the screen's thread, and only when there is a snapshot.
#pragma once

#include "tui/app/app.h"
#include "tui/app/findings.h"
#include "tui/app/navigate.h"
#include "tui/app/opening.h"
#include "tui/app/picture.h"

enum { VIEW_PANES = 8 };

// Only the title, `arrange` and `draw` are needed.
typedef struct View {
    const char *title;
    size_t state_size; // `state` starts as zeros, and lasts as long as the visualiser
    Hint hints[VIEW_HINTS];

    // Shares out `body`, which is 78 x 18 on a terminal of 80 x 24, and may be tiny. Returns how
    // many panes there are. One left empty for lack of room can still be enlarged.
    size_t (*arrange)(App *app, void *state, Rect body, Rect *panes);

    // The pane that `f` enlarges first, if that is not pane 0.
    size_t (*lead)(const App *app);

    // `area` is never empty. It is the whole body when the pane is enlarged.
    void (*draw)(App *app, void *state, size_t pane, Rect area);

    // Sees each action first, and returns whether it took it. The wheel over a table gives
    // ACTION_UP and ACTION_DOWN.
    bool (*act)(App *app, void *state, Action action, uint64_t argument);

    // Sees each click on a picture first, at a point of its scene. Returns whether it took it.
    bool (*click)(App *app, void *state, size_t pane, const Scene *scene, Point at);

    // For a view that is one of the named figures: sets `settings->figure`, and whatever else of
    // these copies it needs. False, with the error set, if there is nothing to write. Without
    // this, and for an enlarged pane, `e` lays out the panes themselves on a page.
    bool (*export)(App *app, void *state, Settings *settings, Subject *subject, Error *error);
} View;

extern const View view_matrix, view_graph, view_algorithm;
extern const View view_theory, view_explain, view_compare, view_phase;
