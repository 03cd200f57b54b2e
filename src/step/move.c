#include "step/move.h"

void move_clear(Move *move)
{
    *move = (Move){.subject = NO_VERTEX, .anchor = NO_VERTEX};
}

void move_begin(Move *move, size_t rule, const char *format, ...)
{
    move_clear(move);
    move->rule = rule;
    TEXT_FROM_ARGUMENTS(move->sentence, sizeof move->sentence, format);
}

void move_add_candidate(Move *move, Vertex vertex, double score, bool chosen, const char *format,
                        ...)
{
    move->candidates_weighed++;
    if (move->candidate_count < MOVE_CANDIDATES) {
        move->candidate_count++;
    } else if (!chosen) {
        return;
    }
    Candidate *candidate = &move->candidates[move->candidate_count - 1];
    *candidate = (Candidate){.vertex = vertex, .score = (float)score, .chosen = chosen};
    TEXT_FROM_ARGUMENTS(candidate->note, sizeof candidate->note, format);
}

void move_add_fact(Move *move, const char *label, const char *format, ...)
{
    if (move->fact_count < MOVE_FACTS) {
        Fact *fact = &move->facts[move->fact_count++];
        TEXT_FORMAT(fact->label, "%s", label);
        TEXT_FROM_ARGUMENTS(fact->value, sizeof fact->value, format);
    }
}

void move_add_cell(Move *move, Vertex u, Vertex v)
{
    if (move->cell_count < MOVE_CELLS) {
        move->cells[move->cell_count++] = (Pair){u, v};
    }
}
