// The bytes go to a temporary file in the target's folder, which is renamed once it is whole.
// Where the system has nameless files it is one of those, so that a kill leaves nothing behind.
#include "io/write/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/text/path.h"
#include "io/write/gzip.h"

enum { MOST_LINKS = 40, MOST_TEMPORARY_NAMES = 1000 };

struct Output {
    FILE *stream;
    GzipPipe gzip;
    int descriptor; // -1 for a standard stream
    int failure;    // errno of the first write that failed
    OutputMode mode;
    bool direct, replaces;
    char path[PATH_MAX];      // as the user gave it
    char target[PATH_MAX];    // with links followed
    char temporary[PATH_MAX]; // the unfinished file's name, while it has one
};

// Follows symbolic links, even to a file that does not exist yet.
static bool follow_links(const char *path, char target[PATH_MAX])
{
    text_format(target, PATH_MAX, "%s", path);
    for (int hop = 0; hop < MOST_LINKS; hop++) {
        char link[PATH_MAX];
        const ssize_t length = readlink(target, link, sizeof link - 1);
        if (length <= 0) {
            return true;
        }
        const size_t kept = link[0] == '/' ? 0 : (size_t)(path_base(target) - target);
        if (kept + (size_t)length >= PATH_MAX) {
            errno = ENAMETOOLONG;
            return false;
        }
        memcpy(target + kept, link, (size_t)length);
        target[kept + (size_t)length] = '\0';
    }
    errno = ELOOP;
    return false;
}

static void folder_of(const char *path, char folder[PATH_MAX])
{
    text_format(folder, PATH_MAX, "%.*s.", (int)(path_base(path) - path), path);
}

