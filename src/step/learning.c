#include "step/learning.h"

bool learning_clone(Learning *copy, Pool *pool, const Learning *learning, size_t n)
{
    LearningStep *steps = POOL_COPY(pool, learning->steps, learning->count, LearningStep);
    for (size_t i = 0; steps && i < learning->count; i++) {
        const LearningStep *step = &learning->steps[i];
        steps[i].order = i > 0 && step->order == step[-1].order
                             ? steps[i - 1].order
                             : POOL_COPY(pool, step->order, n, Vertex);
        plot_clone(&steps[i].profile, pool, &step->profile);
    }
    *copy = (Learning){learning->count, learning->count, steps};
    return !pool->failed;
}
