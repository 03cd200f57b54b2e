#include "ring/structure/pieces.h"

#include "ring/grow/grow.h"
#include "ring/structure/side_by_side.h"

enum { FEWEST_TO_ORDER = 4 };

// The piece's own rows and columns are fitted as a file of them would be.
static bool order_alone(Answer *order, OrderPiece *piece, const Weights *weights,
                        const FitHints *hints, Progress *progress, Error *error)
{
    const size_t n = piece->length;
    Pool pool = {0};
    Vertex *members = POOL_COPY(&pool, order->order + piece->first, n, Vertex);
    const FitHints own_hints = {.k = 2 * hints->k + 2 <= n ? hints->k : 0,
                                .effort = hints->effort,
                                .llr = hints->llr,
                                .seed = hints->seed};
    Weights own;
    Fit fit;
    bool ok = pool_ok(&pool, error) && weights_select(weights, members, n, &pool, &own, error) &&
              fit_ring(&own, &own_hints, &pool, &fit, progress, error);
    if (ok && fit.law) {
        const Tuning tuning = {.seed = hints->seed, .effort = 1, .start = &fit.order};
        ok = grow_order(&fit.scoring, &tuning, &fit.order, progress, error);
    }
    // It keeps the direction that it had in the whole.
    double agreement = 0;
    for (size_t i = 0; ok && i < n; i++) {
        agreement += (2 * (double)i + 1 - (double)n) * fit.order.order[i];
    }
    for (size_t i = 0; ok && i < n; i++) {
        order->order[piece->first + i] = members[fit.order.order[agreement < 0 ? n - 1 - i : i]];
    }
    piece->kind = ok && fit.scoring.band.shape == SHAPE_RING ? PIECE_RING : PIECE_LINE;
    pool_free(&pool);
    return ok;
}

bool pieces_order(Structure *structure, const Weights *weights, const FitHints *hints,
                  Progress *progress, Error *error)
{
    Answer *order = &structure->pieces;
    const size_t count = order->n ? structure->piece_count : 0;
    Pool pool = {0};
    OrderPiece *pieces = POOL_ARRAY(&pool, count + 1, OrderPiece);
    bool ok = pool_ok(&pool, error);
    for (size_t i = 0; ok && i < count; i++) {
        pieces[i] = answer_piece(order, i ? pieces[i - 1].first + pieces[i - 1].length : 0);
    }
    const size_t listed = ok ? count : 0;
#pragma omp parallel for schedule(dynamic) if (listed > 1)
    for (size_t i = 0; i < listed; i++) {
        Error own;
        if (pieces[i].kind != PIECE_CLUSTER && pieces[i].length >= FEWEST_TO_ORDER &&
            !order_alone(order, &pieces[i], weights, hints, progress, &own)) {
#pragma omp critical(pieces_order_failure)
            ok = error_set(error, "%s", own.text);
        }
    }
    if (ok && count > 0) {
        answer_set_order(order, order->order);
        for (size_t i = 0; i < count; i++) {
            answer_set_piece(order, pieces[i]);
        }
        if (count == 1) {
            structure->kind = pieces[0].kind == PIECE_RING ? STRUCTURE_RING : STRUCTURE_LINE;
        }
        ok = pieces_lay_side_by_side(order, pieces, count, weights, hints->seed, error);
    }
    pool_free(&pool);
    return ok;
}