static bool same_inode(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

// /dev/stdout may lead to a log that the shell appends to, which must not be replaced.
static FILE *standard_stream(const struct stat *file)
{
    FILE *const streams[] = {stdout, stderr};
    for (size_t i = 0; i < COUNT_OF(streams); i++) {
        struct stat status;
        if (fstat(fileno(streams[i]), &status) == 0 && same_inode(&status, file)) {
            return streams[i];
        }
    }
    return NULL;
}

static bool link_nameless(const Output *output, const char *name)
{
    char self[64];
    TEXT_FORMAT(self, "/proc/self/fd/%d", output->descriptor);
    return linkat(AT_FDCWD, self, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
}

// Gives the temporary file a hidden name, creating it if it is not open yet.
static bool name_temporary(Output *output)
{
    char folder[PATH_MAX];
    folder_of(output->target, folder);
    const bool is_open = output->descriptor >= 0;
    for (int attempt = 0; attempt < MOST_TEMPORARY_NAMES; attempt++) {
        TEXT_FORMAT(output->temporary, "%s/.planted-%ld-%d", folder, (long)getpid(), attempt);
        if (!is_open) {
            output->descriptor =
                open(output->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        }
        if (is_open ? link_nameless(output, output->temporary) : output->descriptor >= 0) {
            return true;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    output->temporary[0] = '\0';
    return false;
}

static bool open_temporary(Output *output, const char *path, const struct stat *old)
{
    if (!follow_links(path, output->target) || (old && access(output->target, W_OK) != 0)) {
        return false;
    }
#ifdef O_TMPFILE
    if (access("/proc/self/fd", F_OK) == 0) {
        char folder[PATH_MAX];
        folder_of(output->target, folder);
        output->descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    }
#endif
    if (output->descriptor < 0 && !name_temporary(output)) {
        return false;
    }
    output->replaces = old != NULL;
    if (old) {
        mode_t permissions = old->st_mode & 0777;
        if (fchown(output->descriptor, old->st_uid, old->st_gid) != 0 &&
            fchown(output->descriptor, (uid_t)-1, old->st_gid) != 0) {
            permissions &= ~(mode_t)S_IRWXG; // they were meant for another group
        }
        (void)fchmod(output->descriptor, permissions); // some file systems have none
    }
    return true;
}

static bool note_failure(Output *output)
{
    if (!output->failure) {
        output->failure = errno ? errno : EIO;
    }
    return false;
}

static bool open_stream(Output *output, const char *path)
{
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (!exists && errno != ENOENT) {
        return false;
    }
    if (exists && output->mode == OUTPUT_NEVER_REPLACE && S_ISREG(old.st_mode)) {
        errno = EEXIST;
        return false;
    }
    if (exists && (output->stream = standard_stream(&old)) != NULL) {
        return true;
    }
    output->direct = exists && !S_ISREG(old.st_mode);
    if (output->direct) {
        output->descriptor = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    } else if (!open_temporary(output, path, exists ? &old : NULL)) {
        return false;
    }
    if (output->descriptor < 0) {
        return false;
    }
    output->stream = path_is_gzip(path)
                         ? gzip_pipe_open(&output->gzip, output->descriptor)
                         : fdopen(fcntl(output->descriptor, F_DUPFD_CLOEXEC, 0), "w");
    return output->stream != NULL;
}

static void report(const Output *output, Error *error)
{
    error_set(error, "cannot write %s: %s", output->path, strerror(output->failure));
}

Output *output_open(const char *path, OutputMode mode, Error *error)
{
    Output *output = calloc(1, sizeof *output);
    if (!output) {
        error_out_of_memory(error);
        return NULL;
    }
    output->descriptor = -1;
    output->mode = mode;
    TEXT_FORMAT(output->path, "%s", path_is_standard(path) ? "to standard output" : path);
    if (path_is_standard(path)) {
        output->stream = stdout;
    } else if (!open_stream(output, path)) {
        note_failure(output);
        report(output, error);
        output_abandon(output);
        return NULL;
    }
    return output;
}

FILE *output_stream(const Output *output)
{
    return output->stream;
}

static bool finish_stream(Output *output)
{
    FILE *stream = output->stream;
    output->stream = NULL;
    if (!stream) {
        return !output->failure;
    }
    // The cause of an earlier failure is lost, so it is made to happen again.
    errno = 0;
    if (ferror(stream)) {
        fputc('\n', stream);
    }
    if (fflush(stream) != 0 || ferror(stream)) {
        note_failure(output);
    }
    if (output->descriptor >= 0) {
        fclose(stream);
    }
    if ((errno = gzip_pipe_finish(&output->gzip)) != 0) {
        note_failure(output);
    }
    return !output->failure;
}

// The old file goes only once the new one is on the disk. Network file systems, which have no
// nameless files, may report a full disk no sooner than this.
static bool make_durable(Output *output)
{
    return finish_stream(output) &&
           ((!output->replaces && !output->temporary[0]) || fsync(output->descriptor) == 0);
}

static bool publish(Output *output)
{
    if (output->descriptor < 0 || output->direct) {
        return true;
    }
    if (!output->temporary[0]) {
        if (link_nameless(output, output->target)) {
            return true;
        }
        if (errno != EEXIST || output->mode == OUTPUT_NEVER_REPLACE || !name_temporary(output)) {
            return false;
        }
    }
    if (output->mode == OUTPUT_NEVER_REPLACE) {
        const int claim = open(output->target, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (claim < 0) {
            return false;
        }
        close(claim);
    }
    if (rename(output->temporary, output->target) != 0) {
        return false;
    }
    output->temporary[0] = '\0';
    return true;
}

bool output_finish(Output *output, Error *error)
{
    if (output->descriptor >= 0 && !make_durable(output)) {
        note_failure(output);
        report(output, error);
    }
    return !output->failure;
}

bool output_commit_all(Output *const *outputs, size_t count, Error *error)
{
    bool (*const stages[])(Output *) = {make_durable, publish};
    bool ok = true;
    for (size_t stage = 0; stage < COUNT_OF(stages); stage++) {
        for (size_t i = 0; ok && i < count; i++) {
            ok = !outputs[i] || stages[stage](outputs[i]);
            if (!ok) {
                note_failure(outputs[i]);
                report(outputs[i], error);
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        output_abandon(outputs[i]);
    }
    return ok;
}

bool output_commit(Output *output, Error *error)
{
    return output_commit_all(&output, 1, error);
}

bool output_check(const char *path, Error *error)
{
    // The reader of a pipe would take our closing it for the end.
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)) {
        return true;
    }
    Output *output = output_open(path, OUTPUT_REPLACE, error);
    const bool opened = output != NULL;
    output_abandon(output);
    return opened;
}

void output_abandon(Output *output)
{
    if (!output) {
        return;
    }
    finish_stream(output);
    if (output->descriptor >= 0) {
        close(output->descriptor);
    }
    if (output->temporary[0]) {
        unlink(output->temporary);
    }
    free(output);
}

bool output_same_file(const char *first, const char *second)
{
    if (path_is_standard(first) || path_is_standard(second)) {
        return false;
    }
    struct stat status[2];
    if (stat(first, &status[0]) == 0 && stat(second, &status[1]) == 0) {
        return S_ISREG(status[0].st_mode) && same_inode(&status[0], &status[1]);
    }
    char targets[2][PATH_MAX];
    for (size_t i = 0; i < 2; i++) {
        char folder[PATH_MAX];
        if (!follow_links(i ? second : first, targets[i])) {
            return false;
        }
        folder_of(targets[i], folder);
        if (stat(folder, &status[i]) != 0) {
            return false;
        }
    }
    return same_inode(&status[0], &status[1]) &&
           strcmp(path_base(targets[0]), path_base(targets[1])) == 0;
}
