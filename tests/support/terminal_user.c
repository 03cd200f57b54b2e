// What a user does at the visualiser, in terms of the pseudo-terminal.
#include "support/terminal.h"
#include "tui/widgets/canvas.h"

Terminal *terminal_view(int width, int height, const char *format, ...)
{
    FORMAT_INTO(words, format);
    Terminal *terminal = terminal_start(width, height, "exec planted view %s", words);
    terminal_wait(terminal, "step ");
    terminal_settle(terminal);
    return terminal;
}

// Esc goes in its long form, as a bare one with a key close behind it would be an Alt key.
static void append_key(char *bytes, size_t size, const char *name)
{
    static const char *const forms[][2] = {
        {"Up", "\033OA"},   {"Down", "\033OB"},    {"Right", "\033OC"},     {"Left", "\033OD"},
        {"Home", "\033OH"}, {"End", "\033OF"},     {"PgUp", "\033[5~"},     {"PgDn", "\033[6~"},
        {"F1", "\033OP"},   {"Delete", "\033[3~"}, {"Shift-Tab", "\033[Z"}, {"Enter", "\r"},
        {"Tab", "\t"},      {"Space", " "},        {"Esc", "\033[27u"},     {"Backspace", "\177"},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (strcmp(forms[i][0], name) == 0) {
            text_append(bytes, size, "%s", forms[i][1]);
            return;
        }
    }
    const bool control = strncmp(name, "Ctrl-", 5) == 0;
    require(control || !name[1]);
    text_append(bytes, size, "%c", control ? name[5] - '@' : name[0]);
}

void terminal_keys(Terminal *terminal, const char *names)
{
    char bytes[CANVAS_TEXT_BYTES] = "";
    for (const char *at = names; *at; at += strspn(at, " ")) {
        char name[16];
        const int length = (int)strcspn(at, " ");
        TEXT_FORMAT(name, "%.*s", length, at);
        append_key(bytes, sizeof bytes, name);
        at += length;
    }
    terminal_type(terminal, "%s", bytes);
}

void terminal_command(Terminal *terminal, const char *format, ...)
{
    FORMAT_INTO(line, format);
    terminal_type(terminal, ":%s\r", line);
}

void terminal_mouse(Terminal *terminal, Mouse mouse, int x, int y)
{
    static const int buttons[] = {
        [MOUSE_DRAG] = 32, [MOUSE_WHEEL_UP] = 64, [MOUSE_WHEEL_DOWN] = 65};
    terminal_type(terminal, "\033[<%d;%d;%d%c", buttons[mouse], x + 1, y + 1,
                  mouse == MOUSE_RELEASE ? 'm' : 'M');
}

void terminal_click(Terminal *terminal, int x, int y)
{
    terminal_mouse(terminal, MOUSE_PRESS, x, y);
    terminal_mouse(terminal, MOUSE_RELEASE, x, y);
}

bool terminal_locate(Terminal *terminal, const char *text, int *x, int *y)
{
    const char *at = terminal_text(terminal);
    const char *found = strstr(at, text);
    *x = *y = 0;
    while (found && at < found) {
        const bool ends_row = *at == '\n';
        *x = (*x + (int)character_columns(text_next(&at))) * !ends_row;
        *y += ends_row;
    }
    return found != NULL;
}

void terminal_click_on(Terminal *terminal, const char *text)
{
    int x, y;
    terminal_wait(terminal, "%s", text);
    require(terminal_locate(terminal, text, &x, &y));
    terminal_click(terminal, x, y);
}

// A search waits for the run like any command, and this one fails with a message. Ctrl-G, which
// means nothing, then clears the message.
const char *terminal_settle(Terminal *terminal)
{
    terminal_command(terminal, "find @@");
    terminal_wait(terminal, "'@@'");
    terminal_keys(terminal, "Ctrl-G");
    return terminal_wait_gone(terminal, "'@@'");
}

const char *terminal_command_line(Terminal *terminal)
{
    static char line[CANVAS_TEXT_BYTES];
    terminal_settle(terminal);
    terminal_keys(terminal, "y");
    const char *row = strstr(terminal_wait(terminal, "\nplanted view"), "\nplanted view") + 1;
    line[0] = '\0';
    for (bool more = true; more; row += strcspn(row, "\n") + 1) {
        int length = (int)strcspn(row, "\n");
        while (row[length - 1] == ' ') {
            length--;
        }
        more = row[length - 1] == '\\';
        TEXT_APPEND(line, "%.*s", length - more, row);
    }
    terminal_keys(terminal, "y");
    terminal_wait_gone(terminal, "\nplanted view");
    return line;
}

void terminal_quit(Terminal *terminal)
{
    terminal_command(terminal, "quit!");
    assert_int_equal(terminal_finish(terminal), 0);
    assert_true(terminal_is_restored(terminal));
}
