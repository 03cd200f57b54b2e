#include "tui/term/tty.h"

#include <curses.h>
#include <errno.h>
#include <fcntl.h>
#include <langinfo.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>

#include "base/progress.h"
#include "tui/term/probe.h"
#include "tui/term/signals.h"

// Clicks, drags, and places in digits. Descriptions often lack the last, so all are sent.
#define MOUSE_ON "\033[?1000h\033[?1002h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1002l\033[?1000l"
#define BRACKETED_PASTE_ON "\033[?2004h"
#define BRACKETED_PASTE_OFF "\033[?2004l"

enum { LARGEST_SIDE = 2000 };

static struct {
    FILE *input;
    SCREEN *screen;
    struct termios modes; // as they were found
    char reset[256];      // undoes what ncurses did, for a crash
    bool hung_up;
    SequenceReader reader;
    char received[4096];
    const char *next, *end; // what of it is still to be read
    double received_at;
} tty;

static const char *our_modes(bool on)
{
    // Terminals that are not ANSI would print these.
    if (strncmp(cursor_address, "\033[", 2) != 0) {
        return "";
    }
    if (key_mouse) {
        return on ? MOUSE_ON BRACKETED_PASTE_ON : MOUSE_OFF BRACKETED_PASTE_OFF;
    }
    return on ? BRACKETED_PASTE_ON : BRACKETED_PASTE_OFF;
}

static void restore(void)
{
    tcsetattr(STDOUT_FILENO, TCSANOW, &tty.modes);
    if (write(STDOUT_FILENO, tty.reset, strlen(tty.reset)) < 0) {
        tty.hung_up = true;
    }
}

static void prepare_reset(void)
{
    const char *const parts[] = {our_modes(false), exit_attribute_mode, cursor_normal, keypad_local,
                                 exit_ca_mode};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const char *part = parts[i] ? parts[i] : "";
        TEXT_APPEND(tty.reset, "%.*s", (int)strcspn(part, "$"), part);
    }
}

static void take_screen(void)
{
    refresh();
    curs_set(0);
    (void)fputs(our_modes(true), stdout);
    (void)fflush(stdout);
}

// Not poll(), which on macOS cannot watch a terminal. Returns whether the keyboard has bytes.
static bool watch(double seconds, bool signals_too)
{
    const int keyboard = fileno(tty.input), other = signals_too ? signals_descriptor() : keyboard;
    const long microseconds = lround(ceil(1e6 * fmin(fmax(0, seconds), 1000)));
    struct timeval time = {microseconds / 1000000, (suseconds_t)(microseconds % 1000000)};
    fd_set ready;
    FD_ZERO(&ready);
    FD_SET(keyboard, &ready);
    FD_SET(other, &ready);
    return select(1 + (keyboard > other ? keyboard : other), &ready, NULL, NULL, &time) > 0 &&
           FD_ISSET(keyboard, &ready);
}

static bool receive(void)
{
    if (tty.next == tty.end) {
        ssize_t count = 0;
        if (!tty.hung_up && watch(0, false)) {
            count = read(fileno(tty.input), tty.received, sizeof tty.received);
            tty.hung_up = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
        }
        tty.next = tty.received;
        tty.end = tty.received + (count > 0 ? count : 0);
        tty.received_at = progress_clock();
    }
    return tty.next < tty.end;
}

static Event read_event(void)
{
    for (bool more = true; more;) {
        more = receive();
        const Sequence sequence =
            sequence_read(&tty.reader, &tty.next, tty.end, tty.received_at, probe_is_owed_reply());
        const Event event = sequence.kind == SEQUENCE_NONE ? (Event){0} : event_from(&sequence);
        if (event.kind != EVENT_NONE) {
            return event;
        }
        if (sequence.kind == SEQUENCE_ESCAPE && probe_take_reply(sequence.bytes)) {
            return (Event){.kind = EVENT_REPLY};
        }
    }
    return (Event){0};
}

static void give_screen_back(void)
{
    // A reply that is still to come would be typed at the shell.
    const double deadline = probe_leave();
    while (probe_is_owed_reply() && !tty.hung_up && progress_clock() < deadline) {
        if (read_event().kind == EVENT_NONE) {
            watch(deadline - progress_clock(), false);
        }
    }
    (void)fputs(our_modes(false), stdout);
    if (!exit_ca_mode) {
        putp(clear_screen);
    }
    (void)fflush(stdout);
    endwin();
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
    cbreak();
    noecho();
    keypad(stdscr, TRUE);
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

void tty_wait(double seconds)
{
    const double deadline = sequence_deadline(&tty.reader, probe_is_owed_reply());
    watch(tty.hung_up ? 0 : fmin(seconds, deadline - progress_clock()), true);
}

Event tty_next_event(void)
{
    const int number = tty.hung_up ? SIGHUP : signals_next();
    return number ? signal_event(number) : read_event();
}
