#include "ring/grow/story.h"

void story_end_phase(Story *story)
{
    if (story) {
        journal_end_phase(story->journal);
    }
}

static const char *name_at(const Story *story, size_t place)
{
    return names_at(story->names, journal_answer(story->journal)->order[place % story->field->n]);
}

bool story_grow(Story *story, const Vertex *order, Progress *progress)
{
    (void)progress;
    for (; story && story->laid < story->field->n; story->laid++) {
        const size_t place = story->laid;
        journal_place(story->journal, place, order[place]);
        if (place > 0) {
            journal_link(story->journal, place - 1, true);
        }
        Move *move = journal_move(story->journal);
        if (move) {
            move_begin(move, RULE_GROW, "%s is next.", name_at(story, place));
            move->subject = order[place];
        }
    }
    return true;
}

void story_join(Story *story)
{
    if (story && story->field->shape == SHAPE_RING && story->field->n > 2) {
        journal_link(story->journal, story->field->n - 1, true);
        Move *move = journal_move(story->journal);
        if (move) {
            move_begin(move, RULE_JOIN, "The ring closes.");
        }
    }
}

void story_start(Story *story, const Vertex *order)
{
    story_grow(story, order, NULL);
    story_join(story);
}

static void tell_gain(Story *story, Rule rule, double gain)
{
    Move *move = journal_move(story->journal);
    if (move) {
        move_begin(move, rule, "The score rises by %.3g.", gain / story->field->stretch);
    }
}

void story_shift(Story *story, size_t from, size_t to, double before, double after)
{
    if (story) {
        journal_shift(story->journal, from, to);
        tell_gain(story, RULE_POLISH, after - before);
    }
}

void story_turn(Story *story, size_t first, size_t length)
{
    if (story) {
        journal_reverse(story->journal, first, length);
    }
}

void story_reconnect(Story *story, const size_t cuts[3], bool exchanged, double gain)
{
    (void)cuts;
    (void)exchanged;
    if (story) {
        tell_gain(story, RULE_POLISH, gain);
    }
}

void story_regrow(Story *story, const Vertex *order, double gain)
{
    if (story) {
        journal_order(story->journal, order, NULL);
        tell_gain(story, RULE_REGROW, gain);
    }
}
