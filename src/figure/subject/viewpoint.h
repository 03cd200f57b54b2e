// How a run is looked at.
#pragma once

#include "study/run/snapshot.h"

// A part of a matrix, in places from 0.
typedef struct Window {
    size_t row, column, rows, columns;
} Window;

typedef struct Viewpoint {
    ScaleKind scale;
    bool hide_truth;
    bool asking; // the move is a question for the class, so its outcome is not shown

    // Both heatmaps show `zoom_side` rows from here, and the same share of their columns.
    // A side of 0 shows everything.
    size_t zoom_row, zoom_column, zoom_side;

    // Places in the reordered matrix. The graphs mark the row's vertex.
    bool has_cursor;
    size_t cursor_row, cursor_column;

    size_t block_first, block_length; // the places selected for an edit; or a length of 0

    uint64_t defect; // the defect or weak join in focus, from 1; 0 for none

    // Vertices to pick out. The difference graph enlarges their stretches of the ring.
    const Vertex *focus;
    size_t focus_count;

    // Pairs of neighbours in the answer, such as weak joins, to mark along the reordered matrix.
    const Pair *joins;
    size_t join_count;
} Viewpoint;

// With no focus and no joins.
Viewpoint viewpoint_from_settings(const Settings *settings);

// The whole matrix: n by n, or voters by polls.
Window viewpoint_whole(const Instance *instance);

// What the heatmaps show of it, moved and cut to lie within it.
Window viewpoint_window(const Viewpoint *viewpoint, const Instance *instance);

// The cursor's places, or false if there is none. Past a table's last column it is in that column.
bool viewpoint_cursor(const Viewpoint *viewpoint, const Instance *instance, size_t *row,
                      size_t *column);

// The vertex in the cursor's row, or NO_VERTEX.
Vertex viewpoint_vertex(const Viewpoint *viewpoint, const Snapshot *snapshot);

// The move to mark in a picture, or NULL: a finished run is left unmarked.
const Move *snapshot_live_move(const Snapshot *snapshot);

// The truth, or NULL if there is none or it is hidden.
const Answer *viewpoint_truth(const Viewpoint *viewpoint, const Instance *instance);
