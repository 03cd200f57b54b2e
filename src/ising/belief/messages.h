// Belief propagation on the degree-corrected block model (Decelle, Krzakala, Moore and Zdeborova,
// 2011; Yan and others, 2014). Along each edge a vertex sends what it would believe of its own
// group without that edge. The pairs with no edge act together, as a field.
#pragma once

#include "ising/model/block_model.h"
#include "step/problem.h"

enum { QUAD = 4 };

// Four groups side by side. Every processor has vectors this wide, so all give the same bits.
typedef float Quad __attribute__((vector_size(QUAD * sizeof(float)), aligned(4), may_alias));

static inline size_t quads_for(size_t groups)
{
    return (groups + QUAD - 1) / QUAD;
}

// The vertices take turns in a seeded order, and all that is by vertex here is in that order.
typedef struct MessageGraph {
    size_t n;
    Vertex *vertices;
    size_t *row_start;
    uint32_t *replies; // for each message that a vertex receives, where its reply goes
    uint8_t *classes;  // of those edges, or NULL
    Quad *factors;     // scratch, for one row
} MessageGraph;

// For each group, its parameters as one update needs them, and what the sweep has counted.
typedef struct GroupTerms {
    double log_share;
    double degree; // expected under the present beliefs
    double size, inside;
    double from_neighbours, from_sizes; // the two logarithms that made the last belief
} GroupTerms;

typedef struct Messages {
    const MessageGraph *graph;
    BlockModel model;
    float *beliefs;  // for each vertex, a chance for each group, padded to whole quads
    float *messages; // the same, for each edge that it has
    GroupTerms *terms;
    Quad *rates, *outwards, *insides;
    double class_insides[WEIGHT_CLASSES];
    double multiplicity;
    double change; // of all beliefs in this sweep, summed
} Messages;

// Both are false if memory ran out. `capacity` is the most groups.
bool message_graph_make(MessageGraph *graph, Pool *pool, const Problem *problem, size_t capacity);
bool messages_make(Messages *messages, Pool *pool, const MessageGraph *graph, size_t capacity);

static inline float *messages_belief(const Messages *messages, size_t turn)
{
    return messages->beliefs + turn * QUAD * quads_for(messages->model.group_count);
}

// From the vertex's neighbour number `index`, in the order of its row in the problem's graph.
static inline const float *messages_received(const Messages *messages, size_t turn, size_t index)
{
    return messages->messages + (messages->graph->row_start[turn] + index) * QUAD *
                                    quads_for(messages->model.group_count);
}

// Once the beliefs and the model's counts are set: each vertex sends its belief.
void messages_begin(Messages *messages);

// Updates the vertices whose turns run from `first` up to `end`.
void messages_update(Messages *messages, size_t first, size_t end);

// Ends a sweep, and fits the model to the counts that it expects: a step of
// expectation-maximisation. Returns the mean change of a belief.
double messages_end_sweep(Messages *messages);

// Bethe's approximation to the log-likelihood ratio of the graph, against one group.
double messages_likelihood(Messages *messages);
