#include "study/method/method.h"

#include <inttypes.h>
#include <string.h>

#include "study/method/handover.h"
#include "study/method/process.h"

// A shell reports a death by signal N as the status 128 + N.
enum { SIGNAL_STATUS = 128, MOST_SIGNAL = 31, SPARE_OUTPUT_BYTES = 1 << 20, BYTES_PER_EDGE = 512 };

// Its last lines, whole if they can be, with each run of blanks made one space.
static void quote_tail(const Process *process, char *words, size_t size)
{
    const char *at = process->tail;
    if (process->error_size > PROCESS_TAIL_BYTES) {
        const char *next_line = at + strcspn(at, "\r\n");
        at = next_line[strspn(next_line, " \t\r\n")] ? next_line : at;
    }
    *words = '\0';
    while (*(at += strspn(at, " \t\r\n"))) {
        const size_t length = strcspn(at, " \t\r\n");
        text_append(words, size, "%s%.*s", *words ? " " : "", (int)length, at);
        at += length;
    }
    text_make_printable(words);
}

static bool ended_well(const Process *process, ProcessLimits limits, Error *error)
{
    const int code = process->code;
    const int signal_number = process->end == PROCESS_KILLED ? code : code - SIGNAL_STATUS;
    switch (process->end) {
    case PROCESS_TIMED_OUT:
        return error_set(error, "the method gave no answer in %g s (--timeout allows more)",
                         limits.seconds);
    case PROCESS_CANCELLED:
        return error_set(error, "the method was cancelled");
    case PROCESS_FLOODED:
        return error_set(error, "the method was stopped for printing %s",
                         process->output_size > limits.output_bytes
                             ? "far more than any answer takes"
                             : "without end on standard error");
    default:
        if (signal_number > 0 && signal_number <= MOST_SIGNAL) {
            return error_set(error, "the method crashed with signal %d (%s)", signal_number,
                             strsignal(signal_number));
        }
        return (code == 0 || error_set(error, "the method failed with status %d", code)) &&
               (process->output || error_set(error, "the method printed no answer"));
    }
}

// A ring's k, or how many groups there are: 0 if that is to be found too.
static size_t size_to_find(const Instance *instance)
{
    const size_t groups = instance->problem.communities;
    if (instance_hides_order(instance)) {
        return instance->problem.scoring.band.k;
    }
    return groups == COMMUNITIES_AUTO ? 0 : groups ? groups : 2;
}

static bool run_command(Process *process, const Instance *instance, const Settings *settings,
                        const char *path, Progress *progress, Error *error)
{
    const size_t k = size_to_find(instance);
    size_t length = strlen(settings->method);
    // A final separator would make the file a command of its own.
    while (length > 0 && strchr(" \t\r\n;&", settings->method[length - 1])) {
        length--;
    }
    char script[sizeof settings->method + 128];
    TEXT_FORMAT(script, "export PLANTED_K=%zu PLANTED_SEED=%" PRIu64 "; %.*s \"$1\"", k,
                settings->seed, (int)length, settings->method);
    const ProcessLimits limits = {settings->timeout, SPARE_OUTPUT_BYTES + BYTES_PER_EDGE * (k + 1) *
                                                                              instance->problem.n};
    progress_report(progress, "running the method", 0, 1);
    return (length > 0 || error_set(error, "--method needs a command")) &&
           process_run(process, script, path, limits, progress, error) &&
           ended_well(process, limits, error);
}

bool method_run(const Instance *instance, const Settings *settings, Pool *pool,
                MethodResult *result, Progress *progress, Error *error)
{
    Process process;
    Handover handover = {0};
    Error failure = {""};
    const bool ok =
        process_open(&process, &failure) &&
        handover_write(&handover, instance, process.folder, settings->seed, progress, &failure) &&
        run_command(&process, instance, settings, handover.path, progress, &failure) &&
        handover_read(&handover, process.output, process.output_size, pool, &result->answer,
                      &failure);
    quote_tail(&process, result->last_words, sizeof result->last_words);
    process_close(&process);
    pool_free(&handover.pool);
    return ok || error_set(error, "%.480s%s%s", failure.text,
                           *result->last_words ? "; its last words: " : "", result->last_words);
}
