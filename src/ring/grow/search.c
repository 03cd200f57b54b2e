#include "ring/grow/search.h"

#include <omp.h>
#include <string.h>

#include "ring/grow/draft.h"
#include "ring/grow/knob.h"
#include "ring/grow/verdict.h"

// Two drafts work at a time, each with its own random stream, and their results are taken in
// turn. The threads therefore change nothing.
enum { DRAFTS = 2, MOST_HERD = 32, THREADED_VERTICES = 300, WEIGHED_VERTICES = 200 };

typedef struct Search {
    const Field *field;
    Story *story;
    Progress *progress;
    Pool pool;
    double effort, budget;
    Draft drafts[DRAFTS];
    uint64_t seed;
    Beliefs beliefs;
    Advice advice;
    Verdict verdict;
    Strip best;
    Strip herd[MOST_HERD]; // orders grown independently, which then improve one another
    size_t herd_size;
    bool failed;
} Search;

static double work_done(const Search *search)
{
    return search->drafts[0].season.work + search->drafts[1].season.work;
}

static bool has_failed(const Search *search)
{
    return search->failed || search->pool.failed || search->drafts[0].failed ||
           search->drafts[1].failed;
}

static bool may_go_on(const Search *search, const char *label)
{
    return !has_failed(search) && work_done(search) < search->budget &&
           progress_report(search->progress, label, work_done(search), search->budget);
}

static int team_size(const Search *search)
{
    return search->field->n >= THREADED_VERTICES && omp_get_max_threads() > 1 ? DRAFTS : 1;
}

static void show_growth(Search *search)
{
    Draft *draft = &search->drafts[0];
    Story *story = search->story;
    while (story) {
        strip_measure(&draft->strip, draft->polisher.across);
        if (story_grow(story, &draft->strip, draft->polisher.across, search->progress)) {
            break;
        }
        draft_continue(draft, journal_answer(story->journal)->order, story->laid);
    }
    story_end_phase(story);
    story_join(story);
}

// Where the band is plain, one round shows as much, and a large instance needs none.
static bool sharpen(Search *search)
{
    const Field *field = search->field;
    const bool decides = field->reach == 1 && field->is_law && field->n >= WEIGHED_VERTICES;
    const bool plain = !decides && (!field->is_law || field->heavy * field->lag_sum >
                                                          KNOB(PLAIN, 3.5) * log((double)field->n));
    if (!decides && field->n > (plain ? 2000 : 50000)) {
        return true;
    }
    float *scratch = POOL_ARRAY(&search->pool, field->n, float);
    if (!beliefs_make(&search->beliefs, &search->pool, field)) {
        return false;
    }
    const size_t most = plain ? 2 : (size_t)KNOB(ROUNDS, 12);
    for (size_t round = 1; round <= most && progress_report(search->progress, "sharpening",
                                                            (double)round, (double)most);
         round++) {
        beliefs_sharpen(&search->beliefs, field, scratch);
        if (round == 1 || round == most / 4 || round == most) {
            story_sharpen(search->story, &search->beliefs, round);
        }
    }
    story_end_phase(search->story);
    if (!decides) {
        search->advice = (Advice){.beliefs = &search->beliefs, .trust = KNOB(TRUST, 0)};
        return true;
    }
    if (!verdict_from_beliefs(&search->verdict, &search->pool, field, &search->beliefs,
                              search->seed)) {
        return false;
    }
    search->field = &search->verdict.field;
    search->budget *= KNOB(K1B, 0.2);
    if (search->story) {
        search->story->field = search->field;
        search->story->counts_edges = true;
    }
    return true;
}

static bool make_draft(Search *search, size_t which)
{
    Draft *draft = &search->drafts[which];
    const bool ok = draft_make(draft, &search->pool, search->field,
                               rng_make(search->seed, STREAM_ALGORITHM, which), search->effort,
                               search->progress);
    draft->season.advice.beliefs = search->advice.beliefs;
    draft->season.advice.trust = search->advice.trust;
    return ok;
}

