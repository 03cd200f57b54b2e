#include "io/write/gzip.h"

#include <errno.h>
#include <fcntl.h>
#include <libdeflate.h>
#include <omp.h>
#include <stdlib.h>
#include <unistd.h>

enum { MEMBER_BYTES = 1 << 19, BATCH_BYTES = 16 * MEMBER_BYTES, LEVEL = 1 };

static int write_all(int descriptor, const char *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t count = write(descriptor, bytes + done, size - done);
        if (count < 0 && errno != EINTR) {
            return errno;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return 0;
}

int gzip_write(int descriptor, bool compress, const char *bytes, size_t size)
{
    if (!compress) {
        return write_all(descriptor, bytes, size);
    }
    const size_t members = size ? (size - 1) / MEMBER_BYTES + 1 : 1;
    int failure = 0;
#pragma omp parallel for ordered schedule(dynamic) if (members > 1)
    for (size_t i = 0; i < members; i++) {
        const size_t length = i + 1 < members ? MEMBER_BYTES : size - i * MEMBER_BYTES;
        struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(LEVEL);
        const size_t room = libdeflate_gzip_compress_bound(compressor, length);
        char *member = compressor ? malloc(room) : NULL;
        const size_t used = member ? libdeflate_gzip_compress(compressor, bytes + i * MEMBER_BYTES,
                                                              length, member, room)
                                   : 0;
#pragma omp ordered
        if (!failure) {
            failure = used ? write_all(descriptor, member, used) : ENOMEM;
        }
        free(member);
        libdeflate_free_compressor(compressor);
    }
    return failure;
}

// After a failure it still empties the pipe, so that the writer is not left waiting.
static void *compress_pipe(void *address)
{
    GzipPipe *gzip = address;
    omp_set_num_threads(gzip->threads);
    for (ssize_t count = 1; count != 0;) {
        size_t size = 0;
        while (size < BATCH_BYTES &&
               (count = read(gzip->input, gzip->batch + size, BATCH_BYTES - size)) != 0) {
            size += count > 0 ? (size_t)count : 0;
        }
        if (!gzip->failure) {
            gzip->failure = gzip_write(gzip->output, true, gzip->batch, size);
        }
    }
    return NULL;
}

FILE *gzip_pipe_open(GzipPipe *gzip, int descriptor)
{
    int ends[2];
    if (pipe(ends) != 0) {
        return NULL;
    }
    *gzip = (GzipPipe){.input = ends[0],
                       .output = descriptor,
                       .threads = omp_get_max_threads(),
                       .batch = malloc(BATCH_BYTES)};
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    FILE *stream = gzip->batch ? fdopen(ends[1], "w") : NULL;
    if (stream && (errno = pthread_create(&gzip->thread, NULL, compress_pipe, gzip)) == 0) {
        return stream;
    }
    (void)(stream ? fclose(stream) : close(ends[1]));
    close(ends[0]);
    free(gzip->batch);
    gzip->batch = NULL;
    return NULL;
}

int gzip_pipe_finish(GzipPipe *gzip)
{
    if (gzip->batch) {
        pthread_join(gzip->thread, NULL);
        close(gzip->input);
        free(gzip->batch);
        gzip->batch = NULL;
    }
    return gzip->failure;
}
