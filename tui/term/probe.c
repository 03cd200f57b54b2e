#include "tui/term/probe.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/progress.h"
#include "render/protocols.h"

#define ASK_NAME "\033[>0q" // XTVERSION
#define ASK_KITTY "\033_Gi=1,s=1,v=1,a=q,t=d,f=24;AAAA\033\\"
#define ASK_CELL_SIZE "\033[16t"
#define ASK_COLOURS "\033[?1;1;0S"
#define RAISE_COLOURS "\033[?1;3;256S"
#define ASK_ATTRIBUTES "\033[c" // every terminal answers this, so it goes last

enum { SIXEL_ATTRIBUTE = 4, ENOUGH_COLOURS = 64, MOST_NUMBERS = 32, SIXEL_COLOURS = 128 };
enum {
    NARROWEST_CELL = 3,
    LOWEST_CELL = 6,
    LARGEST_CELL = 200,
    USUAL_CELL_WIDTH = 10,
    USUAL_CELL_HEIGHT = 20
};

// Leaving waits no longer than this after the questions, for a terminal that never answers.
static const double slowest_reply_seconds = 1;

// Each is asked once the one before has been answered.
typedef enum ProbeStage {
    PROBE_UNASKED,
    PROBE_NAME,
    PROBE_GRAPHICS,
    PROBE_MORE_COLOURS,
    PROBE_NEW_SIZE,
} ProbeStage;

static struct {
    ProbeStage stage; // the latest questions
    bool awaited, leaving;
    double asked_at;
    bool tmux, kitty, sixel;
    long colours, cell_width, cell_height; // 0 where unknown
    struct winsize size;                   // of the window, when it was last measured
    bool used[GRAPHICS_KITTY + 1];
} probe;

static void ask(ProbeStage stage, const char *questions)
{
    (void)printf("%s" ASK_ATTRIBUTES, questions);
    (void)fflush(stdout);
    probe.stage = stage;
    probe.leaving = false;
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
        ask(PROBE_NEW_SIZE, ASK_CELL_SIZE);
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
    return probe.colours > 1 && probe.colours < SIXEL_COLOURS;
}

Graphics probe_graphics(GraphicsKind wanted, bool coloured)
{
    if (probe.stage == PROBE_UNASKED && wanted != GRAPHICS_CELLS && coloured && is_worth_asking()) {
        ask(PROBE_NAME, ASK_NAME);
    }
    Graphics graphics = {wanted, .colours = has_few_colours() ? (int)probe.colours : SIXEL_COLOURS};
    const bool measured = measure_cell(&graphics);
    if (wanted == GRAPHICS_AUTO && probe.tmux) {
        graphics.kind = GRAPHICS_CELLS;
    } else if (wanted == GRAPHICS_AUTO) {
        const bool sixel = probe.sixel && (!probe.awaited || probe.stage == PROBE_NEW_SIZE) &&
                           graphics.colours >= ENOUGH_COLOURS;
        graphics.kind = measured && probe.kitty ? GRAPHICS_KITTY
                        : measured && sixel     ? GRAPHICS_SIXEL
                                                : GRAPHICS_CELLS;
    }
    probe.used[graphics.kind] = true;
    return graphics;
}

static void ask_next(void)
{
    // tmux claims sixel whatever the terminal around it can do. Over ssh only its name shows it.
    if (probe.stage == PROBE_NAME && !probe.tmux) {
        ask(PROBE_GRAPHICS,
            probe.sixel ? ASK_KITTY ASK_CELL_SIZE ASK_COLOURS : ASK_KITTY ASK_CELL_SIZE);
    } else if (probe.stage == PROBE_GRAPHICS && probe.sixel && has_few_colours()) {
        // xterm starts with the 16 colours of a real VT340, and has more if asked.
        ask(PROBE_MORE_COLOURS, RAISE_COLOURS);
    }
}

static void take_attributes(const long *numbers, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        probe.sixel = probe.sixel || numbers[i] == SIXEL_ATTRIBUTE;
    }
    probe.awaited = false;
    if (!probe.leaving) {
        ask_next();
    }
}

bool probe_is_owed_reply(void)
{
    return probe.awaited;
}

bool probe_take_reply(const char *sequence)
{
    if (!probe.awaited) {
        return false;
    }
    const char *reply = sequence + strspn(sequence, "\033");
    const char last = sequence[strlen(sequence) - 1];
    long numbers[MOST_NUMBERS] = {0};
    size_t count = 0;
    for (const char *at = reply + strspn(reply, "[?"); at && count < MOST_NUMBERS;
         at = strchr(at, ';')) {
        at += *at == ';';
        numbers[count++] = strtol(at, NULL, 10);
    }
    const bool private = strncmp(reply, "[?", 2) == 0;
    if (strncmp(reply, "P>|", 3) == 0) {
        probe.tmux = strncmp(reply + 3, "tmux", 4) == 0;
    } else if (strncmp(reply, "_G", 2) == 0) {
        probe.kitty = strstr(reply, ";OK") != NULL;
    } else if (last == 't' && numbers[0] == 6) {
        probe.cell_height = numbers[1];
        probe.cell_width = numbers[2];
    } else if (private && last == 'S' && numbers[0] == 1 && numbers[1] == 0) {
        probe.colours = numbers[2];
    } else if (private && last == 'c') {
        take_attributes(numbers, count);
    } else {
        return false;
    }
    return true;
}

double probe_leave(void)
{
    (void)fputs(probe.used[GRAPHICS_KITTY] ? KITTY_DELETE_ALL : "", stdout);
    (void)fputs(probe.used[GRAPHICS_SIXEL] ? "\033[2J" : "", stdout);
    probe.leaving = true;
    return probe.asked_at + slowest_reply_seconds;
}
