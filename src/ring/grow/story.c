#include "ring/grow/story.h"

// More missing links than this are made several to a move.
enum { MOST_JOIN_MOVES = 200 };

static Vertex vertex_at(const Story *story, size_t place)
{
    return journal_answer(story->journal)->order[place % story->field->n];
}

static const char *name_at(const Story *story, size_t place)
{
    return story_name(story, vertex_at(story, place));
}

static size_t link_count(const Story *story)
{
    const size_t n = story->field->n;
    return story->field->shape == SHAPE_RING && n > 2 ? n : n - 1;
}

// Marks the pairs that span the link before `place`, nearest first, and returns their score.
static double mark_link(const Story *story, Move *move, size_t place)
{
    const Band *band = &story->scoring->band;
    const size_t n = story->field->n;
    double score = 0;
    for (size_t lag = 1; lag <= band->reach; lag++) {
        for (size_t back = 1; back <= lag; back++) {
            if (band->shape == SHAPE_RING || (back <= place && place - back + lag < n)) {
                const Vertex u = vertex_at(story, place + n - back);
                const Vertex v = vertex_at(story, place + n - back + lag);
                move_add_cell(move, u, v);
                score += band->lag[lag] * score_pair(story->scoring, u, v);
            }
        }
    }
    return score;
}

static void end_with_gain(const Story *story, Move *move, double gain)
{
    TEXT_APPEND(move->sentence, ", which raises the %s by %.3g.",
                story->counts_edges ? "expected number of right edges" : "score",
                gain / story->field->stretch);
    move_add_fact(move, "gain", "%+.4g", gain / story->field->stretch);
}

void story_end_phase(Story *story)
{
    if (story) {
        journal_end_phase(story->journal);
    }
}

void story_start(Story *story, const Vertex *order, const char *sentence)
{
    if (!story) {
        return;
    }
    journal_order(story->journal, order, NULL);
    for (size_t link = 0; link < link_count(story); link++) {
        journal_link(story->journal, link, true);
    }
    Move *move = journal_move(story->journal);
    if (move) {
        move_begin(move, RULE_JOIN, "%s", sentence);
    }
}

static void tell_join(const Story *story, Move *move, size_t link, size_t made)
{
    const char *left = name_at(story, link);
    const char *right = name_at(story, link + 1);
    if (made > 1) {
        move_begin(move, RULE_JOIN, "%zu more pieces are joined, the last of them at %s and %s",
                   made, left, right);
    } else if (link + 1 == story->field->n) {
        move_begin(move, RULE_JOIN,
                   "The last vertex, %s, is joined to the first, %s, to close the ring", left,
                   right);
    } else {
        move_begin(move, RULE_JOIN,
                   "The piece that ends at %s is joined to the one that starts at %s", left, right);
    }
    const double score = mark_link(story, move, link + 1);
    TEXT_APPEND(move->sentence, "; the pairs across that join score %+.1f.", score);
    move_add_fact(move, "across the join", "%+.2f", score);
    move->anchor = vertex_at(story, link);
    move->subject = vertex_at(story, link + 1);
}

void story_join(Story *story)
{
    if (!story) {
        return;
    }
    const bool *linked = journal_answer(story->journal)->linked;
    size_t missing = 0;
    for (size_t link = 0; link < link_count(story); link++) {
        missing += !linked[link];
    }
    const size_t each = 1 + missing / MOST_JOIN_MOVES;
    for (size_t link = 0, made = 0; missing > 0; link++) {
        if (linked[link]) {
            continue;
        }
        journal_link(story->journal, link, true);
        missing--;
        if (++made == each || missing == 0) {
            Move *move = journal_move(story->journal);
            if (move) {
                tell_join(story, move, link, made);
            }
            made = 0;
        }
    }
}

