#include "cli/outputs.h"

#include <signal.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/console.h"
#include "io/text/path.h"
#include "io/write/output.h"

enum { MOST_OUTPUTS = 8 };

static Output *outputs[MOST_OUTPUTS];
static size_t count;
static volatile sig_atomic_t pipe_closed;

static void note_closed_pipe(int signal_number)
{
    pipe_closed = signal_number;
}

FILE *outputs_open(const char *path, Error *error)
{
    if (count == MOST_OUTPUTS) {
        error_set(error, "a command has at most %d outputs", MOST_OUTPUTS);
        return NULL;
    }
    if (count > 0 && !output_finish(outputs[count - 1], error)) {
        return NULL;
    }
    if (!outputs_is_file(path)) {
        console_clear();
    }
    // A reader such as `head` that has seen enough must not cost the user the files.
    if (count > 0 && path_is_standard(path)) {
        signal(SIGPIPE, note_closed_pipe);
    }
    Output *output = output_open(path, OUTPUT_REPLACE, error);
    outputs[count] = output;
    count += output != NULL;
    return output ? output_stream(output) : NULL;
}

bool outputs_commit(Error *error)
{
    fflush(stdout);
    const bool cut_short = pipe_closed && output_stream(outputs[count - 1]) == stdout;
    if (cut_short) {
        output_abandon(outputs[--count]);
    }
    const bool committed = output_commit_all(outputs, count, error);
    count = 0;
    if (cut_short && committed) {
        signal(SIGPIPE, SIG_DFL);
        raise(SIGPIPE);
    }
    return committed;
}

void outputs_abandon(void)
{
    while (count > 0) {
        output_abandon(outputs[--count]);
    }
}

bool outputs_is_file(const char *path)
{
    struct stat status;
    return !path_is_standard(path) && strcmp(path, "/dev/stdout") != 0 &&
           (stat(path, &status) != 0 || S_ISREG(status.st_mode));
}

void outputs_name_interrupted(const char *path, const char *ending, char *name, size_t size)
{
    const char *base = path_base(path);
    const char *end = base + strlen(base) - (path_is_gzip(base) ? strlen(".gz") : 0);
    const char *dot = end;
    while (dot > base && *--dot != '.') {
    }
    dot = dot > base ? dot : end;
    struct stat status;
    for (unsigned number = 1; number == 1 || lstat(name, &status) == 0; number++) {
        text_format(name, size, "%.*s.interrupted", (int)(dot - path), path);
        if (number > 1) {
            text_append(name, size, "-%u", number);
        }
        text_append(name, size, "%s", ending ? ending : dot);
    }
}
