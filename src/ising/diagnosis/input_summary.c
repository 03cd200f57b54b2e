#include "ising/diagnosis/input_summary.h"

#include <gsl/gsl_sf_gamma.h>

#include "graph/components.h"
#include "ising/model/model.h"

// Room for chance: a random graph passes the bound about once in e^3 = 20 tries.
static const double LUCK = 3;

static bool summary_graph(InputSummary *summary, const Weights *graph)
{
    Components components;
    if (!components_find(&components, graph)) {
        return false;
    }
    summary->components = components.count;
    summary->largest_component = components.largest;
    for (Vertex v = 0; v < graph->n; v++) {
        const size_t degree = neighbours_of(graph, v).count;
        summary->is_silent[v] = degree == 0;
        summary->top_degree = degree > summary->top_degree ? degree : summary->top_degree;
    }
    const size_t entries = weights_entries(graph);
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < entries; i++) {
        sum += graph->values[i];
        squares += (double)graph->values[i] * graph->values[i];
    }
    summary->mean_degree = (double)entries / fmax(1, (double)graph->n);
    summary->mean_weight = sum / fmax(1, (double)entries);
    summary->evenness = squares > 0 ? sum * sum / (squares * (double)entries) : 1;
    return true;
}

static void summary_votes(InputSummary *summary, const Votes *votes)
{
    for (size_t v = 0; v < votes->n; v++) {
        summary->is_silent[v] = true;
    }
    for (size_t poll = 0; poll < votes->m; poll++) {
        const int8_t *values = votes_poll(votes, poll);
        size_t yeas = 0;
        size_t nays = 0;
        for (size_t v = 0; v < votes->n; v++) {
            yeas += values[v] > 0;
            nays += values[v] < 0;
            summary->is_silent[v] &= values[v] == 0;
        }
        summary->absences += votes->n - yeas - nays;
        if (yeas == 0 || nays == 0) {
            summary->unanimous++;
            continue;
        }
        const double variance = 4 * (double)yeas * (double)nays / pow((double)(yeas + nays), 2);
        const double present = (double)(yeas + nays) / (double)votes->n;
        summary->variance += variance;
        summary->top_variance = fmax(summary->top_variance, variance * present);
    }
}

bool summary_make(InputSummary *summary, Pool *pool, const Problem *problem)
{
    *summary =
        (InputSummary){.first_silent = NO_VERTEX, .is_silent = POOL_ARRAY(pool, problem->n, bool)};
    if (!summary->is_silent) {
        return false;
    }
    if (problem->votes) {
        summary_votes(summary, problem->votes);
    } else if (!summary_graph(summary, problem->graph)) {
        return false;
    }
    for (Vertex v = 0; v < problem->n; v++) {
        if (summary->is_silent[v] && summary->silent++ == 0) {
            summary->first_silent = v;
        }
    }
    return true;
}

double summary_noise_score(const InputSummary *summary, const Problem *problem,
                           const Answer *answer)
{
    if (problem->votes) {
        // No split explains more than the top eigenvalue, which for independent votes is at most:
        const double top = sqrt(summary->top_variance) * (sqrt((double)problem->n) + 1);
        return pow(sqrt(summary->variance) + top, 2);
    }
    // One split of a random graph scores s with a chance of about e^-s, so count the splits.
    Pool pool = {0};
    unsigned *sizes = POOL_ARRAY(&pool, answer->group_count + 1, unsigned);
    double splits = sizes ? gsl_sf_lnfact((unsigned)(problem->n - summary->silent)) : INFINITY;
    for (Vertex v = 0; sizes && v < problem->n; v++) {
        sizes[answer_label(answer, v)] += !summary->is_silent[v];
    }
    for (size_t group = 0; sizes && group <= answer->group_count; group++) {
        splits -= gsl_sf_lnfact(sizes[group]);
    }
    pool_free(&pool);
    return splits + (LUCK - M_LN2) * ((double)answer->group_count - 1);
}
