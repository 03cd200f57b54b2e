// The growing end of an order: its last vertices in a row, the next place after them, and the
// candidates for that place above it. Algorithm 1 and `grow` both draw on this.
#pragma once

#include "figure/move/closeup.h"

enum { ROW_VERTICES = 12, SHOWN_CANDIDATES = 8 };

typedef struct FrontierPicture {
    size_t place; // the next one
    size_t row_count;
    Vertex row[ROW_VERTICES]; // NO_VERTEX stands for some that are left out
    Point row_at[ROW_VERTICES];
    Point slot;
    NodeSize size;

    size_t count; // of candidates: as many as there is room for
    Point candidate_at[SHOWN_CANDIDATES];
    NodeSize candidate_size;
    double pitch;        // between candidates
    double notes, right; // where the words beside them start and must end
    double top, labels;  // the top of the picture, and the line below the row
} FrontierPicture;

// The row holds the vertex `reach` places before `place`, and the one after that.
FrontierPicture frontier_lay_out(const CloseUp *up, Box box, size_t place, size_t reach,
                                 size_t candidates);

// The index in the row of the vertex at a place, or `row_count`.
size_t frontier_index(const CloseUp *up, const FrontierPicture *picture, size_t place);

// From the row to a candidate. It arrives above the middle if `offset` is -1, and below it if 1.
EdgeArc frontier_arc(const FrontierPicture *picture, size_t from, size_t candidate, double offset);

// The row, the next place with whatever took it, and a bracket over the last `reach` places.
void frontier_draw_row(const CloseUp *up, const FrontierPicture *picture, size_t reach);

// Beside the next place: what became of it, and under that a note or NULL.
void frontier_draw_outcome(const CloseUp *up, const FrontierPicture *picture, const char *note);
