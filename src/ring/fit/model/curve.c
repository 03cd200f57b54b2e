#include "ring/fit/model/curve.h"

#include <math.h>
#include <stdbool.h>

#include "ring/fit/model/constants.h"

enum { POINTS = MOST_BINS + 1 };

void curve_make_falling(double *values, const double *weights, size_t count, double *pooled)
{
    struct {
        double mean, weight;
        size_t end;
    } pools[POINTS];
    size_t top = 0;
    for (size_t i = 0; i < count; i++) {
        double mean = values[i];
        double weight = weights[i];
        for (; top > 0 && pools[top - 1].mean <= mean; top--) {
            weight += pools[top - 1].weight;
            mean += (pools[top - 1].mean - mean) * pools[top - 1].weight / weight;
        }
        pools[top].mean = mean;
        pools[top].weight = weight;
        pools[top++].end = i + 1;
    }
    for (size_t pool = 0, i = 0; pool < top; pool++) {
        for (; i < pools[pool].end; i++) {
            values[i] = pools[pool].mean;
            if (pooled) {
                pooled[i] = pools[pool].weight;
            }
        }
    }
}

// Running weighted means, and sums of products about them.
typedef struct LineMoments {
    double weight, x, y, xx, xy, yy;
} LineMoments;

static void add_point(LineMoments *line, double x, double y, double weight)
{
    const double dx = x - line->x;
    const double dy = y - line->y;
    line->weight += weight;
    line->x += dx * weight / line->weight;
    line->y += dy * weight / line->weight;
    line->xx += weight * dx * (x - line->x);
    line->xy += weight * dx * (y - line->y);
    line->yy += weight * dy * (y - line->y);
}

typedef struct CurvePiece {
    double cost; // of the whole curve up to its end
    size_t first;
    bool logarithmic;
    double x, y, slope;
} CurvePiece;

static void offer_piece(CurvePiece *best, const LineMoments *line, double before, size_t first,
                        bool logarithmic)
{
    const double explained = line->xx > 0 && line->xy < 0 ? line->xy * line->xy / line->xx : 0;
    const bool slopes = explained > PARAMETER_PENALTY;
    const double cost =
        before + line->yy + 2 * PARAMETER_PENALTY - (slopes ? explained - PARAMETER_PENALTY : 0);
    if (cost < best->cost) {
        *best = (CurvePiece){cost,    first,   logarithmic,
                             line->x, line->y, slopes ? line->xy / line->xx : 0};
    }
}

void curve_smooth(const double *x, double *values, const double *weights, size_t count)
{
    double log_x[POINTS];
    CurvePiece best[POINTS + 1] = {{0}};
    for (size_t end = 1; end <= count; end++) {
        log_x[end - 1] = log(x[end - 1]);
        best[end].cost = INFINITY;
        LineMoments straight = {0};
        LineMoments logarithmic = {0};
        for (size_t first = end; first-- > 0;) {
            add_point(&straight, x[first], values[first], weights[first]);
            add_point(&logarithmic, log_x[first], values[first], weights[first]);
            offer_piece(&best[end], &straight, best[first].cost, first, false);
            offer_piece(&best[end], &logarithmic, best[first].cost, first, true);
        }
    }
    for (size_t end = count; end > 0; end = best[end].first) {
        const CurvePiece *piece = &best[end];
        for (size_t i = piece->first; i < end; i++) {
            values[i] =
                piece->y + piece->slope * ((piece->logarithmic ? log_x[i] : x[i]) - piece->x);
        }
    }
}
