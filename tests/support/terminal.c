#include "support/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>
#include <vterm.h>

#include "base/pool.h"
#include "base/progress.h"
#include "base/random.h"
#include "tui/widgets/canvas.h"

#define FRAME_BEGIN "\033[?2026h"
#define FRAME_END "\033[?2026l"

static const double patience_seconds = 60;

struct Terminal {
    const char *answers;
    Pool pool;
    pid_t child;
    int master, width, height;
    VTerm *vterm;
    VTermScreen *screen;
    bool alternate, cursor_hidden, mouse;
    char *output, *text;
    size_t output_size, output_capacity, text_capacity;
    size_t fed;   // how much of the output the emulator has had
    size_t typed; // how much there was when the last key was sent
};

static Terminal only;

static void discard(void)
{
    if (only.child > 0) {
        kill(-only.child, SIGKILL);
        waitpid(only.child, NULL, 0);
    }
    if (only.vterm) {
        terminal_hang_up(&only);
        vterm_free(only.vterm);
    }
    pool_free(&only.pool);
    only = (Terminal){0};
}

static int on_property(VTermProp property, VTermValue *value, void *user)
{
    Terminal *terminal = user;
    if (property == VTERM_PROP_ALTSCREEN) {
        terminal->alternate = value->boolean;
    } else if (property == VTERM_PROP_CURSORVISIBLE) {
        terminal->cursor_hidden = !value->boolean;
    } else if (property == VTERM_PROP_MOUSE) {
        terminal->mouse = value->number != VTERM_PROP_MOUSE_NONE;
    }
    return 1;
}

static void become(const char *line)
{
    static const char *const unwanted[] = {"LINES",    "COLUMNS", "NO_COLOR",     "LC_ALL",
                                           "LC_CTYPE", "TMUX",    "XTERM_VERSION"};
    static const int signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    for (size_t i = 0; i < COUNT_OF(unwanted); i++) {
        unsetenv(unwanted[i]);
    }
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        signal(signals[i], SIG_DFL);
    }
    setenv("TERM", "xterm-256color", 1);
    setenv("COLORTERM", "truecolor", 1);
    setenv("LANG", "C.UTF-8", 1);
    execl("/bin/sh", "sh", "-c", line, (char *)NULL);
    _exit(127);
}

Terminal *terminal_start(int width, int height, const char *format, ...)
{
    static const VTermScreenCallbacks callbacks = {.settermprop = on_property};
    static bool registered;
    FORMAT_INTO(line, format);
    sandbox_enter();
    registered = registered || atexit(discard) == 0;
    discard();
    Terminal *terminal = &only;
    *terminal = (Terminal){.width = width, .height = height, .vterm = vterm_new(height, width)};
    vterm_set_utf8(terminal->vterm, 1);
    terminal->screen = vterm_obtain_screen(terminal->vterm);
    vterm_screen_enable_altscreen(terminal->screen, 1);
    vterm_screen_set_callbacks(terminal->screen, &callbacks, terminal);
    vterm_screen_reset(terminal->screen, 1);
    require(POOL_RESERVE(&terminal->pool, terminal->output, terminal->output_capacity, 1));
    terminal->output[0] = '\0';

    const struct winsize size = {.ws_row = (unsigned short)height, .ws_col = (unsigned short)width};
    terminal->master = posix_openpt(O_RDWR | O_NOCTTY);
    require(terminal->master >= 0 && grantpt(terminal->master) == 0 &&
            unlockpt(terminal->master) == 0);
    const int slave = open(ptsname(terminal->master), O_RDWR | O_NOCTTY | O_CLOEXEC);
    require(slave >= 0 && ioctl(slave, TIOCSWINSZ, &size) == 0);
    terminal->child = fork();
    require(terminal->child >= 0);
    if (terminal->child == 0) {
        close(terminal->master);
        setsid();
        ioctl(slave, TIOCSCTTY, 0);
        for (int standard = STDIN_FILENO; standard <= STDERR_FILENO; standard++) {
            dup2(slave, standard);
        }
        become(line);
    }
    close(slave);
    fcntl(terminal->master, F_SETFL, O_NONBLOCK);
    fcntl(terminal->master, F_SETFD, FD_CLOEXEC);
    return terminal;
}

