// Keys that only change the picture answer at once. Those that need the run's result wait here,
// in order, so that typing ahead or a demo's lines give the same result at any speed.
#include <string.h>

#include "tui/app/app.h"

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
                                 (need == NEED_RUN && app->work == WORKER_TRAVELLING));
}

static void add(App *app, Request request)
{
    Backlog *backlog = &app->backlog;
    if (backlog->count < BACKLOG_ITEMS) {
        backlog->at[backlog->count++] = request;
    } else {
        pool_release(&app->pool, request.line);
        app_say(app, ROLE_WARNING, "Too much is waiting. Esc cancels it.");
    }
}

static bool is_step(Action action)
{
    return action == ACTION_FORWARD || action == ACTION_BACK;
}

static bool is_jump(Action action)
{
    return action == ACTION_START || action == ACTION_END || action == ACTION_SEEK;
}

// Steps in one direction add up, and a jump makes the steps and jumps just before it pointless.
static bool merge(Backlog *backlog, Action action)
{
    for (; backlog->count > 0; backlog->count--) {
        Request *last = &backlog->at[backlog->count - 1];
        if (is_step(action) && last->action == action) {
            last->argument++;
            return true;
        }
        if (!is_jump(action) || !(is_step(last->action) || is_jump(last->action))) {
            break;
        }
    }
    return false;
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
    return need < NEED_TURN && changes_look(action) && backlog_will_write(app) ? NEED_TURN : need;
}

void backlog_act(App *app, Action action, uint64_t argument)
{
    const Need need = need_now(app, action);
    if (need >= NEED_TURN && merge(&app->backlog, action)) {
        return;
    }
    if (need < NEED_TURN || (app->backlog.count == 0 && is_met(app, need))) {
        action_perform(app, action, argument);
    } else {
        add(app, (Request){action, argument, NULL});
    }
}

void backlog_submit(App *app, const char *line)
{
    Instruction instruction;
    Error error;
    if (!instruction_parse(line, &instruction, &error)) {
        app_say(app, ROLE_BAD, "%s", error.text);
    } else if (app->backlog.count == 0 && is_met(app, instruction_need(&instruction))) {
        instruction_perform(app, &instruction, line);
    } else {
        add(app, (Request){.line = pool_copy_text(&app->pool, line)});
    }
}

void backlog_retry_after(App *app, const JobKind *kind, Action action, const char *line)
{
    Backlog *backlog = &app->backlog;
    if (backlog->count == BACKLOG_ITEMS) {
        pool_release(&app->pool, backlog->at[--backlog->count].line);
    }
    memmove(backlog->at + 1, backlog->at, backlog->count++ * sizeof *backlog->at);
    backlog->at[0] = (Request){action, 0, line ? pool_copy_text(&app->pool, line) : NULL};
    app->awaited = kind;
}

void backlog_work(App *app)
{
    Backlog *backlog = &app->backlog;
    while (backlog->count > 0 && !app->quitting && app->prompt.kind != PROMPT_QUESTION) {
        const Request request = backlog->at[0];
        Instruction instruction;
        const bool is_line = request.line && instruction_parse(request.line, &instruction, NULL);
        if (!is_met(app,
                    is_line ? instruction_need(&instruction) : need_now(app, request.action))) {
            return;
        }
        saving_report(app);
        memmove(backlog->at, backlog->at + 1, --backlog->count * sizeof *backlog->at);
        if (is_line) {
            instruction_perform(app, &instruction, request.line);
        } else {
            action_perform(app, request.action, request.argument);
        }
        pool_release(&app->pool, request.line);
        app_take_report(app);
    }
}

void backlog_clear(App *app)
{
    while (app->backlog.count > 0) {
        pool_release(&app->pool, app->backlog.at[--app->backlog.count].line);
    }
}

bool backlog_will_write(const App *app)
{
    bool writes = false;
    for (size_t i = 0; i < app->backlog.count; i++) {
        const Request *request = &app->backlog.at[i];
        Instruction instruction;
        if (request->line && instruction_parse(request->line, &instruction, NULL)) {
            // A second request to quit does not wait.
            writes = instruction.verb != VERB_QUIT &&
                     (writes || instruction.verb == VERB_WRITE || instruction.verb == VERB_EXPORT);
        }
        writes = writes || request->action == ACTION_EXPORT;
    }
    return writes;
}
