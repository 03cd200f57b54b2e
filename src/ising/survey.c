#include "ising/survey.h"

#include <gsl/gsl_sf_gamma.h>

#include "graph/components.h"
#include "ising/model.h"

// Room for chance: a random graph passes the bound about once in e^3 = 20 tries.
static const double LUCK = 3;

static bool survey_graph(Survey *survey, const Weights *graph)
{
    Components components;
    if (!components_find(&components, graph)) {
        return false;
    }
    survey->components = components.count;
    survey->largest_component = components.largest;
    for (Vertex v = 0; v < graph->n; v++) {
        const size_t degree = neighbours_of(graph, v).count;
        survey->is_silent[v] = degree == 0;
        survey->top_degree = degree > survey->top_degree ? degree : survey->top_degree;
    }
    const size_t entries = weights_entries(graph);
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < entries; i++) {
        survey->weighted |= graph->values[i] != graph->values[0];
        sum += graph->values[i];
        squares += (double)graph->values[i] * graph->values[i];
    }
    survey->mean_degree = (double)entries / fmax(1, (double)graph->n);
    survey->mean_weight = sum / fmax(1, (double)entries);
    survey->evenness = squares > 0 ? sum * sum / (squares * (double)entries) : 1;
    return true;
}

static void survey_votes(Survey *survey, const Votes *votes)
{
    for (size_t v = 0; v < votes->n; v++) {
        survey->is_silent[v] = true;
    }
    for (size_t poll = 0; poll < votes->m; poll++) {
        const int8_t *values = votes_poll(votes, poll);
        size_t yeas = 0;
        size_t nays = 0;
        for (size_t v = 0; v < votes->n; v++) {
            yeas += values[v] > 0;
            nays += values[v] < 0;
            survey->is_silent[v] &= values[v] == 0;
        }
        survey->absences += votes->n - yeas - nays;
        if (yeas == 0 || nays == 0) {
            survey->unanimous++;
            continue;
        }
        const double variance = 4 * (double)yeas * (double)nays / pow((double)(yeas + nays), 2);
        const double present = (double)(yeas + nays) / (double)votes->n;
        survey->variance += variance;
        survey->top_variance = fmax(survey->top_variance, variance * present);
    }
}

bool survey_make(Survey *survey, Pool *pool, const Problem *problem)
{
    *survey = (Survey){.first_silent = NO_VERTEX, .is_silent = POOL_ARRAY(pool, problem->n, bool)};
    if (!survey->is_silent) {
        return false;
    }
    if (problem->kind == PROBLEM_VOTES) {
        survey_votes(survey, problem->votes);
    } else if (!survey_graph(survey, problem->graph)) {
        return false;
    }
    for (Vertex v = 0; v < problem->n; v++) {
        if (survey->is_silent[v] && survey->silent++ == 0) {
            survey->first_silent = v;
        }
    }
    return true;
}

double survey_noise_score(const Survey *survey, const Problem *problem, const int8_t *sides)
{
    if (problem->kind == PROBLEM_VOTES) {
        // No split explains more than the top eigenvalue, which for independent votes is at most:
        const double top = sqrt(survey->top_variance) * (sqrt((double)problem->n) + 1);
        return pow(sqrt(survey->variance) + top, 2);
    }
    // One split of a random graph scores s with a chance of about e^-s, so count the splits.
    unsigned plus = 0;
    for (size_t v = 0; v < problem->n; v++) {
        plus += sides[v] > 0 && !survey->is_silent[v];
    }
    const unsigned active = (unsigned)(problem->n - survey->silent);
    return (gsl_sf_lnchoose(active, plus) - M_LN2 + LUCK) / survey->evenness;
}
