// How firmly the graph and the votes hold each vertex on its side.
#pragma once

#include "step/problem.h"
#include "step/stage.h"

typedef struct VertexMargin {
    Vertex vertex;
    uint32_t own, other; // neighbours on its side, and across
    float own_weight, other_weight;
    uint32_t votes_for, votes_against; // aligned samples, or polls that divide the sides

    // Below 0 where the evidence puts it across. For samples: their lead as a share of them all.
    // For polls: its lean in standard errors. For a graph alone: the log odds of its side.
    float margin;
} VertexMargin;

// One for each vertex, against `sides`; NULL if memory ran out. The stage's samples are taken to
// face the same way as `sides`.
VertexMargin *vertex_margins_make(Pool *pool, const Problem *problem, const Stage *stage,
                                  const int8_t *sides);

static inline bool vertex_margin_is_across(const VertexMargin *vertex_margin)
{
    return vertex_margin->other_weight >= vertex_margin->own_weight;
}

// Lowest margin first.
void vertex_margins_sort(VertexMargin *vertex_margins, size_t count);

// How many samples of the Ising model the stage holds. Observed polls are none.
static inline size_t samples_drawn(const Problem *problem, const Stage *stage)
{
    return problem->kind == PROBLEM_VOTES ? 0 : stage->samples_done;
}
