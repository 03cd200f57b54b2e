#include "ring/gibbs/order_moves.h"

#include <float.h>
#include <string.h>

#include "base/vector.h"
#include "graph/places.h"

enum { LANES = 16 };

// Odds this far below the best are lost in the rounding of their sum.
static const float LEAST_LOG_ODDS = -40;

// Partners are proposed less sharply than the law rewards them, so that no one pair takes every
// try.
static const double PROPOSAL_SHARPNESS = 0.5;

void order_sampler_make(OrderSampler *sampler, const Problem *problem, Answer *answer, Pool *state,
                        Pool *tables)
{
    const size_t n = problem->n;
    const Band *band = &problem->scoring.band;
    *sampler = (OrderSampler){.evidence = evidence_make(problem),
                              .answer = answer,
                              .rng = rng_make(problem->tuning.seed, STREAM_ALGORITHM, 0),
                              .gains = POOL_ARRAY(tables, n, float),
                              .scratch = POOL_ARRAY(tables, n + 2 * band->reach, float),
                              .scores = POOL_ARRAY(tables, n + LANES, float),
                              .odds = POOL_ARRAY(tables, n + LANES, float)};
    sampler->gapped = gapped_make(&sampler->evidence, band, state);
    sampler->spare = gapped_make(&sampler->evidence, band, tables);
}

void order_sampler_adopt(OrderSampler *sampler)
{
    memcpy(sampler->gapped.order, sampler->answer->order, sampler->answer->n * sizeof(Vertex));
    gapped_measure(&sampler->gapped);
}

// exp(x) for x <= 0, to a float's precision, in arithmetic that vectorises.
static inline float exponential(float x)
{
    const float bounded = x > LEAST_LOG_ODDS ? x : LEAST_LOG_ODDS;
    const int32_t power = (int32_t)(bounded * (float)M_LOG2E - 0.5F);
    const float r = bounded - (float)power * (float)M_LN2;
    const float tail = 1.0F / 24 + r * (1.0F / 120 + r * (1.0F / 720));
    const float series = 1 + r * (1 + r * (1.0F / 2 + r * (1.0F / 6 + r * tail)));
    const union {
        int32_t bits;
        float value;
    } scale = {x > LEAST_LOG_ODDS ? (power + 127) << 23 : 0};
    return series * scale.value;
}

// Sets odds in proportion to exp(factor * score), and sums them by lane. Minus infinity gives none.
VECTORISED static void exponentiate(const float *restrict scores, size_t count, float factor,
                                    float *restrict odds, double *restrict sums)
{
    float best = -INFINITY;
#pragma omp simd reduction(max : best)
    for (size_t i = 0; i < count; i++) {
        best = scores[i] > best ? scores[i] : best;
    }
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        odds[i] = exponential(factor * (scores[i] - best));
    }
    for (size_t first = 0; first < count; first += LANES) {
        for (size_t lane = 0; lane < LANES; lane++) {
            sums[lane] += odds[first + lane];
        }
    }
}

// Draws one of the n scores.
static size_t draw(OrderSampler *sampler, double factor)
{
    const size_t n = sampler->evidence.n;
    double sums[LANES] = {0};
    exponentiate(sampler->scores, n, (float)fmin(factor, FLT_MAX), sampler->odds, sums);
    sampler->total = 0;
    for (size_t lane = 0; lane < LANES; lane++) {
        sampler->total += sums[lane];
    }
    double rest = rng_uniform(&sampler->rng) * sampler->total;
    size_t chosen = 0;
    for (size_t lane = 0; lane < LANES && rest >= 0; lane++) {
        if (sums[lane] > 0) {
            chosen = lane;
            rest -= sums[lane];
        }
    }
    rest += sums[chosen];
    for (size_t i = chosen; i < n && rest >= 0; i += LANES) {
        if (sampler->odds[i] > 0) {
            chosen = i;
            rest -= sampler->odds[i];
        }
    }
    return chosen;
}

static void make_splice(OrderSampler *sampler, const Splice *splice)
{
    const size_t n = sampler->evidence.n;
    const size_t first = splice->pieces[0].length;
    const size_t end = n - splice->pieces[SPLICE_PIECES - 1].length;
    Answer *answer = sampler->answer;
    gapped_splice(&sampler->gapped, splice, &sampler->spare);
    memcpy(sampler->gapped.opening, sampler->spare.opening, (n + 1) * sizeof(float));
    for (size_t place = first; place < end; place++) {
        answer->order[place] = sampler->gapped.order[place] = sampler->spare.order[place];
        answer->position[answer->order[place]] = (Vertex)place;
    }
}

