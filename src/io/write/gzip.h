// Writing gzip. The data is cut into members of a fixed size, which are compressed on several
// threads; a reader of gzip joins them again.
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

// Writes all the bytes, as whole gzip members if `compress` is set. Returns 0, or the errno.
int gzip_write(int descriptor, bool compress, const char *bytes, size_t size);

// A thread that compresses whatever is written to a pipe. It must not move while it is open.
typedef struct GzipPipe {
    pthread_t thread;
    int input, output;
    int threads;
    char *batch; // NULL unless it is open
    int failure;
} GzipPipe;

// NULL, with errno set, on failure.
FILE *gzip_pipe_open(GzipPipe *gzip, int descriptor);

// Call it once the stream is closed. Returns 0, or the errno of the first failure.
int gzip_pipe_finish(GzipPipe *gzip);
