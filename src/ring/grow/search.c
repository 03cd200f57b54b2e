#include "ring/grow/search.h"

#include <string.h>

#include "ring/grow/herd.h"
#include "ring/grow/verdict.h"
#include "ring/grow/weigh.h"

enum {
    SMALL = 100,            // vertices: so few that a full herd costs nothing
    LARGE = 20000,          // vertices: so many that some join is always weak
    PLAIN_SHARPENED = 2000, // with more vertices, a plain band is not worth sharpening
    MOST_ROUNDS = 16,
    CHECKING_SWEEPS = 12,
    HERD_SIZE = 12,
};

static const double WORK_AT_A_THOUSAND = 4.6e8; // vertices; in the units of a Shoot's work
static const double GROWING_SHARE = 0.008;      // of all the work, for one order
static const double HOPELESS_DISCORD = 0.75;

// In nats. A herd that conforms too early loses the variety that it learns from.
static const double FIRST_CONFORMITY = 1.7;
static const double LAST_CONFORMITY = 2.9;

typedef struct Search {
    Herd herd;
    const Field *field; // as given; the herd's may be the verdict's
    Story *story;
    Progress *progress;
    double effort, budget;
    Beliefs beliefs;
    Verdict verdict;
} Search;

static bool may_go_on(const Search *search)
{
    const double work = herd_work(&search->herd);
    return !herd_has_failed(&search->herd) && work < search->budget &&
           progress_report(search->progress, "regrowing", work, search->budget);
}

static void run_sharpening(Search *search, size_t most, double precision, float *scratch)
{
    bool last = false;
    for (size_t round = 1; !last; round++) {
        last = beliefs_sharpen(&search->beliefs, search->field, scratch) < precision ||
               round == most ||
               !progress_report(search->progress, "sharpening", (double)round, (double)most);
        if (last || round == 1 || round == 3) {
            story_sharpen(search->story, &search->beliefs, round);
        }
    }
    story_end_phase(search->story);
}

// For k = 1 the beliefs take the place of L. Otherwise they only guide the first growth.
static bool sharpen(Search *search)
{
    const Field *field = search->field;
    Herd *herd = &search->herd;
    const bool decides = field->reach == 1 && weigh_is_possible(field);
    const bool plain = !decides && (!field->is_law || field->is_plain);
    if (!decides && field->n > (plain ? PLAIN_SHARPENED : LARGE)) {
        return true;
    }
    float *scratch = POOL_ARRAY(&herd->pool, field->n, float);
    if (!beliefs_make(&search->beliefs, &herd->pool, field)) {
        return false;
    }
    run_sharpening(search, plain ? 2 : MOST_ROUNDS, decides ? 0.001 : 0.03, scratch);
    if (!decides) {
        herd->plan.beliefs = &search->beliefs;
        return true;
    }
    if (!verdict_from_beliefs(&search->verdict, &herd->pool, field, &search->beliefs,
                              herd->plan.seed)) {
        return false;
    }
    herd->plan.field = &search->verdict.field;
    if (search->story) {
        search->story->field = herd->plan.field;
        search->story->counts_edges = true;
    }
    return true;
}

