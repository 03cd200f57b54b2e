#include "tui/control/actions.h"

#include <inttypes.h>

#include "study/options/options.h"
#include "study/options/revise.h"
#include "tui/app/backlog.h"
#include "tui/app/hand_edits.h"
#include "tui/app/history.h"
#include "tui/app/player.h"
#include "tui/app/prompt.h"
#include "tui/app/selection.h"
#include "tui/control/saving.h"
#include "tui/overlays/overlays.h"
#include "tui/views/views.h"

static void leave(App *app)
{
    app->quitting = true;
}

// An argument of 1 comes from `:quit`, which has had its turn.
static void quit(App *app, Action action, uint64_t argument)
{
    (void)action;
    if (!argument && backlog_will_write(app, app->saving.queue != NULL)) {
        backlog_submit(app, "quit");
        app_say(app, ROLE_WARNING, "Leaving once the file is written. Press q again to go sooner.");
    } else if (history_would_lose(app)) {
        prompt_ask(app, leave, "Your edits are not saved (%s). Quit anyway?",
                   history_unsaved(app) ? ":write FILE saves them" : "u brings them back");
    } else {
        leave(app);
    }
}

// Each press does the first of these that there is to do.
static void cancel(App *app, Action action, uint64_t argument)
{
    (void)action, (void)argument;
    if (app->overlay) {
        app->overlay = NULL;
    } else if (app_is_working(app) || app->player.playing || app->backlog.count > 0) {
        app->player.playing = false;
        backlog_clear(app);
        worker_cancel(app->worker);
        jobs_cancel(&app->jobs);
    } else if (app->settings.pane) {
        settings_unset(&app->settings, OPTION_PANE);
    } else if (app->settings.given[OPTION_SELECT]) {
        settings_unset(&app->settings, OPTION_SELECT);
    } else if (app->settings.given[OPTION_CURSOR] || app->settings.defect) {
        settings_unset(&app->settings, OPTION_CURSOR);
        settings_unset(&app->settings, OPTION_DEFECT);
    } else if (app->settings.given[OPTION_ZOOM]) {
        settings_unset(&app->settings, OPTION_ZOOM);
    } else {
        settings_unset(&app->settings, OPTION_PRESENT);
    }
}

static void change_look(App *app, Action action, uint64_t argument)
{
    (void)argument;
    Settings *settings = &app->settings;
    if (action == ACTION_THEME) {
        settings->theme = settings->theme == THEME_LIGHT ? THEME_AUTO : THEME_LIGHT;
        settings->given[OPTION_THEME] = settings->theme != THEME_AUTO;
    } else if (action == ACTION_PRESENT) {
        settings->present = settings->given[OPTION_PRESENT] = !settings->present;
        app_say(app, ROLE_MUTED, "%s", settings->present ? "P or Esc ends presenting." : "");
    } else if (action == ACTION_SCALE) {
        settings->scale = settings->scale == SCALE_CLIPPED ? SCALE_AUTO : settings->scale + 1;
        settings->given[OPTION_SCALE] = settings->scale != SCALE_AUTO;
        app_say(app, ROLE_TEXT, "Colour scale: %s.",
                options[OPTION_SCALE].choices[settings->scale]);
    } else if (!instance_truth(app_snapshot(app)->instance)) {
        app_say(app, ROLE_WARNING, "There is no truth here: give one with :set truth FILE.");
    } else {
        settings->hide_truth = settings->given[OPTION_HIDE_TRUTH] = !settings->hide_truth;
        settings_unset(settings, OPTION_DEFECT);
        app_say(app, ROLE_TEXT, "The truth is %s.", settings->hide_truth ? "hidden" : "shown");
    }
}

static void change_seed(App *app, Action action, uint64_t argument)
{
    (void)argument;
    Settings next = app->settings;
    char seed[WORD_BYTES];
    TEXT_FORMAT(seed, "%" PRIu64,
                action == ACTION_NEXT_SEED ? next.seed + 1 : next.seed - (next.seed > 0));
    if (revise_set(&next, OPTION_SEED, seed, NULL)) {
        app_open(app, &next, STEP_SAME_END);
    }
}

static void show(App *app, Action action, uint64_t argument)
{
    (void)argument;
    static const Overlay *const overlays[ACTION_COUNT] = {
        [ACTION_HELP] = &overlay_help,
        [ACTION_ALGORITHM] = &overlay_algorithms,
        [ACTION_PARAMETERS] = &overlay_parameters,
        [ACTION_NOTES] = &overlay_notes,
        [ACTION_GALLERY] = &overlay_gallery,
        [ACTION_COMMAND_LINE] = &overlay_command_line,
    };
    overlay_show(app, overlays[action]);
}

static void ask(App *app, Action action, uint64_t argument)
{
    (void)argument;
    prompt_open(app, action == ACTION_FIND ? PROMPT_FIND : PROMPT_COMMAND, "");
}

static void export(App *app, Action action, uint64_t argument)
{
    (void)action, (void)argument;
    saving_export(app, NULL, NULL, NULL);
}

static void redraw(App *app, Action action, uint64_t argument)
{
    (void)action, (void)argument;
    printer_forget(&app->printer);
}

