// Seeded random keys, clicks, commands and resizes over every view and algorithm. The program must
// keep drawing, and end cleanly. PLANTED_THOROUGH asks for 100,000 events; PLANTED_SEED picks
// others.
#include <stdio.h>

#include "base/random.h"
#include "support/terminal.h"
#include "tui/widgets/keys.h"

enum { SHORT_RUN = 1200, LONG_RUN = 100000, ROUND = 60, PATIENCE_SECONDS = 120 };

#define ANY(array) ((array)[rng_below(&monkey->rng, COUNT_OF(array))])
#define RING "--model gaussian -n 14 -k 2 --snr 1 --algo "

static const char *const instances[] = {
    "--model smallworld -n 30 -k 2 --eps 0.1",
    "--model sibm -n 40 -a 6 -b 1 -m 3 --sweeps 4",
    RING "grow",
    "--samples docs/examples/house84.csv --truth-column Class",
    RING "gibbs --sweeps 5",
    "docs/examples/karate.edges --model sibm --truth docs/examples/karate_labels.tsv",
    RING "threshold --missing 0.2",
    RING "lp",
    "docs/examples/psych24.csv",
    RING "spectral --shape line",
    "--model sibm -n 30 -a 6 -b 1 --algo metropolis --sweeps 3",
    RING "ilp",
    "--model poisson -n 10 -k 2 --algo exact",
    "--model bernoulli -n 40 -k 3 --algo neighbours",
    "--samples docs/examples/house84.csv --algo vote",
    "--model sibm -n 20 -a 6 -b 1 --algo anneal",
    "--model bernoulli -n 4 -k 1",
};

static const char *const programs[] = {
    "planted",
    "COLORTERM= planted",
    "LANG=C planted",
    "NO_COLOR=1 planted",
    "planted --graphics sixel",
    "planted --graphics kitty",
};

// Each takes up to three small numbers.
static const char *const commands[] = {
    "step %d",
    "step -%d",
    "phase %d",
    "play %d",
    "speed %d000",
    "break %d",
    "break wrong",
    "break phase",
    "break off",
    "find %d",
    "choose %d",
    "choose %d %d",
    "swap %d %d",
    "move %d %d",
    "reverse %d %d",
    "flip %d",
    "weight %d %d %d",
    "undo",
    "redo",
    "write answer%d.txt",
    "export figure%d.svg",
    "set n %d",
    "set k %d",
    "set beta 0.%d",
    "set seed %d",
    "set zoom %d,%d,%d",
    "set cursor %d,%d",
    "set defect %d",
    "set pane %d",
    "set m %d",
    "set start answer%d.txt",
    "set answer answer%d.txt",
    "set truth answer%d.txt",
    "unset start",
    "unset truth",
    "set missing 0.%d",
    "set vary k=1,%d",
    "set '",
    "set \xff\xfe",
    "\t\t",
};

typedef struct Monkey {
    Rng rng;
    Terminal *terminal;
    int width, height;
} Monkey;

static int below(Monkey *monkey, int bound)
{
    return (int)rng_below(&monkey->rng, (size_t)bound);
}

// Keys may land in a prompt, so none is a slash, which could lead a file out of the test's folder.
static void press_key(Monkey *monkey)
{
    const KeyRow *row = &key_rows[rng_below(&monkey->rng, key_row_count)];
    const Binding *binding = &ANY(row->bindings);
    binding = binding->keys ? binding : row->bindings;
    const char *last = strrchr(binding->keys, ' ');
    char name[16];
    TEXT_FORMAT(name, "%.*s", (int)strcspn(binding->keys, " "), binding->keys);
    if (binding->action == ACTION_VIEW) {
        terminal_type(monkey->terminal, "%d", 1 + below(monkey, 9));
    } else if (binding->action == ACTION_FIND) {
        terminal_type(monkey->terminal, "\025/%d\r", below(monkey, 12));
    } else if (binding->action == ACTION_QUIT) {
        terminal_keys(monkey->terminal, "Enter");
    } else {
        terminal_keys(monkey->terminal, last && below(monkey, 2) ? last + 1 : name);
    }
}