static void show_growth(const Search *search, Draft *draft)
{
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

static void grow_orders(Search *search, size_t count)
{
    herd_grow(&search->herd, count, GROWING_SHARE * search->budget / sqrt(search->effort));
}

// Where a second order is sure to be wanted, it is grown beside the first.
static void find_first(Search *search, Draft *draft, const Answer *start)
{
    const Field *field = search->herd.plan.field;
    if (start) {
        strip_set_order(&draft->strip, start->order);
        story_start(search->story, start->order,
                    "The search starts from the order that was given.");
    } else {
        grow_orders(search, field->is_plain && field->n <= LARGE ? 1 : HERD_DRAFTS);
        if (herd_has_failed(&search->herd)) {
            return;
        }
        show_growth(search, draft);
    }
    story_end_phase(search->story);
    progress_report(search->progress, "polishing", 0, 1);
    draft_polish(draft, search->story);
    story_end_phase(search->story);
    herd_admit(&search->herd, 0);
}

// Strong joins do not rule out a chain of swaps, so it is annealed once more.
static bool is_finished(Search *search)
{
    Draft *draft = &search->herd.drafts[0];
    if (!draft_is_sound(draft)) {
        return false;
    }
    draft_anneal(draft, CHECKING_SWEEPS);
    draft_polish(draft, NULL);
    return herd_offer(&search->herd, &draft->strip) == 0;
}

static Ending breed(Search *search, double generations, double worthwhile)
{
    const size_t size = search->herd.size;
    const double patience = generations * (double)size * sqrt(search->effort);
    for (size_t first = 0, idle = 0; (double)idle < patience;
         first = (first + HERD_DRAFTS) % size) {
        if (!may_go_on(search)) {
            return idle >= size ? ENDING_SETTLED : ENDING_SPENT;
        }
        const double spent = herd_work(&search->herd) / search->budget;
        idle =
            herd_breed(&search->herd, first,
                       FIRST_CONFORMITY + (LAST_CONFORMITY - FIRST_CONFORMITY) * spent) > worthwhile
                ? 0
                : idle + HERD_DRAFTS;
    }
    return ENDING_SETTLED;
}

// Two large orders always differ somewhere, but the best already has the better of each place.
static bool orders_agree(const Herd *herd, double discord, double worthwhile)
{
    const Field *field = herd->plan.field;
    double *across = herd->drafts[0].polisher.across;
    if (field->n > LARGE && field->is_plain) {
        return discord < 1e-3;
    }
    return field->is_law && discord < 1e-4 &&
           fabs(strip_measure(&herd->members[0], across) -
                strip_measure(&herd->members[1], across)) <= worthwhile;
}

// How far two independent orders differ tells how hard the instance is.
static Ending regrow(Search *search)
{
    Herd *herd = &search->herd;
    const size_t n = search->field->n;
    if (is_finished(search)) {
        return ENDING_SOUND;
    }
    const bool has_second = herd->drafts[1].strip.length > 0;
    if (!has_second && may_go_on(search)) {
        grow_orders(search, 1);
    } else if (!has_second) {
        return ENDING_SPENT;
    }
    herd_admit(herd, has_second);
    if (herd_has_failed(herd) || !herd_draft(herd, 1)) {
        return ENDING_NO_MEMORY;
    }
    const double discord = herd_discord(herd);
    const double worthwhile = 1e-4 * (double)n;
    if (search->effort <= 1 && n > SMALL) {
        if (orders_agree(herd, discord, worthwhile)) {
            return ENDING_AGREED;
        }
        if (discord > HOPELESS_DISCORD) {
            return ENDING_HOPELESS;
        }
    }
    if (discord < (n <= LARGE ? 0.0025 : 0.02) && n > SMALL) {
        return breed(search, n <= LARGE ? 3 : 1, worthwhile);
    }
    const double wanted = fmin(
        HERD_SIZE * sqrt(search->effort * fmin(1, 0.1 + 15 * discord + (n <= SMALL))), HERD_MOST);
    while ((double)herd->size + 1 < wanted && may_go_on(search)) {
        grow_orders(search, HERD_DRAFTS);
        herd_admit(herd, 0);
        herd_admit(herd, 1);
    }
    return breed(search, 6, worthwhile);
}

// Small instances need less for each vertex, and large ones cannot afford as much.
static double budget_for(const Field *field)
{
    const double size = (double)field->n / 1000;
    const double breadth = fmax(1, sqrt((double)field->reach / 4));
    return WORK_AT_A_THOUSAND * breadth *
               (size < 1 ? size * sqrt(sqrt(size)) : fmin(size, 20 + size / 20)) +
           4e6;
}

static Ending run(Search *search, const Answer *start)
{
    Draft *draft = start || sharpen(search) ? herd_draft(&search->herd, 0) : NULL;
    if (draft) {
        find_first(search, draft, start);
    }
    if (!draft || herd_has_failed(&search->herd)) {
        return ENDING_NO_MEMORY;
    }
    const Ending ending = progress_cancelled(search->progress) ? ENDING_CANCELLED : regrow(search);
    if (search->herd.plan.field != search->field) {
        weigh_by_score(&search->herd, search->field, &search->beliefs);
    } else if (!start && ending != ENDING_HOPELESS && !progress_cancelled(search->progress)) {
        weigh_by_samples(&search->herd, search->budget);
    }
    if (herd_has_failed(&search->herd)) {
        return ENDING_NO_MEMORY;
    }
    return progress_cancelled(search->progress) ? ENDING_CANCELLED : ending;
}

Ending search_order(const Field *field, const Tuning *tuning, Story *story, Progress *progress,
                    Vertex *order)
{
    const double effort = tuning->effort > 0 ? tuning->effort : 1;
    Search search = {
        .herd = {.plan = {field, NULL, tuning->seed, effort, progress}, .story = story},
        .field = field,
        .story = story,
        .progress = progress,
        .effort = effort,
        .budget = effort * budget_for(field)};
    const Ending ending = run(&search, tuning->start);
    if (ending != ENDING_NO_MEMORY) {
        memcpy(order, search.herd.best.at, field->n * sizeof *order);
    }
    pool_free(&search.herd.pool);
    return ending;
}
