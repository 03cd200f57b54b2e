#include "ring/grow/draft.h"

#include <gsl/gsl_randist.h>
#include <string.h>

#include "ring/grow/anneal.h"
#include "ring/grow/lodge.h"

enum {
    FEW_VERTICES = 40,
    PLAIN_WIDTH = 6, // of the beam. Many narrow searches do better than a few wide ones.
    FIRST_WIDTH = 10,
    REGROWING_WIDTH = 8,
    ROUND_SWEEPS = 8, // of annealing
    LAST_SWEEPS = 7,
    SMALL_SWEEPS = 1000, // shared among the vertices, so small orders get more
    MOST_STALLS = 4,
};

// In nats.
static const double USUAL_CONTRAST = 4;
static const double FIRST_HEAT = 1.7;
static const double LAST_HEAT = 0.5;
static const double TOLL_MARGIN = 4; // so that the vertices left over are the cheapest
static const double LODGING_MARGIN = 2;
static const double TRIM = 1.5;
static const double BELIEF_REWARD = 2;

static const double WORTH_NEWS = 0.6;   // the share of a vertex's worth that one strip decides
static const double CHANCE_SHARE = 0.7; // of ln n: about what a path through noise earns a vertex
static const double DISAGREEMENT = 2;   // in mean edges: the doubt of a pair that a rival lacks
static const double ENOUGH_LEFT = 0.15; // of the vertices: with fewer loose, the order is completed
static const double STALLED = 0.97;     // a round has stalled if it leaves this share as loose

bool draft_make(Draft *draft, Pool *pool, const Plan *plan, size_t stream)
{
    const Field *field = plan->field;
    *draft = (Draft){.field = field,
                     .progress = plan->progress,
                     .effort = plan->effort,
                     .rng = rng_make(plan->seed, STREAM_ALGORITHM, stream),
                     .season = {.advice = {.tolls = POOL_ARRAY(pool, field->n, float),
                                           .beliefs = plan->beliefs}},
                     .worth = POOL_ARRAY(pool, field->n, float)};
    if (!pieces_make(&draft->pieces, pool, field->n) || !strip_make(&draft->strip, pool, field) ||
        !strip_make(&draft->spare, pool, field)) {
        return false;
    }
    strip_clear(&draft->strip);
    return polisher_make(&draft->polisher, pool, field, plan->progress);
}

static bool going(const Draft *draft)
{
    return !draft->failed && !progress_cancelled(draft->progress);
}

// Counts the work of a pass over the strip.
static void charge(Draft *draft, double each_vertex, double each_pair)
{
    const Field *field = draft->field;
    draft->season.work += (double)field->n * (each_vertex + each_pair * (double)field->reach);
}

// No one setting suits every part of an order, so some are drawn afresh for each round.
static double draw_between(Draft *draft, double low, double high)
{
    return low + (high - low) * rng_uniform(&draft->rng);
}

static double price_now(const Draft *draft)
{
    return log((double)pieces_choices(&draft->pieces));
}

// The score of a strip for each vertex on it.
static double mean_gain(const Draft *draft, const Strip *strip)
{
    const Field *field = draft->field;
    double weight = 0;
    double score = 0;
    const size_t stride = 1 + strip->length / 4096;
    for (size_t i = 0; i < strip->length; i += stride) {
        for (size_t d = 1; d <= field->reach; d++) {
            const Vertex other = strip->at[strip_wrap(strip, i + d)];
            score += field->lag[d] * field_at(field, strip->at[i], other);
            weight += strip->at[i] != NO_VERTEX && other != NO_VERTEX ? field->lag[d] : 0;
        }
    }
    return weight > 0 ? score / weight * field->lag_sum : 0;
}

void draft_anneal(Draft *draft, size_t sweeps)
{
    // Faint weights would melt at the usual heat, and stark ones would not stir.
    const double ratio = draft->field->contrast / USUAL_CONTRAST;
    const double scale = fmin(ratio, fmax(1, sqrt(ratio / 1.5)));
    sweeps += SMALL_SWEEPS / draft->field->n;
    const Heat heat = {scale * FIRST_HEAT, scale * LAST_HEAT, sweeps};
    draft->failed |= !anneal_strip(&draft->strip, heat, &draft->rng, draft->progress);
    charge(draft, 30 * (double)sweeps, 5 * (double)sweeps);
}

