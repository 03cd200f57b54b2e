#include "tui/app/prompt.h"

#include <string.h>

#include "tui/app/app.h"
#include "tui/app/backlog.h"
#include "tui/app/state.h"

void prompt_open(App *app, PromptKind kind, const char *text)
{
    Prompt *prompt = &app->prompt;
    prompt->kind = kind;
    TEXT_FORMAT(prompt->text, "%s", text);
    prompt->caret = strlen(prompt->text);
    prompt->offers[0] = '\0';
    prompt->recalled = 0;
}

void prompt_ask(App *app, void (*on_yes)(App *app), const char *format, ...)
{
    FORMAT_INTO(question, format);
    prompt_open(app, PROMPT_QUESTION, question);
    app->prompt.on_yes = on_yes;
}

static bool is(const char *key, const char *name)
{
    return strcmp(key, name) == 0;
}

static void answer(App *app, const char *key)
{
    if (is(key, "y") || is(key, "Y")) {
        app->prompt.kind = PROMPT_NONE;
        app->prompt.on_yes(app);
    } else if (is(key, "n") || is(key, "N") || is(key, "Esc") || is(key, "Enter")) {
        app->prompt.kind = PROMPT_NONE;
    } else if (is(key, ":")) {
        prompt_open(app, PROMPT_COMMAND, "");
    }
}

static size_t before(const char *text, size_t at)
{
    while (at > 0 && text_continues(text[--at])) {
    }
    return at;
}

static size_t after(const char *text, size_t at)
{
    while (text[at] && text_continues(text[++at])) {
    }
    return at;
}

static size_t word_start(const char *text, size_t at)
{
    while (at > 0 && text[at - 1] == ' ') {
        at--;
    }
    while (at > 0 && text[at - 1] != ' ') {
        at--;
    }
    return at;
}

static void erase(Prompt *prompt, size_t from, size_t to)
{
    memmove(prompt->text + from, prompt->text + to, strlen(prompt->text + to) + 1);
    prompt->caret = from;
}

static void insert(Prompt *prompt, char byte)
{
    char *at = prompt->text + prompt->caret;
    if (strlen(prompt->text) + 1 < sizeof prompt->text) {
        memmove(at + 1, at, strlen(at) + 1);
        *at = byte;
        prompt->caret++;
    }
}

static void edit(Prompt *prompt, const char *key)
{
    const char *text = prompt->text;
    const size_t caret = prompt->caret;
    if (!key[1] || is(key, "Space")) {
        insert(prompt, key[1] ? ' ' : key[0]);
    } else if (is(key, "Backspace")) {
        erase(prompt, before(text, caret), caret);
    } else if (is(key, "Delete")) {
        erase(prompt, caret, after(text, caret));
    } else if (is(key, "Ctrl-U") || is(key, "Ctrl-W")) {
        erase(prompt, is(key, "Ctrl-U") ? 0 : word_start(text, caret), caret);
    } else if (is(key, "Left") || is(key, "Right")) {
        prompt->caret = (is(key, "Left") ? before : after)(text, caret);
    } else if (is(key, "Home") || is(key, "Ctrl-A")) {
        prompt->caret = 0;
    } else if (is(key, "End") || is(key, "Ctrl-E")) {
        prompt->caret = strlen(text);
    }
}

static void recall(Prompt *prompt, bool older)
{
    if (older ? prompt->recalled < prompt->earlier_count : prompt->recalled > 0) {
        prompt->recalled = older ? prompt->recalled + 1 : prompt->recalled - 1;
        TEXT_FORMAT(prompt->text, "%s",
                    prompt->recalled ? prompt->earlier[prompt->recalled - 1] : "");
        prompt->caret = strlen(prompt->text);
    }
}

// An empty name finds the last one again.
static void enter(App *app)
{
    Prompt *prompt = &app->prompt;
    char line[4 * LINE_BYTES + 16] = "";
    if (prompt->kind == PROMPT_FIND) {
        if (*prompt->text) {
            TEXT_FORMAT(prompt->sought, "%s", prompt->text);
        }
        if (*prompt->sought) {
            words_append(line, sizeof line, "find");
            words_append(line, sizeof line, prompt->sought);
        }
    } else if (prompt->text[strspn(prompt->text, " ")]) {
        prompt->earlier_count += prompt->earlier_count < COUNT_OF(prompt->earlier);
        memmove(prompt->earlier + 1, prompt->earlier,
                (prompt->earlier_count - 1) * sizeof *prompt->earlier);
        TEXT_FORMAT(prompt->earlier[0], "%s", prompt->text);
        TEXT_FORMAT(line, "%s", prompt->text);
    }
    prompt->kind = PROMPT_NONE;
    if (*line) {
        backlog_submit(app, line);
    }
}

