#include "figure/move/move.h"

#include "figure/move/pictures.h"
#include "figure/move/puzzle.h"
#include "ring/greedy/rules.h"

bool stage_has_live_plot(const Stage *stage)
{
    return stage->plots[0].series_count > 0 &&
           !(stage->answer.kind == ANSWER_ORDER && stage->plots[0].series[0].style == SERIES_BARS &&
             answer_is_placed(&stage->answer, 0));
}

FigureFunction *move_borrowed_picture(const Snapshot *snapshot)
{
    const Stage *stage = &snapshot->stage;
    if (!snapshot->has_move || snapshot->move.kind != MOVE_OTHER) {
        return NULL;
    }
    if (stage_has_live_plot(stage)) {
        return figure_algorithm;
    }
    if (stage->answer.kind == ANSWER_ORDER && snapshot->move.subject != NO_VERTEX) {
        return NULL;
    }
    return stage->samples.m > 0 || snapshot->instance->problem.votes ? panel_samples
                                                                     : panel_reordered;
}

// A move with no close-up of its own: its rule, over the algorithm's picture and the candidates.
static bool draw_any_move(const CloseUp *up, Box box, Error *error)
{
    const Snapshot *snapshot = up->subject->snapshot;
    const Algorithm *algorithm = snapshot->algorithm;
    const Move *move = up->move;
    const char *rule = snapshot->by_hand                    ? "An edit by hand."
                       : move->rule < algorithm->rule_count ? algorithm->rules[move->rule]
                                                            : algorithm->summary;
    const Box room = {box.x, box.y, box.width, 3 * up->line};
    box_cut_top(&box, scene_paragraph(up->scene, room,
                                      closeup_font(up, ROLE_TITLE, ALIGN_LEFT, true), rule));
    box_cut_top(&box, box.height > 14 * up->line ? scene_lines(up->scene, up->cells ? 1 : 0.6) : 0);
    if (move->score_title && move->candidate_count > 1 && box.width >= 70 * up->letter) {
        const double name =
            scene_text_width(up->scene, closeup_font(up, ROLE_TEXT, ALIGN_LEFT, true),
                             subject_widest_name(up->subject)) +
            3 * up->letter;
        closeup_ranking(up, scene_snap(up->scene, box_cut_right(&box, fmin(19 * up->letter + name,
                                                                           0.4 * box.width))));
        box_cut_right(&box, 2 * up->letter);
    }
    FigureFunction *picture = move_borrowed_picture(snapshot);
    if (picture) {
        return picture(up->scene, scene_snap(up->scene, box), up->subject, error);
    }
    closeup_stretch(up, box);
    return true;
}

bool figure_move(Scene *scene, Box box, const Subject *subject, Error *error)
{
    if (!cache_of(subject, error)) {
        return false;
    }
    if (!subject->snapshot->has_move) {
        return panel_puzzle(scene, box, subject, error);
    }
    const CloseUp up = closeup_make(scene, box, subject);
    const size_t rule = up.move->rule;
    switch (up.move->kind) {
    case MOVE_GREEDY:
        (rule == GREEDY_START     ? closeup_greedy_start
         : rule == GREEDY_ARRANGE ? closeup_greedy_arrangement
                                  : closeup_greedy_choice)(&up, box);
        break;
    case MOVE_EXTEND:
        closeup_extension(&up, box);
        break;
    case MOVE_SPIN:
        closeup_spin(&up, box);
        break;
    case MOVE_BELIEF:
        closeup_belief(&up, box);
        break;
    case MOVE_OTHER:
        return draw_any_move(&up, box, error);
    }
    return pool_ok(&scene->pool, error);
}
