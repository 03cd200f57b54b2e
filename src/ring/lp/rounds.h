// The state of `lp` and `ilp`, and the moves that show their rounds.
#pragma once

#include "graph/edge_list.h"
#include "ring/lp/factor.h"
#include "step/journal.h"

enum { PRICE_SWEEPS = 8, PLOT_ROUNDS = 256 };
enum { RULE_PRICES, RULE_SHORTLIST, RULE_SOLVE, RULE_PRICE, RULE_CUT };

typedef struct Relaxing {
    Factor factor;
    Journal *journal;
    Error *error;
    bool whole; // the integer programme
    EdgeList estimate;
    size_t fractional;
    double score;
    size_t round, next_shown; // a round is one solution of the shortlist
    size_t sweeps_shown, bound_count, solved_count;
    PlotPoint bounds[PLOT_ROUNDS], scores[PLOT_ROUNDS], fractions[PLOT_ROUNDS];
    PlotPoint misfits[PRICE_SWEEPS + 1]; // the solutions that follow the sweeps have none
} Relaxing;

// Whether the latest solution may be the answer.
static inline bool rounds_acceptable(const Relaxing *run)
{
    return !run->whole || run->fractional == 0;
}

// Each enters a move for work just done. Those that can fail set the error.
bool rounds_show_prices(Relaxing *run, size_t sweeps, size_t misfits, double price_bound);
void rounds_show_shortlist(Relaxing *run);
bool rounds_show_solution(Relaxing *run);
void rounds_show_pricing(Relaxing *run, size_t added);
void rounds_show_cut(Relaxing *run, size_t added);

bool rounds_finish(Relaxing *run);
