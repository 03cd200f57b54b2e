#include "ring/structure/side_by_side.h"

#include <string.h>

#include "ring/grow/grow.h"

// With more, they stay as the order of the whole left them.
enum { MOST_PIECES = 1000 };

// The weights between the halves of the pieces. Piece i has halves 2i and 2i + 1.
typedef struct Halves {
    size_t count;
    double *sums, *observed;
} Halves;

static void sum_halves(Halves *halves, const Answer *order, const OrderPiece *pieces,
                       const Weights *weights, Pool *pool)
{
    const size_t count = halves->count;
    Vertex *half = POOL_ARRAY(pool, order->n, Vertex);
    double *sizes = POOL_ARRAY(pool, count, double);
    halves->sums = POOL_ARRAY(pool, count * count, double);
    halves->observed = POOL_ARRAY(pool, count * count, double);
    if (pool->failed) {
        return;
    }
    memset(half, 0xff, order->n * sizeof *half);
    for (size_t i = 0; i < count / 2; i++) {
        for (size_t j = 0; j < pieces[i].length; j++) {
            const size_t which = 2 * i + (2 * j >= pieces[i].length);
            half[order->order[pieces[i].first + j]] = (Vertex)which;
            sizes[which]++;
        }
    }
    for (size_t cell = 0; cell < count * count; cell++) {
        halves->observed[cell] = sizes[cell / count] * sizes[cell % count];
    }
    for (Vertex u = 0; u < order->n; u++) {
        const Row row = weights_row(weights, u);
        for (size_t i = 0; half[u] != NO_VERTEX && i < row.count; i++) {
            const Vertex other = half[row_column(row, i)];
            if (other != NO_VERTEX) {
                const bool missing = isnan(row.values[i]);
                halves->sums[half[u] * count + other] += missing ? 0 : row.values[i];
                halves->observed[half[u] * count + other] -= missing;
            }
        }
    }
}

// Between `span` halves from a and as many from b.
static double mean_between(const Halves *halves, size_t a, size_t b, size_t span)
{
    double sum = 0, observed = 0;
    for (size_t i = 0; i < span * span; i++) {
        const size_t cell = (a + i / span) * halves->count + b + i % span;
        sum += halves->sums[cell];
        observed += halves->observed[cell];
    }
    return observed > 0 ? sum / observed : NAN;
}

static bool find_sequence(Answer *sequence, const Halves *halves, uint64_t seed, Pool *pool,
                          Error *error)
{
    const size_t count = halves->count / 2;
    Weights means;
    answer_make(sequence, pool, ANSWER_ORDER, count);
    if (!weights_make_dense(&means, pool, count, error)) {
        return false;
    }
    for (size_t a = 0; a < count; a++) {
        for (size_t b = a + 1; b < count; b++) {
            means.dense[a * count + b] = (float)mean_between(halves, 2 * a, 2 * b, 2);
        }
    }
    weights_mirror(&means);
    const Scoring path = {&means, likelihood_make(FAMILY_EMPIRICAL, 1, 0, 1),
                          band_flat(1, SHAPE_LINE)};
    return count < 3 ||
           grow_order(&path, &(Tuning){.seed = seed, .effort = 1}, sequence, NULL, error);
}

bool pieces_lay_side_by_side(Answer *order, const OrderPiece *pieces, size_t count,
                             const Weights *weights, uint64_t seed, Error *error)
{
    if (count < 2 || count > MOST_PIECES) {
        return true;
    }
    Pool pool = {0};
    Halves halves = {.count = 2 * count};
    Answer sequence;
    const Vertex *before = POOL_COPY(&pool, order->order, order->n, Vertex);
    sum_halves(&halves, order, pieces, weights, &pool);
    const bool ok = pool_ok(&pool, error) && find_sequence(&sequence, &halves, seed, &pool, error);
    bool changed = false;
    for (size_t i = 1; ok && i < count; i++) {
        changed = changed || places_along(sequence.order[i - 1], sequence.order[i]) != 1;
    }
    size_t facing = 0; // the half that the next piece will touch
    for (size_t i = 0, first = 0; changed && i < count; i++) {
        const size_t front = 2 * (size_t)sequence.order[i], next = 2 * (size_t)sequence.order[1];
        const bool turned =
            i ? mean_between(&halves, facing, front + 1, 1) >
                    mean_between(&halves, facing, front, 1)
              : mean_between(&halves, front, next, 1) + mean_between(&halves, front, next + 1, 1) >
                    mean_between(&halves, front + 1, next, 1) +
                        mean_between(&halves, front + 1, next + 1, 1);
        const OrderPiece piece = pieces[front / 2];
        for (size_t j = 0; j < piece.length; j++) {
            answer_place(order, first + j,
                         before[piece.first + (turned ? piece.length - 1 - j : j)]);
        }
        answer_set_piece(order, (OrderPiece){first, piece.length, piece.kind});
        first += piece.length;
        facing = front + !turned;
    }
    pool_free(&pool);
    return ok;
}