static const struct {
    ActionFunction *function;
    Need need;
} handlers[ACTION_COUNT] = {
    [ACTION_FORWARD] = {player_step, NEED_REST},
    [ACTION_BACK] = {player_step, NEED_REST},
    [ACTION_ASK] = {player_step, NEED_REST},
    [ACTION_PHASE_FORWARD] = {player_step, NEED_REST},
    [ACTION_PHASE_BACK] = {player_step, NEED_REST},
    [ACTION_PLAY] = {player_toggle, NEED_SNAPSHOT},
    [ACTION_FASTER] = {player_change_speed, NEED_SNAPSHOT},
    [ACTION_SLOWER] = {player_change_speed, NEED_SNAPSHOT},
    [ACTION_START] = {player_jump, NEED_RUN},
    [ACTION_END] = {player_jump, NEED_RUN},
    [ACTION_SEEK] = {player_jump, NEED_RUN},
    [ACTION_NEXT_WRONG] = {findings_walk, NEED_REST},
    [ACTION_PREVIOUS_WRONG] = {findings_walk, NEED_REST},

    [ACTION_NEXT_VIEW] = {views_switch, NEED_NOTHING},
    [ACTION_PREVIOUS_VIEW] = {views_switch, NEED_NOTHING},
    [ACTION_VIEW] = {views_switch, NEED_NOTHING},
    [ACTION_ENLARGE] = {views_enlarge, NEED_SNAPSHOT},
    [ACTION_LEFT] = {navigate_move_cursor, NEED_SNAPSHOT},
    [ACTION_DOWN] = {navigate_move_cursor, NEED_SNAPSHOT},
    [ACTION_UP] = {navigate_move_cursor, NEED_SNAPSHOT},
    [ACTION_RIGHT] = {navigate_move_cursor, NEED_SNAPSHOT},
    [ACTION_PAN_LEFT] = {navigate_pan, NEED_SNAPSHOT},
    [ACTION_PAN_DOWN] = {navigate_pan, NEED_SNAPSHOT},
    [ACTION_PAN_UP] = {navigate_pan, NEED_SNAPSHOT},
    [ACTION_PAN_RIGHT] = {navigate_pan, NEED_SNAPSHOT},
    [ACTION_ZOOM_IN] = {navigate_zoom_key, NEED_SNAPSHOT},
    [ACTION_ZOOM_OUT] = {navigate_zoom_key, NEED_SNAPSHOT},
    [ACTION_ZOOM_RESET] = {navigate_zoom_key, NEED_SNAPSHOT},
    [ACTION_FIND] = {ask, NEED_NOTHING},
    [ACTION_TRUTH] = {change_look, NEED_SNAPSHOT},
    [ACTION_PRESENT] = {change_look, NEED_NOTHING},
    [ACTION_SCALE] = {change_look, NEED_NOTHING},
    [ACTION_THEME] = {change_look, NEED_NOTHING},

    [ACTION_ALGORITHM] = {show, NEED_SNAPSHOT},
    [ACTION_PARAMETERS] = {show, NEED_SNAPSHOT},
    [ACTION_NEXT_SEED] = {change_seed, NEED_TURN},
    [ACTION_PREVIOUS_SEED] = {change_seed, NEED_TURN},
    [ACTION_HOTTER] = {hand_edits_nudge_beta, NEED_REST},
    [ACTION_COLDER] = {hand_edits_nudge_beta, NEED_REST},
    [ACTION_NOTES] = {show, NEED_SNAPSHOT},
    [ACTION_GALLERY] = {show, NEED_NOTHING},

    [ACTION_CHOOSE] = {hand_edits_choose, NEED_REST},
    [ACTION_CANDIDATE] = {hand_edits_choose, NEED_REST},
    [ACTION_SWAP] = {hand_edits_at_cursor, NEED_REST},
    [ACTION_MOVE] = {hand_edits_at_cursor, NEED_REST},
    [ACTION_SELECT] = {selection_mark, NEED_REST},
    [ACTION_CUT] = {selection_edit, NEED_REST},
    [ACTION_ASIDE] = {selection_edit, NEED_REST},
    [ACTION_REVERSE] = {hand_edits_at_cursor, NEED_REST},
    [ACTION_FLIP] = {hand_edits_at_cursor, NEED_REST},
    [ACTION_WEIGHT] = {hand_edits_at_cursor, NEED_SNAPSHOT},
    [ACTION_UNDO] = {opening_undo, NEED_REST},
    [ACTION_REDO] = {opening_undo, NEED_REST},

    [ACTION_EXPORT] = {export, NEED_REST},
    [ACTION_COMMAND_LINE] = {show, NEED_SNAPSHOT},
    [ACTION_COMMAND] = {ask, NEED_NOTHING},
    [ACTION_HELP] = {show, NEED_NOTHING},
    [ACTION_CANCEL] = {cancel, NEED_NOTHING},
    [ACTION_REDRAW] = {redraw, NEED_NOTHING},
    [ACTION_QUIT] = {quit, NEED_NOTHING},
};

Need action_need(Action action)
{
    return handlers[action].need;
}

void action_perform(App *app, Action action, uint64_t argument)
{
    const Need need = handlers[action].need;
    if (handlers[action].function && (app->moment || need == NEED_NOTHING || need == NEED_TURN)) {
        handlers[action].function(app, action, argument);
        app->dirty = true;
    }
}
