// Every figure. To add one, write its FigureFunction and add a row: its FIGURE_ id, its name for
// --figure, the function's prototype and its descriptor all come from here.
//
// FIGURE(id, name, function, title, what it needs, the shape of its page)
//
// figure/subject/figure.h defines the needs and the shapes.
#pragma once

// clang-format off
#define FIGURES(FIGURE) \
    FIGURE(HEATMAPS, "heatmaps", figure_heatmaps, "The data before and after", ANSWER, WIDE) \
    FIGURE(MATRIX, "matrix", figure_matrix, "The data, reordered", ANSWER, SQUARE) \
    FIGURE(DISTANCES, "distances", figure_distances, "The distances between the rows", ANSWER, SQUARE) \
    FIGURE(DIFF, "diff", figure_diff, "The answer against the truth", ANSWER, SQUARE_IF_SMALL) \
    FIGURE(GRAPH, "graph", figure_graph, "The graph before and after", ANSWER, WIDE) \
    FIGURE(SPINS, "spins", figure_spins, "Sides and groups", ANSWER, WIDE) \
    FIGURE(TRACE, "trace", figure_trace, "The course of the run", TRACE, WIDE) \
    FIGURE(THEORY, "theory", figure_theory, "Against the thresholds", MODEL, WIDE) \
    FIGURE(PHASE, "phase", figure_phase, "Phase diagram", SWEEP, WIDE) \
    FIGURE(ALGORITHM, "algorithm", figure_algorithm, "Inside the algorithm", MOVES, WIDE) \
    FIGURE(CONFIDENCE, "confidence", figure_confidence, "Confidence in each edge", ANSWER, SQUARE) \
    FIGURE(DEFECT, "defect", figure_defect, "A closer look", DIAGNOSIS, WIDE) \
    FIGURE(MOVE, "move", figure_move, "One move, close up", MOVES, WIDE) \
    FIGURE(POSITIONS, "positions", figure_positions, "Where each vertex was put", ANSWER, SQUARE) \
    /* the end of the list */
// clang-format on

#define FIGURE_ID(id, ...) FIGURE_##id,
#define FIGURE_WORD(id, name, ...) name,

typedef enum FigureKind { FIGURES(FIGURE_ID) } FigureKind;
