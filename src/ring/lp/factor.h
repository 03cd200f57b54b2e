// The 2k-factor programme, by column generation: the heaviest edges that give each vertex degree
// 2k.
//
// The simplex method sees only a shortlist of pairs. Each vertex has a price, and a pair's profit
// is its gain less the prices of its ends and of the odd sets that hold both. When no pair off the
// shortlist has a profit, the shortlist's optimum is the optimum over all pairs.
//
// Ties would leave the simplex method, and the odd sets, wandering among equal answers. So each
// gain has a small seeded jitter until the optimum is reached; it is then proved without.
//
// A line has one more vertex, n, which takes up the k(k + 1) edges that its ends lack.
#pragma once

#include "graph/top_k.h"
#include "ring/common/evidence.h"
#include "ring/lp/odd_sets.h"
#include "ring/lp/simplex.h"

typedef struct Factor {
    const Problem *problem;
    Progress *progress;
    Pool pool;
    Evidence evidence;
    Simplex *simplex;
    size_t n, k, vertex_count;
    double *degrees;
    Answer shuffled; // a seeded order, in which the simplex method meets the vertices

    double *prices;
    double *first_prices; // the simplex method works with profits at these prices,
    double scale;         // in this unit
    uint64_t jitter_key;
    double jitter; // the most that is added to a gain

    Column *columns; // the shortlist
    size_t column_count, column_capacity;
    uint8_t *listed; // a bit for each ordered pair
    OddSets sets;
    double *set_prices;
    size_t *rows; // scratch: the rows of one column
    size_t set_price_capacity, row_capacity;

    // The latest pricing: each vertex's most profitable pairs off the shortlist.
    RankedPair *offers;
    size_t offer_count;
    double unlisted_profit; // the sum of the profits that are positive

    size_t pivots;
    float *gains;
    TopK top_k;
} Factor;

bool factor_make(Factor *factor, const Problem *problem, Progress *progress, Error *error);

// Before the simplex method: each vertex in turn sets its price so that 2k of its pairs profit.
void factor_adjust_prices(Factor *factor);

// Prices the pairs off the shortlist for those with a profit.
void factor_price_pairs(Factor *factor);

// The greatest score that the prices allow, after pricing and before there is a shortlist.
double factor_price_bound(const Factor *factor);

// Lists each vertex's best pairs, and one whole order so that the degrees can be met.
bool factor_shortlist(Factor *factor, Simplex *simplex);

// Lists the pairs that pricing offers.
bool factor_take_offers(Factor *factor);

// Adds the odd sets that the values break.
bool factor_cut(Factor *factor);

// Draws a fresh jitter of this size; the solution must then be found again.
void factor_set_jitter(Factor *factor, double jitter);

// Solves the programme on the shortlist, and takes its values and prices.
SimplexResult factor_solve(Factor *factor);