// Takes what has been written, waiting this long for some. False once nobody can write more.
static bool pump(Terminal *terminal, double seconds)
{
    enum { CHUNK = 1 << 16 };
    struct pollfd source = {terminal->master, POLLIN, 0};
    poll(&source, 1, (int)(seconds * 1000));
    require(POOL_RESERVE(&terminal->pool, terminal->output, terminal->output_capacity,
                         terminal->output_size + CHUNK + 1));
    const ssize_t count = read(terminal->master, terminal->output + terminal->output_size, CHUNK);
    terminal->output_size += count > 0 ? (size_t)count : 0;
    terminal->output[terminal->output_size] = '\0';
    return count > 0 || (count < 0 && errno == EAGAIN);
}

static const char *find_picture(const char *from, const char *end)
{
    for (; (from = memchr(from, '\033', (size_t)(end - from))) && from + 1 < end; from++) {
        if (from[1] == '_' || from[1] == 'P') {
            return from;
        }
    }
    return NULL;
}

// libvterm would print kitty's pictures as text, and can crash on sixel. Returns how far it got.
static const char *feed_text(Terminal *terminal, const char *from, const char *end)
{
    end -= end > from && end[-1] == '\033';
    while (true) {
        const char *picture = find_picture(from, end);
        const char *text_end = picture ? picture : end;
        vterm_input_write(terminal->vterm, from, (size_t)(text_end - from));
        const char *close = picture ? memmem(picture, (size_t)(end - picture), "\033\\", 2) : NULL;
        if (!close) {
            return text_end;
        }
        from = close + 2;
    }
}

// The emulator gets whole frames only, so that no wait ever sees half of one.
static void feed(Terminal *terminal)
{
    const char *from = terminal->output + terminal->fed;
    const char *end = terminal->output + terminal->output_size;
    for (const char *at = from;
         (at = memmem(at, (size_t)(end - at), FRAME_BEGIN, strlen(FRAME_BEGIN)));) {
        const char *close = memmem(at, (size_t)(end - at), FRAME_END, strlen(FRAME_END));
        if (!close) {
            end = terminal->child > 0 ? at : end;
            break;
        }
        at = close;
    }
    terminal->fed += (size_t)(feed_text(terminal, from, end) - from);

    // Its answers to the program's questions.
    char reply[256];
    const size_t count = vterm_output_read(terminal->vterm, reply, sizeof reply);
    if (count > 0 && terminal->child > 0 && terminal->answers) {
        terminal_type(terminal, "%s", terminal->answers);
    } else if (count > 0 && terminal->child > 0) {
        terminal_type(terminal, "%.*s", (int)count, reply);
    }
}

static void give_up(Terminal *terminal, const char *why, const char *what)
{
    (void)fprintf(stderr, "%s", terminal_text(terminal));
    const char *report = memmem(terminal->output, terminal->output_size, "Sanitizer", 9);
    report = report ? report : memmem(terminal->output, terminal->output_size, "runtime error", 13);
    if (report) {
        (void)fprintf(stderr, "%.6000s\n", report - terminal->output > 100 ? report - 100 : report);
    }
    fail_msg("%s%s", why, what);
    abort();
}

void terminal_type(Terminal *terminal, const char *format, ...)
{
    FORMAT_INTO(bytes, format);
    const double deadline = progress_clock() + patience_seconds;
    terminal->typed = terminal->output_size;
    for (const char *at = bytes; *at;) {
        const ssize_t count = write(terminal->master, at, strlen(at));
        at += count > 0 ? count : 0;
        if (*at && (!pump(terminal, 0.01) || progress_clock() > deadline)) {
            give_up(terminal, "the program takes no more keys", "");
        }
    }
}

void terminal_answer_with(Terminal *terminal, const char *answers)
{
    terminal->answers = answers;
}

void terminal_resize(Terminal *terminal, int width, int height)
{
    feed(terminal);
    terminal->width = width;
    terminal->height = height;
    vterm_set_size(terminal->vterm, height, width);
    const struct winsize size = {.ws_row = (unsigned short)height, .ws_col = (unsigned short)width};
    terminal->typed = terminal->output_size;
    require(ioctl(terminal->master, TIOCSWINSZ, &size) == 0);
}

const char *terminal_text(Terminal *terminal)
{
    feed(terminal);
    require(POOL_RESERVE(&terminal->pool, terminal->text, terminal->text_capacity,
                         (size_t)terminal->height * (24 * (size_t)terminal->width + 1) + 1));
    char *at = terminal->text;
    for (int y = 0; y < terminal->height; y++) {
        const VTermRect row = {y, y + 1, 0, terminal->width};
        at += vterm_screen_get_text(terminal->screen, at, 24 * (size_t)terminal->width, row);
        *at++ = '\n';
    }
    *at = '\0';
    return terminal->text;
}

