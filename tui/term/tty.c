#include "tui/term/tty.h"

#include <curses.h>
#include <fcntl.h>
#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>

#include "tui/term/probe.h"
#include "tui/term/signals.h"

#define DRAGS_ON "\033[?1002h"
#define DRAGS_OFF "\033[?1002l"
#define MOUSE_OFF DRAGS_OFF "\033[?1006;1000l"

enum { ESCAPE = 27, DELETE = 127, MOUSE_BURST = 16, LARGEST_SIDE = 2000 };

static struct {
    FILE *input;
    SCREEN *screen;
    struct termios modes; // as they were found
    char reset[256];      // undoes what ncurses did, for a crash
    bool mouse, button_down, hung_up;
    MEVENT burst[MOUSE_BURST]; // the earliest is last
    size_t burst_count;
} tty;

// Terminals often send other forms than their description gives, and vt100's lacks these keys.
static const struct {
    int code;
    const char *name;
    const char *forms[4];
} named_keys[] = {
    {KEY_UP, "Up", {"\033[A", "\033OA"}},
    {KEY_DOWN, "Down", {"\033[B", "\033OB"}},
    {KEY_RIGHT, "Right", {"\033[C", "\033OC"}},
    {KEY_LEFT, "Left", {"\033[D", "\033OD"}},
    {KEY_HOME, "Home", {"\033[H", "\033OH", "\033[1~", "\033[7~"}},
    {KEY_END, "End", {"\033[F", "\033OF", "\033[4~", "\033[8~"}},
    {KEY_PPAGE, "PgUp", {"\033[5~"}},
    {KEY_NPAGE, "PgDn", {"\033[6~"}},
    {KEY_BTAB, "Shift-Tab", {"\033[Z"}},
    {KEY_DC, "Delete", {"\033[3~"}},
    {KEY_F(1), "F1", {0}},
    {KEY_ENTER, "Enter", {0}},
    {KEY_BACKSPACE, "Backspace", {0}},
    {'\n', "Enter", {0}},
    {'\r', "Enter", {0}},
    {'\b', "Backspace", {0}},
    {DELETE, "Backspace", {0}},
    {'\t', "Tab", {0}},
    {' ', "Space", {0}},
    {ESCAPE, "Esc", {0}},
};

static void restore(void)
{
    tcsetattr(STDOUT_FILENO, TCSANOW, &tty.modes);
    if (write(STDOUT_FILENO, tty.reset, strlen(tty.reset)) < 0) {
        tty.hung_up = true;
    }
}

static void prepare_reset(void)
{
    const char *const parts[] = {tty.mouse ? MOUSE_OFF : NULL, exit_attribute_mode, cursor_normal,
                                 keypad_local, exit_ca_mode};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const char *part = parts[i] ? parts[i] : "";
        TEXT_APPEND(tty.reset, "%.*s", (int)strcspn(part, "$"), part);
    }
}

static void take_screen(void)
{
    refresh();
    curs_set(0);
    (void)fputs(tty.mouse ? DRAGS_ON : "", stdout);
    (void)fflush(stdout);
}

static void give_screen_back(void)
{
    probe_leave();
    (void)fputs(tty.mouse ? DRAGS_OFF : "", stdout);
    if (!exit_ca_mode) {
        putp(clear_screen);
    }
    (void)fflush(stdout);
    endwin();
}

static void set_modes(void)
{
    cbreak();
    noecho();
    nodelay(stdscr, TRUE);
    keypad(stdscr, TRUE);
    set_escdelay(25);
    for (size_t i = 0; i < COUNT_OF(named_keys); i++) {
        for (size_t f = 0; f < COUNT_OF(named_keys[i].forms) && named_keys[i].forms[f]; f++) {
            define_key(named_keys[i].forms[f], named_keys[i].code);
        }
    }
    mouseinterval(0);
    tty.mouse = mousemask(BUTTON1_PRESSED | BUTTON1_RELEASED | BUTTON4_PRESSED | BUTTON5_PRESSED |
                              REPORT_MOUSE_POSITION,
                          NULL) != 0;
}

// Data may be coming on standard input.
static FILE *open_keyboard(void)
{
    const int descriptor = isatty(STDIN_FILENO) ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                                : open("/dev/tty", O_RDONLY | O_CLOEXEC);
    return descriptor < 0 ? NULL : fdopen(descriptor, "r");
}

static bool no_terminal(Error *error)
{
    return error_set(error, "the visualiser needs a terminal: use `planted solve` for the answer, "
                            "or `planted export` for a picture");
}

bool tty_check(Error *error)
{
    if (!isatty(STDOUT_FILENO)) {
        return no_terminal(error);
    }
    const char *name = getenv("TERM");
    name = name ? name : "";
    int status = 0;
    const bool known = setupterm(name, STDOUT_FILENO, &status) == OK;
    const bool capable = known && cursor_address && clear_screen;
    if (known) {
        del_curterm(cur_term);
    }
    return capable || error_set(error,
                                "the terminal '%s' %s: try TERM=xterm, or use `planted solve` or "
                                "`planted export`",
                                name, known ? "cannot move its cursor" : "is unknown");
}

