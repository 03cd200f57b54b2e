// The rivals tried are: every short reversal and short move of a vertex; those that bring each
// vertex beside its strongest partners outside the band; and every reconnection of the thinnest
// joins, which is how whole pieces turn or change places.
#include "ring/diagnosis/joins.h"

#include <gsl/gsl_sort_float.h>

#include "graph/top_k.h"

enum {
    PARTNERS = 2,
    ECHO_RADIUS = 2,
    THIN_FOR_REVERSALS = 32,
    THIN_FOR_MOVES = 10,
    PLACES_BETWEEN_REPORTS = 64,
};

typedef struct JoinRivals {
    Track track;
    Rival *best;   // by join
    float *odds;   // by place: the sum of exp(-margin) over the rivals that move its vertex
    float *cuts;   // by join: the score of the pairs that span it
    float *ranked; // scratch, by join
} JoinRivals;

// Returns how many joins the rival breaks.
static size_t list_broken(const Track *track, Rival rival, size_t joins[3])
{
    joins[0] = track_lead(track, 1, rival.first);
    joins[1] = track_wrap(track, joins[0] + rival.length);
    joins[2] = rival.after;
    return rival.kind == RIVAL_CUT ? 1 : rival.kind == RIVAL_REVERSE ? 2 : 3;
}

// Returns the rival's margin, which is infinite if there is no such rival.
static float try_rival(const JoinRivals *rivals, Rival rival)
{
    if (!rival_is_valid(&rivals->track, rival)) {
        return INFINITY;
    }
    rival.margin = rival_margin(&rivals->track, rival);
    size_t joins[3];
    for (size_t i = list_broken(&rivals->track, rival, joins); i-- > 0;) {
        if (rival.margin < rivals->best[joins[i]].margin) {
            rivals->best[joins[i]] = rival;
        }
    }
    return rival.margin;
}

// Reverses what lies between two joins: the shorter side of a ring, or the inside of a line.
static float try_reversal(const JoinRivals *rivals, size_t one, size_t other)
{
    const Track *track = &rivals->track;
    const size_t first = track_wrap(track, one + 1), second = track_wrap(track, other + 1);
    const size_t length = track_lead(track, first, second);
    const bool from_first =
        track->size > track->answer->n ? first < second : 2 * length <= track->size;
    return try_rival(rivals,
                     (Rival){.kind = RIVAL_REVERSE,
                             .first = (uint32_t)(from_first ? first : second),
                             .length = (uint32_t)(from_first ? length : track->size - length)});
}

static float try_move(const JoinRivals *rivals, size_t first, size_t length, size_t after,
                      bool turned)
{
    return try_rival(
        rivals, (Rival){RIVAL_MOVE, turned, (uint32_t)first, (uint32_t)length, (uint32_t)after, 0});
}

static void try_near(const JoinRivals *rivals, size_t place)
{
    const Track *track = &rivals->track;
    const size_t n = track->answer->n;
    const bool line = track->size > n;
    for (size_t shift = 1; shift <= RIVAL_NEAR && 2 * shift < n; shift++) {
        if (!line || place + shift < n) {
            const size_t last = track_wrap(track, place + shift);
            const float reversed = try_reversal(rivals, track_lead(track, 1, place), last);
            const float odds =
                expf(-(shift == 1 ? reversed : try_move(rivals, place, 1, last, false)));
            rivals->odds[place] += odds;
            rivals->odds[last] += shift == 1 ? odds : 0;
        }
        if (shift > 1 && (!line || place >= shift)) {
            rivals->odds[place] +=
                expf(-try_move(rivals, place, 1, track_lead(track, shift + 1, place), false));
        }
    }
}

