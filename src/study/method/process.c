#include "study/method/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_DESCRIPTORS = 4096,
    MOST_ERROR_BYTES = 256 << 20,
    CHUNK_BYTES = 1 << 16,
    POLL_MILLISECONDS = 20,
};

// It reads the command's id, then a word if the command ended by itself, and then waits for the
// end. A command that was cut off may have started other process groups, as `timeout` does, and
// those are found by their session.
static const char cleaner_script[] = "read -r id; read -r ended; read -r never; "
                                     "if [ -n \"$id\" ]; then kill -s KILL -- \"$id\" \"-$id\"; "
                                     "[ -n \"$ended\" ] || pkill -KILL -s \"$id\"; fi; "
                                     "rm -rf -- \"$1\"";

// Other threads may hold locks, so the child makes only system calls. A stream of -1 is /dev/null.
static pid_t start_shell(const char *script, const char *argument, const int streams[3])
{
    const pid_t child = fork();
    if (child != 0) {
        return child;
    }
    setsid();
    const int nothing = open("/dev/null", O_RDWR);
    for (int stream = 0; stream < 3; stream++) {
        dup2(streams[stream] < 0 ? nothing : streams[stream], stream);
    }
    for (int descriptor = 3; descriptor < MOST_DESCRIPTORS; descriptor++) {
        close(descriptor);
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    (void)signal(SIGXFSZ, SIG_DFL);
    execl("/bin/sh", "sh", "-c", script, "sh", argument, (char *)NULL);
    _exit(127);
}

static bool fail_to_start(Error *error)
{
    return error_set(error, "cannot start a process: %s", strerror(errno));
}

bool process_open(Process *process, Error *error)
{
    *process = (Process){.to_cleaner = -1};
    const char *temporary = getenv("TMPDIR");
    temporary = temporary && *temporary ? temporary : "/tmp";
    TEXT_FORMAT(process->folder, "%s/planted-XXXXXX", temporary);
    if (!mkdtemp(process->folder)) {
        return error_set(error, "cannot make a folder in %s: %s", temporary, strerror(errno));
    }
    int ends[2];
    if (pipe(ends) == 0) {
        process->to_cleaner = ends[1];
        process->cleaner = start_shell(cleaner_script, process->folder, (int[]){ends[0], -1, -1});
        close(ends[0]);
    }
    if (process->cleaner <= 0) {
        fail_to_start(error);
        rmdir(process->folder);
    }
    return process->cleaner > 0;
}

static void keep_output(Process *process, const char *bytes, size_t size)
{
    if (POOL_RESERVE(&process->pool, process->output, process->output_capacity,
                     process->output_size + size + 1)) {
        memcpy(process->output + process->output_size, bytes, size);
        process->output_size += size;
        process->output[process->output_size] = '\0';
    }
}

static void keep_tail(Process *process, const char *bytes, size_t size)
{
    const size_t held = strlen(process->tail);
    const size_t fresh = size < PROCESS_TAIL_BYTES ? size : PROCESS_TAIL_BYTES;
    const size_t kept = held + fresh > PROCESS_TAIL_BYTES ? PROCESS_TAIL_BYTES - fresh : held;
    memmove(process->tail, process->tail + held - kept, kept);
    for (size_t i = 0; i < fresh; i++) {
        const char byte = bytes[size - fresh + i];
        process->tail[kept + i] = (char)(byte ? byte : ' ');
    }
    process->tail[kept + fresh] = '\0';
    process->error_size += size;
}

// Takes what has arrived on standard output and standard error, and returns whether any had.
static bool read_streams(Process *process, struct pollfd streams[2], int milliseconds)
{
    char chunk[CHUNK_BYTES];
    if (poll(streams, 2, milliseconds) <= 0) {
        return false;
    }
    for (size_t i = 0; i < 2; i++) {
        const ssize_t size = streams[i].revents ? read(streams[i].fd, chunk, sizeof chunk) : -1;
        if (size > 0) {
            (i == 0 ? keep_output : keep_tail)(process, chunk, (size_t)size);
        } else if (size == 0) {
            streams[i].fd = -1;
        }
    }
    return true;
}

// The process is not reaped, so that its id cannot go to another before the cleaner has used it.
static bool has_ended(Process *process)
{
    siginfo_t info = {0};
    if (waitid(P_PID, (id_t)process->command, &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
        info.si_pid == 0) {
        return false;
    }
    process->end = info.si_code == CLD_EXITED ? PROCESS_EXITED : PROCESS_KILLED;
    process->code = info.si_status;
    return true;
}

// The pipes may outlast the command, if it left something running in the background.
static ProcessEnd follow(Process *process, struct pollfd streams[2], ProcessLimits limits,
                         const Progress *progress)
{
    const double deadline = progress_clock() + limits.seconds;
    while (!progress_cancelled(progress) && !process->pool.failed) {
        const bool ended = has_ended(process);
        const bool open = streams[0].fd >= 0 || streams[1].fd >= 0;
        const bool busy = read_streams(process, streams, ended ? 0 : open ? POLL_MILLISECONDS : 1);
        if (process->output_size > limits.output_bytes || process->error_size > MOST_ERROR_BYTES) {
            return PROCESS_FLOODED;
        }
        if (ended && !busy) {
            dprintf(process->to_cleaner, "ended\n");
            return process->end;
        }
        if (!ended && progress_clock() > deadline) {
            return PROCESS_TIMED_OUT;
        }
    }
    return PROCESS_CANCELLED;
}

bool process_run(Process *process, const char *script, const char *argument, ProcessLimits limits,
                 const Progress *progress, Error *error)
{
    int out[2] = {-1, -1}, err[2] = {-1, -1};
    if (pipe(out) == 0 && pipe(err) == 0) {
        process->command = start_shell(script, argument, (int[]){-1, out[1], err[1]});
    }
    const bool started = process->command > 0 || fail_to_start(error);
    close(out[1]);
    close(err[1]);
    if (started) {
        dprintf(process->to_cleaner, "%ld\n", (long)process->command);
        struct pollfd streams[2] = {{out[0], POLLIN, 0}, {err[0], POLLIN, 0}};
        process->end = follow(process, streams, limits, progress);
    }
    close(out[0]);
    close(err[0]);
    return started && pool_ok(&process->pool, error);
}

static void reap(pid_t child)
{
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR) {
    }
}

void process_close(Process *process)
{
    close(process->to_cleaner);
    reap(process->cleaner);
    reap(process->command);
    pool_free(&process->pool);
}
