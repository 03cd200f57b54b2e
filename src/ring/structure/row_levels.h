// The null model of the band test. The weights are cut at several quantiles, and the pairs above
// each cut are a random graph with the observed degrees: the beta model of Chatterjee, Diaconis
// and Sly. It assumes no law for the weights, and keeps hubs and uneven coverage.
#pragma once

#include "graph/weights.h"

enum { MOST_CUTS = 28, MISSING_CLASS = MOST_CUTS + 1, DEGREE_BINS = 48 };

// Vertices of nearly the same degree share a parameter.
typedef struct BetaModel {
    uint8_t *bin; // by vertex
    float chance[DEGREE_BINS][DEGREE_BINS];
} BetaModel;

typedef struct RowLevels {
    size_t cut_count;
    float cuts[MOST_CUTS]; // rising
    BetaModel *models;     // for each cut
} RowLevels;

// The cuts crowd towards the heavy weights, or the light ones if `sign` is -1. False if memory
// ran out.
bool row_levels_fit(RowLevels *levels, const Weights *weights, double sign, Rng *rng, Pool *pool);

// The class of each weight: how many cuts lie below it, or MISSING_CLASS.
void row_levels_classify(const RowLevels *levels, const float *weights, size_t count,
                         uint32_t *classes);

// That a pair weighs more than a cut.
static inline double row_levels_chance(const RowLevels *levels, size_t cut, Vertex u, Vertex v)
{
    const BetaModel *model = &levels->models[cut];
    return model->chance[model->bin[u]][model->bin[v]];
}
