#include "tui/term/probe.h"

#include <curses.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/progress.h"
#include "render/protocols.h"
#include "render/quantise.h"

#define ASK_KITTY "\033_Gi=1,s=1,v=1,a=q,t=d,f=24;AAAA\033\\"
#define ASK_CELL_SIZE "\033[16t"
#define ASK_COLOURS "\033[?1;1;0S"
#define RAISE_COLOURS "\033[?1;3;256S"
#define ASK_ATTRIBUTES "\033[c" // every terminal answers this, so it goes last

enum { ESCAPE = 27, SIXEL_ATTRIBUTE = 4, ENOUGH_COLOURS = 64, REPLY_BYTES = 256 };
enum {
    NARROWEST_CELL = 3,
    LOWEST_CELL = 6,
    LARGEST_CELL = 200,
    USUAL_CELL_WIDTH = 10,
    USUAL_CELL_HEIGHT = 20
};
enum { ESCAPE_MILLISECONDS = 50, REPLY_MILLISECONDS = 500 };

// Leaving waits no longer than this after the questions, for a terminal that never answers.
static const double slowest_reply_seconds = 1;

static struct {
    unsigned rounds; // of questions
    bool awaited, leaving;
    double asked_at;
    bool kitty, sixel;
    long colours, cell_width, cell_height; // 0 where unknown
    struct winsize size;                   // of the window, when it was last measured
    bool used[GRAPHICS_KITTY + 1];
} probe;

static void ask(const char *questions)
{
    (void)printf("%s" ASK_ATTRIBUTES, questions);
    (void)fflush(stdout);
    probe.rounds++;
    probe.awaited = true;
    probe.asked_at = progress_clock();
}

// Multiplexers would take the kitty question for a title, and consoles would print it.
static bool is_worth_asking(void)
{
    static const char *const unfit[] = {"screen", "tmux", "linux", "cons"};
    const char *name = getenv("TERM");
    bool fit = name && !getenv("TMUX") && !getenv("STY");
    for (size_t i = 0; fit && i < COUNT_OF(unfit); i++) {
        fit = strncmp(name, unfit[i], strlen(unfit[i])) != 0;
    }
    return fit;
}

static bool measure_cell(Graphics *graphics)
{
    struct winsize size = {0};
    const bool told = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col && size.ws_row &&
                      size.ws_xpixel && size.ws_ypixel;
    // A new size may come of a new font.
    if (!told && (probe.kitty || probe.sixel) && !probe.awaited &&
        memcmp(&size, &probe.size, sizeof size) != 0) {
        ask(ASK_CELL_SIZE);
    }
    probe.size = size;
    const long width = told ? size.ws_xpixel / size.ws_col : probe.cell_width;
    const long height = told ? size.ws_ypixel / size.ws_row : probe.cell_height;
    const bool known = width >= NARROWEST_CELL && width <= LARGEST_CELL && height >= LOWEST_CELL &&
                       height <= LARGEST_CELL;
    graphics->cell_width = known ? (int)width : USUAL_CELL_WIDTH;
    graphics->cell_height = known ? (int)height : USUAL_CELL_HEIGHT;
    return known;
}

static bool has_few_colours(void)
{
    return probe.colours > 1 && probe.colours < QUANTISE_COLOURS;
}

Graphics probe_graphics(GraphicsKind wanted, bool coloured)
{
    if (probe.rounds == 0 && wanted != GRAPHICS_CELLS && coloured && is_worth_asking()) {
        ask(ASK_KITTY ASK_CELL_SIZE);
    }
    Graphics graphics = {wanted,
                         .colours = has_few_colours() ? (int)probe.colours : QUANTISE_COLOURS};
    const bool measured = measure_cell(&graphics);
    if (wanted == GRAPHICS_AUTO) {
        const bool sixel = probe.sixel && !probe.awaited && graphics.colours >= ENOUGH_COLOURS;
        graphics.kind = measured && probe.kitty ? GRAPHICS_KITTY
                        : measured && sixel     ? GRAPHICS_SIXEL
                                                : GRAPHICS_CELLS;
    }
    if (graphics.kind == GRAPHICS_SIXEL && !sixel_is_available()) {
        graphics.kind = GRAPHICS_CELLS;
    }
    probe.used[graphics.kind] = true;
    return graphics;
}

static void take_attributes(const long *numbers, size_t count)
{
    probe.awaited = false;
    for (size_t i = 1; i < count; i++) {
        probe.sixel = probe.sixel || numbers[i] == SIXEL_ATTRIBUTE;
    }
    if (!probe.sixel || probe.leaving) {
        return;
    }
    // xterm starts with the 16 colours of a real VT340, and has more if asked.
    if (probe.rounds == 1) {
        ask(ASK_COLOURS);
    } else if (probe.rounds == 2 && has_few_colours()) {
        ask(RAISE_COLOURS);
    }
}

// `reply` follows its Escape.
static void understand(const char *reply, char last)
{
    long numbers[REPLY_BYTES] = {0};
    size_t count = 0;
    for (const char *at = reply + strspn(reply, "[?"); at; at = strchr(at, ';')) {
        at += *at == ';';
        numbers[count++] = strtol(at, NULL, 10);
    }
    if (*reply == '_') {
        probe.kitty = strstr(reply, ";OK") != NULL;
    } else if (last == 't' && numbers[0] == 6) {
        probe.cell_height = numbers[1];
        probe.cell_width = numbers[2];
    } else if (last == 'S' && numbers[0] == 1 && numbers[1] == 0) {
        probe.colours = numbers[2];
    } else if (last == 'c') {
        take_attributes(numbers, count);
    }
}

// After its Escape, one of ours begins "_G", "[?" or "[6". Anything else is put back.
static bool read_opening(char *reply)
{
    timeout(ESCAPE_MILLISECONDS);
    const int first = getch();
    timeout(REPLY_MILLISECONDS);
    const int second = first == '_' || first == '[' ? getch() : ERR;
    if ((first == '_' && second == 'G') || (first == '[' && (second == '?' || second == '6'))) {
        reply[0] = (char)first;
        reply[1] = (char)second;
        return true;
    }
    if (second != ERR) {
        ungetch(second);
    }
    if (first != ERR) {
        ungetch(first);
    }
    return false;
}

bool probe_take_reply(void)
{
    char reply[REPLY_BYTES] = "";
    const bool is_reply = probe.awaited && read_opening(reply);
    size_t length = 2;
    for (int code = 0; is_reply && (code = getch()) != ERR;) {
        if (*reply == '_' ? code == '\\' : code >= '@') {
            understand(reply, (char)code);
            break;
        }
        if (length + 1 < sizeof reply) {
            reply[length++] = (char)code;
        }
    }
    nodelay(stdscr, TRUE);
    return is_reply;
}

void probe_leave(void)
{
    (void)fputs(probe.used[GRAPHICS_KITTY] ? KITTY_DELETE_ALL : "", stdout);
    (void)fputs(probe.used[GRAPHICS_SIXEL] ? "\033[2J" : "", stdout);
    probe.leaving = true;
    while (probe.awaited) {
        const double left = probe.asked_at + slowest_reply_seconds - progress_clock();
        timeout((int)(1000 * fmax(0, left)));
        const int code = left > 0 ? getch() : ERR;
        if (code == ERR) {
            break;
        }
        if (code == ESCAPE) {
            probe_take_reply();
        }
    }
    probe.leaving = false;
    nodelay(stdscr, TRUE);
}
