// A set of edges that one answer has and another lacks, and the other way round.
#pragma once

#include "graph/edge_list.h"
#include "graph/score.h"

typedef struct EdgeChange {
    Edge *red, *blue; // lost and gained; a value is the share of the edge, 1 or 0.5
    size_t red_count, blue_count;
} EdgeChange;

static inline EdgeChange edge_change_of(EdgeList red, EdgeList blue)
{
    return (EdgeChange){red.edges, blue.edges, red.count, blue.count};
}

static inline size_t edge_change_count(const EdgeChange *edges)
{
    return edges->red_count + edges->blue_count;
}

// The red edges, then the blue.
static inline Edge edge_change_at(const EdgeChange *edges, size_t i)
{
    return i < edges->red_count ? edges->red[i] : edges->blue[i - edges->red_count];
}

// The sum of L over the blue edges, less that over the red, each taken whole.
double edge_change_score(const EdgeChange *edges, const Scoring *scoring);