void story_shift(Story *story, size_t from, size_t to, double gain)
{
    if (!story) {
        return;
    }
    journal_shift(story->journal, from, to);
    Move *move = journal_move(story->journal);
    if (!move) {
        return;
    }
    const size_t n = story->field->n;
    const size_t passed = from < to ? to - 1 : to + 1;
    if (places_along(from, to) == 1) {
        move_begin(move, RULE_POLISH, "%s changes places with %s", name_at(story, to),
                   name_at(story, passed));
    } else {
        move_begin(move, RULE_POLISH, "%s moves %zu places %s, to just %s %s", name_at(story, to),
                   places_along(from, to), from < to ? "on" : "back",
                   from < to ? "after" : "before", name_at(story, passed));
    }
    end_with_gain(story, move, gain);
    move->subject = vertex_at(story, to);
    move->anchor = vertex_at(story, passed);
    for (size_t lag = 1; lag <= story->field->reach; lag++) {
        if (story->field->shape == SHAPE_RING || lag <= to) {
            move_add_cell(move, move->subject, vertex_at(story, to + n - lag));
        }
        if (story->field->shape == SHAPE_RING || to + lag < n) {
            move_add_cell(move, move->subject, vertex_at(story, to + lag));
        }
    }
}

void story_turn(Story *story, size_t first, size_t length)
{
    if (story && length > 1) {
        journal_reverse(story->journal, first, length);
    }
}

void story_reconnect(Story *story, const size_t cuts[3], bool exchanged, double gain)
{
    Move *move = story ? journal_move(story->journal) : NULL;
    if (!move) {
        return;
    }
    const char *first = name_at(story, cuts[0]);
    const char *last = name_at(story, cuts[1] - 1);
    if (cuts[1] == cuts[2]) {
        move_begin(move, RULE_POLISH, "The %zu vertices from %s to %s are reversed",
                   cuts[1] - cuts[0], last, first);
    } else {
        move_begin(move, RULE_POLISH, "The stretches from %s to %s and from %s to %s %s", first,
                   last, name_at(story, cuts[1]), name_at(story, cuts[2] - 1),
                   exchanged ? "change places" : "are each reversed");
    }
    end_with_gain(story, move, gain);
    move->subject = vertex_at(story, cuts[0]);
    move->anchor = vertex_at(story, cuts[1] - 1);
    for (size_t i = 0; i < 3; i++) {
        if (i == 0 || cuts[i] != cuts[i - 1]) {
            move_add_fact(move, "new join", "%+.2f", mark_link(story, move, cuts[i]));
        }
    }
}

void story_regrow(Story *story, const Vertex *order, Blend blend)
{
    if (!story) {
        return;
    }
    journal_order(story->journal, order, NULL);
    Move *move = journal_move(story->journal);
    if (!move) {
        return;
    }
    const char *name = story_name(story, blend.near);
    if (blend.gaps == 1) {
        move_begin(move, RULE_REGROW, "A stretch of %zu vertices near %s is grown again",
                   blend.vertices, name);
    } else {
        move_begin(move, RULE_REGROW, "%zu stretches, one of them near %s, are grown again",
                   blend.gaps, name);
    }
    end_with_gain(story, move, blend.gain);
    move_add_fact(move, "stretches", "%zu", blend.gaps);
    move_add_fact(move, "vertices in them", "%zu", blend.vertices);
    move->subject = blend.near;
    mark_link(story, move, journal_answer(story->journal)->position[blend.near]);
}

void story_weigh(Story *story, const Vertex *order, double edges, double cost)
{
    if (!story) {
        return;
    }
    journal_order(story->journal, order, NULL);
    Move *move = journal_move(story->journal);
    if (move) {
        move_begin(move, RULE_WEIGH,
                   "Close calls go the way that most likely orders have them: about %.1f more "
                   "edges should be right, though the score falls by %.1f.",
                   edges, fmax(cost, 0));
        move_add_fact(move, "edges expected", "%+.2f", edges);
        move_add_fact(move, "score", "%+.2f", -cost);
    }
}