// A Gibbs move: the vertex's place is drawn from its exact law, given the order of the others.
static void reinsert(OrderSampler *sampler, OrderMove *move, double beta)
{
    const size_t n = sampler->evidence.n;
    const size_t from = move->from;
    const Splice without = {{[0] = {0, from, false}, [3] = {from + 1, n - from - 1, false}}};
    gapped_splice(&sampler->gapped, &without, &sampler->spare);
    gapped_weigh_gaps(&sampler->spare, sampler->gains, sampler->scratch, sampler->scores);
    const size_t to = move->to = draw(sampler, beta * sampler->evidence.unit);
    move->gain = sampler->evidence.unit * (sampler->scores[to] - sampler->scores[from]);
    move->chance = sampler->odds[to] / sampler->total;
    move->made = to != from;
    if (move->made) {
        const Splice moved = splice_stretch(n, from, 1, to + (to > from), false);
        make_splice(sampler, &moved);
    }
}

// The partner comes next to the subject, and pushes out `old`, which the move back would propose.
static void metropolis(OrderSampler *sampler, OrderMove *move, const Splice *splice, Vertex old,
                       double beta)
{
    move->gain = sampler->evidence.unit * gapped_gain(&sampler->gapped, splice);
    const double back = sampler->odds[old] / sampler->odds[move->partner];
    move->chance = back > 0 ? fmin(exp(beta * move->gain + log(back)), 1) : 0;
    move->made = rng_uniform(&sampler->rng) < move->chance;
    if (move->made) {
        make_splice(sampler, splice);
    }
}

// Reverses from the subject's neighbour to the partner.
static void reverse(OrderSampler *sampler, OrderMove *move, double beta)
{
    const Answer *answer = sampler->answer;
    const size_t place = answer->position[move->partner];
    const bool after = place > move->from;
    const size_t length = places_along(place, move->from);
    const size_t first = after ? move->from + 1 : place;
    if (length > 1) {
        const Splice splice = splice_stretch(answer->n, first, length, first, true);
        move->length = length;
        move->far_end = answer->order[after ? move->from + 1 : move->from - 1];
        metropolis(sampler, move, &splice, move->far_end, beta);
    }
}

// Carries a stretch that ends in the subject to one side of the partner. Its length is from 2 to
// about n / 2, each scale as likely as the next.
static void carry(OrderSampler *sampler, OrderMove *move, double beta)
{
    const Answer *answer = sampler->answer;
    const size_t n = answer->n;
    const size_t from = move->from;
    const size_t length = (size_t)(2 * pow((double)n / 4 + 1, rng_uniform(&sampler->rng)));
    const uint64_t coins = rng_next(&sampler->rng);
    const bool onwards = coins & 1; // the stretch runs on from the subject
    const bool after = coins & 2;   // it lands after the partner
    if (onwards ? from == 0 || from + length > n : from + 1 == n || from + 1 < length) {
        return;
    }
    const size_t first = onwards ? from : from + 1 - length;
    const size_t place = answer->position[move->partner];
    if (place < first || place >= first + length) {
        const Splice splice = splice_stretch(n, first, length, place + after, onwards != after);
        move->length = length;
        move->far_end = answer->order[onwards ? first + length - 1 : first];
        metropolis(sampler, move, &splice, answer->order[onwards ? from - 1 : from + 1], beta);
    }
}

OrderMove order_sampler_move(OrderSampler *sampler, OrderMoveKind kind, double beta)
{
    const size_t n = sampler->evidence.n;
    const size_t from = rng_below(&sampler->rng, n);
    OrderMove move = {.kind = kind, .subject = sampler->answer->order[from], .from = from};
    if (kind == ORDER_REINSERT) {
        evidence_gains(&sampler->evidence, move.subject, sampler->gains);
        reinsert(sampler, &move, beta);
        return move;
    }
    evidence_gains(&sampler->evidence, move.subject, sampler->scores);
    sampler->scores[move.subject] = -INFINITY;
    const double sharpness = PROPOSAL_SHARPNESS * sampler->gapped.band->lag[1];
    move.partner = (Vertex)draw(sampler, sharpness * beta * sampler->evidence.unit);
    (kind == ORDER_REVERSE ? reverse : carry)(sampler, &move, beta);
    return move;
}
