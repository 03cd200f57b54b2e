// From a point of a scene back to the matrix cell or vertex drawn there.
#pragma once

#include "figure/scene/scene.h"
#include "figure/subject/viewpoint.h"

typedef enum HitKind { HIT_NOTHING, HIT_CELL, HIT_VERTEX } HitKind;

typedef struct Hit {
    HitKind kind;
    size_t row, column; // where the cursor goes: places in the reordered matrix

    // HIT_CELL, for zooming and panning: the places in the heatmap that was hit, whichever it
    // is, and how many of them a unit of the scene spans.
    size_t shown_row, shown_column;
    double rows_per_unit, columns_per_unit;
} Hit;

// The middle of the terminal cell (column, row) is at {column + 0.5, 2 * row + 1}.
// `snapshot` is the one that the scene was built from.
Hit scene_hit(const Scene *scene, const Snapshot *snapshot, Point at);

typedef enum TargetKind {
    TARGET_OBSERVED,  // a matrix in the input's order
    TARGET_REORDERED, // a matrix in the answer's
    TARGET_RING,      // vertices evenly around the circle that fills the box
    TARGET_STRIP,     // vertices along the box's width, then down its `window.rows` rows
    TARGET_VERTEX,
} TargetKind;

struct Target {
    TargetKind kind;
    Box box;
    Window window; // of a matrix; a strip holds `window.row` places from `window.column`
    const Vertex
        *order;    // of a ring or strip, or NULL for the input's; observed: each column's place
    size_t stride; // how many vertices share each of a strip's tiles
    double first_angle, angle_step; // of a ring, in turns
    Vertex vertex;
};

void scene_target(Scene *scene, Target target);

// Makes a vertex drawn at `at` answer to the mouse.
void scene_target_vertex(Scene *scene, Point at, double radius, Vertex vertex);
