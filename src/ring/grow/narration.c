#include "ring/grow/narration.h"

// More missing links than this are made several to a move.
enum { MOST_JOIN_MOVES = 200 };

static Vertex vertex_at(const Narration *narration, size_t place)
{
    return journal_answer(narration->journal)->order[place % narration->scores->n];
}

static Mention name_at(const Narration *narration, size_t place)
{
    return narration_name(narration, vertex_at(narration, place));
}

static size_t link_count(const Narration *narration)
{
    const size_t n = narration->scores->n;
    return narration->scores->shape == SHAPE_RING && n > 2 ? n : n - 1;
}

// Marks the pairs that span the link before `place`, nearest first, and returns their score.
static double mark_link(const Narration *narration, Move *move, size_t place)
{
    const Band *band = &narration->scoring->band;
    const size_t n = narration->scores->n;
    double score = 0;
    for (size_t lag = 1; lag <= band->reach; lag++) {
        for (size_t back = 1; back <= lag; back++) {
            if (band->shape == SHAPE_RING || (back <= place && place - back + lag < n)) {
                const Vertex u = vertex_at(narration, place + n - back);
                const Vertex v = vertex_at(narration, place + n - back + lag);
                move_add_cell(move, u, v);
                score += band->lag[lag] * score_pair(narration->scoring, u, v);
            }
        }
    }
    return score;
}

static void end_with_gain(const Narration *narration, Move *move, double gain)
{
    TEXT_APPEND(move->sentence, ", which raises the %s by %.3g.",
                narration->counts_edges ? "expected number of right edges" : "score",
                gain / narration->scores->stretch);
    move_add_fact(move, "gain", "%+.4g", gain / narration->scores->stretch);
}

void narration_end_phase(Narration *narration)
{
    if (narration) {
        journal_end_phase(narration->journal);
    }
}

void narration_start(Narration *narration, const Vertex *order, const char *sentence)
{
    if (!narration) {
        return;
    }
    journal_order(narration->journal, order, NULL);
    for (size_t link = 0; link < link_count(narration); link++) {
        journal_link(narration->journal, link, true);
    }
    Move *move = journal_move(narration->journal);
    if (move) {
        move_begin(move, RULE_JOIN, "%s", sentence);
    }
}

static void tell_join(const Narration *narration, Move *move, size_t link, size_t made)
{
    const Mention left = name_at(narration, link);
    const Mention right = name_at(narration, link + 1);
    if (made > 1) {
        move_begin(move, RULE_JOIN, "%zu more pieces are joined, the last of them at %s and %s",
                   made, left.text, right.text);
    } else if (link + 1 == narration->scores->n) {
        move_begin(move, RULE_JOIN,
                   "The last vertex, %s, is joined to the first, %s, to close the ring", left.text,
                   right.text);
    } else {
        move_begin(move, RULE_JOIN,
                   "The piece that ends at %s is joined to the one that starts at %s", left.text,
                   right.text);
    }
    const double score = mark_link(narration, move, link + 1);
    TEXT_APPEND(move->sentence, "; the pairs across that join score %+.1f.", score);
    move_add_fact(move, "across the join", "%+.2f", score);
    move->anchor = vertex_at(narration, link);
    move->subject = vertex_at(narration, link + 1);
}

void narration_join(Narration *narration)
{
    if (!narration) {
        return;
    }
    const bool *linked = journal_answer(narration->journal)->linked;
    size_t missing = 0;
    for (size_t link = 0; link < link_count(narration); link++) {
        missing += !linked[link];
    }
    const size_t each = 1 + missing / MOST_JOIN_MOVES;
    for (size_t link = 0, made = 0; missing > 0; link++) {
        if (linked[link]) {
            continue;
        }
        journal_link(narration->journal, link, true);
        missing--;
        if (++made == each || missing == 0) {
            Move *move = journal_move(narration->journal);
            if (move) {
                tell_join(narration, move, link, made);
            }
            made = 0;
        }
    }
}