static void resize(Monkey *monkey, int width, int height)
{
    monkey->width = width;
    monkey->height = height;
    terminal_resize(monkey->terminal, width, height);
}

static void make_event(Monkey *monkey)
{
    static const int widths[] = {2, 12, 60, 110, 220}, heights[] = {2, 8, 24, 40, 60};
    const int kind = below(monkey, 100);
    if (kind < 62) {
        press_key(monkey);
    } else if (kind < 68) {
        terminal_type(monkey->terminal, "%d", 1 + below(monkey, 7));
    } else if (kind < 86) {
        terminal_mouse(monkey->terminal, below(monkey, 2) ? MOUSE_PRESS : (Mouse)below(monkey, 5),
                       below(monkey, monkey->width + 2), below(monkey, monkey->height + 2));
    } else if (kind < 94) {
        const int numbers[] = {below(monkey, 16), below(monkey, 16), below(monkey, 16)};
        terminal_command(monkey->terminal, ANY(commands), numbers[0], numbers[1], numbers[2]);
    } else {
        const int width = 1 + below(monkey, ANY(widths));
        resize(monkey, width, 1 + below(monkey, ANY(heights)));
    }
}

// A command that fails takes those behind it along, so the question may need asking again.
static void come_to_rest(Monkey *monkey, unsigned round)
{
    char marker[32];
    TEXT_FORMAT(marker, "'@%u@'", round);
    resize(monkey, 80, 24);
    for (int tries = 0; tries < PATIENCE_SECONDS; tries++) {
        terminal_keys(monkey->terminal, "Esc");
        terminal_command(monkey->terminal, "find @%u@", round);
        if (terminal_shows(monkey->terminal, marker, 1)) {
            break;
        }
    }
    terminal_wait(monkey->terminal, "%s", marker);
    terminal_command(monkey->terminal, "unset present");
    terminal_settle(monkey->terminal); // a demo's title page has no status line to wait for
    terminal_forget_output(monkey->terminal);
}

static void play_round(Monkey *monkey, unsigned round, bool framed)
{
    terminal_command(monkey->terminal, "open %s --seed %u --size 200x120 --trials 2",
                     instances[round % COUNT_OF(instances)], round);
    for (int i = 0; i < ROUND; i++) {
        make_event(monkey);
        // Otherwise events would arrive in a heap, and most states never be drawn.
        if (framed && below(monkey, 2)) {
            terminal_keys(monkey->terminal, "Ctrl-L");
            if (!terminal_wait_frame(monkey->terminal, PATIENCE_SECONDS)) {
                terminal_wait(monkey->terminal, "a frame");
            }
        }
    }
    come_to_rest(monkey, round);
}

static void survives_random_use(void **state)
{
    (void)state;
    const char *seed = getenv("PLANTED_SEED");
    Monkey monkey = {.rng = rng_make(seed ? strtoull(seed, NULL, 10) : 1, STREAM_TRIAL, 0)};
    for (size_t i = 0; i < COUNT_OF(instances); i++) {
        assert_in_range(shell("planted solve %s --threads 1", instances[i]).status, 0, 1);
    }
    const unsigned events = test_thorough() ? LONG_RUN : SHORT_RUN;
    for (unsigned round = 0, session = 0; session < COUNT_OF(programs); session++) {
        const char *program = programs[session];
        // A click may land on `quit`. Only a clean exit starts the program again.
        file_write("again", "");
        monkey.terminal =
            terminal_start(80, 24, "while test -e again; do %s --threads 1 || exit; done", program);
        terminal_wait(monkey.terminal, "small world");
        resize(&monkey, 80, 24);
        for (; round * ROUND < (session + 1) * events / COUNT_OF(programs); round++) {
            play_round(&monkey, round, !strstr(program, "NO_COLOR"));
        }
        remove("again");
        terminal_quit(monkey.terminal);
        if (test_thorough()) {
            (void)fprintf(stderr, "%u events\n", round * ROUND);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(survives_random_use)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
