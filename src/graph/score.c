#include "graph/score.h"

#include "graph/places.h"

Band band_flat(size_t k, Shape shape)
{
    Band band = {.k = k, .shape = shape, .reach = k};
    for (size_t lag = 1; lag <= k; lag++) {
        band.lag[lag] = 1;
    }
    return band;
}

size_t band_edge_count(const Band *band, size_t n)
{
    return band->k * n - (band->shape == SHAPE_LINE ? band->k * (band->k + 1) / 2 : 0);
}

double score_gain(const Scoring *scoring, const Answer *answer, size_t last, Vertex v)
{
    double gain = 0;
    for (size_t lag = 1; lag <= scoring->band.reach && (lag == 1 || answer->linked[last]); lag++) {
        gain += band_lag_weight(&scoring->band, lag) * score_pair(scoring, answer->order[last], v);
        last = place_before(last, answer->n);
    }
    return gain;
}

double score_places(const Scoring *scoring, const Answer *answer, size_t first, size_t end)
{
    double sum = 0;
    for (size_t place = first; place < end; place++) {
        const size_t reach = answer_reach(answer, place, scoring->band.reach);
        for (size_t lag = 1; lag <= reach; lag++) {
            const size_t other = place_wrap(place + lag, answer->n);
            sum += scoring->band.lag[lag] *
                   score_pair(scoring, answer->order[place], answer->order[other]);
        }
    }
    return sum;
}

double score_answer(const Scoring *scoring, const Answer *answer)
{
    double sum = 0;
    if (answer->kind == ANSWER_EDGES) {
        for (size_t i = 0; i < answer->edge_count; i++) {
            const Edge edge = answer->edges[i];
            sum += edge.value * score_pair(scoring, edge.u, edge.v);
        }
        return sum;
    }
    for (size_t first = 0; first < answer->n; first += SCORE_BLOCK) {
        sum += score_block(scoring, answer, first / SCORE_BLOCK);
    }
    return sum;
}

double score_block(const Scoring *scoring, const Answer *answer, size_t block)
{
    const size_t end = (block + 1) * SCORE_BLOCK;
    return score_places(scoring, answer, block * SCORE_BLOCK, end < answer->n ? end : answer->n);
}
