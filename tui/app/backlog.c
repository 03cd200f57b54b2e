#include "tui/app/backlog.h"

#include <string.h>

#include "tui/app/app.h"
#include "tui/app/state.h"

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

void backlog_add(App *app, Action action, uint64_t argument)
{
    if (!merge(&app->backlog, action)) {
        add(app, (Request){action, argument, NULL});
    }
}

void backlog_submit(App *app, const char *line)
{
    Instruction instruction;
    Error error;
    if (!instruction_parse(line, &instruction, &error)) {
        app_say(app, ROLE_BAD, "%s", error.text);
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

void backlog_clear(App *app)
{
    while (app->backlog.count > 0) {
        pool_release(&app->pool, app->backlog.at[--app->backlog.count].line);
    }
}

bool backlog_will_write(const App *app, bool writing)
{
    bool writes = writing;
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
