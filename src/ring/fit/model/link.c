#include "ring/fit/model/link.h"

#include <math.h>

// Scores are pooled about knots a quarter apart, from -4 to 4.
enum { LINK_KNOTS = 33, KNOTS_PER_UNIT = 4, BISECTIONS = 20 };

static double knot_score(size_t knot)
{
    return ((double)knot - (LINK_KNOTS - 1) / 2.0) / KNOTS_PER_UNIT;
}

static float knot_place(float weight)
{
    const float place = (weight - SCORE_OFFSET) * KNOTS_PER_UNIT + (LINK_KNOTS - 1) / 2.0F;
    return place < 0 ? 0 : place > LINK_KNOTS - 1 ? LINK_KNOTS - 1 : place;
}

typedef struct GainMoments {
    double mean, variance;
} GainMoments;

// What the model expects of gain(lag) for a cell with this score.
static GainMoments expect_gain(const Arrangement *arrangement, double score)
{
    const double n = (double)arrangement->n;
    const Kernel kernel = arrangement->score;
    double top = 0;
    for (size_t lag = 1; lag <= arrangement->reach; lag += 1 + lag / 16) {
        top = fmax(top, (score + SCORE_OFFSET) * kernel.gain[lag] - kernel.cost[lag]);
    }
    double sums[3] = {0};
    const size_t last = arrangement_last_lag(arrangement);
    for (size_t first = 1, width = 1; first <= last; first += width, width = 1 + first / 16) {
        const size_t lag = first + width / 2 < last ? first + width / 2 : last;
        const double pairs =
            (double)width * (arrangement->shape == SHAPE_RING ? n : n - (double)lag);
        const double chance =
            pairs * exp((score + SCORE_OFFSET) * kernel.gain[lag] - kernel.cost[lag] - top);
        sums[0] += chance;
        sums[1] += chance * kernel.gain[lag];
        sums[2] += chance * kernel.gain[lag] * kernel.gain[lag];
    }
    const double mean = sums[1] / sums[0];
    return (GainMoments){mean, sums[2] / sums[0] - mean * mean};
}

// The score at which the model would expect this mean gain.
static double score_for(const Arrangement *arrangement, double gain)
{
    double low = -SCORE_OFFSET / 2;
    double high = SCORE_OFFSET / 2;
    for (size_t i = 0; i < BISECTIONS; i++) {
        const double middle = (low + high) / 2;
        *(expect_gain(arrangement, middle).mean < gain ? &low : &high) = middle;
    }
    return low;
}

typedef struct KnotTotals {
    double cells[LINK_KNOTS], gain[LINK_KNOTS], score[LINK_KNOTS];
} KnotTotals;

static void count_cells(KnotTotals *totals, const Arrangement *arrangement)
{
    const size_t n = arrangement->n;
    for (size_t p = 0; p < n; p++) {
        const float *row =
            weights_row(&arrangement->affinity->weights, arrangement->order[p]).values;
        for (size_t q = p + 1; q < n; q++) {
            const float weight = row[arrangement->order[q]];
            if (!isnan(weight)) {
                const size_t knot = (size_t)lrintf(knot_place(weight));
                totals->cells[knot]++;
                totals->score[knot] += weight - SCORE_OFFSET;
                totals->gain[knot] +=
                    arrangement->score.gain[places_apart(p, q, n, arrangement->shape)];
            }
        }
    }
}

// Each knot's estimate is averaged with those of its neighbours until they are precise enough, by
// taking the function to wander from the old one as a random walk does.
static double estimate_changes(const KnotTotals *totals, const Arrangement *arrangement,
                               double *change)
{
    double precision[LINK_KNOTS];
    double wanted[LINK_KNOTS];
    for (size_t knot = 0; knot < LINK_KNOTS; knot++) {
        const double cells = fmax(1, totals->cells[knot]);
        // One more cell, as the model expects it, keeps the estimate finite.
        const double old = totals->score[knot] / cells;
        const double score = score_for(
            arrangement, (totals->gain[knot] + expect_gain(arrangement, old).mean) / (cells + 1));
        wanted[knot] = score - old;
        precision[knot] = totals->cells[knot] * expect_gain(arrangement, score).variance + 1e-9;
    }
    const double stiffness = 1 / (LINK_WANDER * LINK_WANDER);
    double pivot[LINK_KNOTS];
    for (size_t knot = 0; knot < LINK_KNOTS; knot++) {
        const double carried = knot ? stiffness / pivot[knot - 1] : 0;
        pivot[knot] =
            precision[knot] + stiffness * ((knot > 0) + (knot + 1 < LINK_KNOTS) - carried);
        change[knot] = precision[knot] * wanted[knot] + (knot ? carried * change[knot - 1] : 0);
    }
    double gain = 0;
    for (size_t knot = LINK_KNOTS; knot-- > 0;) {
        change[knot] = (change[knot] + (knot + 1 < LINK_KNOTS ? stiffness * change[knot + 1] : 0)) /
                       pivot[knot];
        gain += precision[knot] * change[knot] * wanted[knot];
    }
    return gain;
}

// A search brings the heaviest cells near even in pure noise, which makes them look more telling
// than they are. So among as many of them as the band holds, the function may only flatten.
static void limit_top(double *change, const KnotTotals *totals, double band)
{
    size_t first = LINK_KNOTS - 1;
    for (double cells = 0; first > LINK_KNOTS / 2 && cells + totals->cells[first] < band; first--) {
        cells += totals->cells[first];
    }
    for (size_t knot = first + 1; knot < LINK_KNOTS; knot++) {
        change[knot] = fmin(change[knot], change[knot - 1]);
    }
}

bool link_learn(Affinity *affinity, const Arrangement *arrangement)
{
    KnotTotals totals = {0};
    double link[LINK_KNOTS];
    count_cells(&totals, arrangement);
    if (arrangement->reach == 0 ||
        !(estimate_changes(&totals, arrangement, link) > PARAMETER_PENALTY * LINK_KNOTS / 2)) {
        return false;
    }
    limit_top(link, &totals, (double)(arrangement_step(arrangement).k * arrangement->n));
    double sums[3] = {0};
    for (size_t knot = 0; knot < LINK_KNOTS; knot++) {
        link[knot] += knot_score(knot);
        sums[0] += totals.cells[knot];
        sums[1] += totals.cells[knot] * link[knot];
        sums[2] += totals.cells[knot] * link[knot] * link[knot];
    }
    const double mean = sums[1] / sums[0];
    const double spread = sqrt(fmax(sums[2] / sums[0] - mean * mean, LEAST_NOISE));
    float table[LINK_KNOTS + 1] = {0};
    for (size_t knot = 0; knot < LINK_KNOTS; knot++) {
        table[knot] = SCORE_OFFSET + (float)fmax(-SCORE_OFFSET / 2, (link[knot] - mean) / spread);
    }
    float *cells = affinity->weights.dense;
    for (size_t i = 0; i < arrangement->n * arrangement->n; i++) {
        if (cells[i] > 0) {
            const float place = knot_place(cells[i]);
            const int knot = (int)place;
            cells[i] = table[knot] + (place - (float)knot) * (table[knot + 1] - table[knot]);
        }
    }
    affinity_measure(affinity);
    return true;
}
