#include "tui/control/commands.h"

#include "tui/app/app.h"
#include "tui/app/findings.h"
#include "tui/app/hand_edits.h"
#include "tui/app/navigate.h"
#include "tui/app/opening.h"
#include "tui/app/player.h"
#include "tui/control/saving.h"
#include "tui/overlays/overlays.h"

Need instruction_need(const Instruction *instruction)
{
    switch (instruction->verb) {
    case VERB_STEP:
        return instruction->distance ? NEED_REST : NEED_RUN;
    case VERB_SET:
        return instruction_sets(instruction, OPTION_BETA) ||
                       instruction_sets(instruction, OPTION_CHANGE)
                   ? NEED_REST
                   : NEED_TURN;
    case VERB_OPEN:
    case VERB_UNSET:
    case VERB_PAUSE:
    case VERB_SPEED:
    case VERB_HELP:
    case VERB_QUIT:
        return NEED_TURN;
    default:
        return NEED_REST;
    }
}

static void change_settings(App *app, const Instruction *instruction)
{
    Settings next = app->settings;
    Error error;
    if (!instruction_apply(instruction, app->moment ? app_stage(app)->moves : 0, &next, &error)) {
        app_say(app, ROLE_BAD, "%s", error.text);
    } else if (instruction_sets(instruction, OPTION_BETA)) {
        hand_edits_set_beta(app, next.beta);
    } else {
        if (instruction_sets(instruction, OPTION_VIEW)) {
            settings_unset(&next, OPTION_PANE);
        }
        app_open(app, &next, opening_step_after(instruction, &next));
    }
}

static void move_along(App *app, const Instruction *instruction)
{
    const int64_t distance = instruction->distance;
    if (instruction->verb == VERB_WRONG) {
        findings_walk(app, distance < 0 ? ACTION_PREVIOUS_WRONG : ACTION_NEXT_WRONG, 0);
    } else if (distance == 0) {
        player_jump(app, instruction->step == RUN_END ? ACTION_END : ACTION_SEEK,
                    instruction->step);
    } else {
        player_seek(app, (Seek){instruction->verb == VERB_PHASE ? SEEKING_PHASES : SEEKING_BY,
                                .distance = distance});
    }
}

void instruction_perform(App *app, const Instruction *instruction, const char *line)
{
    const char *const *words = instruction->arguments;
    app->dirty = true;
    if (!app->moment && instruction_need(instruction) >= NEED_RUN) {
        app_say(app, ROLE_WARNING, "Nothing is open: use :open FILE.");
        return;
    }
    switch (instruction->verb) {
    case VERB_STEP:
    case VERB_PHASE:
    case VERB_WRONG:
        move_along(app, instruction);
        break;
    case VERB_PLAY:
        player_play(app, instruction->step);
        break;
    case VERB_PAUSE:
        app->player.playing = false;
        break;
    case VERB_SPEED:
        app->player.speed = instruction->number;
        break;
    case VERB_BREAK:
        player_set_break(app, instruction->stop, instruction->text);
        break;
    case VERB_FIND:
        navigate_find(app, words[0]);
        break;
    case VERB_UNDO:
    case VERB_REDO:
        opening_undo(app, instruction->verb == VERB_UNDO ? ACTION_UNDO : ACTION_REDO, 0);
        break;
    case VERB_EXPORT:
        saving_export(app, instruction->count > 0 ? words[0] : NULL,
                      instruction->count > 1 ? words[1] : NULL, line);
        break;
    case VERB_WRITE:
        saving_write(app, words[0], line);
        break;
    case VERB_HELP:
        overlay_show(app, &overlay_help);
        break;
    case VERB_QUIT:
        app->quitting = instruction->count > 0;
        action_perform(app, ACTION_QUIT, 1);
        break;
    default:
        change_settings(app, instruction);
    }
}
