#include "ring/common/evidence.h"

#include <string.h>

#include "base/vector.h"

Evidence evidence_make(const Problem *problem)
{
    const Likelihood *law = &problem->scoring.likelihood;
    Rng rng = rng_make(problem->tuning.seed, STREAM_TIES, 0);
    Evidence evidence = {
        .weights = problem->scoring.weights,
        .n = problem->n,
        .sign = law->slope < 0 ? -1.0F : 1.0F,
        .centre = (float)law->other,
        .unit = fabs(law->slope),
        .tie_key = rng_next(&rng),
    };
    evidence.base = likelihood_of(law, evidence.centre);
    evidence.unobserved = evidence.unit > 0 ? (float)(-evidence.base / evidence.unit) : 0;
    return evidence;
}

Row evidence_whole_row(const Evidence *evidence, Vertex u, float *buffer)
{
    const Weights *weights = evidence->weights;
    const Row stored = weights_row(weights, u);
    if (weights->dense) {
        return stored;
    }
    memset(buffer, 0, weights->n * sizeof *buffer);
    if (weights->hidden_below) {
        for (Vertex v = 0; v < weights->n; v++) {
            buffer[v] = weights_hides(weights, u, v) ? NAN : 0;
        }
    }
    for (size_t i = 0; i < stored.count; i++) {
        buffer[stored.columns[i]] = stored.values[i];
    }
    return (Row){weights->n, NULL, buffer};
}

VECTORISED static void convert(Evidence evidence, const float *weights, float *gains)
{
#pragma omp simd
    for (size_t v = 0; v < evidence.n; v++) {
        gains[v] = evidence_gain(&evidence, weights[v]);
    }
}

void evidence_gains(const Evidence *evidence, Vertex u, float *gains)
{
    convert(*evidence, evidence_whole_row(evidence, u, gains).values, gains);
}