// The best pairs beyond the band that favour a join, as pairs of places.
static void find_partners(const Track *track, size_t place, TopK *partners)
{
    const Scoring *scoring = track->scoring;
    const Row row = weights_row(scoring->weights, track->answer->order[place]);
    for (size_t i = 0; i < row.count; i++) {
        const double score = likelihood_of(&scoring->likelihood, row.values[i]);
        if (score > 0 && score > top_k_floor(partners)) {
            const Vertex other = track->answer->position[row_column(row, i)];
            if (track_distance(track, place, other) > scoring->band.k) {
                top_k_offer(partners, (RankedPair){score, row.count - i, {(Vertex)place, other}});
            }
        }
    }
    top_k_sort(partners);
}

static void try_far(const JoinRivals *rivals, size_t place)
{
    const Track *track = &rivals->track;
    RankedPair best[PARTNERS];
    TopK partners = {best, 0, PARTNERS};
    find_partners(track, place, &partners);
    float best_move = INFINITY;
    for (size_t i = 0; i < partners.count; i++) {
        for (size_t back = 0; back < 2; back++) {
            const size_t join = track_lead(track, back, best[i].pair.v);
            try_reversal(rivals, track_lead(track, back, place), join);
            if (track_distance(track, place, best[i].pair.v) > RIVAL_NEAR + 1) {
                best_move = fminf(best_move, try_move(rivals, place, 1, join, false));
            }
        }
    }
    rivals->odds[place] += expf(-best_move);
}

static size_t join_count(const Track *track)
{
    return track->size > track->answer->n ? track->answer->n - 1 : track->size;
}

// Whether no join nearby has a lower value. Of equals, the first counts.
static bool is_trough(const Track *track, const float *values, size_t join)
{
    for (size_t i = 0; i <= 2 * ECHO_RADIUS; i++) {
        const size_t other = track_lead(track, ECHO_RADIUS, track_wrap(track, join + i));
        if (other < join_count(track) && track_distance(track, join, other) <= ECHO_RADIUS &&
            (values[other] < values[join] || (values[other] == values[join] && other < join))) {
            return false;
        }
    }
    return true;
}

static bool is_thinnest_nearby(const JoinRivals *rivals, const float *cuts, size_t join)
{
    return is_trough(&rivals->track, cuts, join);
}

// One fault makes many joins look weak: those beside it, and those where a stretch might land once
// the fault is opened. Such a join is news only if its own pair is no edge either.
static bool is_news(const JoinRivals *rivals, const float *margins, size_t join)
{
    const Track *track = &rivals->track;
    if (margins[join] < 0 && track->near[join * track->width] < 0) {
        return true;
    }
    size_t joins[3];
    for (size_t i = list_broken(track, rivals->best[join], joins); margins[join] < 0 && i-- > 0;) {
        if (rivals->best[joins[i]].margin < margins[join] &&
            rivals->best[joins[i]].kind != RIVAL_CUT) {
            return false;
        }
    }
    return isfinite(margins[join]) && is_trough(track, margins, join);
}

typedef bool JoinTest(const JoinRivals *rivals, const float *values, size_t join);

// Of the joins that pass, those with the lowest values, lowest first. Returns how many.
static size_t list_lowest(const JoinRivals *rivals, const float *values, JoinTest *passes,
                          size_t *joins, size_t most)
{
    const size_t count = join_count(&rivals->track);
    size_t found = 0;
    for (size_t join = 0; join < count; join++) {
        const bool passed = passes(rivals, values, join);
        rivals->ranked[join] = passed ? values[join] : INFINITY;
        found += passed;
    }
    found = found < most ? found : most;
    if (found > 0) {
        gsl_sort_float_smallest_index(joins, found, rivals->ranked, 1, count);
    }
    return found;
}

