#include "tui/term/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

static const int caught[] = {SIGHUP, SIGTERM, SIGQUIT, SIGINT, SIGTSTP, SIGCONT, SIGWINCH};
static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

static struct sigaction caught_before[COUNT_OF(caught)], crashes_before[COUNT_OF(crashes)];
static atomic_bool arrived[COUNT_OF(caught)];
static int pipe_ends[2] = {-1, -1};
static void (*restore_terminal)(void);

void signals_wake(void)
{
    // A full pipe has already woken the loop.
    const int saved = errno;
    if (write(pipe_ends[1], "", 1) < 0) {
        errno = saved;
    }
}

static void on_signal(int number)
{
    for (size_t i = 0; i < COUNT_OF(caught); i++) {
        if (caught[i] == number) {
            arrived[i] = true;
        }
    }
    signals_wake();
}

static void on_crash(int number)
{
    restore_terminal();
    signals_release();
    (void)raise(number);
}

// One that was ignored, as under nohup, stays ignored.
static void handle(int number, void (*handler)(int), struct sigaction *before)
{
    const struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigaction(number, NULL, before);
    if (before->sa_handler != SIG_IGN) {
        sigaction(number, &action, NULL);
    }
}

bool signals_catch(void (*restore)(void), Error *error)
{
    // The pipe is never closed, as a thread that is winding down may still write to it.
    if (pipe_ends[0] < 0 && pipe(pipe_ends) != 0) {
        return error_set(error, "cannot make a pipe: %s", strerror(errno));
    }
    for (size_t i = 0; i < COUNT_OF(pipe_ends); i++) {
        fcntl(pipe_ends[i], F_SETFL, O_NONBLOCK);
        fcntl(pipe_ends[i], F_SETFD, FD_CLOEXEC);
    }
    restore_terminal = restore;
    for (size_t i = 0; i < COUNT_OF(caught); i++) {
        handle(caught[i], on_signal, &caught_before[i]);
    }
    for (size_t i = 0; i < COUNT_OF(crashes); i++) {
        handle(crashes[i], on_crash, &crashes_before[i]);
    }
    return true;
}

void signals_release(void)
{
    for (size_t i = 0; i < COUNT_OF(caught); i++) {
        sigaction(caught[i], &caught_before[i], NULL);
    }
    for (size_t i = 0; i < COUNT_OF(crashes); i++) {
        sigaction(crashes[i], &crashes_before[i], NULL);
    }
}

int signals_descriptor(void)
{
    return pipe_ends[0];
}

int signals_next(void)
{
    char bytes[256];
    while (read(pipe_ends[0], bytes, sizeof bytes) > 0) {
    }
    for (size_t i = 0; i < COUNT_OF(caught); i++) {
        if (atomic_exchange(&arrived[i], false)) {
            return caught[i];
        }
    }
    return 0;
}

void signals_stop_process(void)
{
    const struct sigaction plain = {.sa_handler = SIG_DFL};
    struct sigaction ours;
    sigaction(SIGTSTP, &plain, &ours);
    (void)raise(SIGTSTP);
    sigaction(SIGTSTP, &ours, NULL);
}
