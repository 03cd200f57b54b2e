#include "study/run/edits.h"

static bool add_hand_edit(Edits *edits, const Change *change, const Instance *instance,
                          AnswerKind answer, Error *error)
{
    const bool flip = change->kind == CHANGE_FLIP;
    if (answer != (flip ? ANSWER_LABELS : ANSWER_ORDER)) {
        return error_set(error, flip
                                    ? "only a vertex of a community can be flipped"
                                    : "only an order can have vertices swapped, moved or reversed");
    }
    HandEdit *edit = &edits->hand[edits->hand_count++];
    *edit = (HandEdit){.kind = change->kind, .v = NO_VERTEX};
    return instance_find(instance, change->u, &edit->u, error) &&
           (flip || instance_find(instance, change->v, &edit->v, error)) &&
           (edit->u != edit->v || error_set(error, "name two different vertices"));
}

bool edits_resolve(Edits *edits, const Settings *settings, const Instance *instance,
                   const Algorithm *algorithm, AnswerKind kind, Error *error)
{
    edits->hand_count = edits->intervention_count = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < settings->change_count; i++) {
        const Change *change = &settings->changes[i];
        Intervention *next = &edits->interventions[edits->intervention_count];
        if (change->kind == CHANGE_CHOOSE) {
            *next = (Intervention){.kind = INTERVENE_CHOOSE, .after = change->step - 1};
            edits->intervention_count++;
            ok = instance_find(instance, change->u, &next->vertex, error);
        } else if (change->kind == CHANGE_BETA) {
            *next = (Intervention){
                .kind = INTERVENE_BETA, .after = change->step, .beta = change->value};
            edits->intervention_count++;
            ok = algorithm->takes_beta ||
                 error_set(error, "%s has no temperature to change", algorithm->name);
        } else if (change->kind != CHANGE_WEIGHT) {
            ok = add_hand_edit(edits, change, instance, kind, error);
        }
    }
    return ok;
}

void edit_apply(HandEdit edit, Answer *answer)
{
    if (edit.kind == CHANGE_FLIP) {
        answer_set_label(answer, edit.u,
                         (Label)(answer_label(answer, edit.u) % answer->group_count + 1));
        return;
    }
    const size_t p = answer->position[edit.u];
    const size_t q = answer->position[edit.v];
    if (edit.kind == CHANGE_SWAP) {
        answer_place(answer, p, edit.v);
    } else if (edit.kind == CHANGE_MOVE) {
        answer_shift(answer, p, p < q ? q : q + 1);
    } else if (p < q || answer->linked[answer->n - 1]) {
        answer_reverse(answer, p, (q + answer->n - p) % answer->n + 1);
    } else {
        answer_reverse(answer, q, p - q + 1);
    }
}

void edit_describe(HandEdit edit, const Names *names, double score_change, Move *move)
{
    const Mention u = mention(names, edit.u);
    const Mention v = edit.v == NO_VERTEX ? (Mention){""} : mention(names, edit.v);
    const size_t rule = move->rule;
    switch (edit.kind) {
    case CHANGE_SWAP:
        move_begin(move, rule, "By hand: %s and %s change places", u.text, v.text);
        break;
    case CHANGE_MOVE:
        move_begin(move, rule, "By hand: %s moves to just after %s", u.text, v.text);
        break;
    case CHANGE_REVERSE:
        move_begin(move, rule, "By hand: the stretch from %s to %s is reversed", u.text, v.text);
        break;
    default:
        move_begin(move, rule, "By hand: %s moves to the next side or group", u.text);
    }
    TEXT_APPEND(move->sentence, ", which changes the score by %+.4g.", score_change);
    move->subject = edit.u;
    move->anchor = edit.v;
    move_add_fact(move, "score change", "%+.4g", score_change);
}
