// The rivals tried are: every short reversal and short move of a vertex; those that bring each
// vertex beside its strongest partners outside the band; and every reconnection of the thinnest
// joins, which is how whole pieces turn or change places.
#include "ring/diagnosis/joins.h"

#include <gsl/gsl_sort_float.h>

enum {
    PARTNERS = 2,
    THIN_FOR_REVERSALS = 32,
    THIN_FOR_MOVES = 10,
    PLACES_BETWEEN_REPORTS = 64,
};

typedef struct Survey {
    Track track;
    Rival *best; // by join
    float *odds; // by place: the sum of exp(-margin) over the rivals that move its vertex
    float *cuts; // by join: the score of the pairs that span it
} Survey;

static void challenge(const Survey *survey, size_t join, Rival rival)
{
    if (rival.margin < survey->best[join].margin) {
        survey->best[join] = rival;
    }
}

// Returns the rival's margin, which is infinite if there is no such rival.
static float try_rival(const Survey *survey, Rival rival)
{
    const Track *track = &survey->track;
    if (!rival_is_valid(track, rival)) {
        return INFINITY;
    }
    rival.margin = rival_margin(track, rival);
    challenge(survey, track_lead(track, 1, rival.first), rival);
    challenge(survey, track_wrap(track, (size_t)rival.first + rival.length - 1), rival);
    if (rival.kind == RIVAL_MOVE) {
        challenge(survey, rival.after, rival);
    }
    return rival.margin;
}

// Reverses what lies between two joins: the shorter side of a ring, or the inside of a line.
static float try_reversal(const Survey *survey, size_t one, size_t other)
{
    const Track *track = &survey->track;
    const size_t first = track_wrap(track, one + 1), second = track_wrap(track, other + 1);
    const size_t length = track_lead(track, first, second);
    const bool from_first =
        track->size > track->answer->n ? first < second : 2 * length <= track->size;
    return try_rival(survey,
                     (Rival){.kind = RIVAL_REVERSE,
                             .first = (uint32_t)(from_first ? first : second),
                             .length = (uint32_t)(from_first ? length : track->size - length)});
}

static float try_move(const Survey *survey, size_t first, size_t length, size_t after, bool turned)
{
    return try_rival(
        survey, (Rival){RIVAL_MOVE, turned, (uint32_t)first, (uint32_t)length, (uint32_t)after, 0});
}

static void try_near(const Survey *survey, size_t place)
{
    const Track *track = &survey->track;
    const size_t n = track->answer->n;
    const bool line = track->size > n;
    for (size_t shift = 1; shift <= RIVAL_NEAR && 2 * shift < n; shift++) {
        if (!line || place + shift < n) {
            const size_t last = track_wrap(track, place + shift);
            const float reversed = try_reversal(survey, track_lead(track, 1, place), last);
            const float odds =
                expf(-(shift == 1 ? reversed : try_move(survey, place, 1, last, false)));
            survey->odds[place] += odds;
            survey->odds[last] += shift == 1 ? odds : 0;
        }
        if (shift > 1 && (!line || place >= shift)) {
            survey->odds[place] +=
                expf(-try_move(survey, place, 1, track_lead(track, shift + 1, place), false));
        }
    }
}

// The places of the best pairs beyond the band that favour a join, or SIZE_MAX.
static void find_partners(const Track *track, size_t place, size_t partners[PARTNERS])
{
    const Scoring *scoring = track->scoring;
    const Row row = weights_row(scoring->weights, track->answer->order[place]);
    double scores[PARTNERS];
    for (size_t i = 0; i < PARTNERS; i++) {
        partners[i] = SIZE_MAX;
        scores[i] = 0;
    }
    for (size_t i = 0; i < row.count; i++) {
        const double score = likelihood_of(&scoring->likelihood, row.values[i]);
        if (score <= scores[PARTNERS - 1]) {
            continue;
        }
        const size_t other = track->answer->position[row_column(row, i)];
        if (track_distance(track, place, other) > scoring->band.k) {
            size_t rank = PARTNERS - 1;
            for (; rank > 0 && score > scores[rank - 1]; rank--) {
                scores[rank] = scores[rank - 1];
                partners[rank] = partners[rank - 1];
            }
            scores[rank] = score;
            partners[rank] = other;
        }
    }
}

static void try_far(const Survey *survey, size_t place)
{
    const Track *track = &survey->track;
    size_t partners[PARTNERS];
    find_partners(track, place, partners);
    float best_move = INFINITY;
    for (size_t i = 0; i < PARTNERS && partners[i] != SIZE_MAX; i++) {
        for (size_t back = 0; back < 2; back++) {
            const size_t join = track_lead(track, back, partners[i]);
            try_reversal(survey, track_lead(track, back, place), join);
            if (track_distance(track, place, partners[i]) > RIVAL_NEAR + 1) {
                best_move = fminf(best_move, try_move(survey, place, 1, join, false));
            }
        }
    }
    survey->odds[place] += expf(-best_move);
}

