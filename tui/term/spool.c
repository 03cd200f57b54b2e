#include "tui/term/spool.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "study/options/options.h"

static const char descriptors[] = "/dev/fd/";

// The copy stays open, and so exists, until the program ends.
static int copy_of(FILE *from)
{
    FILE *copy = tmpfile();
    if (!copy) {
        return -1;
    }
    char bytes[1 << 16];
    size_t count = sizeof bytes;
    while (count == sizeof bytes && !ferror(copy)) {
        count = fread(bytes, 1, sizeof bytes, from);
        (void)fwrite(bytes, 1, count, copy);
    }
    const bool whole = !ferror(from) && fflush(copy) == 0 && !ferror(copy);
    const int descriptor = whole ? dup(fileno(copy)) : -1;
    (void)fclose(copy);
    return descriptor;
}

static bool is_pipe(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
}

static bool spool(char *path, Error *error)
{
    const bool standard = strcmp(path, "-") == 0;
    if (!standard && !is_pipe(path)) {
        return true;
    }
    FILE *from = standard ? stdin : fopen(path, "rb");
    const int copy = from ? copy_of(from) : -1;
    const bool kept = copy >= 0 && (!standard || dup2(copy, STDIN_FILENO) >= 0);
    if (!kept) {
        error_set(error, "cannot keep a copy of %s: %s", standard ? "standard input" : path,
                  strerror(errno));
    } else if (!standard) {
        text_format(path, PATH_BYTES, "%s%d", descriptors, copy);
    }
    if (from && !standard) {
        (void)fclose(from);
    }
    return kept;
}

bool spool_inputs(Settings *settings, Error *error)
{
    for (size_t i = 0; settings_input(settings, i); i++) {
        if (!spool(settings_input(settings, i), error)) {
            return false;
        }
    }
    return true;
}

void spool_close_keyboard(void)
{
    if (isatty(STDIN_FILENO) && !freopen("/dev/null", "r", stdin)) {
        close(STDIN_FILENO);
    }
}

bool spool_rewind(const Settings *settings, Error *error)
{
    for (size_t i = 0; settings_input(settings, i); i++) {
        const char *path = settings_input(settings, i);
        if (is_pipe(path)) {
            return error_set(error, "%s is a pipe, which can be given only on the command line",
                             path);
        }
        // Outside Linux, opening a copy again does not take it back to its start.
        if (strncmp(path, descriptors, strlen(descriptors)) == 0) {
            lseek((int)strtol(path + strlen(descriptors), NULL, 10), 0, SEEK_SET);
        }
    }
    clearerr(stdin);
    (void)fseek(stdin, 0, SEEK_SET);
    return true;
}
