#include "cli/console.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

enum { TICK_NANOSECONDS = 100000000, QUIET_TICKS = 4, BAR_WIDTH = 24 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t wake = PTHREAD_COND_INITIALIZER;
static pthread_t painter;
static bool painting;
static int shown_width;
static Progress *_Atomic watched;
static atomic_int caught;

static void wipe(void)
{
    if (shown_width > 0) {
        fprintf(stderr, "\r%*s\r", shown_width, "");
        shown_width = 0;
    }
}

static void paint(const char *label, double fraction)
{
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++) {
        bar[i] = i + 0.5 < fraction * BAR_WIDTH ? '=' : '.';
    }
    char line[128];
    TEXT_FORMAT(line, "%s %3.0f%%  %s", bar, 100 * fraction, label);
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    const int room = size.ws_col > 0 ? size.ws_col - 1 : 79;
    const int width = (int)strlen(line) < room ? (int)strlen(line) : room;
    fprintf(stderr, "\r%-*.*s", shown_width, width, line);
    shown_width = width > shown_width ? width : shown_width;
}

// Short work gets no bar.
static void *keep_painting(void *progress_address)
{
    const Progress *progress = progress_address;
    pthread_mutex_lock(&lock);
    for (unsigned tick = 0; painting; tick++) {
        const char *label = progress->label;
        if (tick >= QUIET_TICKS && label) {
            paint(label, progress->fraction);
        }
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_sec += (until.tv_nsec + TICK_NANOSECONDS) / 1000000000;
        until.tv_nsec = (until.tv_nsec + TICK_NANOSECONDS) % 1000000000;
        pthread_cond_timedwait(&wake, &lock, &until);
    }
    wipe();
    pthread_mutex_unlock(&lock);
    return NULL;
}

// `timeout` and some shells send one request twice, so only a later one kills.
static void cancel(int signal_number)
{
    static _Atomic double first;
    if (!caught) {
        caught = signal_number;
        first = progress_clock();
    } else if (first > 0 && progress_clock() > first + 0.3) {
        signal(signal_number, SIG_DFL);
        raise(signal_number);
    }
    watched->cancelled = true;
}

void console_watch(Progress *progress)
{
    watched = progress;
    // No SA_RESTART, so that Ctrl-C also ends a wait for standard input.
    const struct sigaction action = {.sa_handler = cancel};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) {
        sigaction(SIGHUP, &action, NULL);
    }
    painting = isatty(STDERR_FILENO);
    if (painting && pthread_create(&painter, NULL, keep_painting, progress) != 0) {
        painting = false;
    }
}

void console_unwatch(void)
{
    pthread_mutex_lock(&lock);
    const bool was_painting = painting;
    painting = false;
    pthread_cond_signal(&wake);
    pthread_mutex_unlock(&lock);
    if (was_painting) {
        pthread_join(painter, NULL);
    }
}

void console_die_of_signal(void)
{
    signal(caught, SIG_DFL);
    raise(caught);
}

void console_say(const char *format, ...)
{
    char line[8192];
    TEXT_FROM_ARGUMENTS(line, sizeof line, format);
    text_make_printable(line);
    fflush(stdout);
    pthread_mutex_lock(&lock);
    wipe();
    fprintf(stderr, "%s\n", line);
    pthread_mutex_unlock(&lock);
}

void console_clear(void)
{
    pthread_mutex_lock(&lock);
    if (watched) {
        watched->label = NULL;
    }
    wipe();
    pthread_mutex_unlock(&lock);
}
