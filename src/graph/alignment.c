#include "graph/alignment.h"

#include <math.h>
#include <stdlib.h>

// `offsets` counts the vertices that want each turn. The best turn is their circular median.
static void turn_ring(Alignment *alignment, const size_t *offsets)
{
    const size_t n = alignment->n, half = n / 2;
    double shift = 0, ahead = 0; // of those in the half that one more turn brings nearer
    for (size_t offset = 0; offset < n; offset++) {
        shift += (double)offsets[offset] * (double)places_apart(offset, 0, n, SHAPE_RING);
        ahead += offset >= 1 && offset <= half ? (double)offsets[offset] : 0;
    }
    alignment->mean_shift = INFINITY;
    for (size_t turn = 0; turn < n; turn++) {
        if (shift / (double)n < alignment->mean_shift) {
            alignment->mean_shift = shift / (double)n;
            alignment->turn = turn;
        }
        // On an odd ring, those just past the half stay as far away.
        const double opposite = (double)offsets[place_wrap(turn + half + 1, n)];
        shift += (double)n - 2 * ahead - (n % 2 ? opposite : 0);
        ahead += opposite - (double)offsets[place_wrap(turn + 1, n)];
    }
}

// The rank correlation is left as the part that this direction gives.
static Alignment align(const Answer *truth, const Answer *answer, Alignment alignment,
                       size_t *offsets)
{
    const size_t n = alignment.n;
    double shift = 0, squares = 0, x = 0, y = 0;
    for (size_t place = 0; place < n; place++) {
        const size_t found = alignment_place(&alignment, place);
        const size_t due = truth->position[answer->order[place]];
        const double gap = (double)due - (double)found;
        offsets[places_ahead(found, due, n)]++;
        shift += fabs(gap);
        squares += gap * gap;
        x += cos(2 * M_PI * gap / (double)n);
        y += sin(2 * M_PI * gap / (double)n);
    }
    const double size = (double)n;
    if (alignment.shape == SHAPE_RING) {
        turn_ring(&alignment, offsets);
        alignment.rank_correlation = (x * x + y * y) / (size * size);
    } else {
        alignment.mean_shift = shift / size;
        alignment.rank_correlation = n > 1 ? 1 - 6 * squares / (size * (size * size - 1)) : 1;
    }
    return alignment;
}

// Separate pieces have no true order or direction, so each is measured as a line of its own.
// `ranks` is scratch for 3n numbers, of which the last n are 0.
static void measure_pieces(Alignment *alignment, const Answer *truth, const Answer *answer,
                           size_t *ranks)
{
    const size_t n = truth->n;
    size_t *firsts = ranks + n; // for each true place, where its piece begins
    for (size_t place = 0; place < n; place++) {
        firsts[place] = place > 0 && truth->linked[place - 1] ? firsts[place - 1] : place;
    }
    // Each piece's stretch of `ranks` gets its true places, in the order that the answer has them.
    size_t *filled = ranks + 2 * n;
    for (size_t place = 0; place < n; place++) {
        const size_t due = truth->position[answer->order[place]];
        ranks[firsts[due] + filled[firsts[due]]++] = due - firsts[due];
    }
    double shift = 0, correlation = 0, ordered = 0;
    for (size_t first = 0; first < n; first += filled[first]) {
        const double size = (double)filled[first];
        double forwards = 0, backwards = 0, squares = 0;
        for (size_t found = 0; found < filled[first]; found++) {
            const double due = (double)ranks[first + found], gap = due - (double)found;
            forwards += fabs(gap);
            backwards += fabs(size - 1 - due - (double)found);
            squares += gap * gap;
        }
        shift += fmin(forwards, backwards);
        if (size > 1) {
            correlation += size * fabs(1 - 6 * squares / (size * (size * size - 1)));
            ordered += size;
        }
    }
    alignment->mean_shift = shift / (double)n;
    alignment->rank_correlation = ordered > 0 ? correlation / ordered : 1;
}

bool alignment_find(Alignment *alignment, const Answer *truth, const Answer *answer, Shape shape)
{
    const size_t n = truth->n;
    size_t *offsets = calloc(3 * n, sizeof *offsets);
    if (!offsets) {
        return false;
    }
    const Alignment forwards = align(truth, answer, (Alignment){.n = n, .shape = shape}, offsets);
    const Alignment backwards =
        align(truth, answer, (Alignment){.n = n, .shape = shape, .reversed = true}, offsets + n);
    *alignment = backwards.mean_shift < forwards.mean_shift ? backwards : forwards;
    alignment->rank_correlation =
        fabs(forwards.rank_correlation - (shape == SHAPE_RING ? backwards.rank_correlation : 0));
    if (!answer_is_whole(truth)) {
        measure_pieces(alignment, truth, answer, offsets);
    }
    free(offsets);
    return true;
}
