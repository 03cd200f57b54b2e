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
    const Trace *last_trace; // slides: the trace at the last one, which fixes the scales; or NULL
    bool slide; // one of a series: it keeps its layout and scales, and has the move's sentence
} Subject;

// Draws within `box`, with its own headings and legend, at any size down to nothing. False, with
// the error set, if there is no such picture of this subject: the error says what to do instead.
typedef bool FigureFunction(Scene *scene, Box box, const Subject *subject, Error *error);

FigureFunction figure_heatmaps, figure_diff, figure_graph, figure_spins, figure_confidence;
FigureFunction figure_trace, figure_theory, figure_phase, figure_algorithm;
FigureFunction figure_defect;

// The parts of `heatmaps`, `graph` and `spins`. The difference graph is figure_diff.
FigureFunction panel_observed, panel_reordered;
FigureFunction panel_graph_before, panel_graph_after;
FigureFunction panel_chain;   // the running chain's spins
FigureFunction panel_samples; // the m samples or polls, their alignment, and the vote

FigureFunction *figure_function(FigureKind kind);

// For a pane: draws the picture, or says in `box` why there is none.
void figure_show(Scene *scene, Box box, FigureFunction *function, const Subject *subject);

// For a file: fills the scene with the figure under its title.
bool figure_page(Scene *scene, FigureKind kind, const Subject *subject, Error *error);

// Width and height, for when none is asked for: wide, or square for a lone circle or heatmap.
Tuple figure_page_size(FigureKind kind, const Subject *subject);

// The cell under the cursor in words, such as "17, 42: weight 2.31, planted". Empty without one.
void figure_readout(const Subject *subject, char *text, size_t size);
