#include "tui/app/opening.h"

#include "study/options/revise.h"
#include "study/run/algorithms.h"
#include "tui/app/app.h"
#include "tui/app/history.h"
#include "tui/app/state.h"

void app_open(App *app, const Settings *settings, uint64_t step)
{
    Settings next = *settings;
    algorithm_default_for_viewing(&next);
    const bool opened = app->moment || app->work == WORKER_OPENING;
    const Reach reach = opened ? revise_reach(&app->settings, &next) : REACH_INSTANCE;
    if (!opened) {
        app->history.saved = revise_edits_hash(&next);
    } else if (reach > REACH_PICTURE) {
        history_record(app, &next);
    }
    if (opened && *app->settings.answer && !*next.answer && next.model != MODEL_NONE) {
        app_say(app, ROLE_WARNING, "The answer from the file is set aside: this is %s.",
                algorithm_named(&next)->name);
    }
    const bool rethreaded = next.threads != app->settings.threads;
    app->settings = next;
    app->dirty = true;
    if (reach > REACH_PICTURE || rethreaded || step != STEP_KEEP) {
        app->player.playing = app->player.playing && step == STEP_KEEP;
        worker_open(app->worker, &next, step);
        app_begin_work(app, WORKER_OPENING);
    }
}

uint64_t opening_step_after_edit(const Change *change)
{
    switch (change->kind) {
    case CHANGE_CHOOSE:
        return change->step;
    case CHANGE_WEIGHT:
    case CHANGE_BETA:
        return STEP_KEEP;
    default:
        return RUN_END;
    }
}

uint64_t opening_first_step(const Settings *settings)
{
    const bool brought =
        *settings->file || *settings->samples || *settings->answer || *settings->method;
    return brought && !settings->given[OPTION_STEP] ? RUN_END : settings->step;
}

uint64_t opening_step_after(const Instruction *instruction, const Settings *next)
{
    if (instruction->verb == VERB_OPEN || instruction_sets(instruction, OPTION_STEP)) {
        return opening_first_step(next);
    }
    if (instruction_sets(instruction, OPTION_ANSWER) ||
        instruction_sets(instruction, OPTION_METHOD)) {
        return RUN_END;
    }
    if (instruction_sets(instruction, OPTION_ALGO) || instruction_sets(instruction, OPTION_MODEL)) {
        return STEP_SAME_END;
    }
    const bool edits =
        instruction->verb > VERB_UNSET || instruction_sets(instruction, OPTION_CHANGE);
    return edits ? opening_step_after_edit(&next->changes[next->change_count - 1]) : STEP_KEEP;
}

void opening_undo(App *app, Action action, uint64_t argument)
{
    (void)argument;
    Settings next;
    uint64_t step;
    if (history_recall(app, action, &next, &step)) {
        app_open(app, &next, step);
    }
}
