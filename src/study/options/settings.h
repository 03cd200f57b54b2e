// All that a command line says. It is a plain value, and the saved state of a screen.
// study/options/options.h has the table that parses, documents and prints it.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/limits.h"
#include "graph/answer.h"
#include "io/read.h"

enum {
    PATH_BYTES = 4096,
    WORD_BYTES = 64,
    NAME_BYTES = LIMIT_NAME_BYTES + 1,
    SETTINGS_CHANGES = 200,
    AXIS_VALUES = 32,
};

typedef enum ModelKind {
    MODEL_NONE,
    MODEL_GAUSSIAN,
    MODEL_POISSON,
    MODEL_BERNOULLI,
    MODEL_SMALLWORLD,
    MODEL_SIBM,
} ModelKind;

typedef enum FigureKind {
    FIGURE_HEATMAPS,
    FIGURE_DIFF,
    FIGURE_GRAPH,
    FIGURE_SPINS,
    FIGURE_TRACE,
    FIGURE_THEORY,
    FIGURE_PHASE,
    FIGURE_ALGORITHM,  // the algorithm's own plots
    FIGURE_CONFIDENCE, // the edge frequencies of `gibbs` on orders
    FIGURE_DEFECT,     // one defect or weak join, enlarged
} FigureKind;

typedef enum ViewKind {
    VIEW_MATRIX,
    VIEW_GRAPH,
    VIEW_ALGORITHM,
    VIEW_THEORY,
    VIEW_EXPLAIN,
    VIEW_COMPARE,
    VIEW_PHASE,
} ViewKind;

typedef enum ScaleKind { SCALE_AUTO, SCALE_LINEAR, SCALE_LOG, SCALE_CLIPPED } ScaleKind;

// THEME_AUTO is dark on the screen and light in files.
typedef enum ThemeKind { THEME_AUTO, THEME_DARK, THEME_LIGHT } ThemeKind;

typedef enum GraphicsKind {
    GRAPHICS_AUTO,
    GRAPHICS_CELLS,
    GRAPHICS_SIXEL,
    GRAPHICS_KITTY,
} GraphicsKind;

typedef enum ChangeKind {
    CHANGE_SWAP,    // swap U V
    CHANGE_MOVE,    // move U V: puts U just after V
    CHANGE_REVERSE, // reverse U V: the stretch from U on to V
    CHANGE_FLIP,    // flip U
    CHANGE_WEIGHT,  // weight U V W: alters the instance
    CHANGE_CHOOSE,  // choose STEP U: forces the candidate of move STEP
    CHANGE_BETA,    // beta STEP B: from the move after STEP on
} ChangeKind;

// Something done by hand. The first four follow the algorithm's last move, as further moves.
typedef struct Change {
    ChangeKind kind;
    char u[NAME_BYTES], v[NAME_BYTES];
    uint64_t step;
    double value;
} Change;

typedef struct Axis {
    char name[WORD_BYTES]; // of an option
    double low, high;
    uint64_t count;
    bool listed; // the values were given one by one
    double values[AXIS_VALUES];
} Axis;

typedef enum Measure { MEASURE_EXACT, MEASURE_MISSED } Measure;

// Up to three whole numbers in one value: 800x600, 1:40:2, 3/8.
typedef struct Tuple {
    uint64_t at[3];
} Tuple;

