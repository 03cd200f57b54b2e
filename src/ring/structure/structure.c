#include "ring/structure/structure.h"

#include "ring/structure/band_test.h"
#include "ring/structure/breaks.h"
#include "ring/structure/dimension.h"
#include "ring/structure/pieces.h"
#include "ring/structure/strays.h"

enum {
    FEWEST_FOR_STRAYS =
        24,           // a shorter row cannot show that it is smooth, so an end looks like a stray
    STRAY_ROUNDS = 3, // strays hide one another, and blur the profile that shows them
    MANY_DIMENSIONS = 8, // from here on, no direction means more than it would by chance
};

typedef struct Judging {
    Structure *structure;
    const StructureRequest *request;
    Contrast contrast;
    Nearest nearest;
    bool smooth;
    Pool scratch;
    Progress *progress;
    Error *error;
} Judging;

// Moves the pieces of one vertex behind the others, and counts both.
static void count_pieces(Structure *structure, Pool *scratch)
{
    Answer *order = &structure->pieces;
    Answer before;
    if (!answer_clone(&before, scratch, order)) {
        return;
    }
    size_t members = structure->piece_count = 0;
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

static bool cut(Judging *judging, size_t members)
{
    judging->smooth = breaks_find(&judging->contrast, judging->nearest.component,
                                  &judging->structure->pieces, members, &judging->scratch);
    count_pieces(judging->structure, &judging->scratch);
    return pool_ok(&judging->scratch, judging->error) &&
           progress_ok(judging->progress, judging->error);
}

static size_t set_strays_aside(Judging *judging)
{
    Answer *order = &judging->structure->pieces;
    size_t members = order->n;
    for (size_t round = 0, before = 0;
         round < STRAY_ROUNDS && members != before && members >= FEWEST_FOR_STRAYS; round++) {
        before = members;
        contrast_measure(&judging->contrast, order, members, &judging->scratch);
        if (judging->contrast.reach > 0) {
            members = strays_set_aside(&judging->contrast, order, members, &judging->scratch);
        }
    }
    return members;
}

static bool name_pieces(Judging *judging, bool strict)
{
    Structure *structure = judging->structure;
    bool ordered = false;
    if (structure->piece_count < 2) {
        return true;
    }
    const bool ok = pieces_name(&structure->pieces, judging->request->weights, strict, &ordered,
                                judging->progress, judging->error);
    structure->kind = ordered ? STRUCTURE_PIECES : STRUCTURE_CLUSTERS;
    return ok;
}

// Once each piece has its own order, its true ends show, and similar pieces face each other. So
// their ends and joins are tested again, which mends what the first order got wrong.
static bool order_pieces(Judging *judging)
{
    Structure *structure = judging->structure;
    const StructureRequest *request = judging->request;
    Answer *order = &structure->pieces;
    Answer done;
    if (!pieces_order(order, NULL, request->weights, request->hints, judging->progress,
                      judging->error) ||
        !(answer_clone(&done, &judging->scratch, order) || error_out_of_memory(judging->error))) {
        return false;
    }
    if (structure->kind == STRUCTURE_PIECES) {
        if (!cut(judging, order->n - structure->stray_count) ||
            !pieces_order(order, &done, request->weights, request->hints, judging->progress,
                          judging->error)) {
            return false;
        }
    }
    structure->kind = answer_piece(order, 0).kind == PIECE_RING ? STRUCTURE_RING : STRUCTURE_LINE;
    return name_pieces(judging, true);
}

static bool judge(Judging *judging, Pool *pool)
{
    Structure *structure = judging->structure;
    const StructureRequest *request = judging->request;
    if (!contrast_make(&judging->contrast, request->weights, request->order, &judging->scratch) ||
        !nearest_find(&judging->nearest, request->weights, request->order, &judging->scratch) ||
        !answer_clone(&structure->pieces, pool, request->order)) {
        return error_out_of_memory(judging->error);
    }
    const bool may_cut = !request->hints->shape && !request->hints->family;
    if (may_cut && (!cut(judging, set_strays_aside(judging)) || !name_pieces(judging, false))) {
        return false;
    }
    // Groups that stand clear of each other may lie about in any number of dimensions.
    const bool several = structure->piece_count > 1;
    if (!several || judging->nearest.component_count <= 1 + structure->stray_count) {
        structure->dimension = dimension_estimate(&judging->contrast, &judging->nearest,
                                                  &structure->pieces, &judging->scratch);
    }
    // Unrelated lines are as many directions, which is no sign of noise.
    if (structure->kind == STRUCTURE_PIECES && structure->dimension > RING_DIMENSION) {
        structure->dimension = 1;
    }
    if (structure->dimension > 1 || structure->piece_count == 0) {
        *structure = (Structure){.no_band = structure->dimension >= MANY_DIMENSIONS,
                                 .dimension = structure->dimension,
                                 .piece_count = 1};
        return true;
    }
    if (!several && structure->stray_count == 0) {
        structure->pieces.n = 0;
        return true;
    }
    if (!judging->smooth) {
        return order_pieces(judging);
    }
    // In smooth weights the columns of the other pieces help to order each, and the order of the
    // whole has already laid similar pieces side by side.
    if (!several) {
        answer_set_piece(&structure->pieces,
                         (OrderPiece){0, request->order->n - structure->stray_count,
                                      structure->kind == STRUCTURE_RING ? PIECE_RING : PIECE_LINE});
    }
    return name_pieces(judging, true);
}

bool structure_find(Structure *structure, const StructureRequest *request, Pool *pool,
                    Progress *progress, Error *error)
{
    Judging judging = {
        .structure = structure, .request = request, .progress = progress, .error = error};
    progress_report(progress, "testing the order", 0, 1);
    *structure = structure_whole(answer_shape(request->order));
    if (!band_beats_noise(request->weights, request->order, request->sign, &judging.scratch)) {
        structure->kind = STRUCTURE_NONE;
        structure->no_band = true;
    }
    const bool ok = (structure->no_band || request->sign < 0 || judge(&judging, pool)) &&
                    pool_ok(&judging.scratch, error);
    pool_free(&judging.scratch);
    return ok;
}