// Grows the pieces, and leaves them tidied on the strip.
static void grow_round(Draft *draft, double thrift)
{
    draft->season.thrift = thrift;
    const double base = price_now(draft) - TOLL_MARGIN;
    for (size_t v = 0; v < draft->field->n; v++) {
        draft->season.advice.tolls[v] = (float)(thrift * fmax(0, draft->worth[v] - base));
    }
    draft->failed |= !sprout_round(&draft->pieces, draft->field, &draft->season, draft->progress);
    prune_lay(&draft->strip, &draft->pieces);
    const double price = thrift * (price_now(draft) + LODGING_MARGIN);
    if (thrift == 1) {
        draft_anneal(draft, ROUND_SWEEPS);
    }
    const double support =
        thrift == 1 ? mean_gain(draft, &draft->strip) * draw_between(draft, 0.5, 1) : -INFINITY;
    draft->failed |=
        !lodge_vertices(&draft->strip, &draft->spare, (Rent){price, support}, draft->progress);
    charge(draft, 100, 60);
}

// Moves each vertex's worth towards its share of the score on this strip.
static void appraise(Draft *draft, const Strip *strip)
{
    for (size_t v = 0; v < draft->field->n; v++) {
        draft->worth[v] *= (float)(1 - WORTH_NEWS);
    }
    for (size_t place = 0; place < strip->length; place++) {
        strip_prefetch(strip, place);
        if (strip->at[place] != NO_VERTEX) {
            draft->worth[strip->at[place]] += (float)(WORTH_NEWS * strip_support(strip, place) / 2);
        }
    }
}

// At strictness 0 a stretch must beat chance, and at 1 the mean of the strip.
static void prune(Draft *draft, const Strip *strip, double strictness, const Strip *rival)
{
    const Field *field = draft->field;
    const double mean = mean_gain(draft, strip);
    double spanning = 0;
    for (size_t d = 1; d <= field->reach; d++) {
        spanning += (double)d * field->lag[d] / field->lag_sum;
    }
    appraise(draft, strip);
    const double chance = fmin(mean, CHANCE_SHARE * log((double)field->n));
    const double price = chance + strictness * (mean - chance);
    const Shears shears = {.price = price,
                           .least_join = 0.1 * spanning * price,
                           .trim = TRIM,
                           .noise = 0.05 * spanning * mean,
                           .rival = rival,
                           .doubt = DISAGREEMENT * mean / field->lag_sum};
    draft->failed |= !prune_strip(strip, shears, &draft->rng, &draft->pieces);
}

// Grows and prunes for as long as the trusted pieces keep gaining ground.
static void gather(Draft *draft, double allowance)
{
    Season *season = &draft->season;
    const double n = (double)draft->field->n;
    const double limit = season->work + allowance;
    double fewest = INFINITY;
    for (size_t stalls = 0; going(draft) && stalls < MOST_STALLS && season->work < limit;) {
        progress_report(draft->progress, "growing", n - (double)draft->pieces.loose, n);
        grow_round(draft, 1);
        if (!going(draft)) {
            break;
        }
        prune(draft, &draft->strip, draw_between(draft, 0.2, 0.6), NULL);
        const double choices = (double)pieces_choices(&draft->pieces);
        if (choices < ENOUGH_LEFT * n) {
            break;
        }
        stalls = choices < STALLED * fewest ? 0 : stalls + 1;
        fewest = fmin(fewest, choices);
    }
}

static void append_new(Strip *order, const Vertex *vertices, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (vertices[i] != NO_VERTEX && order->place[vertices[i]] == NO_VERTEX) {
            strip_push(order, vertices[i]);
        }
    }
}

// Makes the strip a whole order: what the spare strip holds, then the pieces, then the rest.
static void assemble(Draft *draft)
{
    append_new(&draft->spare, draft->strip.at, draft->strip.length);
    const size_t placed = draft->spare.length;
    append_new(&draft->spare, draft->field->shuffled, draft->field->n);
    if (placed + 1 < draft->field->n) {
        const gsl_rng source = rng_as_gsl(&draft->rng);
        gsl_ran_shuffle(&source, draft->spare.at + placed, draft->field->n - placed,
                        sizeof(Vertex));
    }
    strip_set_order(&draft->strip, draft->spare.at);
}