void prompt_key(App *app, const char *key)
{
    Prompt *prompt = &app->prompt;
    const bool command = prompt->kind == PROMPT_COMMAND;
    prompt->offers[0] = '\0';
    prompt->pasted_break = false;
    if (prompt->kind == PROMPT_QUESTION) {
        answer(app, key);
    } else if (is(key, "Esc") || (is(key, "Backspace") && !*prompt->text)) {
        prompt->kind = PROMPT_NONE;
    } else if (is(key, "Enter")) {
        enter(app);
    } else if (command && (is(key, "Up") || is(key, "Down"))) {
        recall(prompt, is(key, "Up"));
    } else if (command && is(key, "Tab")) {
        instruction_complete(prompt->text, sizeof prompt->text, prompt->offers,
                             sizeof prompt->offers);
        prompt->caret = strlen(prompt->text);
    } else {
        edit(prompt, key);
    }
}

void prompt_paste(App *app, char byte)
{
    Prompt *prompt = &app->prompt;
    if (prompt->kind == PROMPT_NONE) {
        app_say(app, ROLE_WARNING, "Pasted text is not taken for keys. Press : or / first.");
    } else if (prompt->kind != PROMPT_QUESTION) {
        // The end of a line parts words, but one that is copied with a name is no part of it.
        if (prompt->pasted_break && (unsigned char)byte >= ' ' && prompt->caret > 0) {
            insert(prompt, ' ');
        }
        prompt->pasted_break = (unsigned char)byte < ' ';
        if (!prompt->pasted_break) {
            insert(prompt, byte);
        }
    }
}

// What the command being typed takes and does.
static void draw_usage(App *app, Rect line)
{
    const Prompt *prompt = &app->prompt;
    char usage[LINE_BYTES] = "";
    if (!*prompt->text) {
        TEXT_FORMAT(usage, "%s",
                    prompt->kind == PROMPT_FIND ? "a vertex's name, or part of it"
                                                : "Tab lists the commands");
    }
    const size_t length = strcspn(prompt->text, " ");
    for (const VerbRow *row = verbs; prompt->kind == PROMPT_COMMAND && row < verbs + VERB_COUNT;
         row++) {
        if (strlen(row->name) == length && strncmp(row->name, prompt->text, length) == 0) {
            TEXT_FORMAT(usage, "%s%s%s", row->arguments, *row->arguments ? ": " : "", row->help);
        }
    }
    if (canvas_text_width(usage) + 2 < line.width) {
        canvas_span_right(&app->canvas, &line, PLAIN(ROLE_MUTED), "%s", usage);
    }
}

void prompt_draw(App *app, Rect line, Rect above)
{
    const Prompt *prompt = &app->prompt;
    Canvas *canvas = &app->canvas;
    if (prompt->kind == PROMPT_QUESTION) {
        widget_message(canvas, line, above, BOLD(ROLE_WARNING), prompt->text, " y/n");
        return;
    }
    if (strchr(prompt->offers, ' ')) {
        widget_message(canvas, (Rect){0}, above, PLAIN(ROLE_TEXT), prompt->offers, "");
    }
    canvas_span(canvas, &line, BOLD(ROLE_ACCENT), prompt->kind == PROMPT_FIND ? "/" : ":");
    char head[LINE_BYTES];
    TEXT_FORMAT(head, "%.*s", (int)prompt->caret, prompt->text);
    const char *shown = head;
    for (int over = canvas_text_width(head) + 2 - line.width; over > 0 && *shown;) {
        over -= (int)character_columns(text_next(&shown));
    }
    canvas_span(canvas, &line, PLAIN(ROLE_TITLE), "%s", shown);
    const char *rest = prompt->text + prompt->caret;
    const size_t next = after(rest, 0);
    canvas_fill(canvas, (Rect){line.x, line.y, int_min(1, line.width), line.height}, ROLE_ACCENT);
    canvas_span(canvas, &line, PLAIN(ROLE_BACKGROUND), "%.*s", next ? (int)next : 1,
                next ? rest : " ");
    canvas_span(canvas, &line, PLAIN(ROLE_TITLE), "%s", rest + next);
    draw_usage(app, line);
}
