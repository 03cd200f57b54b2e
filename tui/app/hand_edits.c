#include "tui/app/hand_edits.h"
#include "tui/app/selection.h"

#include <inttypes.h>

#include "figure/theory/regimes.h"
#include "study/options/options.h"
#include "study/options/revise.h"
#include "tui/app/app.h"
#include "tui/app/navigate.h"
#include "tui/app/opening.h"
#include "tui/app/prompt.h"
#include "tui/app/state.h"

static void apply(App *app, const Change *change)
{
    Settings next = app->settings;
    Error error;
    if (revise_add_change(&next, change, &error)) {
        app_open(app, &next, opening_step_after_edit(change));
    } else {
        app_say(app, ROLE_BAD, "%s", error.text);
    }
}

static void name_vertex(const App *app, char *name, Vertex v)
{
    text_format(name, NAME_BYTES, "%s", names_at(&app_snapshot(app)->instance->names, v));
}

static void ask_for_weight(App *app, const Change *pair)
{
    char line[LINE_BYTES] = "weight";
    words_append(line, sizeof line, pair->u);
    words_append(line, sizeof line, pair->v);
    TEXT_APPEND(line, " ");
    prompt_open(app, PROMPT_COMMAND, line);
}

void hand_edits_at_cursor(App *app, Action action, uint64_t argument)
{
    (void)argument;
    static const ChangeKind kinds[ACTION_COUNT] = {[ACTION_SWAP] = CHANGE_SWAP,
                                                   [ACTION_MOVE] = CHANGE_MOVE,
                                                   [ACTION_REVERSE] = CHANGE_REVERSE,
                                                   [ACTION_FLIP] = CHANGE_FLIP,
                                                   [ACTION_WEIGHT] = CHANGE_WEIGHT};
    const Answer *answer = &app_stage(app)->answer;
    size_t row, column;
    if ((action == ACTION_MOVE || action == ACTION_REVERSE) && selection_get(app, &row, &column)) {
        selection_edit(app, action, 0);
        return;
    }
    if (!navigate_cursor(app, &row, &column)) {
        app_say(app, ROLE_WARNING, "First put the cursor on a cell, with h j k l, / or a click.");
        return;
    }
    // Further edits follow the last, but before that the cursor's vertices may yet move.
    if (action != ACTION_WEIGHT && app_stage(app)->status == RUN_GOING) {
        app_say(app, ROLE_WARNING, "An answer is edited once the run has ended: press End.");
        return;
    }
    if (action != ACTION_FLIP && !app_snapshot(app)->instance->kind->pairs) {
        app_say(app, ROLE_WARNING, "Among voters, the one edit is x, which flips a side.");
        return;
    }
    // On the diagonal there is one vertex, and the edit takes the next as the other. So too in a
    // table, whose columns are no vertices.
    column = column == row || instance_table(app_snapshot(app)->instance) ? (row + 1) % answer->n
                                                                          : column;
    const bool backwards = action == ACTION_REVERSE && column < row;
    Change change = {.kind = kinds[action]};
    name_vertex(app, change.u, answer->order[backwards ? column : row]);
    if (action != ACTION_FLIP) {
        name_vertex(app, change.v, answer->order[backwards ? row : column]);
    }
    (action == ACTION_WEIGHT ? ask_for_weight : apply)(app, &change);
}

void hand_edits_choose(App *app, Action action, uint64_t argument)
{
    const Snapshot *snapshot = app_snapshot(app);
    const Move *move = &snapshot->move;
    if (!snapshot->has_move || !move->can_choose || move->candidate_count == 0) {
        app_say(app, ROLE_WARNING, "This move has no other candidate to choose.");
        return;
    }
    size_t index = action == ACTION_CANDIDATE ? argument : 0;
    for (size_t i = 0; action == ACTION_CHOOSE && i < move->candidate_count; i++) {
        index = move->candidates[i].chosen ? i + 1 : index;
    }
    const Candidate *candidate = &move->candidates[index % move->candidate_count];
    if (candidate->chosen) {
        app_say(app, ROLE_WARNING, "%s",
                action == ACTION_CHOOSE ? "This move has no other candidate. :choose VERTEX "
                                          "forces any vertex."
                                        : "That is the one that it chose.");
        return;
    }
    Change change = {.kind = CHANGE_CHOOSE, .step = snapshot->stage.moves};
    name_vertex(app, change.u, candidate->vertex);
    apply(app, &change);
}

