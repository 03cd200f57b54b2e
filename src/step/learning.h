// How an order was found while the score of a bare file was being learned. That happens once, as
// the file is loaded, because every algorithm needs the score. The default run plays it back.
#pragma once

#include "graph/places.h"
#include "step/move.h"
#include "step/plot.h"

typedef enum LearningRule {
    LEARN_START,
    LEARN_GROW, // a start that beam search found, which is shown vertex by vertex
    LEARN_JOIN,
    LEARN_PROFILE,
    LEARN_MOVE,
    LEARN_CHOOSE,
    LEARN_AVERAGE,
    LEARN_CUT,
} LearningRule;

typedef struct LearningStep {
    LearningRule rule;
    const Vertex *order;
    Shape shape;
    char sentence[MOVE_SENTENCE_BYTES / 2];
    Plot profile; // mean weight against lag; it has no series where that is unchanged
} LearningStep;

typedef struct Learning {
    size_t count, capacity;
    LearningStep *steps;
} Learning;

// The orders have n vertices.
bool learning_clone(Learning *copy, Pool *pool, const Learning *learning, size_t n);
