// L among the vertices still in play, rounded to 16 bits so that rows add quickly.
// Members are numbered in the seeded order, so a tie never goes by the input's.
#pragma once

#include "ring/grow/local/belief_propagation.h"
#include "ring/grow/local/padded_order.h"
#include "ring/grow/local/paths.h"

enum {
    TABLE_GAIN_LIMIT = 9000, // no gain is further from zero
    TABLE_BARRED = -22000,   // a bias that puts any gain below that
    TABLE_PENALTY_LIMIT = 3400,
    TABLE_LANES = 32, // dense rows are padded to a multiple of this
};

typedef struct TableEntry {
    Vertex member;
    int16_t excess; // over a pair that is not listed
} TableEntry;

// What earlier orders suggest.
typedef struct SearchBias {
    float *vertex_penalties; // what each vertex costs over the common price
    const PaddedOrder *orders;
    size_t order_count;
    double reward; // for a pair, from each order that has it
    const Beliefs *beliefs;
    double trust; // the reward for a pair that is believed for certain
} SearchBias;

typedef struct QuantisedScores {
    Pool pool;
    size_t count;      // of members. The number `count` itself is the blank.
    Vertex *vertex_of; // count + 1
    Vertex *member_of; // for each vertex; the blank if it is no member
    double nat;        // one nat, in the units of a gain
    int16_t lag[LIMIT_K + 4];
    int16_t *bias; // added to each member's gain: it bars some, and favours the ends of paths

    size_t reach;
    Vertex *tails; // for each member that is an end, its tail as members

    size_t stride;
    int16_t *dense; // count + 1 rows, or NULL

    size_t *row_start; // count + 2
    TableEntry *entries;
    int16_t unlisted;
} QuantisedScores;

// The members are the loose vertices and the tails of the paths. Frees what the table held.
// If it is cancelled, the table must not be searched. False if memory ran out.
bool table_build(QuantisedScores *table, const PairScores *scores, const Paths *paths,
                 const SearchBias *search_bias, Progress *progress);

// Call it when `v` has gained a link, or its tail has changed.
void table_update(QuantisedScores *table, const Paths *paths, Vertex v);

// As scores_join() in nats, for a tail of members and the member `end`.
double table_join(const QuantisedScores *table, const PairScores *scores, const Vertex *left,
                  Vertex end);

static inline void table_prefetch(const QuantisedScores *table, Vertex member)
{
    if (!table->dense) {
        __builtin_prefetch(&table->entries[table->row_start[member]]);
        __builtin_prefetch(&table->entries[table->row_start[member + 1]]);
    }
}

// One pair's part in a gain.
static inline int16_t table_weigh(int16_t value, int16_t lag)
{
    return (int16_t)((value * lag) >> 16);
}
