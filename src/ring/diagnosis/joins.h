// Where an order is weak, judged with no truth: by how far it beats the orders near it.
#pragma once

#include "base/progress.h"
#include "ring/diagnosis/rival.h"

enum { WEAK_JOINS = 50 };

typedef struct WeakJoin {
    size_t place; // it joins this place to the next
    Vertex vertices[2];
    Rival rival;      // the best that breaks it
    EdgeChange edges; // from this order to the rival
} WeakJoin;

typedef struct Joins {
    // Weakest first. Joins that only echo a weaker one beside them are left out.
    WeakJoin *weak;
    Pair *between; // the vertices of each
    size_t count;

    float *margins;    // of every join, by place; NaN at the end of a line or a piece
    float *confidence; // by vertex: the chance of its place against the rivals that move it
    size_t beaten;     // how many joins have a margin below zero
} Joins;

// For a finished order, within its pieces. `may_cut` admits that the data may hold more of them.
bool joins_rank(Joins *joins, Pool *pool, const Scoring *scoring, const Answer *answer,
                bool may_cut, Progress *progress, Error *error);