static void find_first(Search *search, const Answer *start)
{
    Draft *draft = &search->drafts[0];
    if (start) {
        strip_set_order(&draft->strip, start->order);
        story_start(search->story, start->order,
                    "The search starts from the order that was given.");
    } else {
        draft_grow(draft, search->budget * KNOB(GSHARE, 0.05));
        show_growth(search);
    }
    story_end_phase(search->story);
    progress_report(search->progress, "polishing", 0, 1);
    draft_polish(draft, search->story);
    story_end_phase(search->story);
    strip_copy(&search->best, &draft->strip);
    TRACE("first");
    tune_report("", &draft->strip);
}

// Returns what the best order gained.
static double improve_best(Search *search, Strip *trial)
{
    Blend blend;
    search->failed |= !blend_into(&search->best, trial, &blend);
    if (blend.gaps > 0) {
        story_regrow(search->story, search->best.at, blend);
    }
    return blend.gain;
}

static void add_to_herd(Search *search, const Strip *order)
{
    if (strip_make(&search->herd[search->herd_size], &search->pool, search->field)) {
        strip_copy(&search->herd[search->herd_size++], order);
    }
}

// Grows `count` more orders from nothing.
static void widen_herd(Search *search, size_t count)
{
#pragma omp parallel for num_threads(team_size(search)) if (count > 1)
    for (size_t i = 0; i < count; i++) {
        draft_grow(&search->drafts[i], search->budget * KNOB(GSHARE, 0.05));
        draft_polish(&search->drafts[i], NULL);
    }
    for (size_t i = 0; i < count; i++) {
        add_to_herd(search, &search->drafts[i].strip);
        improve_best(search, &search->drafts[i].strip);
        TRACE("born work %.0f", work_done(search) / 1e6);
        tune_report("", &search->drafts[i].strip);
    }
}

// The share of one order's neighbours that lie far apart in another.
static double discord(const Strip *order, const Strip *other)
{
    const size_t n = order->field->n;
    size_t count = 0;
    for (size_t i = 0; i + 1 < n; i++) {
        count += strip_apart(other, order->at[i], order->at[i + 1]) > 2 * order->field->reach;
    }
    return (double)count / (double)n;
}

// Each member in turn is cut where it is weak or another disagrees, and grown again.
// Returns what the best order gained.
static double breed(Search *search)
{
    const size_t size = search->herd_size;
    double gain = 0;
    for (size_t first = 0; first + DRAFTS <= size && may_go_on(search, "regrowing");
         first += DRAFTS) {
#pragma omp parallel for num_threads(team_size(search))
        for (size_t i = 0; i < DRAFTS; i++) {
            draft_regrow(&search->drafts[i], search->herd, size, first + i);
        }
        for (size_t i = 0; i < DRAFTS; i++) {
            Blend blend;
            search->failed |=
                !blend_into(&search->herd[first + i], &search->drafts[i].strip, &blend);
            gain += blend.gaps > 0 ? improve_best(search, &search->herd[first + i]) : 0;
        }
    }
    TRACE("bred work %.0f gain %.1f discord %.3f", work_done(search) / 1e6, gain,
          discord(&search->herd[0], &search->herd[1]));
    tune_report("", &search->best);
    return gain;
}