static size_t join_count(const Track *track)
{
    return track->size > track->answer->n ? track->answer->n - 1 : track->size;
}

// Whether no join within `radius` has a lower value. Of equals, the first counts.
static bool is_trough(const Track *track, const float *values, size_t join, size_t radius)
{
    const size_t count = join_count(track);
    for (size_t i = 0; i <= 2 * radius; i++) {
        const size_t other = (join + 2 * track->size + i - radius) % track->size;
        if (other < count && track_distance(track, join, other) <= radius &&
            (values[other] < values[join] || (values[other] == values[join] && other < join))) {
            return false;
        }
    }
    return true;
}

// The lowest troughs, lowest first. Returns how many there are.
static size_t lowest_troughs(const Track *track, const float *values, size_t *joins, size_t most,
                             Pool *scratch)
{
    const size_t count = join_count(track);
    float *troughs = POOL_ARRAY(scratch, count, float);
    size_t found = 0;
    for (size_t join = 0; troughs && join < count; join++) {
        const bool trough = isfinite(values[join]) && is_trough(track, values, join, 2);
        troughs[join] = trough ? values[join] : INFINITY;
        found += trough;
    }
    found = found < most ? found : most;
    if (found > 0) {
        gsl_sort_float_smallest_index(joins, found, troughs, 1, count);
    }
    return found;
}

static void try_reconnections(const Survey *survey, Pool *scratch)
{
    const Track *track = &survey->track;
    size_t joins[THIN_FOR_REVERSALS + 2] = {track->size - 1, track->size - 2}; // a line's ends
    const size_t ends = track->size > track->answer->n ? 2 : 0;
    const size_t count =
        ends + lowest_troughs(track, survey->cuts, joins + ends, THIN_FOR_REVERSALS, scratch);
    const size_t few = count < THIN_FOR_MOVES + ends ? count : THIN_FOR_MOVES + ends;
    for (size_t a = 0; a < count; a++) {
        for (size_t b = 0; b < a; b++) {
            try_reversal(survey, joins[a], joins[b]);
        }
        for (size_t b = 0; a < few && b < few; b++) {
            const size_t first = track_wrap(track, joins[a] + 1);
            const size_t length = track_lead(track, joins[a], joins[b]);
            for (size_t c = 0; 2 * length <= track->size && c < few; c++) {
                try_move(survey, first, length, joins[c], false);
                try_move(survey, first, length, joins[c], true);
            }
        }
    }
}

static void try_cuts(const Survey *survey, bool may_cut)
{
    const Track *track = &survey->track;
    for (size_t join = 0; join < track->size; join++) {
        Rival cut = {.kind = RIVAL_CUT, .first = (uint32_t)track_wrap(track, join + 1)};
        survey->cuts[join] = rival_margin(track, cut);
        cut.margin = may_cut ? survey->cuts[join] : INFINITY;
        survey->best[join] = cut;
    }
}

static void publish(Joins *joins, Pool *pool, const Survey *survey, Pool *scratch)
{
    const Track *track = &survey->track;
    const Answer *answer = track->answer;
    for (size_t place = 0; place < answer->n; place++) {
        joins->margins[place] = place < join_count(track) ? survey->best[place].margin : NAN;
        joins->beaten += joins->margins[place] < 0;
        joins->confidence[answer->order[place]] = 1 / (1 + survey->odds[place]);
    }
    size_t places[WEAK_JOINS];
    joins->count = lowest_troughs(track, joins->margins, places, WEAK_JOINS, scratch);
    for (size_t i = 0; i < joins->count; i++) {
        const Rival rival = survey->best[places[i]];
        const Pair pair = {answer->order[places[i]], answer->order[(places[i] + 1) % answer->n]};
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
    Survey survey = {.best = POOL_ARRAY(&scratch, n + 1, Rival),
                     .odds = POOL_ARRAY(&scratch, n, float),
                     .cuts = POOL_ARRAY(&scratch, n + 1, float)};
    track_make(&survey.track, &scratch, scoring, answer);
    bool ok = pool_ok(pool, error) && pool_ok(&scratch, error);
    if (ok) {
        try_cuts(&survey, may_cut);
    }
    for (size_t place = 0; ok && place < n; place++) {
        try_near(&survey, place);
        try_far(&survey, place);
        if (place % PLACES_BETWEEN_REPORTS == 0) {
            progress_report(progress, "weighing the joins", (double)place, (double)n);
            ok = progress_ok(progress, error);
        }
    }
    if (ok) {
        try_reconnections(&survey, &scratch);
        publish(joins, pool, &survey, &scratch);
        ok = pool_ok(pool, error) && pool_ok(&scratch, error);
    }
    pool_free(&scratch);
    return ok;
}
