// How firmly the graph and the votes hold each vertex in its group.
#pragma once

#include "step/problem.h"
#include "step/stage.h"

typedef struct VertexMargin {
    Vertex vertex;
    uint32_t own, other;               // neighbours in its group, and in the likeliest other
    float own_weight, other_weight;    // or those counts again, where weights tell nothing
    uint32_t votes_for, votes_against; // aligned samples, or polls that divide the sides

    // Below 0 where the evidence puts it across. For samples: their lead as a share of them all.
    // For polls: its lean in standard errors. For a graph alone: the log odds of its side.
    float margin;
} VertexMargin;

// One for each vertex; NULL if memory ran out. Neighbours are counted against `groups`, and samples
// or polls against `sides`, which must face the same way as they do.
VertexMargin *vertex_margins_make(Pool *pool, const Problem *problem, const Stage *stage,
                                  const Answer *groups, const int8_t *sides, bool *weights_tell);

static inline bool vertex_margin_is_across(const VertexMargin *vertex_margin)
{
    return vertex_margin->other_weight >= vertex_margin->own_weight;
}

// Lowest margin first.
void vertex_margins_sort(VertexMargin *vertex_margins, size_t count);

// How many samples of the Ising model the stage holds. Observed polls are none.
static inline size_t samples_drawn(const Problem *problem, const Stage *stage)
{
    return problem->votes ? 0 : stage->samples_done;
}