void narration_shift(Narration *narration, size_t from, size_t to, double gain)
{
    if (!narration) {
        return;
    }
    journal_shift(narration->journal, from, to);
    Move *move = journal_move(narration->journal);
    if (!move) {
        return;
    }
    const size_t n = narration->scores->n;
    const size_t passed = from < to ? to - 1 : to + 1;
    if (places_along(from, to) == 1) {
        move_begin(move, RULE_POLISH, "%s changes places with %s", name_at(narration, to).text,
                   name_at(narration, passed).text);
    } else {
        move_begin(move, RULE_POLISH, "%s moves %zu places %s, to just %s %s",
                   name_at(narration, to).text, places_along(from, to), from < to ? "on" : "back",
                   from < to ? "after" : "before", name_at(narration, passed).text);
    }
    end_with_gain(narration, move, gain);
    move->subject = vertex_at(narration, to);
    move->anchor = vertex_at(narration, passed);
    for (size_t lag = 1; lag <= narration->scores->reach; lag++) {
        if (narration->scores->shape == SHAPE_RING || lag <= to) {
            move_add_cell(move, move->subject, vertex_at(narration, to + n - lag));
        }
        if (narration->scores->shape == SHAPE_RING || to + lag < n) {
            move_add_cell(move, move->subject, vertex_at(narration, to + lag));
        }
    }
}

void narration_turn(Narration *narration, size_t first, size_t length)
{
    if (narration && length > 1) {
        journal_reverse(narration->journal, first, length);
    }
}

void narration_reconnect(Narration *narration, const size_t cuts[3], bool exchanged, double gain)
{
    Move *move = narration ? journal_move(narration->journal) : NULL;
    if (!move) {
        return;
    }
    const Mention first = name_at(narration, cuts[0]);
    const Mention last = name_at(narration, cuts[1] - 1);
    if (cuts[1] == cuts[2]) {
        move_begin(move, RULE_POLISH, "The %zu vertices from %s to %s are reversed",
                   cuts[1] - cuts[0], last.text, first.text);
    } else {
        move_begin(move, RULE_POLISH, "The stretches from %s to %s and from %s to %s %s",
                   first.text, last.text, name_at(narration, cuts[1]).text,
                   name_at(narration, cuts[2] - 1).text,
                   exchanged ? "change places" : "are each reversed");
    }
    end_with_gain(narration, move, gain);
    move->subject = vertex_at(narration, cuts[0]);
    move->anchor = vertex_at(narration, cuts[1] - 1);
    for (size_t i = 0; i < 3; i++) {
        if (i == 0 || cuts[i] != cuts[i - 1]) {
            move_add_fact(move, "new join", "%+.2f", mark_link(narration, move, cuts[i]));
        }
    }
}

void narration_regrow(Narration *narration, const Vertex *order, Crossover crossover)
{
    if (!narration) {
        return;
    }
    journal_order(narration->journal, order, NULL);
    Move *move = journal_move(narration->journal);
    if (!move) {
        return;
    }
    const Mention name = narration_name(narration, crossover.near);
    if (crossover.gaps == 1) {
        move_begin(move, RULE_REGROW, "A stretch of %zu vertices near %s is grown again",
                   crossover.vertices, name.text);
    } else {
        move_begin(move, RULE_REGROW, "%zu stretches, one of them near %s, are grown again",
                   crossover.gaps, name.text);
    }
    end_with_gain(narration, move, crossover.gain);
    move_add_fact(move, "stretches", "%zu", crossover.gaps);
    move_add_fact(move, "vertices in them", "%zu", crossover.vertices);
    move->subject = crossover.near;
    mark_link(narration, move, journal_answer(narration->journal)->position[crossover.near]);
}

void narration_weigh(Narration *narration, const Vertex *order, double edges, double cost)
{
    if (!narration) {
        return;
    }
    journal_order(narration->journal, order, NULL);
    Move *move = journal_move(narration->journal);
    if (move) {
        move_begin(move, RULE_WEIGH,
                   "Close calls go the way that most likely orders have them: about %.1f more "
                   "edges should be right, though the score falls by %.1f.",
                   edges, fmax(cost, 0));
        move_add_fact(move, "edges expected", "%+.2f", edges);
        move_add_fact(move, "score", "%+.2f", -cost);
    }
}
