#include "ring/grow/search.h"

#include <string.h>

#include "ring/grow/knob.h"
#include "ring/grow/polish.h"
#include "ring/grow/prune.h"
#include "ring/grow/sprout.h"

typedef struct Search {
    const Field *field;
    Story *story;
    Progress *progress;
    Pool pool;
    Rng rng;
    double effort, budget;
    size_t most_width;
    Season season;
    Pieces pieces;
    Polisher polisher;
    Strip strip, spare, best;
    double best_score;
    bool failed;
} Search;

#ifdef TUNE
void tune_report(const char *what, const Strip *strip);
#else
#define tune_report(a, b) ((void)0)
#endif

static bool going(const Search *search)
{
    return !search->failed && !progress_cancelled(search->progress);
}

static double price_now(const Search *search)
{
    return log((double)pieces_choices(&search->pieces));
}

// Grows the pieces, and leaves them tidied on the strip.
static void grow_round(Search *search, double thrift)
{
    const Field *field = search->field;
    search->season.thrift = thrift;
    search->failed |= !sprout_round(&search->pieces, field, &search->season, search->progress);
    prune_lay(&search->strip, &search->pieces);
    search->failed |= !polish_pieces(&search->polisher, &search->strip, &search->spare,
                                     thrift * price_now(search) + thrift * KNOB(INSERT, 1));
    search->season.work += (double)field->n * (100 + 60 * (double)field->reach);
}

static void prune(Search *search, const Strip *strip, Shears shears)
{
    search->failed |= !prune_strip(strip, shears, &search->rng, &search->pieces);
}

static bool is_whole(const Search *search)
{
    return search->pieces.count == 1 && search->pieces.loose <= 4 * search->field->reach;
}

// Grows trusted pieces, with a wider beam each time that they stop growing.
static void gather(Search *search, double budget)
{
    Season *season = &search->season;
    size_t fewest = SIZE_MAX;
    size_t stalls = 0;
    while (going(search) && !is_whole(search) && season->work < budget) {
        progress_report(search->progress, "growing",
                        (double)(search->field->n - search->pieces.loose),
                        (double)search->field->n);
        grow_round(search, 1);
        const double price = price_now(search);
        prune(search, &search->strip,
              (Shears){price + KNOB(SURPLUS, 0), price + KNOB(CUT, 1), KNOB(KEEP, 5), KNOB(TRIM, 3),
                       KNOB(NOISE, 0)});
        const size_t choices = pieces_choices(&search->pieces);
        TRACE("gather w %zu work %.0f pieces %zu loose %zu ", season->width, season->work / 1e6,
              search->pieces.count, search->pieces.loose);
        tune_report("", &search->strip);
        if ((double)choices > KNOB(STALL, 0.85) * (double)fewest) {
            if (choices < KNOB(ENOUGH, 0.1) * (double)search->field->n && ++stalls > 1) {
                break;
            }
            season->width =
                size_min((size_t)(KNOB(WIDEN, 2) * (double)season->width), search->most_width);
        }
        fewest = size_min(fewest, choices);
    }
}

// Makes one order of the pieces, at ever lower prices.
static void complete(Search *search)
{
    const Field *field = search->field;
    const size_t width = search->season.width;
    for (double thrift = 1; going(search); thrift -= 0.25) {
        grow_round(search, thrift);
        if (thrift < 0.6 || (search->pieces.count == 1 && search->pieces.loose == 0)) {
            break;
        }
        prune(search, &search->strip, (Shears){0, 0, 0, 0, 0});
        search->season.width = size_min(width, 32);
    }
    search->season.width = width;
    Vertex *order = search->spare.at;
    size_t count = 0;
    for (size_t i = 0; i < search->strip.length; i++) {
        order[count] = search->strip.at[i];
        count += order[count] != NO_VERTEX;
    }
    for (size_t i = 0; i < field->n; i++) {
        order[count] = field->shuffled[i];
        count += search->strip.place[order[count]] == NO_VERTEX;
    }
    strip_set_order(&search->strip, order);
}

