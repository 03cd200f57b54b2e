#include "ring/greedy/rules.h"

// Counts each neighbour's edges to the others. Returns one of the ends, chosen by the seed.
static Vertex find_ends(StartOrder *arrangement, const BestPairs *graph, Row row, uint64_t seed)
{
    Rng rng = rng_make(seed, STREAM_TIES, 1);
    const uint64_t key = rng_next(&rng);
    Vertex end = NO_VERTEX;
    for (size_t i = 0; i < row.count; i++) {
        const Vertex v = row_column(row, i);
        for (size_t j = 0; j < row.count; j++) {
            arrangement->inner[i] += best_pairs_join(graph, v, row_column(row, j));
        }
        if (arrangement->inner[i] == row.count / 2 - 1) {
            arrangement->ends++;
            end = end == NO_VERTEX || rng_mix(key + v) < rng_mix(key + end) ? v : end;
        }
    }
    return end;
}

// A neighbour d places from the start has 2k - 1 - d edges to the others, and is joined to the
// end on its own side only.
static bool seat_neighbours(StartOrder *arrangement, const BestPairs *graph, Row row, Vertex end)
{
    const size_t k = row.count / 2;
    for (size_t i = 0; i < row.count; i++) {
        const Vertex v = row_column(row, i);
        const size_t distance = 2 * k - 1 - arrangement->inner[i];
        const bool before = v == end || best_pairs_join(graph, v, end);
        const size_t place = distance > k ? k : before ? k - distance : k + distance;
        if (arrangement->order[place] != NO_VERTEX) {
            arrangement->culprit.u = v;
            return false;
        }
        arrangement->order[place] = v;
    }
    return true;
}

static bool check_pairs(StartOrder *arrangement, const BestPairs *graph, size_t k)
{
    for (size_t i = 0; i <= 2 * k; i++) {
        for (size_t j = i + 1; j <= 2 * k; j++) {
            const Pair pair = {arrangement->order[i], arrangement->order[j]};
            if (best_pairs_join(graph, pair.u, pair.v) != (j - i <= k)) {
                arrangement->culprit = pair;
                return false;
            }
        }
    }
    return true;
}

void greedy_arrange(StartOrder *arrangement, const BestPairs *graph, size_t k, Vertex start,
                    uint64_t seed)
{
    *arrangement = (StartOrder){.fault = ARRANGE_FINE};
    for (size_t place = 0; place <= 2 * k; place++) {
        arrangement->order[place] = place == k ? start : NO_VERTEX;
    }
    const Row row = weights_row(&graph->edges, start);
    const Vertex end = find_ends(arrangement, graph, row, seed);
    if (arrangement->ends != 2) {
        arrangement->fault = ARRANGE_ENDS;
    } else if (!seat_neighbours(arrangement, graph, row, end)) {
        arrangement->fault = ARRANGE_CLASH;
    } else if (!check_pairs(arrangement, graph, k)) {
        arrangement->fault = ARRANGE_PAIR;
    }
}

size_t frontier_unplaced_neighbours(const Frontier *frontier, Vertex v)
{
    const Row row = weights_row(&frontier->graph->edges, v);
    size_t count = 0;
    for (size_t i = 0; i < row.count; i++) {
        count += frontier_is_unplaced(frontier, row_column(row, i));
    }
    return count;
}

Row greedy_candidates(const Frontier *frontier, GreedyRule rule)
{
    return weights_row(&frontier->graph->edges, rule == GREEDY_NONE ? frontier_witness(frontier)
                                                                    : frontier_anchor(frontier));
}

bool greedy_passes(const Frontier *frontier, GreedyRule rule, Vertex candidate)
{
    switch (rule) {
    case GREEDY_SEVERAL:
        return best_pairs_join(frontier->graph, frontier_witness(frontier), candidate);
    case GREEDY_NONE:
        return frontier_unplaced_neighbours(frontier, candidate) == frontier->k;
    default:
        return true;
    }
}

// As printed, the case |U| = 0 admits labelled vertices too. For k >= 3 the last of them also has
// k unlabelled neighbours, so that rule would always find two. Only unlabelled ones count here.
GreedyChoice greedy_choose(const Frontier *frontier)
{
    GreedyChoice choice = {.winner = NO_VERTEX};
    choice.unplaced = frontier_unplaced_neighbours(frontier, frontier_anchor(frontier));
    choice.rule = choice.unplaced == 1 ? GREEDY_ONE
                  : choice.unplaced    ? GREEDY_SEVERAL
                                       : GREEDY_NONE;
    const Row row = greedy_candidates(frontier, choice.rule);
    for (size_t i = 0; i < row.count; i++) {
        const Vertex v = row_column(row, i);
        if (frontier_is_unplaced(frontier, v) && greedy_passes(frontier, choice.rule, v)) {
            choice.winner = choice.passed++ ? NO_VERTEX : v;
        }
    }
    return choice;
}
