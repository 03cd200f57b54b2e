#include "ising/standing.h"

#include <stdlib.h>

#include "ising/ballot.h"
#include "ising/blocks.h"
#include "ising/model.h"

static void count_neighbours(Standing *standings, const Weights *graph, const int8_t *sides)
{
    double total = 0;
    double agreement = 0;
    double charge = 0;
    for (Vertex v = 0; v < graph->n; v++) {
        const Row row = neighbours_of(graph, v);
        const int side = sides[v] < 0 ? -1 : 1;
        double own = 0;
        double other = 0;
        for (size_t i = 0; i < row.count; i++) {
            const int match = side * sides[row.columns[i]];
            standings[v].own += match > 0;
            standings[v].other += match < 0;
            own += (double)row.values[i] * (match > 0);
            other += (double)row.values[i] * (match < 0);
        }
        standings[v].own_weight = (float)own;
        standings[v].other_weight = (float)other;
        total += own + other;
        agreement += own - other;
        charge += side * (own + other);
    }
    const double unit = total > 0 ? (double)weights_entries(graph) / total : 0;
    const BlockField field = blocks_field((Blocks){unit * total, unit * agreement, unit * charge});
    for (Vertex v = 0; v < graph->n; v++) {
        const int side = sides[v] < 0 ? -1 : 1;
        const double lead = unit * standings[v].own_weight - unit * standings[v].other_weight;
        const double degree = unit * standings[v].own_weight + unit * standings[v].other_weight;
        const double push = field.bias - field.repulsion * (unit * charge - side * degree);
        standings[v].margin = (float)(2 * (field.coupling * lead + side * degree * push));
    }
}

static void count_votes(Standing *standings, const Votes *votes, size_t poll, int sign,
                        const int8_t *sides)
{
    const int8_t *values = votes_poll(votes, poll);
    for (size_t v = 0; v < votes->n; v++) {
        const int match = sign * values[v] * (sides[v] < 0 ? -1 : 1);
        standings[v].votes_for += match > 0;
        standings[v].votes_against += match < 0;
    }
}

static void count_samples(Standing *standings, const Stage *stage, const int8_t *sides)
{
    for (size_t i = 0; i < stage->samples_done; i++) {
        count_votes(standings, &stage->samples, i, ballot_sign(&stage->samples, i), sides);
    }
    for (size_t v = 0; v < stage->samples.n; v++) {
        const double lead = (double)standings[v].votes_for - (double)standings[v].votes_against;
        standings[v].margin = (float)(lead / (double)stage->samples_done);
    }
}

static bool count_polls(Standing *standings, const Votes *votes, const int8_t *sides)
{
    Pool scratch = {0};
    double *leans = POOL_ARRAY(&scratch, votes->n, double);
    double *squares = POOL_ARRAY(&scratch, votes->n, double);
    const bool ok = leans && squares;
    for (size_t poll = 0; ok && poll < votes->m; poll++) {
        const Division division = ballot_divide(votes, poll, sides);
        if (fabs(division.weight) > fabs(division.midpoint)) { // the two majorities differ
            count_votes(standings, votes, poll, division.weight > 0 ? 1 : -1, sides);
        }
        const int8_t *values = votes_poll(votes, poll);
        for (size_t v = 0; v < votes->n; v++) {
            const double lean = division_lean(&division, values[v]);
            leans[v] += lean;
            squares[v] += lean * lean;
        }
    }
    for (size_t v = 0; ok && v < votes->n; v++) {
        standings[v].margin = squares[v] > 0 ? (float)(sides[v] * leans[v] / sqrt(squares[v])) : 0;
    }
    pool_free(&scratch);
    return ok;
}

Standing *standings_make(Pool *pool, const Problem *problem, const Stage *stage,
                         const int8_t *sides)
{
    Standing *standings = POOL_ARRAY(pool, problem->n, Standing);
    if (!standings) {
        return NULL;
    }
    for (Vertex v = 0; v < problem->n; v++) {
        standings[v].vertex = v;
    }
    if (problem->kind == PROBLEM_VOTES) {
        return count_polls(standings, problem->votes, sides) ? standings : NULL;
    }
    count_neighbours(standings, problem->graph, sides);
    if (samples_drawn(problem, stage) > 0) {
        count_samples(standings, stage, sides);
    }
    return standings;
}

static int compare_standings(const void *first, const void *second)
{
    const Standing *a = first;
    const Standing *b = second;
    const float a_lead = a->own_weight - a->other_weight;
    const float b_lead = b->own_weight - b->other_weight;
    if (a->margin != b->margin) {
        return a->margin < b->margin ? -1 : 1;
    }
    if (a_lead != b_lead) {
        return a_lead < b_lead ? -1 : 1;
    }
    return (a->vertex > b->vertex) - (a->vertex < b->vertex);
}

void standings_sort(Standing *standings, size_t count)
{
    qsort(standings, count, sizeof *standings, compare_standings);
}
