// The time from a key to the end of its frame, in every view of the real program:
//     PLANTED=./planted PLANTED_SOURCE=. bench_screen 200x55 --model gaussian -n 1000 -k 4
// It prints a row of CSV for each view and kind of key, then the processor time used while idle.
#include <gsl/gsl_sort.h>
#include <gsl/gsl_statistics_double.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "base/progress.h"
#include "base/words.h"
#include "study/options/options.h"
#include "support/terminal.h"

enum { PRESSES = 40, LONGEST_LOAD_SECONDS = 1200 };

typedef struct Exercise {
    const char *name;
    const char *before, *after; // keys that are not timed
    const char *keys[2];        // pressed in turn
    bool everywhere;            // or only in the views that have a zoom
} Exercise;

static const Exercise exercises[] = {
    {"step", "", "", {"Right", "Left"}, true}, {"repaint", "", "", {"T", "T"}, true},
    {"cursor", "j", "Esc", {"j", "k"}, false}, {"zoom", "", "0", {"z", "Z"}, false},
    {"pan", "z z", "0", {"L", "H"}, false},
};

static double processor_milliseconds(const Terminal *terminal)
{
    clockid_t clock;
    struct timespec time;
    require(clock_getcpuclockid(terminal_group(terminal), &clock) == 0 &&
            clock_gettime(clock, &time) == 0);
    return 1e3 * (double)time.tv_sec + 1e-6 * (double)time.tv_nsec;
}

static void measure(Terminal *terminal, const char *view, const Exercise *exercise)
{
    double milliseconds[PRESSES];
    size_t count = 0;
    size_t bytes = 0;
    terminal_keys(terminal, exercise->before);
    terminal_settle(terminal);
    const double used = processor_milliseconds(terminal);
    // A key that changes nothing in this view brings no frame, and gets an empty row.
    for (bool framed = true; framed && count < PRESSES; count += framed) {
        terminal_forget_output(terminal);
        const double start = progress_clock();
        terminal_keys(terminal, exercise->keys[count % 2]);
        framed = terminal_wait_frame(terminal, 2);
        milliseconds[count] = 1000 * (progress_clock() - start);
        size_t size = 0;
        terminal_output(terminal, &size);
        bytes += size;
    }
    const double processor = (processor_milliseconds(terminal) - used) / PRESSES;
    terminal_keys(terminal, exercise->after);
    if (count == PRESSES) {
        gsl_sort(milliseconds, 1, count);
        printf("%s,%s,%.1f,%.1f,%.1f,%zu\n", view, exercise->name,
               gsl_stats_median_from_sorted_data(milliseconds, 1, count),
               gsl_stats_quantile_from_sorted_data(milliseconds, 1, count, 0.95), processor,
               bytes / count);
    } else {
        printf("%s,%s,,,,\n", view, exercise->name);
    }
}

// A view's own work in the background would draw frames that no key asked for, so it gets a while
// to give the view something to show, and is then cancelled.
static void enter_view(Terminal *terminal, int view)
{
    terminal_type(terminal, "%d", view + 1);
    terminal_settle(terminal);
    sleep(2);
    terminal_keys(terminal, "Esc");
    terminal_settle(terminal);
}

static double idle_milliseconds(Terminal *terminal)
{
    enter_view(terminal, VIEW_MATRIX);
    sleep(1);
    const double used = processor_milliseconds(terminal);
    sleep(2);
    return processor_milliseconds(terminal) - used;
}

int main(int argc, char **argv)
{
    char *end = "";
    const int width = argc > 1 ? (int)strtol(argv[1], &end, 10) : 0;
    const int height = *end == 'x' ? (int)strtol(end + 1, NULL, 10) : 0;
    if (width < 80 || height < 24) {
        (void)fputs("usage: bench_screen COLUMNSxROWS INSTANCE, from 80x24 up\n", stderr);
        return 2;
    }
    char words[4096] = "";
    for (int i = 2; i < argc; i++) {
        words_append(words, sizeof words, argv[i]);
    }
    Terminal *terminal = terminal_start(width, height, "exec planted view %s", words);
    require(terminal_shows(terminal, "Observed", LONGEST_LOAD_SECONDS));
    // Half way along the timeline.
    terminal_click(terminal, width / 2, height - 2);

    puts("view,key,median_ms,p95_ms,processor_ms,bytes");
    const char *const *views = options[OPTION_VIEW].choices;
    for (int view = 0; views[view]; view++) {
        enter_view(terminal, view);
        for (size_t i = 0; i < COUNT_OF(exercises); i++) {
            if (exercises[i].everywhere || view <= VIEW_ALGORITHM) {
                measure(terminal, views[view], &exercises[i]);
            }
        }
    }
    printf("idle,none for 2 s,,,%.1f,\n", idle_milliseconds(terminal));
    terminal_quit(terminal);
    return 0;
}
