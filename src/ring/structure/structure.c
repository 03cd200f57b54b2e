#include "ring/structure/structure.h"

#include "ring/structure/band_test.h"
#include "ring/structure/breaks.h"
#include "ring/structure/dimension.h"
#include "ring/structure/strays.h"

enum {
    STRAY_ROUNDS = 3,    // strays hide one another, and blur the profile that shows them
    FEWEST_TO_JUDGE = 8, // a smaller piece may have an order and be unable to show it
    MANY_DIMENSIONS = 8, // from here on, no direction means more than it would by chance
};

// Whether the piece alone shows a band, and no second direction.
static bool has_order(const Weights *weights, const Vertex *members, size_t count, bool *ordered,
                      Error *error)
{
    Pool scratch = {0};
    Weights own;
    Answer order;
    bool ok = weights_select(weights, members, count, &scratch, &own, error);
    if (ok && answer_make(&order, &scratch, ANSWER_ORDER, count)) {
        answer_link_all(&order, SHAPE_LINE);
        Contrast contrast;
        *ordered = band_beats_noise(&own, &order, 1, &scratch) &&
                   contrast_make(&contrast, &own, &order, &scratch) &&
                   dimension_is_plainly_one(&contrast, &order, &scratch);
    }
    ok = ok && pool_ok(&scratch, error);
    pool_free(&scratch);
    return ok;
}

// Calls each piece a line or a cluster, and the whole what most of their vertices are.
static bool name_pieces(Structure *structure, const Weights *weights, Progress *progress,
                        Error *error)
{
    Answer *order = &structure->pieces;
    size_t in_lines = 0, in_clusters = 0;
    OrderPiece piece;
    for (size_t first = 0; first < order->n; first += piece.length) {
        piece = answer_piece(order, first);
        bool ordered = true;
        if (piece.length >= FEWEST_TO_JUDGE) {
            if (!progress_ok(progress, error) ||
                !has_order(weights, order->order + first, piece.length, &ordered, error)) {
                return false;
            }
            *(ordered ? &in_lines : &in_clusters) += piece.length;
        }
        piece.kind = ordered ? PIECE_LINE : PIECE_CLUSTER;
        answer_set_piece(order, piece);
    }
    structure->kind = 2 * in_lines > in_clusters ? STRUCTURE_PIECES : STRUCTURE_CLUSTERS;
    return true;
}

// Beside one long piece, two vertices that keep together are more likely two strays than a piece.
static void part_lone_pairs(Answer *order)
{
    size_t longer = 0;
    for (size_t place = 0; place < order->n; place += answer_piece(order, place).length) {
        longer += answer_piece(order, place).length > 2;
    }
    for (size_t place = 0; longer == 1 && place < order->n;) {
        const size_t length = answer_piece(order, place).length;
        order->linked[place] = length > 2;
        place += length;
    }
}

// Moves the pieces of one vertex behind the others, and counts both.
static void count_pieces(Structure *structure, Pool *scratch)
{
    Answer *order = &structure->pieces;
    Answer before;
    if (!answer_clone(&before, scratch, order)) {
        return;
    }
    size_t members = 0;
    for (size_t place = 0; place < order->n; place++) {
        if (answer_is_placed(&before, place)) {
            answer_place(order, members, before.order[place]);
            order->linked[members++] = before.linked[place];
            structure->piece_count += !before.linked[place] || place + 1 == order->n;
        }
    }
    structure->stray_count = order->n - members;
    for (; members < order->n; members++) {
        order->linked[members] = false;
    }
}

static void cut(Structure *structure, Contrast *contrast, const Nearest *nearest, Pool *scratch)
{
    Answer *order = &structure->pieces;
    size_t members = order->n;
    for (size_t round = 0, before = 0; round < STRAY_ROUNDS && members != before; round++) {
        before = members;
        contrast_measure(contrast, order, members, scratch);
        members = contrast->reach ? strays_set_aside(contrast, order, members, scratch) : members;
    }
    breaks_find(contrast, nearest->component, order, members, scratch);
    part_lone_pairs(order);
    count_pieces(structure, scratch);
}

static bool judge(Structure *structure, const StructureRequest *request, Pool *pool, Pool *scratch,
                  Progress *progress, Error *error)
{
    const Weights *weights = request->weights;
    Contrast contrast;
    Nearest nearest;
    if (!contrast_make(&contrast, weights, request->order, scratch) ||
        !nearest_find(&nearest, weights, request->order, scratch) ||
        !answer_clone(&structure->pieces, pool, request->order)) {
        return error_out_of_memory(error);
    }
    structure->piece_count = !request->may_cut;
    if (request->may_cut) {
        cut(structure, &contrast, &nearest, scratch);
    }
    if (!pool_ok(scratch, error) || !progress_ok(progress, error)) {
        return false;
    }
    const bool several = structure->piece_count > 1;
    if (several && !name_pieces(structure, weights, progress, error)) {
        return false;
    }
    // Lines, and groups that stand clear of each other, may lie about in any number of dimensions.
    if (!several || nearest.component_count == 1) {
        structure->dimension = dimension_estimate(&contrast, &nearest, &structure->pieces, scratch);
    }
    // Unrelated lines are as many directions, which is no sign of noise.
    if (structure->kind == STRUCTURE_PIECES && structure->dimension > RING_DIMENSION) {
        structure->dimension = 1;
    }
    if (structure->dimension > 1 || structure->piece_count == 0) {
        *structure = (Structure){.no_band = structure->dimension >= MANY_DIMENSIONS,
                                 .dimension = structure->dimension,
                                 .piece_count = 1};
    } else if (!several && structure->stray_count == 0) {
        structure->pieces.n = 0;
    }
    return true;
}

bool structure_find(Structure *structure, const StructureRequest *request, Pool *pool,
                    Progress *progress, Error *error)
{
    const Answer *order = request->order;
    Pool scratch = {0};
    progress_report(progress, "testing the order", 0, 1);
    *structure =
        (Structure){.no_band = !band_beats_noise(request->weights, order, request->sign, &scratch),
                    .dimension = 1,
                    .piece_count = 1};
    bool ok = pool_ok(&scratch, error);
    if (ok && !structure->no_band) {
        structure->kind = order->linked[order->n - 1] ? STRUCTURE_RING : STRUCTURE_LINE;
        ok = request->sign < 0 || (judge(structure, request, pool, &scratch, progress, error) &&
                                   pool_ok(&scratch, error));
    }
    pool_free(&scratch);
    return ok;
}