static void try_reconnections(const JoinRivals *rivals)
{
    const Track *track = &rivals->track;
    size_t joins[THIN_FOR_REVERSALS + 2] = {track->size - 1, track->size - 2}; // a line's ends
    const size_t ends = track->size > track->answer->n ? 2 : 0;
    const size_t count = ends + list_lowest(rivals, rivals->cuts, is_thinnest_nearby, joins + ends,
                                            THIN_FOR_REVERSALS);
    const size_t few = count < THIN_FOR_MOVES + ends ? count : THIN_FOR_MOVES + ends;
    for (size_t a = 0; a < count; a++) {
        for (size_t b = 0; b < a; b++) {
            try_reversal(rivals, joins[a], joins[b]);
        }
        for (size_t b = 0; a < few && b < few; b++) {
            const size_t first = track_wrap(track, joins[a] + 1);
            const size_t length = track_lead(track, joins[a], joins[b]);
            for (size_t c = 0; 2 * length <= track->size && c < few; c++) {
                try_move(rivals, first, length, joins[c], false);
                try_move(rivals, first, length, joins[c], true);
            }
        }
    }
}

static void try_cuts(const JoinRivals *rivals, bool may_cut)
{
    const Track *track = &rivals->track;
    for (size_t join = 0; join < track->size; join++) {
        Rival cut = {.kind = RIVAL_CUT, .first = (uint32_t)track_wrap(track, join + 1)};
        rivals->cuts[join] = rival_margin(track, cut);
        cut.margin = may_cut && join < join_count(track) ? rivals->cuts[join] : INFINITY;
        rivals->best[join] = cut;
    }
}

static void publish(Joins *joins, Pool *pool, const JoinRivals *rivals)
{
    const Track *track = &rivals->track;
    const Answer *answer = track->answer;
    for (size_t place = 0; place < answer->n; place++) {
        joins->margins[place] = answer->linked[place] ? rivals->best[place].margin : NAN;
        joins->beaten += joins->margins[place] < 0;
        joins->confidence[answer->order[place]] = 1 / (1 + rivals->odds[place]);
    }
    size_t places[WEAK_JOINS];
    joins->count = list_lowest(rivals, joins->margins, is_news, places, WEAK_JOINS);
    for (size_t i = 0; i < joins->count; i++) {
        const Rival rival = rivals->best[places[i]];
        const Pair pair = {answer->order[places[i]],
                           answer->order[place_wrap(places[i] + 1, answer->n)]};
        joins->weak[i] =
            (WeakJoin){places[i], {pair.u, pair.v}, rival, rival_edges(track, rival, pool)};
        joins->between[i] = pair;
    }
}

bool joins_rank(Joins *joins, Pool *pool, const Scoring *scoring, const Answer *answer,
                bool may_cut, Progress *progress, Error *error)
{
    const size_t n = answer->n;
    *joins = (Joins){.weak = POOL_ARRAY(pool, WEAK_JOINS, WeakJoin),
                     .between = POOL_ARRAY(pool, WEAK_JOINS, Pair),
                     .margins = POOL_ARRAY(pool, n, float),
                     .confidence = POOL_ARRAY(pool, n, float)};
    Pool scratch = {0};
    JoinRivals rivals = {.best = POOL_ARRAY(&scratch, n + 1, Rival),
                         .odds = POOL_ARRAY(&scratch, n, float),
                         .cuts = POOL_ARRAY(&scratch, n + 1, float),
                         .ranked = POOL_ARRAY(&scratch, n, float)};
    Scoring *own = POOL_COPY(pool, scoring, 1, Scoring);
    if (!own) {
        pool_free(&scratch);
        return error_out_of_memory(error);
    }
    own->band.shape = answer_shape(answer);
    track_make(&rivals.track, &scratch, own, answer);
    bool ok = pool_ok(pool, error) && pool_ok(&scratch, error);
    if (ok) {
        try_cuts(&rivals, may_cut);
    }
    for (size_t place = 0; ok && place < n; place++) {
        try_near(&rivals, place);
        try_far(&rivals, place);
        if (place % PLACES_BETWEEN_REPORTS == 0) {
            progress_report(progress, "weighing the joins", (double)place, (double)n);
            ok = progress_ok(progress, error);
        }
    }
    if (ok) {
        try_reconnections(&rivals);
        publish(joins, pool, &rivals);
        ok = pool_ok(pool, error);
    }
    pool_free(&scratch);
    return ok;
}