bool tty_open(Error *error)
{
    static char output_buffer[1 << 16];
    if (tcgetattr(STDOUT_FILENO, &tty.modes) != 0 || !(tty.input = open_keyboard())) {
        return no_terminal(error);
    }
    (void)setlocale(LC_CTYPE, "");
    // The console's mouse daemon speaks on a descriptor that tty_wait() cannot watch.
    setenv("NCURSES_GPM_TERMS", "", 1);
    (void)setvbuf(stdout, output_buffer, _IOFBF, sizeof output_buffer);
    // With our handlers in place first, ncurses installs none of its own.
    if (!signals_catch(restore, error)) {
        (void)fclose(tty.input);
        return false;
    }
    tty.screen = newterm(NULL, stdout, tty.input);
    if (!tty.screen) {
        signals_release();
        (void)fclose(tty.input);
        return error_out_of_memory(error);
    }
    set_modes();
    prepare_reset();
    take_screen();
    return true;
}

void tty_close(void)
{
    give_screen_back();
    delscreen(tty.screen);
    (void)fclose(tty.input);
    signals_release();
}

static bool environment_has(const char *name, const char *part)
{
    const char *value = getenv(name);
    return value && *value && strstr(value, part);
}

CellStyle tty_style(void)
{
    CellStyle style = {COLOURS_NONE, strcmp(nl_langinfo(CODESET), "UTF-8") != 0};
    if (environment_has("NO_COLOR", "") || max_colors < 8 || !set_a_foreground ||
        !set_a_background) {
        return style;
    }
    // Descriptions understate: xterm's own says 8 colours. But a console inherits variables too.
    const bool emulator = max_colors >= 256 || environment_has("TERM", "xterm");
    const bool promised = environment_has("COLORTERM", "truecolor") ||
                          environment_has("COLORTERM", "24bit") ||
                          (max_colors < 256 && environment_has("XTERM_VERSION", ""));
    const bool direct = max_colors > 256 || (emulator && promised);
    style.depth = direct ? COLOURS_TRUE : max_colors == 256 ? COLOURS_256 : COLOURS_8;
    return style;
}

void tty_size(int *width, int *height)
{
    struct winsize size;
    const bool known = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col && size.ws_row;
    *width = (int)fmin(known ? size.ws_col : COLS, LARGEST_SIDE);
    *height = (int)fmin(known ? size.ws_row : LINES, LARGEST_SIDE);
}

void tty_wait(double seconds)
{
    struct pollfd sources[] = {{fileno(tty.input), POLLIN, 0}, {signals_descriptor(), POLLIN, 0}};
    poll(sources, COUNT_OF(sources), isinf(seconds) ? -1 : (int)ceil(fmax(0, seconds) * 1000));
    tty.hung_up = tty.hung_up || sources[0].revents & (POLLHUP | POLLERR | POLLNVAL);
}

static Event signal_event(int number)
{
    if (number == SIGTSTP) {
        give_screen_back();
        signals_stop_process();
        take_screen();
    }
    if (number == SIGTSTP || number == SIGCONT || number == SIGWINCH) {
        return (Event){.kind = EVENT_REPAINT};
    }
    return (Event){.kind = number == SIGINT ? EVENT_INTERRUPT : EVENT_END, .signal = number};
}

static Event mouse_event(const MEVENT *mouse)
{
    Event event = {.x = mouse->x, .y = mouse->y};
    if (mouse->bstate & (BUTTON4_PRESSED | BUTTON5_PRESSED)) {
        event.kind = mouse->bstate & BUTTON4_PRESSED ? EVENT_WHEEL_UP : EVENT_WHEEL_DOWN;
    } else if (mouse->bstate & (BUTTON1_PRESSED | BUTTON1_RELEASED)) {
        tty.button_down = mouse->bstate & BUTTON1_PRESSED;
        event.kind = tty.button_down ? EVENT_PRESS : EVENT_RELEASE;
    } else if (tty.button_down) {
        event.kind = EVENT_DRAG;
    }
    return event;
}

static Event key_event(int code)
{
    Event event = {.kind = EVENT_KEY};
    for (size_t i = 0; i < COUNT_OF(named_keys); i++) {
        if (named_keys[i].code == code) {
            TEXT_FORMAT(event.key, "%s", named_keys[i].name);
            return event;
        }
    }
    if (code < ' ') {
        TEXT_FORMAT(event.key, "Ctrl-%c", code + '@');
    } else if (code <= UINT8_MAX) {
        event.key[0] = (char)code;
    } else {
        event.kind = EVENT_NONE;
    }
    return event;
}

Event tty_next_event(void)
{
    const int number = tty.hung_up ? SIGHUP : signals_next();
    Event event = number ? signal_event(number) : (Event){0};
    while (event.kind == EVENT_NONE) {
        if (tty.burst_count > 0) {
            event = mouse_event(&tty.burst[--tty.burst_count]);
            continue;
        }
        const int code = getch();
        if (code == ERR) {
            break;
        }
        if (code == ESCAPE && probe_take_reply()) {
            return (Event){.kind = EVENT_REPLY};
        }
        // ncurses gathers mouse events that arrive together, and hands over the latest first.
        while (code == KEY_MOUSE && tty.burst_count < MOUSE_BURST &&
               getmouse(&tty.burst[tty.burst_count]) == OK) {
            tty.burst_count++;
        }
        event = key_event(code);
    }
    return event;
}
