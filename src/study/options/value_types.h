// The types of the values that options take. An enum is in the order of its option's words.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/limits.h"
#include "graph/answer.h"
#include "io/read.h"
#include "study/options/figure_list.h"
#include "table/metric.h"

enum {
    PATH_BYTES = 4096,
    WORD_BYTES = 64,
    NAME_BYTES = LIMIT_NAME_BYTES + 1,
    SETTINGS_CHANGES = 200,
    AXIS_VALUES = 32,
};

// Each size of text is a type, which tells the table of options how to treat the value.
typedef char PathText[PATH_BYTES];
typedef char LongText[PATH_BYTES / 2];
typedef char NameText[NAME_BYTES];
typedef char WordText[WORD_BYTES];

typedef enum ModelKind {
    MODEL_NONE,
    MODEL_GAUSSIAN,
    MODEL_POISSON,
    MODEL_BERNOULLI,
    MODEL_SMALLWORLD,
    MODEL_SIBM,
} ModelKind;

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

typedef enum ColourMap {
    MAP_AUTO,
    MAP_VIRIDIS,
    MAP_MAGMA,
    MAP_CIVIDIS,
    MAP_GREYS,
    MAP_DIVERGING
} ColourMap;

typedef enum LengthUnit { UNIT_PIXELS, UNIT_CM, UNIT_MM, UNIT_INCHES } LengthUnit;

typedef struct PageSize {
    double width, height;
    LengthUnit unit;
} PageSize;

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
    CHANGE_CARRY,   // carry U V W: the block from U to V goes to the far side of W
    CHANGE_ASIDE,   // aside U V: the block from U to V becomes strays
    CHANGE_CUT,     // cut U: breaks the order after U
    CHANGE_JOIN,    // join U: links U to the next
    CHANGE_FLIP,    // flip U
    CHANGE_WEIGHT,  // weight U V W: alters the instance
    CHANGE_CHOOSE,  // choose STEP U: forces the candidate of move STEP
    CHANGE_BETA,    // beta STEP B: from the move after STEP on
} ChangeKind;

// Something done by hand. Those up to a flip follow the algorithm's last move, as further moves.
typedef struct Change {
    ChangeKind kind;
    char u[NAME_BYTES], v[NAME_BYTES], w[NAME_BYTES];
    uint64_t step;
    double value;
} Change;

typedef Change ChangeList[SETTINGS_CHANGES];

typedef struct Axis {
    char name[WORD_BYTES]; // of an option
    double low, high;
    uint64_t count;
    bool listed; // the values were given one by one
    double values[AXIS_VALUES];
} Axis;

typedef Axis AxisList[2];

typedef enum Measure { MEASURE_EXACT, MEASURE_MISSED } Measure;

// Up to three whole numbers in one value: 1:40:2, 3/8.
typedef struct Tuple {
    uint64_t at[3];
} Tuple;
