#include "tui/app/history.h"

#include "study/options/revise.h"
#include "tui/app/app.h"
#include "tui/app/state.h"

enum { MOST_REVISIONS = SETTINGS_CHANGES + 56 };

struct Revision {
    Revision *next;
    uint64_t step;
    Settings settings;
};

static Revision *revision_now(App *app)
{
    Revision *revision = POOL_ARRAY(&app->pool, 1, Revision);
    if (revision) {
        revision->step = app_stage(app)->moves;
        revision->settings = app->moment->settings;
    }
    return revision;
}

static void forget(App *app, Revision **from)
{
    while (*from) {
        Revision *next = (*from)->next;
        pool_release(&app->pool, *from);
        *from = next;
    }
}

static void push(App *app, Revision **stack, Revision *revision)
{
    if (revision) {
        revision->next = *stack;
        *stack = revision;
    }
    for (size_t depth = 0; *stack && depth < MOST_REVISIONS; depth++) {
        stack = &(*stack)->next;
    }
    forget(app, stack);
}

// Other changes are recorded only when they throw edits away.
void history_record(App *app, const Settings *next)
{
    History *history = &app->history;
    if (!app->moment || history->proposed || history->undoing ||
        (app->settings.change_count == 0 && next->change_count == 0)) {
        return;
    }
    history->proposed = revision_now(app);
}

static void pop(App *app, Revision **stack)
{
    Revision *top = *stack;
    if (top) {
        *stack = top->next;
        pool_release(&app->pool, top);
    }
}

static bool has_unsaved(const App *app, const Settings *settings)
{
    const uint64_t edits = revise_edits_hash(settings);
    return edits != 0 && edits != app->history.saved;
}

void history_settle(App *app, bool accepted)
{
    History *history = &app->history;
    Revision *before = history->proposed;
    if (before && accepted && history->undoing) {
        const bool back = history->undoing == ACTION_UNDO;
        pop(app, back ? &history->past : &history->future);
        push(app, back ? &history->future : &history->past, before);
    } else if (before && accepted) {
        if (has_unsaved(app, &before->settings) && !revise_edits_hash(&app->settings)) {
            history->left_behind = revise_edits_hash(&before->settings);
            app_say(app, ROLE_WARNING, "Your edits belong to the run before. Press u to go back.");
        }
        forget(app, &history->future);
        push(app, &history->past, before);
    } else {
        pool_release(&app->pool, before);
    }
    if (history->left_behind == revise_edits_hash(&app->settings)) {
        history->left_behind = 0;
    }
    history->proposed = NULL;
    history->undoing = ACTION_NONE;
}

bool history_unsaved(const App *app)
{
    return has_unsaved(app, &app->settings);
}

bool history_would_lose(const App *app)
{
    return history_unsaved(app) || app->history.left_behind;
}

bool history_recall(App *app, Action action, Settings *next, uint64_t *step)
{
    History *history = &app->history;
    const Revision *target = action == ACTION_UNDO ? history->past : history->future;
    *next = target ? target->settings : app->settings;
    // Edits that came on the command line have no revisions, and go one at a time.
    const bool inherited = !target && action == ACTION_UNDO && next->change_count > 0;
    if (!target && !inherited) {
        app_say(app, ROLE_WARNING, "There is nothing to %s.",
                action == ACTION_UNDO ? "undo" : "redo");
        return false;
    }
    next->change_count -= inherited;
    next->given[OPTION_CHANGE] = next->change_count > 0;
    revise_copy_picture(next, &app->settings);
    settings_unset(next, OPTION_DEFECT);
    history->undoing = action;
    history->proposed = revision_now(app);
    app_say(app, ROLE_TEXT, action == ACTION_UNDO ? "Undone." : "Redone.");
    *step = target ? target->step : STEP_KEEP;
    return true;
}
