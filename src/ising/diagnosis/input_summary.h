// What the input is like, whatever the answer, and what pure noise of that shape would score.
#pragma once

#include "step/problem.h"

typedef struct InputSummary {
    size_t silent;       // isolated vertices, or voters who never voted
    Vertex first_silent; // or NO_VERTEX
    bool *is_silent;

    // A graph. Isolated vertices are not counted as components.
    size_t components, largest_component;
    double mean_degree;
    size_t top_degree;
    double mean_weight;
    double evenness; // the squared mean weight over the mean squared weight

    // Votes.
    size_t unanimous; // polls in which all present voted alike
    size_t absences;
    double variance, top_variance; // of a poll: summed over them, and the greatest
} InputSummary;

// False if memory ran out.
bool summary_make(InputSummary *summary, Pool *pool, const Problem *problem);

// The most that any groups of these sizes are likely to score when edges or votes fall at random.
double summary_noise_score(const InputSummary *summary, const Problem *problem,
                           const Answer *answer);