void hand_edits_check_choice(App *app)
{
    const Settings *settings = &app->moment->settings;
    const Snapshot *snapshot = app_snapshot(app);
    if (settings->change_count == 0) {
        return;
    }
    const Change *last = &settings->changes[settings->change_count - 1];
    const Move *move = &snapshot->move;
    const Vertex wanted = names_find(&snapshot->instance->names, last->u);
    bool made = snapshot->has_move && move->can_choose && move->subject == wanted;
    for (size_t i = 0; i < move->candidate_count; i++) {
        made = made || (move->candidates[i].chosen && move->candidates[i].vertex == wanted);
    }
    if (last->kind == CHANGE_CHOOSE && last->step >= snapshot->stage.moves &&
        !(made && last->step == snapshot->stage.moves)) {
        opening_undo(app, ACTION_UNDO, 0);
        app_say(app, ROLE_BAD, "move %" PRIu64 " cannot take %s", last->step, last->u);
    }
}

// Says so if this beta would take the running chain into another regime. Its alpha stays as it is.
static void mention_boundary(App *app, double beta)
{
    TheoryModel model;
    if (!subject_theory(&(Subject){.snapshot = app_snapshot(app)}, &model, NULL) ||
        !model.communities || model.estimated) {
        return;
    }
    const Regime before = theory_regime(&model);
    const bool was_wrong = theory_margin(&model, GOAL_PHASE) < 1;
    model.sibm.beta = beta;
    const Regime after = theory_regime(&model);
    const bool wrong = theory_margin(&model, GOAL_PHASE) < 1;
    if (wrong != was_wrong) {
        app_say(app, wrong ? ROLE_BAD : ROLE_GOOD,
                "%s the phase boundary at beta = alpha / b = %.3g: the spins now %s.",
                wrong ? "Past" : "Back over", model.sibm.alpha / model.sibm.b,
                wrong ? "favour all agreeing, which hides the sides" : "favour the two sides");
    } else if (after != before) {
        const bool enough = after == REGIME_ENOUGH_SAMPLES;
        app_say(app, enough ? ROLE_GOOD : ROLE_TEXT,
                "%s the threshold: as n grows, the vote of m = %zu is %sexact at this beta.",
                enough ? "Past" : "Below", model.sibm.m, enough ? "" : "not ");
    }
}

// A chain that is under way goes on from where it is. Otherwise beta is the whole run's.
void hand_edits_set_beta(App *app, double beta)
{
    const Stage *stage = app_stage(app);
    if (app_snapshot(app)->algorithm->takes_beta && stage->moves > 0 &&
        stage->status == RUN_GOING) {
        mention_boundary(app, beta);
        apply(app, &(Change){.kind = CHANGE_BETA, .step = stage->moves, .value = beta});
        return;
    }
    Settings next = app->settings;
    char value[WORD_BYTES];
    TEXT_FORMAT(value, "%.15g", beta);
    Error error;
    if (revise_set(&next, OPTION_BETA, value, &error)) {
        app_open(app, &next, STEP_KEEP);
    } else {
        app_say(app, ROLE_BAD, "%s", error.text);
    }
}

// Large values take larger steps, and a value below one step takes fifths of it.
double parameters_nudge(OptionId id, double value, int direction)
{
    const Option *option = &options[id];
    const double ahead = fabs(value + direction * option->nudge * 1e-6);
    double step = fmax(option->nudge, pow(10, floor(log10(ahead)) - 1));
    if (ahead < option->nudge * (id == OPTION_N ? 2 : 1) && option->nudge != 1 &&
        option->low >= 0) {
        step = option->nudge / 5;
    }
    const double steps = value / step + direction * 1e-6;
    const double moved = (direction > 0 ? ceil(steps) : floor(steps)) * step;
    return fmin(option->high, fmax(option->low, round(moved * 1e9) / 1e9));
}

void hand_edits_nudge_beta(App *app, Action action, uint64_t argument)
{
    (void)argument;
    if (app_snapshot(app)->algorithm->takes_beta) {
        hand_edits_set_beta(app, parameters_nudge(OPTION_BETA, app_stage(app)->beta,
                                                  action == ACTION_COLDER ? 1 : -1));
    } else {
        app_say(app, ROLE_WARNING, "%s has no temperature. Press a and choose gibbs.",
                app_snapshot(app)->algorithm->name);
    }
}
