#include "ising/belief/narration.h"

#include <inttypes.h>

#include "ising/model/neighbours.h"

typedef struct GroupText {
    char text[32];
} GroupText;

static GroupText group_name(const Restarts *restarts, const Messages *messages, size_t group)
{
    GroupText name;
    if (restarts->problem->communities == 0 && messages->model.group_count == 2) {
        TEXT_FORMAT(name.text, "side %s", group ? "-1" : "+1");
    } else {
        TEXT_FORMAT(name.text, "group %zu", group + 1);
    }
    return name;
}

static const char *const STARTS[] = {
    [RESTART_GIVEN] = "from the given labels",
    [RESTART_NOISE] = "from nearly flat beliefs",
    [RESTART_WEIGHTS] = "afresh, trusting heavy edges",
    [RESTART_GREEDY] = "from a greedy search's groups",
    [RESTART_ONE_MORE] = "afresh, with one more group",
    [RESTART_UNEQUAL] = "from the best, letting groups differ",
    [RESTART_SPLIT] = "from the best, with a group split",
    [RESTART_MERGE] = "from the best, with groups merged",
};

// Lists the messages that the vertex has received, and returns how many favour `group`.
static size_t list_messages(Move *move, const Restarts *restarts, const Messages *messages,
                            size_t turn, size_t group)
{
    const size_t count = messages->model.group_count;
    const Row row = neighbours_of(restarts->problem->graph, move->subject);
    BeliefDetail *detail = &move->belief;
    size_t favouring = 0;
    move->candidates_title = "neighbours";
    move->score_title = "belief";
    for (size_t i = 0; i < row.count; i++) {
        const float *message = messages_received(messages, turn, i);
        const size_t likeliest = likeliest_group(message, count);
        favouring += likeliest == group;
        move_add_cell(move, move->subject, row.columns[i]);
        move_add_candidate(move, row.columns[i], message[likeliest], false, "says %s",
                           group_name(restarts, messages, likeliest).text);
        if (i < MOVE_NEIGHBOURS) {
            detail->neighbours[detail->listed++] =
                (NeighbourBelief){(uint8_t)likeliest, message[likeliest]};
        }
    }
    detail->degree = row.count;
    return favouring;
}

// A belief is never certain, so it is never shown as 100%.
static double percent(float chance)
{
    return fmin(100 * chance, 99.9);
}

void narrate_belief(Move *move, const Restarts *restarts, Messages *messages, size_t turn,
                    uint64_t sweep)
{
    const size_t count = messages->model.group_count;
    const float *belief = messages_belief(messages, turn);
    float before[LIMIT_COMMUNITIES] = {0};
    for (size_t r = 0; r < count && r < COUNT_OF(before); r++) {
        before[r] = belief[r];
    }
    messages_update(messages, turn, turn + 1);
    const size_t group = likeliest_group(belief, count);
    const bool first = sweep == 0 && turn == 0;
    move_begin(move, first ? BELIEF_START : BELIEF_UPDATE, "%s", "");
    if (first) {
        TEXT_FORMAT(move->sentence, "Run %zu starts %s. ", restarts->count, STARTS[restarts->kind]);
    }
    move->subject = messages->graph->vertices[turn];
    move->kind = count <= MOVE_GROUPS ? MOVE_BELIEF : MOVE_OTHER;
    BeliefDetail *detail = &move->belief;
    *detail = (BeliefDetail){.groups = count <= MOVE_GROUPS ? count : 0};
    for (size_t r = 0; r < detail->groups; r++) {
        detail->before[r] = before[r];
        detail->after[r] = belief[r];
        detail->from_neighbours[r] =
            (float)(messages->terms[r].from_neighbours - messages->terms[group].from_neighbours);
        detail->from_sizes[r] =
            (float)(messages->terms[r].from_sizes - messages->terms[group].from_sizes);
    }
    const size_t favouring = list_messages(move, restarts, messages, turn, group);
    TEXT_APPEND(move->sentence, "%s has %zu neighbour%s, %zu leaning to %s: its belief in that ",
                mention(restarts->problem->names, move->subject).text, detail->degree,
                text_plural(detail->degree), favouring, group_name(restarts, messages, group).text);
    if (group < COUNT_OF(before) && fabs(percent(before[group]) - percent(belief[group])) >= 0.1) {
        TEXT_APPEND(move->sentence, "goes from %.1f%% to", percent(before[group]));
    } else {
        TEXT_APPEND(move->sentence, "stays at");
    }
    TEXT_APPEND(move->sentence, " %.1f%%.", percent(belief[group]));
    move_add_fact(move, "belief", "%.1f%%", percent(belief[group]));
    move_add_fact(move, "groups", "%zu", count);
    move_add_fact(move, "sweep", "%" PRIu64, sweep + 1);
    move_add_fact(move, "run", "%zu", restarts->count);
}

void narrate_learning(Move *move, const Messages *messages, double change)
{
    const BlockGroup total = block_model_total(&messages->model);
    move->rule = BELIEF_LEARN;
    TEXT_APPEND(move->sentence,
                " The sweep ends, and the refitted model has %.0f%% of the edges inside groups.",
                100 * fmin(1, total.inside / total.degree));
    move_add_fact(move, "mean change", "%.4f", change);
}

void narrate_judgement(Move *move, const Restarts *restarts, size_t groups, double evidence,
                       bool kept)
{
    move_begin(move, BELIEF_JUDGE, "Run %zu ends with evidence %.1f for %zu group%s, %s.",
               restarts->count, evidence, groups, text_plural(groups),
               kept ? "the best so far, so it is kept" : "so an earlier run is kept");
    move_add_fact(move, "evidence", "%.1f", evidence);
    move_add_fact(move, "best", "%.1f", restarts->best.evidence);
    move_add_fact(move, "its groups", "%zu", restarts->best.model.group_count);
}