static double polish(Search *search, Story *story)
{
    polish_order(&search->polisher, &search->strip, story);
    search->season.work += (double)search->field->n * (300 + 200 * (double)search->field->reach);
    return strip_measure(&search->strip, search->polisher.across);
}

static void first_order(Search *search, const Answer *start)
{
    if (start) {
        strip_set_order(&search->strip, start->order);
        story_start(search->story, start->order);
    } else {
        gather(search, KNOB(GSHARE, 0.7) * search->budget);
        complete(search);
        story_grow(search->story, search->strip.at, search->progress);
        story_end_phase(search->story);
        story_join(search->story);
    }
    story_end_phase(search->story);
    progress_report(search->progress, "polishing", 0, 1);
    search->best_score = polish(search, search->story);
    strip_copy(&search->best, &search->strip);
    story_end_phase(search->story);
    TRACE("first %.1f ", search->best_score);
    tune_report("", &search->strip);
}

// Opens the weak places of the best order and grows them again, for as long as that helps.
static Ending regrow(Search *search)
{
    const Field *field = search->field;
    const double log_n = log((double)field->n);
    for (size_t idle = 0; (double)idle < KNOB(IDLE, 6) * search->effort; idle++) {
        if (!going(search) || search->season.work > search->budget) {
            return ENDING_SPENT;
        }
        progress_report(search->progress, "regrowing", search->season.work, search->budget);
        const double price = log_n * (KNOB(P0, 0.6) + KNOB(P1, 0.5) * rng_uniform(&search->rng));
        prune(search, &search->best,
              (Shears){price, log_n + KNOB(RCUT, 3), 5, KNOB(RTRIM, 6), KNOB(RNOISE, 5)});
        TRACE("regrow price %.1f pieces %zu loose %zu ", price, search->pieces.count,
              search->pieces.loose);
        if (is_whole(search) && field->is_law) {
            return ENDING_SOUND;
        }
        if (search->pieces.loose > field->n / 2) {
            gather(search, 0.7 * search->budget);
        }
        complete(search);
        const double score = polish(search, NULL);
        TRACE("work %.0f score %.1f ", search->season.work / 1e6, score);
        tune_report("", &search->strip);
        if (score > search->best_score + field->tolerance) {
            story_regrow(search->story, search->strip.at, score - search->best_score);
            strip_copy(&search->best, &search->strip);
            search->best_score = score;
            idle = 0;
        }
    }
    return ENDING_SETTLED;
}

Ending search_order(const Field *field, const Tuning *tuning, Story *story, Progress *progress,
                    Vertex *order)
{
    const double effort = tuning->effort > 0 ? tuning->effort : 1;
    Search search = {.field = field,
                     .story = story,
                     .progress = progress,
                     .rng = rng_make(tuning->seed, STREAM_ALGORITHM, 0),
                     .effort = effort,
                     .budget = effort * KNOB(BUDGET, 2e6) *
                               fmin((double)field->n, 1000 + (double)field->n / 100),
                     .most_width = (size_t)fmin(4 + KNOB(WMAX, 1024) * effort, 65536),
                     .season = {.width = (size_t)KNOB(W0, 32), .seeds = field->shuffled}};
    Pool *pool = &search.pool;
    Ending ending = ENDING_NO_MEMORY;
    if (pieces_make(&search.pieces, pool, field->n) && strip_make(&search.strip, pool, field) &&
        strip_make(&search.spare, pool, field) && strip_make(&search.best, pool, field) &&
        polisher_make(&search.polisher, pool, field, progress)) {
        strip_clear(&search.strip);
        first_order(&search, tuning->start);
        ending = regrow(&search);
        memcpy(order, search.best.at, field->n * sizeof *order);
    }
    pool_free(pool);
    if (search.failed) {
        return ENDING_NO_MEMORY;
    }
    return ending != ENDING_NO_MEMORY && progress_cancelled(progress) ? ENDING_CANCELLED : ending;
}
