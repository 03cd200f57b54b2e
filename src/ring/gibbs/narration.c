#include "ring/gibbs/narration.h"

#include "graph/top_k.h"

enum { LISTED = 6 };

// The vertex at a place of the order without the subject, which now stands at `made->to`.
static Vertex other_at(const OrderSampler *sampler, const OrderMove *made, size_t place)
{
    return sampler->answer->order[place + (place >= made->to)];
}

// A candidate is a partner, or the vertex that the subject would follow; at the front, precede.
static void add_candidate(const OrderSampler *sampler, const OrderMove *made, size_t index,
                          bool chosen, Move *move)
{
    const double percent = 100 * sampler->odds[index] / sampler->total;
    if (made->kind != ORDER_REINSERT) {
        move_add_candidate(move, (Vertex)index, percent, chosen, "%s", chosen ? "proposed" : "");
        return;
    }
    const double gain =
        sampler->evidence.unit * (sampler->scores[index] - sampler->scores[made->from]);
    const Vertex beside = other_at(sampler, made, index ? index - 1 : 0);
    if (index == made->from) {
        move_add_candidate(move, beside, percent, chosen, "where it was");
    } else {
        move_add_candidate(move, beside, percent, chosen, "%sscore %+.1f",
                           index ? "" : "before it; ", gain);
    }
}

static void list_candidates(const OrderSampler *sampler, const OrderMove *made, Move *move)
{
    const size_t drawn = made->kind == ORDER_REINSERT ? made->to : made->partner;
    RankedPair likeliest[LISTED];
    TopK top_k = {likeliest, 0, LISTED};
    for (Vertex i = 0; i < sampler->evidence.n; i++) {
        if (sampler->odds[i] > 0) {
            top_k_offer(&top_k, (RankedPair){sampler->odds[i], i == drawn, {i, i}});
        }
    }
    top_k_sort(&top_k);
    bool listed = false;
    for (size_t i = 0; i < top_k.count; i++) {
        add_candidate(sampler, made, likeliest[i].pair.v, likeliest[i].pair.v == drawn, move);
        listed |= likeliest[i].pair.v == drawn;
    }
    if (!listed) {
        add_candidate(sampler, made, drawn, true, move);
    }
    move->candidates_title = made->kind == ORDER_REINSERT ? "after which vertex" : "partners";
    move->score_title = "chance %";
    move->candidates_weighed = sampler->evidence.n - (made->kind != ORDER_REINSERT);
}

static void describe_reinsertion(const OrderSampler *sampler, const OrderMove *made,
                                 const Names *names, Move *move)
{
    const Answer *answer = sampler->answer;
    const Vertex beside = other_at(sampler, made, made->to ? made->to - 1 : 0);
    move_begin(move, made->kind, "%s is taken out and %s %s %s, a place with a chance of %.3g%%.",
               mention(names, made->subject).text, made->made ? "lands" : "falls back",
               made->to ? "after" : "before", mention(names, beside).text, 100 * made->chance);
    move->anchor = beside;
    move_add_fact(move, "from place", "%zu", made->from + 1);
    move_add_fact(move, "to place", "%zu", made->to + 1);
    for (size_t lag = 1; lag <= sampler->gapped.band->reach; lag++) {
        const size_t sides[2] = {made->to + lag, made->to + answer->n - lag};
        for (size_t side = 0; side < 2; side++) {
            const Vertex v = answer->order[sides[side] % answer->n];
            if (answer_joins(answer, lag, made->subject, v)) {
                move_add_cell(move, made->subject, v);
            }
        }
    }
}

static void describe_proposal(const OrderMove *made, const Names *names, Move *move)
{
    const Mention subject = mention(names, made->subject);
    const Mention partner = mention(names, made->partner);
    if (made->length == 0 && made->kind == ORDER_REVERSE) {
        move_begin(move, made->kind, "%s draws %s, already its neighbour, so nothing is reversed.",
                   subject.text, partner.text);
    } else if (made->length == 0) {
        move_begin(move, made->kind,
                   "%s draws %s, but its stretch would hold both or meet an end, so it stays.",
                   subject.text, partner.text);
    } else {
        move_begin(move, made->kind,
                   "%s the %zu vertices from %s to %s, to put %s beside %s, scores %+.1f: %s.",
                   made->kind == ORDER_REVERSE ? "Reversing" : "Carrying", made->length,
                   made->kind == ORDER_REVERSE ? partner.text : subject.text,
                   mention(names, made->far_end).text, subject.text, partner.text, made->gain,
                   made->made ? "accepted" : "refused");
        move_add_fact(move, "stretch", "%zu vertices", made->length);
        move_add_fact(move, "chance to accept", "%.3g%%", 100 * made->chance);
    }
    move->anchor = made->partner;
    move_add_cell(move, made->subject, made->partner);
}

void order_describe(const OrderSampler *sampler, const OrderMove *made, const Names *names,
                    Move *move)
{
    if (made->kind == ORDER_REINSERT) {
        describe_reinsertion(sampler, made, names, move);
    } else {
        describe_proposal(made, names, move);
    }
    move->subject = made->subject;
    move_add_fact(move, "change of score", "%+.2f", made->made ? made->gain : 0);
    list_candidates(sampler, made, move);
}

Plot order_plot_odds(const OrderSampler *sampler, const OrderMove *made, PlotPoint *points)
{
    const Answer *answer = sampler->answer;
    const Evidence *evidence = &sampler->evidence;
    const bool places = made->kind == ORDER_REINSERT;
    const double base = places ? -evidence->unit * sampler->scores[made->from] : evidence->base;
    const size_t width = (answer->n + ODDS_POINTS - 1) / ODDS_POINTS;
    size_t count = 0;
    for (size_t first = 0; first < answer->n; first += width) {
        PlotPoint best = {0, -INFINITY};
        for (size_t place = first; place < first + width && place < answer->n; place++) {
            const float score = sampler->scores[places ? place : answer->order[place]];
            best = score > best.y ? (PlotPoint){(float)place + 1, score} : best;
        }
        if (isfinite(best.y)) {
            points[count++] = (PlotPoint){best.x, (float)(evidence->unit * best.y + base)};
        }
    }
    return (Plot){.title = places ? "Where the vertex could land" : "Whom the vertex could draw",
                  .x_label = "place",
                  .y_label = places ? "change of score" : "L of the pair",
                  .series_count = 1,
                  .series = {{places ? "places" : "partners", SERIES_LINE, count, points}},
                  .marker_label = "drawn",
                  .marker = 1 + (double)(places ? made->to : answer->position[made->partner])};
}
