#include "ring/structure/confidence.h"

#include <gsl/gsl_statistics_double.h>

enum {
    MOST_SHIFT = 12, // a vertex that could be this far off is far from sure already
    MOST_LAGS = 192, // leaving out the longer lags only makes it less sure
    WITNESSES = 8,   // on each side of two neighbours
};

// Places this many nats worse than its own add nothing, and nor will those beyond them.
static const double HOPELESS = 15;

// The places that one vertex can reach in its piece, by their distance from it.
typedef struct Surroundings {
    const Fit *fit;
    const Answer *order;
    size_t place, reach;
    ptrdiff_t back, ahead;
} Surroundings;

static Surroundings look_around(const Fit *fit, const Answer *order, size_t place)
{
    const size_t n = order->n, reach = fit->reach < MOST_LAGS ? fit->reach : MOST_LAGS;
    const size_t room = order->linked[n - 1] ? (n - 1) / 2 : n;
    const size_t most = reach + MOST_SHIFT < room ? reach + MOST_SHIFT : room;
    size_t back = 0;
    while (back < most && order->linked[places_ahead(back + 1, place, n)]) {
        back++;
    }
    return (Surroundings){fit,   order,           place,
                          reach, (ptrdiff_t)back, (ptrdiff_t)answer_reach(order, place, most)};
}

// NO_VERTEX beyond the piece.
static Vertex vertex_at(const Surroundings *around, ptrdiff_t offset)
{
    const size_t n = around->order->n;
    return offset < -around->back || offset > around->ahead
               ? NO_VERTEX
               : around->order->order[(size_t)((ptrdiff_t)(around->place + n) + offset) % n];
}

// What is gained when the vertex passes the one `step` places off, having passed those between.
static double gain_in_passing(const Surroundings *around, ptrdiff_t step, ptrdiff_t way)
{
    const Fit *fit = around->fit;
    const Vertex v = vertex_at(around, 0), passed = vertex_at(around, way * step);
    double gain = 0;
    for (ptrdiff_t lag = 1; lag <= (ptrdiff_t)around->reach; lag++) {
        const Vertex sides[] = {vertex_at(around, way * (step + lag)),
                                vertex_at(around, way * (step - lag - (lag >= step)))};
        for (size_t behind = 0; behind < 2; behind++) {
            const Vertex other = sides[behind];
            if (other != NO_VERTEX) {
                const double nearer = fit_pair_llr(fit, v, other, (size_t)lag) -
                                      fit_pair_llr(fit, v, other, (size_t)lag + 1) -
                                      fit_pair_llr(fit, passed, other, (size_t)lag) +
                                      fit_pair_llr(fit, passed, other, (size_t)lag + 1);
                gain += behind ? -nearer : nearer;
            }
        }
    }
    return gain;
}

static double odds_against(const Surroundings *around)
{
    const Vertex v = vertex_at(around, 0);
    double support = 0, odds = 0;
    for (ptrdiff_t way = -1; way <= 1; way += 2) {
        for (size_t lag = 1; lag <= around->reach; lag++) {
            const Vertex other = vertex_at(around, way * (ptrdiff_t)lag);
            support += other == NO_VERTEX ? 0 : fit_pair_llr(around->fit, v, other, lag);
        }
        double gain = 0;
        for (ptrdiff_t step = 1;
             step <= MOST_SHIFT && gain > -HOPELESS && vertex_at(around, way * step) != NO_VERTEX;
             step++) {
            gain += gain_in_passing(around, step, way);
            odds += exp(gain);
        }
    }
    // Beforehand it is as likely to be an outlier as not, and any one of n places is as likely.
    return odds + (double)around->order->n * exp(-support);
}

// The vertices behind should prefer this vertex to its neighbour ahead, and those beyond should
// prefer the neighbour. These are the odds against that, by Student's two-sample test.
static double odds_against_witnesses(const Surroundings *around, const Weights *observed,
                                     ptrdiff_t way)
{
    const Vertex v = vertex_at(around, 0), next = vertex_at(around, way);
    double sides[2][WITNESSES];
    size_t counts[2] = {0};
    for (ptrdiff_t i = 0; next != NO_VERTEX && i < 2 * (ptrdiff_t)WITNESSES; i++) {
        const size_t beyond = i % 2 != 0;
        const Vertex witness = vertex_at(around, way * (beyond ? 2 + i / 2 : -1 - i / 2));
        const double preference = witness == NO_VERTEX ? NAN
                                                       : weights_at(observed, witness, v) -
                                                             weights_at(observed, witness, next);
        sides[beyond][counts[beyond]] = preference;
        counts[beyond] += isnan(preference) ? 0U : 1U;
    }
    if (counts[0] < 2 || counts[1] < 2) {
        return 1;
    }
    const double t = gsl_stats_ttest(sides[0], 1, counts[0], sides[1], 1, counts[1]);
    const double freedom = (double)(counts[0] + counts[1] - 2);
    return t > 0 ? pow(1 + t * t / freedom, -(freedom + 1) / 2) : 1;
}

void confidence_find(float *confidence, const Fit *fit, const Weights *observed,
                     const Answer *order)
{
#pragma omp parallel for schedule(static, 64) if (order->n * fit->reach > 50000)
    for (size_t place = 0; place < order->n; place++) {
        const Surroundings around = look_around(fit, order, place);
        const Vertex v = order->order[place];
        double chance = fmin(confidence[v], 1 / (1 + odds_against(&around)));
        // A learned model has one noise for the whole matrix, which hides how exact a smooth one
        // is from place to place.
        if (!fit->law) {
            chance = fmax(chance, 1 / (1 + odds_against_witnesses(&around, observed, -1) +
                                       odds_against_witnesses(&around, observed, 1)));
        }
        confidence[v] = answer_is_placed(order, place) ? (float)chance : 0;
    }
}
