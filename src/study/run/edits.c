#include "study/run/edits.h"

#include "graph/blocks.h"

static bool add_hand_edit(Edits *edits, const Change *change, const Instance *instance,
                          AnswerKind answer, Error *error)
{
    const bool flip = change->kind == CHANGE_FLIP;
    if (answer != (flip ? ANSWER_LABELS : ANSWER_ORDER)) {
        return error_set(error,
                         flip ? "only a vertex of a community can be flipped"
                              : "only an order can have vertices swapped, moved, reversed or cut");
    }
    HandEdit *edit = &edits->hand[edits->hand_count++];
    *edit = (HandEdit){.kind = change->kind, .v = NO_VERTEX, .w = NO_VERTEX};
    const bool block = change->kind == CHANGE_CARRY || change->kind == CHANGE_ASIDE;
    const bool alone = flip || change->kind == CHANGE_CUT || change->kind == CHANGE_JOIN;
    return instance_find(instance, change->u, &edit->u, error) &&
           (alone || instance_find(instance, change->v, &edit->v, error)) &&
           (change->kind != CHANGE_CARRY || instance_find(instance, change->w, &edit->w, error)) &&
           (block || edit->u != edit->v || error_set(error, "name two different vertices"));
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

static const char *edit_join(ChangeKind kind, Answer *answer, size_t place)
{
    if (answer->linked[place] == (kind == CHANGE_JOIN)) {
        return kind == CHANGE_JOIN ? "the order has no break there"
                                   : "the order already ends or breaks there";
    }
    (kind == CHANGE_JOIN ? block_join : block_cut)(answer, place);
    return kind == CHANGE_JOIN && !answer->linked[place] ? "nothing comes after the last piece"
                                                         : NULL;
}

static const char *edit_block(HandEdit edit, Answer *answer)
{
    const size_t p = answer->position[edit.u], q = answer->position[edit.v];
    const size_t first = p < q ? p : q, last = p < q ? q : p;
    if (edit.kind == CHANGE_ASIDE) {
        block_set_aside(answer, first, last);
        return NULL;
    }
    const size_t target = answer->position[edit.w];
    if (target >= first && target <= last) {
        return "a block cannot pass one of its own vertices";
    }
    block_move(answer, first, last, target, target > last);
    return NULL;
}

const char *edit_apply(HandEdit edit, Answer *answer)
{
    if (edit.kind == CHANGE_FLIP) {
        answer_set_label(answer, edit.u,
                         (Label)(answer_label(answer, edit.u) % answer->group_count + 1));
        return NULL;
    }
    const size_t p = answer->position[edit.u];
    if (edit.kind == CHANGE_CUT || edit.kind == CHANGE_JOIN) {
        return edit_join(edit.kind, answer, p);
    }
    if (edit.kind == CHANGE_CARRY || edit.kind == CHANGE_ASIDE) {
        return edit_block(edit, answer);
    }
    const size_t q = answer->position[edit.v];
    if (edit.kind == CHANGE_SWAP) {
        const uint8_t kind = answer->piece_kinds[edit.u];
        answer->piece_kinds[edit.u] = answer->piece_kinds[edit.v];
        answer->piece_kinds[edit.v] = kind;
        answer_place(answer, p, edit.v);
    } else if (edit.kind == CHANGE_MOVE) {
        block_move(answer, p, p, q, true);
    } else if (p < q || answer->linked[answer->n - 1]) {
        answer_reverse(answer, p, (q + answer->n - p) % answer->n + 1);
    } else {
        answer_reverse(answer, q, p - q + 1);
    }
    return NULL;
}

void edit_describe(HandEdit edit, const Names *names, const char *idle, double score_change,
                   Move *move)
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
    case CHANGE_CARRY:
        move_begin(move, rule,
                   edit.u == edit.v ? "By hand: %s" : "By hand: the block from %s to %s", u.text,
                   v.text);
        TEXT_APPEND(move->sentence, " moves past %s", mention(names, edit.w).text);
        break;
    case CHANGE_ASIDE:
        move_begin(move, rule,
                   edit.u == edit.v ? "By hand: %s is set aside"
                                    : "By hand: the block from %s to %s is set aside",
                   u.text, v.text);
        break;
    case CHANGE_CUT:
        move_begin(move, rule, "By hand: the order is cut after %s", u.text);
        break;
    case CHANGE_JOIN:
        move_begin(move, rule, "By hand: %s is joined to the next vertex", u.text);
        break;
    default:
        move_begin(move, rule, "By hand: %s moves to the next side or group", u.text);
    }
    if (idle) {
        move_begin(move, rule, "By hand: nothing changes, as %s.", idle);
    } else {
        TEXT_APPEND(move->sentence, ", which changes the score by %+.4g.", score_change);
    }
    move->subject = edit.u;
    move->anchor = edit.v;
    move_add_fact(move, "score change", "%+.4g", score_change);
}
