// What an algorithm has found so far. The truth has the same form.
#pragma once

#include <stdbool.h>

#include "base/pool.h"
#include "base/random.h"
#include "graph/names.h"
#include "graph/partition.h"
#include "graph/places.h"
#include "graph/vertex.h"

typedef enum AnswerKind { ANSWER_ORDER, ANSWER_EDGES, ANSWER_LABELS } AnswerKind;

// A cluster has no order inside. A stray is one vertex that belongs to no piece.
typedef enum PieceKind { PIECE_LINE, PIECE_RING, PIECE_CLUSTER, PIECE_STRAY } PieceKind;

// The places of an order from one break to the next.
typedef struct OrderPiece {
    size_t first, length;
    PieceKind kind;
} OrderPiece;

typedef struct Answer {
    AnswerKind kind;
    size_t n;

    // Always a permutation, with its inverse. For edges and labels it only sorts the heatmap.
    Vertex *order;
    Vertex *position;

    // ANSWER_ORDER: linked[i] joins place i to the next, and linked[n - 1] closes a ring. The
    // answer's edges are the pairs at most k places apart with every link between them made,
    // so one form holds rings, lines, pieces and the fragments of an unfinished run.
    bool *linked;
    uint8_t *piece_kinds; // by vertex: the PieceKind of its piece, if there are several

    // ANSWER_EDGES: each pair once, with a value in (0, 1].
    Edge *edges;
    size_t edge_count;

    // ANSWER_LABELS has one of these two; answer_label() reads either. In both, 0 is undecided (in
    // a truth: unknown, and not counted).
    int8_t *sides; // two groups, as the spins +1 and -1
    Label *labels; // any number of groups, from 1
    size_t group_count;
    size_t *group_starts;     // with `labels`, once sorted: as in partition_sort()
    const Names *group_names; // as a file gave them, or NULL. A clone shares them.
} Answer;

// The input's order, with nothing linked, no edges and no sides decided.
bool answer_make(Answer *answer, Pool *pool, AnswerKind kind, size_t n);
// ANSWER_LABELS with `labels` in place of `sides`. The count may be lowered later.
bool answer_make_groups(Answer *answer, Pool *pool, size_t n, size_t group_count);
bool answer_clone(Answer *copy, Pool *pool, const Answer *answer);

// Takes a whole order. Links are left as they are.
void answer_set_order(Answer *answer, const Vertex *order);
void answer_shuffle(Answer *answer, Rng *rng);
void answer_link_all(Answer *answer, Shape shape);

// Exchanges `v` with the vertex at `place`.
void answer_place(Answer *answer, size_t place, Vertex v);

// Reverses `length` places from `first`, around the seam if need be, and the links among them.
void answer_reverse(Answer *answer, size_t first, size_t length);

// Moves the vertex at `from` to `to`; those between shift by one. Links stay with the places.
void answer_shift(Answer *answer, size_t from, size_t to);

// Sorts `order` by group, each in the input's order. The undecided go between two sides, or last.
void answer_sort_by_label(Answer *answer);

// Side +1 is group 1, and side -1 is group 2.
static inline Label answer_label(const Answer *answer, Vertex v)
{
    return answer->labels ? answer->labels[v]
                          : (Label)(answer->sides[v] + 3 * (answer->sides[v] < 0));
}

// A view of these spins as two sides, for scoring or as a start. It has no order.
static inline Answer answer_of_sides(int8_t *sides, size_t n)
{
    return (Answer){.kind = ANSWER_LABELS, .n = n, .sides = sides, .group_count = 2};
}

static inline int8_t label_side(Label label)
{
    return (int8_t)((label == 1) - (label == 2));
}

static inline void answer_set_label(Answer *answer, Vertex v, Label label)
{
    if (answer->labels) {
        answer->labels[v] = label;
    } else {
        answer->sides[v] = label_side(label);
    }
}

// The labels, or a copy of the sides as labels; NULL in the result if memory ran out.
Partition answer_partition(const Answer *answer, Pool *pool);

// Whether the vertex at `place` is linked to a neighbour.
static inline bool answer_is_placed(const Answer *answer, size_t place)
{
    return answer->linked[place] || answer->linked[place ? place - 1 : answer->n - 1];
}

// The piece that begins at place `first`. The next one begins where it ends.
OrderPiece answer_piece(const Answer *answer, size_t first);

// An order in pieces counts as a line.
static inline Shape answer_shape(const Answer *answer)
{
    return answer->linked[answer->n - 1] ? SHAPE_RING : SHAPE_LINE;
}

static inline bool answer_is_whole(const Answer *answer)
{
    return answer_piece(answer, 0).length == answer->n;
}

// Links a piece's places, and breaks the order after it.
void answer_set_piece(Answer *answer, OrderPiece piece);

// How many of the next `most` places are joined to `place` by unbroken links.
size_t answer_reach(const Answer *answer, size_t place, size_t most);

// Whether an order has the edge (u, v).
bool answer_joins(const Answer *answer, size_t k, Vertex u, Vertex v);