static bool wait_until(Terminal *terminal, const char *part, bool present, double seconds)
{
    const double deadline = progress_clock() + seconds;
    for (bool alive = true; (strstr(terminal_text(terminal), part) != NULL) != present;) {
        if (!alive || progress_clock() > deadline) {
            return false;
        }
        alive = pump(terminal, 0.1);
    }
    return true;
}

static const char *wait_for(Terminal *terminal, const char *part, bool present)
{
    if (!wait_until(terminal, part, present, patience_seconds)) {
        give_up(terminal, present ? "the screen never showed: " : "the screen still shows: ", part);
    }
    return terminal->text;
}

bool terminal_shows(Terminal *terminal, const char *text, double seconds)
{
    return wait_until(terminal, text, true, seconds);
}

const char *terminal_wait(Terminal *terminal, const char *format, ...)
{
    FORMAT_INTO(part, format);
    return wait_for(terminal, part, true);
}

const char *terminal_wait_gone(Terminal *terminal, const char *text)
{
    return wait_for(terminal, text, false);
}

bool terminal_wait_frame(Terminal *terminal, double seconds)
{
    const double deadline = progress_clock() + seconds;
    do {
        const char *begin = strstr(terminal->output + terminal->typed, FRAME_BEGIN);
        if (begin && strstr(begin, FRAME_END)) {
            return true;
        }
    } while (progress_clock() < deadline && pump(terminal, 0.01));
    return false;
}

static uint32_t rgb_of(const Terminal *terminal, VTermColor colour)
{
    vterm_screen_convert_color_to_rgb(terminal->screen, &colour);
    return (uint32_t)colour.rgb.red << 16 | (uint32_t)colour.rgb.green << 8 | colour.rgb.blue;
}

TerminalCell terminal_cell(Terminal *terminal, int x, int y)
{
    VTermScreenCell cell;
    require(vterm_screen_get_cell(terminal->screen, (VTermPos){y, x}, &cell));
    return (TerminalCell){cell.chars[0] ? cell.chars[0] : ' ', rgb_of(terminal, cell.fg),
                          rgb_of(terminal, cell.bg), cell.attrs.bold, cell.attrs.reverse};
}

// A blank has no foreground, nor has the second cell of a wide character any look of its own.
uint64_t terminal_hash(Terminal *terminal)
{
    uint64_t hash = 0;
    for (int i = 0; i < terminal->width * terminal->height; i++) {
        const TerminalCell cell = terminal_cell(terminal, i % terminal->width, i / terminal->width);
        const uint64_t ink = cell.code == ' ' ? 0 : (uint64_t)cell.foreground << 1 | cell.bold;
        hash = rng_mix(hash + cell.code);
        hash = cell.code == UINT32_MAX ? hash : rng_mix(hash + (ink << 32 | cell.background));
    }
    return hash;
}

const char *terminal_output(Terminal *terminal, size_t *size)
{
    if (size) {
        *size = terminal->output_size;
    }
    return terminal->output;
}

void terminal_forget_output(Terminal *terminal)
{
    feed(terminal);
    terminal->output_size -= terminal->fed;
    memmove(terminal->output, terminal->output + terminal->fed, terminal->output_size + 1);
    terminal->fed = terminal->typed = 0;
}

bool terminal_is_restored(Terminal *terminal)
{
    const tcflag_t cooked = ECHO | ICANON | ISIG;
    struct termios modes;
    feed(terminal);
    return tcgetattr(terminal->master, &modes) == 0 && (modes.c_lflag & cooked) == cooked &&
           !terminal->alternate && !terminal->cursor_hidden && !terminal->mouse;
}

pid_t terminal_group(const Terminal *terminal)
{
    const pid_t group = tcgetpgrp(terminal->master);
    require(group > 1);
    return group;
}

void terminal_hang_up(Terminal *terminal)
{
    if (terminal->master >= 0) {
        close(terminal->master);
    }
    terminal->master = -1;
}

int terminal_finish(Terminal *terminal)
{
    const double deadline = progress_clock() + patience_seconds;
    int status = 0;
    while (pump(terminal, 0.01) || waitpid(terminal->child, &status, WNOHANG) == 0) {
        if (progress_clock() > deadline) {
            give_up(terminal, "the program did not end", "");
        }
    }
    terminal->child = 0;
    if (memmem(terminal->output, terminal->output_size, "Sanitizer", 9)) {
        give_up(terminal, "a sanitizer found a fault", "");
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