static Ending regrow(Search *search)
{
    Draft *draft = &search->drafts[0];
    if (draft_is_sound(draft)) {
        draft_anneal(draft, (size_t)KNOB(SW3, 20));
        draft_polish(draft, NULL);
        if (improve_best(search, &draft->strip) == 0) {
            return ENDING_SOUND;
        }
    }
    if (!may_go_on(search, "regrowing") || !make_draft(search, 1)) {
        return ENDING_SPENT;
    }
    add_to_herd(search, &search->best);
    widen_herd(search, 1);
    if (has_failed(search)) {
        return ENDING_SPENT;
    }
    const double doubt = discord(&search->herd[0], &search->herd[1]);
    TRACE("discord %.3f\n", doubt);
    if (doubt > KNOB(HOPELESS, 0.75) && search->effort <= 1 && search->field->n > 100) {
        return ENDING_HOPELESS;
    }
    const double wanted = doubt < KNOB(EASY, 0.02) ? 2 : KNOB(POP, 8) * sqrt(search->effort);
    while ((double)search->herd_size + 1 < fmin(wanted, MOST_HERD) &&
           may_go_on(search, "regrowing")) {
        widen_herd(search, DRAFTS);
    }
    for (size_t idle = 0; (double)idle < KNOB(IDLE, 4) * sqrt(search->effort);) {
        if (!may_go_on(search, "regrowing")) {
            return ENDING_SPENT;
        }
        idle = breed(search) > 0 ? 0 : idle + 1;
    }
    return ENDING_SETTLED;
}

// Polishes the best order once more, on the chances of its pairs.
static void weigh(Search *search)
{
    const Field *field = search->field;
    Draft *draft = &search->drafts[0];
    const double samples = fmin(KNOB(SAMPLES, 150) * search->effort,
                                search->budget / (300 * (double)(field->n * field->reach)));
    if (!field->is_law || field->reach == 1 || field->terrace_count > 1 ||
        field->n < WEIGHED_VERTICES || field->n <= 8 * field->reach || samples < 50 ||
        has_failed(search)) {
        return;
    }
    Verdict *verdict = &search->verdict;
    search->failed |= !verdict_from_samples(verdict, &search->pool, &search->best, &draft->strip,
                                            (size_t)samples, &draft->rng, search->progress);
    if (!verdict->made) {
        return;
    }
    Strip judged = search->best;
    double *across = draft->polisher.across;
    judged.field = &verdict->field;
    const double score = strip_measure(&search->best, across);
    const double expected = strip_measure(&judged, across);
    polish_order(&draft->polisher, &judged, NULL);
    const double edges = (strip_measure(&judged, across) - expected) / verdict->field.stretch;
    TRACE("expected %.2f %+.2f\n",
          100 - 100 * (expected / verdict->field.stretch / field->n / field->reach + .25 - .03),
          edges);
    if (edges > 0) {
        story_end_phase(search->story);
        story_weigh(search->story, judged.at, edges,
                    (score - strip_measure(&search->best, across)) / field->stretch);
    }
}

// In the units of Shoot's work. Small instances need less for each vertex, and large ones
// cannot afford as much.
static double budget_for(size_t n)
{
    const double size = (double)n / 1000;
    return KNOB(BUDGET, 1.5e9) * (size < 1 ? size * sqrt(size) : sqrt(size) + size / 200) + 2e6;
}

Ending search_order(const Field *field, const Tuning *tuning, Story *story, Progress *progress,
                    Vertex *order)
{
    const double effort = tuning->effort > 0 ? tuning->effort : 1;
    Search search = {.field = field,
                     .story = story,
                     .progress = progress,
                     .effort = effort,
                     .seed = tuning->seed,
                     .budget = effort * budget_for(field->n)};
    Ending ending = ENDING_NO_MEMORY;
    if ((tuning->start || sharpen(&search)) && make_draft(&search, 0) &&
        strip_make(&search.best, &search.pool, search.field)) {
        find_first(&search, tuning->start);
        ending = progress_cancelled(progress) ? ENDING_CANCELLED : regrow(&search);
        if (ending != ENDING_CANCELLED && ending != ENDING_HOPELESS) {
            weigh(&search);
        }
        ending = progress_cancelled(progress) ? ENDING_CANCELLED : ending;
        ending = has_failed(&search) ? ENDING_NO_MEMORY : ending;
        memcpy(order, search.best.at, field->n * sizeof *order);
    }
    pool_free(&search.pool);
    return ending;
}
