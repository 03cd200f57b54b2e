// Figures and their panels: each turns a run at one step into items of a scene.
#pragma once

#include "figure/scene/heading.h"
#include "figure/subject/viewpoint.h"

// What is costly and lasts as long as an instance: the spread of its weights, and its margins.
// Make a new one for each instance. One thread uses it at a time.
typedef struct FigureCache FigureCache;

FigureCache *figure_cache_make(void);
void figure_cache_free(FigureCache *cache);

// Does now what the first picture would. False if memory ran out.
bool figure_cache_fill(FigureCache *cache, const Instance *instance);

// All that a figure draws from.
typedef struct Subject {
    const Settings *settings;
    const Snapshot *snapshot; // `theory` and `phase` may do without
    Viewpoint viewpoint;
    FigureCache *cache;                // needed with a snapshot
    const struct Diagnosis *diagnosis; // `defect`
    const struct SweepTable *sweep;    // `phase`
    const char *caption;               // for a picture that is only words
    const Trace *last_trace; // slides: the trace at the last one, which fixes the scales; or NULL
    bool slide; // one of a series: it keeps its layout and scales, and has the move's sentence
} Subject;

// Draws within `box`, with its own headings and legend, at any size down to nothing. False, with
// the error set, if there is no such picture of this subject: the error says what to do instead.
typedef bool FigureFunction(Scene *scene, Box box, const Subject *subject, Error *error);

#define FIGURE_PROTOTYPE(id, name, function, ...) FigureFunction function;
FIGURES(FIGURE_PROTOTYPE)

// The parts of `heatmaps`, `graph` and `spins`. The difference graph is figure_diff.
FigureFunction panel_observed, panel_reordered;
FigureFunction panel_graph_before, panel_graph_after;
FigureFunction panel_chain;   // the running chain's spins
FigureFunction panel_samples; // the m samples or polls, their alignment, and the vote

// What a figure draws from. All before DRAWS_MODEL show a run at one step.
typedef enum FigureNeed {
    DRAWS_ANSWER,
    DRAWS_MOVES,     // so the run must be stepped
    DRAWS_TRACE,     // or traced
    DRAWS_DIAGNOSIS, // Subject.diagnosis
    DRAWS_MODEL,     // the settings are enough
    DRAWS_SWEEP,     // Subject.sweep
} FigureNeed;

// PAGE_SQUARE_IF_SMALL is for a ring too small to need insets beside it.
typedef enum PageShape { PAGE_WIDE, PAGE_SQUARE, PAGE_SQUARE_IF_SMALL } PageShape;

typedef struct Figure {
    FigureFunction *function;
    const char *title;
    FigureNeed need;
    PageShape shape;
} Figure;

// By FigureKind. study/options/figure_list.h has the table.
extern const Figure figures[];

static inline bool figure_has_steps(FigureKind kind)
{
    return figures[kind].need < DRAWS_MODEL;
}

// For a pane: draws the picture, or says in `box` why there is none.
void figure_show(Scene *scene, Box box, FigureFunction *function, const Subject *subject);

// Takes a page's heading off the top of `box`: the user's own, or else `name` over the instance
// and, if asked, the state of the run.
void figure_title(Scene *scene, Box *box, const char *name, const Subject *subject, bool with_run);

// For a file: fills the scene with the figure under its title.
bool figure_page(Scene *scene, FigureKind kind, const Subject *subject, Error *error);

// Width and height, for when none is asked for: wide, or square for a lone circle or heatmap.
Tuple figure_page_size(FigureKind kind, const Subject *subject);

// The cell under the cursor in words, such as "17, 42: weight 2.31, planted". Empty without one.
void figure_readout(const Subject *subject, char *text, size_t size);