typedef enum OptionId {
    OPTION_MODEL,
    OPTION_N,
    OPTION_K,
    OPTION_MU,
    OPTION_NU,
    OPTION_SNR,
    OPTION_P,
    OPTION_Q,
    OPTION_EPS,
    OPTION_MISSING,
    OPTION_SHAPE,
    OPTION_A,
    OPTION_B,
    OPTION_BETA,
    OPTION_ALPHA,
    OPTION_M,
    OPTION_SEED,
    OPTION_SAMPLES,
    OPTION_TRANSPOSE,
    OPTION_FORMAT,
    OPTION_ENCODING,
    OPTION_BINS,
    OPTION_DISTANCE,
    OPTION_WEIGHTS,
    OPTION_DECIMAL,
    OPTION_DIAGONAL,
    OPTION_TRUTH,
    OPTION_TRUTH_COLUMN,
    OPTION_SHUFFLE,
    OPTION_ALGO,
    OPTION_ANSWER,
    OPTION_START,
    OPTION_START_VERTEX,
    OPTION_EFFORT,
    OPTION_SWEEPS,
    OPTION_LEVEL,
    OPTION_CHANGE,
    OPTION_STEP,
    OPTION_VIEW,
    OPTION_PANE,
    OPTION_FIGURE,
    OPTION_SIZE,
    OPTION_FRAMES,
    OPTION_SCALE,
    OPTION_THEME,
    OPTION_HIDE_TRUTH,
    OPTION_ZOOM,
    OPTION_CURSOR,
    OPTION_DEFECT,
    OPTION_GRAPHICS,
    OPTION_VARY,
    OPTION_TRIALS,
    OPTION_SHARD,
    OPTION_MEASURE,
    OPTION_OUTPUT,
    OPTION_MATRIX,
    OPTION_TRACE,
    OPTION_JSON,
    OPTION_LIST,
    OPTION_THREADS,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT,
} OptionId;

typedef struct Settings {
    bool given[OPTION_COUNT];

    ModelKind model;
    uint64_t n, k, m, seed;
    double mu, nu, snr, p, q, eps, missing;
    double a, b, beta, alpha;
    Shape shape;

    char file[PATH_BYTES]; // the argument that is no option
    char samples[PATH_BYTES], bins[PATH_BYTES], truth[PATH_BYTES];
    char truth_column[NAME_BYTES], encoding[WORD_BYTES];
    FileFormat format;
    DecimalMark decimal;
    DiagonalRule diagonal;
    bool transpose, distance, weights, shuffle;

    char algo[WORD_BYTES];
    char answer[PATH_BYTES], start[PATH_BYTES], start_vertex[NAME_BYTES];
    double effort, level;
    uint64_t sweeps, step;
    size_t change_count;
    Change changes[SETTINGS_CHANGES];

    ViewKind view;
    uint64_t pane; // the pane that fills the screen, from 1; 0 for all
    FigureKind figure;
    Tuple size, frames;
    ScaleKind scale;
    ThemeKind theme;
    bool hide_truth;
    Tuple zoom;      // first row, first column (both from 1), side
    Tuple cursor;    // row, column (both from 1) in the reordered matrix
    uint64_t defect; // the defect or weak join in focus, from 1; 0 for none
    GraphicsKind graphics;

    size_t axis_count;
    Axis axes[2];
    uint64_t trials;
    Tuple shard;
    Measure measure;

    char output[PATH_BYTES], matrix[PATH_BYTES], trace[PATH_BYTES];
    bool json, list, help, version;
    uint64_t threads;
} Settings;

void settings_init(Settings *settings);

// Sets an option by its name without dashes. `value` is NULL to turn a flag on. `snr` and `mu`
// displace each other; `change` and `vary` add to their lists. A new model drops the
// parameters of the old one. A failure changes nothing.
bool settings_set(Settings *settings, const char *name, const char *value, Error *error);

// Back to the default, and no longer given. This empties a list.
void settings_unset(Settings *settings, OptionId id);

// Numeric options only.
double settings_number(const Settings *settings, OptionId id);
bool settings_set_number(Settings *settings, OptionId id, double value, Error *error);

// Takes options and one file, as they follow the command's name. A failure may leave some set.
bool settings_parse(Settings *settings, size_t count, const char *const *words, Error *error);

// "planted COMMAND ...": the file and every given option that the command takes, quoted for a
// shell. Options that only say where output goes are left out. NULL if memory ran out.
char *settings_command_line(const Settings *settings, const char *command, Pool *pool);

// Refuses an output path that leads to any of the inputs.
bool settings_check_output(const Settings *settings, const char *path, Error *error);

// The paths from which an instance is read, by their place in the settings. An unused one is empty.
enum { SETTINGS_INPUTS = 6 };
extern const size_t settings_input_offsets[SETTINGS_INPUTS];

static inline const char *settings_input(const Settings *settings, size_t index)
{
    return (const char *)settings + settings_input_offsets[index];
}
