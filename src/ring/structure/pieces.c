#include "ring/structure/pieces.h"

#include "ring/grow/grow.h"
#include "ring/structure/band_test.h"
#include "ring/structure/dimension.h"
#include "ring/structure/side_by_side.h"

enum {
    FEWEST_TO_JUDGE = 8,  // a smaller piece may have an order and be unable to show it
    FEWEST_TO_ORDER = 12, // a smaller one cannot learn a model, and keeps the order of the whole
};

static bool judge_alone(const Answer *whole, OrderPiece *piece, const Weights *weights, bool strict,
                        Error *error)
{
    Pool scratch = {0};
    Weights own;
    Answer order;
    Contrast contrast;
    bool ok =
        weights_select(weights, whole->order + piece->first, piece->length, &scratch, &own, error);
    if (ok && answer_make(&order, &scratch, ANSWER_ORDER, piece->length)) {
        answer_link_all(&order, piece->kind == PIECE_RING ? SHAPE_RING : SHAPE_LINE);
        if (!band_beats_noise(&own, &order, 1, &scratch) ||
            (strict && contrast_make(&contrast, &own, &order, &scratch) &&
             !dimension_is_plainly_one(&contrast, &order, &scratch))) {
            piece->kind = PIECE_CLUSTER;
        }
    }
    ok = ok && pool_ok(&scratch, error);
    pool_free(&scratch);
    return ok;
}

bool pieces_name(Answer *order, const Weights *weights, bool strict, bool *ordered,
                 Progress *progress, Error *error)
{
    size_t in_lines = 0, in_clusters = 0;
    OrderPiece piece;
    for (size_t first = 0; first < order->n; first += piece.length) {
        piece = answer_piece(order, first);
        if (piece.length >= FEWEST_TO_JUDGE) {
            if (!progress_ok(progress, error) ||
                !judge_alone(order, &piece, weights, strict, error)) {
                return false;
            }
            *(piece.kind == PIECE_CLUSTER ? &in_clusters : &in_lines) += piece.length;
            answer_set_piece(order, piece);
        }
    }
    *ordered = 2 * in_lines > in_clusters;
    return true;
}

// If `done` has the same piece, in either direction, this takes its kind.
static bool was_ordered(const Answer *order, OrderPiece *piece, const Answer *done)
{
    const size_t p = done->position[order->order[piece->first]];
    const size_t q = done->position[order->order[piece->first + piece->length - 1]];
    const size_t first = p < q ? p : q;
    const OrderPiece old = answer_piece(done, first);
    const bool same = (first == 0 || !done->linked[first - 1]) && old.length == piece->length &&
                      places_along(p, q) + 1 == old.length;
    piece->kind = same ? old.kind : piece->kind;
    return same;
}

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

bool pieces_order(Answer *order, const Answer *done, const Weights *weights, const FitHints *hints,
                  Progress *progress, Error *error)
{
    Pool pool = {0};
    OrderPiece *pieces = POOL_ARRAY(&pool, order->n / 2 + 1, OrderPiece);
    bool *pending = POOL_ARRAY(&pool, order->n / 2 + 1, bool);
    bool ok = pool_ok(&pool, error);
    size_t count = 0;
    for (size_t first = 0; ok && first < order->n && answer_is_placed(order, first); count++) {
        OrderPiece *piece = &pieces[count];
        *piece = answer_piece(order, first);
        pending[count] = !(done && was_ordered(order, piece, done)) &&
                         piece->kind != PIECE_CLUSTER && piece->length >= FEWEST_TO_ORDER;
        first += piece->length;
    }
#pragma omp parallel for schedule(dynamic) if (count > 1)
    for (size_t i = 0; i < count; i++) {
        Error own;
        if (pending[i] && !order_alone(order, &pieces[i], weights, hints, progress, &own)) {
#pragma omp critical(pieces_order_failure)
            ok = error_set(error, "%s", own.text);
        }
    }
    if (ok && count > 0) {
        answer_set_order(order, order->order);
        for (size_t i = 0; i < count; i++) {
            answer_set_piece(order, pieces[i]);
        }
        ok = pieces_lay_side_by_side(order, pieces, count, weights, hints->seed, error);
    }
    pool_free(&pool);
    return ok;
}
