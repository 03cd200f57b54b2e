#include "tui/control/dispatch.h"

#include <string.h>

#include "study/options/options.h"
#include "tui/app/backlog.h"
#include "tui/app/state.h"
#include "tui/control/commands.h"
#include "tui/control/reports.h"

static bool is_awaiting(App *app)
{
    Job *job =
        app->awaited && app->moment ? jobs_find(&app->jobs, app->awaited, app->moment) : NULL;
    app->awaited = job && job_state(job) == JOB_WORKING ? app->awaited : NULL;
    return app->awaited != NULL;
}

static bool is_met(App *app, Need need)
{
    return !is_awaiting(app) && (need < NEED_RUN || app->work == WORKER_IDLE ||
                                 (need == NEED_RUN && app->work == WORKER_SEEKING));
}

static bool changes_look(Action action)
{
    return action >= ACTION_NEXT_VIEW && action <= ACTION_THEME && action != ACTION_FIND;
}

// Some that could be done at once still wait: for the first snapshot, or for a figure that was
// asked for before them and that they would change.
static Need need_now(const App *app, Action action)
{
    const Need need = action_need(action);
    if (need == NEED_SNAPSHOT && !app->moment) {
        return NEED_RUN;
    }
    return need < NEED_TURN && changes_look(action) && backlog_will_write(app, false) ? NEED_TURN
                                                                                      : need;
}

void dispatch_action(App *app, Action action, uint64_t argument)
{
    const Need need = need_now(app, action);
    if (need < NEED_TURN || (app->backlog.count == 0 && is_met(app, need))) {
        action_perform(app, action, argument);
    } else {
        backlog_add(app, action, argument);
    }
}

// Leaving waits for the files that are being written, and so does reading what may be one of them.
static bool command_is_ready(App *app, const Instruction *instruction)
{
    const Verb verb = instruction->verb;
    const bool reads =
        verb == VERB_OPEN || (verb == VERB_SET && options[instruction->option].type == TYPE_PATH);
    return is_met(app, instruction_need(instruction)) &&
           !(app->saving.queue && (reads || verb == VERB_QUIT));
}

void dispatch_backlog(App *app)
{
    Backlog *backlog = &app->backlog;
    while (backlog->count > 0 && !app->quitting && app->prompt.kind != PROMPT_QUESTION) {
        const Request request = backlog->at[0];
        Instruction instruction;
        const bool is_line = request.line && instruction_parse(request.line, &instruction, NULL);
        if (is_line ? !command_is_ready(app, &instruction)
                    : !is_met(app, need_now(app, request.action))) {
            return;
        }
        memmove(backlog->at, backlog->at + 1, --backlog->count * sizeof *backlog->at);
        if (is_line) {
            instruction_perform(app, &instruction, request.line);
        } else {
            action_perform(app, request.action, request.argument);
        }
        pool_release(&app->pool, request.line);
        reports_take(app);
    }
}
