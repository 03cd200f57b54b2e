#include "ring/structure/strays.h"

#include <string.h>

#include "ring/structure/outliers.h"

// A vertex has a place of its own if that suits it this many times better than any other.
static const double CLEARLY = 2;

// A row that varies smoothly along the order, by this many standard deviations, is no noise.
static const double SMOOTH = 3;

// The most that the vertex would find in a gap out of reach of its place. `sums` is all zero.
static double best_elsewhere(const Contrast *contrast, const Answer *order, size_t count,
                             size_t place, float *sums)
{
    const Vertex u = order->order[place];
    const Row row = weights_row(contrast->weights, u);
    const size_t reach = contrast->reach;
    const float absent = contrast_of(contrast, u, u, 0);
    float best = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < row.count; i++) {
            const size_t other = order->position[row_column(row, i)];
            const float value =
                contrast_of(contrast, u, row_column(row, i), row.values[i]) - absent;
            if (other >= count || isnan(value) || value == 0 ||
                places_apart(place, other, count, SHAPE_RING) <= reach) {
                continue;
            }
            // Gap g lies before place g - reach.
            for (size_t lag = 1; lag <= reach; lag++) {
                float *before = &sums[reach + other + 1 - lag], *after = &sums[reach + other + lag];
                if (pass == 0) {
                    *before += (float)contrast->profile[lag] * value;
                    *after += (float)contrast->profile[lag] * value;
                } else {
                    best = *before > best ? *before : best;
                    best = *after > best ? *after : best;
                    *before = *after = 0;
                }
            }
        }
    }
    double base = 0;
    for (size_t lag = 1; lag <= reach; lag++) {
        base += 2 * contrast->profile[lag] * absent;
    }
    return best + base;
}

// The correlation of a row's cells at adjacent places, in standard deviations, away from its own.
static double smoothness(const Contrast *contrast, const Answer *order, size_t count, size_t place)
{
    const Vertex u = order->order[place];
    const Row row = weights_row(contrast->weights, u);
    const float absent = row.columns ? contrast_of(contrast, u, u, 0) : 0;
    double cells = (double)count, sum = 0, squares = 0, products = 0;
    for (size_t i = 0; i < row.count; i++) {
        const size_t other = order->position[row_column(row, i)];
        if (other + 1 < count) {
            const float value =
                contrast_of(contrast, u, row_column(row, i), row.values[i]) - absent;
            const float next = contrast_at(contrast, u, order->order[other + 1]) - absent;
            if (isnan(value + next) || places_apart(place, other, count, SHAPE_RING) <= 2) {
                cells--;
                continue;
            }
            sum += value;
            squares += value * value;
            products += value * next;
        }
    }
    const double variation = squares - sum * sum / cells;
    return variation > 0 ? sqrt(cells) * (products - sum * sum / cells) / variation : 0;
}

void strays_weigh(const Contrast *contrast, const Answer *order, size_t count, float *doubts,
                  Pool *scratch)
{
    Support *supports = POOL_ARRAY(scratch, count, Support);
    float *sums = POOL_ARRAY(scratch, count + 2 * PROFILE_REACH + 1, float);
    if (scratch->failed) {
        return;
    }
    for (size_t place = 0; place < count; place++) {
        supports[place] = contrast_support(contrast, order, place);
        sums[place] = (float)support_shortfall(supports[place]);
    }
    const RobustMoments usual = robust_moments(sums, count);
    const double spread = fmax(1, usual.spread);
    memset(sums, 0, count * sizeof *sums);
    for (size_t place = 0; place < count; place++) {
        const Support support = supports[place];
        const double shortfall = support_shortfall(support) - usual.centre;
        const bool suspect =
            shortfall > 0 && support_share(support) < 0.5 &&
            support.found <=
                CLEARLY * fmax(0, best_elsewhere(contrast, order, count, place, sums)) &&
            smoothness(contrast, order, count, place) < SMOOTH;
        doubts[order->order[place]] = suspect ? outlier_doubt(shortfall / spread) : 0;
    }
    pool_release(scratch, supports);
    pool_release(scratch, sums);
}

size_t strays_set_aside(const Contrast *contrast, Answer *order, size_t count, Pool *scratch)
{
    float *doubts = POOL_ARRAY(scratch, order->n, float);
    float *sorted = POOL_ARRAY(scratch, count, float);
    if (scratch->failed) {
        return count;
    }
    strays_weigh(contrast, order, count, doubts, scratch);
    for (size_t place = 0; place < count; place++) {
        sorted[place] = doubts[order->order[place]];
    }
    const float least = outliers_least_doubt(sorted, count, count);
    size_t members = 0;
    for (size_t place = 0; place < count; place++) {
        if (doubts[order->order[place]] < least) {
            answer_place(order, members++, order->order[place]);
        }
    }
    for (size_t place = members - 1; members < count && place < order->n; place++) {
        order->linked[place] = false;
    }
    pool_release(scratch, doubts);
    pool_release(scratch, sorted);
    return members;
}
