#include "ring/diagnosis/edge_change.h"

double edge_change_score(const EdgeChange *edges, const Scoring *scoring)
{
    double sum = 0;
    for (size_t i = 0; i < edge_change_count(edges); i++) {
        const Edge edge = edge_change_at(edges, i);
        sum += (i < edges->red_count ? -1 : 1) * score_pair(scoring, edge.u, edge.v);
    }
    return sum;
}