// Whatever is left goes in at ever lower prices.
static void complete(Draft *draft)
{
    const Field *field = draft->field;
    for (int quarters = 4; going(draft); quarters--) {
        grow_round(draft, quarters / 4.0);
        if (quarters == 2 ||
            (draft->pieces.count == 1 && draft->strip.length == field->n + field->reach)) {
            break;
        }
        const double price = quarters == 4 ? 0.85 * price_now(draft) : 0;
        draft->failed |= !prune_strip(&draft->strip, (Shears){.price = price, .least_join = price},
                                      &draft->rng, &draft->pieces);
    }
    strip_clear(&draft->spare);
    assemble(draft);
    draft_anneal(draft, LAST_SWEEPS);
}

static size_t beam_width(const Draft *draft, double usual)
{
    return (size_t)fmin(fmax(usual * sqrt(draft->effort), usual / 2 + 2), 1024);
}

void draft_grow(Draft *draft, double allowance)
{
    pieces_clear(&draft->pieces);
    memset(draft->worth, 0, draft->field->n * sizeof *draft->worth);
    draft->season.width = beam_width(draft, draft->field->is_plain ? PLAIN_WIDTH : FIRST_WIDTH);
    draft->season.advice.order_count = 0;
    draft->season.advice.trust = BELIEF_REWARD;
    draft->season.next_seed = rng_below(&draft->rng, draft->field->n);
    gather(draft, allowance);
    complete(draft);
}

void draft_regrow(Draft *draft, const Strip *herd, size_t herd_size, size_t member,
                  double conformity)
{
    // A few vertices give pieces little to hold on to, so half the attempts start at random.
    if (draft->field->n <= FEW_VERTICES && rng_next(&draft->rng) % 2) {
        strip_clear(&draft->strip);
        strip_clear(&draft->spare);
        assemble(draft);
        draft_polish(draft, NULL);
        draft_anneal(draft, 0);
        draft_polish(draft, NULL);
        return;
    }
    Advice *advice = &draft->season.advice;
    advice->trust = 0;
    advice->orders = herd;
    advice->order_count = herd_size;
    advice->reward = conformity * draw_between(draft, 0.5, 1.5) / (double)herd_size;
    draft->season.width = beam_width(draft, REGROWING_WIDTH);
    const size_t rival = (member + 1 + rng_below(&draft->rng, herd_size - 1)) % herd_size;
    prune(draft, &herd[member], draw_between(draft, 0.3, 1), &herd[rival]);
    complete(draft);
    draft_polish(draft, NULL);
}

void draft_continue(Draft *draft, const Vertex *order, size_t count)
{
    Pieces *pieces = &draft->pieces;
    Strip *spare = &draft->spare;
    strip_clear(spare);
    if (count == 1) {
        const size_t place = draft->strip.place[order[0]];
        append_new(spare, draft->strip.at + place, draft->strip.length - place);
    } else {
        pieces_clear(pieces);
        for (size_t i = 1; i < count; i++) {
            pieces_link(pieces, order[i - 1], order[i]);
        }
        pieces->beads[order[0]].sealed = true;
        memset(draft->season.advice.tolls, 0, pieces->n * sizeof *draft->season.advice.tolls);
        draft->season.thrift = 0.75;
        draft->failed |= !sprout_round(pieces, draft->field, &draft->season, draft->progress);
        append_new(spare, draft->strip.at,
                   pieces_walk(pieces, order[0], draft->strip.at, pieces->n));
        prune_lay(&draft->strip, pieces);
    }
    assemble(draft);
}

bool draft_is_sound(const Draft *draft)
{
    const Field *field = draft->field;
    const size_t margin = field->shape == SHAPE_LINE ? field->reach : 0;
    const double secure = polish_secure_gain(field);
    strip_measure(&draft->strip, draft->polisher.across);
    for (size_t link = margin; link + margin < field->n; link++) {
        if (draft->polisher.across[link] < secure) {
            return false;
        }
    }
    return field->n > 2 * margin;
}

void draft_polish(Draft *draft, Story *story)
{
    polish_order(&draft->polisher, &draft->strip, story);
    charge(draft, 300, 200);
}
