#include "io/hdf5/hdf5_file.h"

#ifdef HAVE_HDF5

#include <errno.h>
#include <hdf5.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/library.h"
#include "base/limits.h"
#include "io/text/path.h"

// Deflate shrinks nothing more than 1032 times, so a longer column has no data behind it.
enum { IMAGE_BLOCK = 1 << 20, MOST_COMPRESSION = 1100, TRIAL_SECONDS = 10 };

// The header's own name for this calls the library.
enum { READ_ONLY = 0 };

// configure finds the name. This is Debian's.
#ifndef HDF5_LIBRARY
#define HDF5_LIBRARY "libhdf5_serial.so"
#endif

// libhdf5 brings thirty other libraries with it, which would double the start of every command.
// clang-format off
#define HDF5_SYMBOLS(X) \
    X(H5Dget_space) X(H5Dget_storage_size) X(H5Dget_type) X(H5Dopen2) X(H5Dread) X(H5Eset_auto2) \
    X(H5Fclose) X(H5Fopen) X(H5Gopen2) X(H5Lexists) X(H5Lget_name_by_idx) X(H5Pclose) \
    X(H5Pcreate) X(H5Pset_fapl_core) X(H5Pset_fclose_degree) X(H5Pset_file_image) X(H5Sclose) \
    X(H5Screate_simple) X(H5Sget_simple_extent_dims) X(H5Sget_simple_extent_ndims) \
    X(H5Sselect_hyperslab) X(H5Tclose) X(H5Tcopy) X(H5Tget_class) X(H5Tget_size) \
    X(H5Tis_variable_str) X(H5Tset_size) X(H5Tset_strpad) X(H5open) X(H5P_CLS_FILE_ACCESS_ID_g) \
    X(H5T_NATIVE_FLOAT_g) X(H5T_NATIVE_INT64_g)
// clang-format on

static struct {
    HDF5_SYMBOLS(LIBRARY_POINTER)
} h5;
static Error load_failure;

static bool refuse_damaged(const Hdf5Column *column)
{
    return source_fail(column->file->source, 0,
                       "%s cannot be read: the file is damaged, or compressed with another filter "
                       "than gzip",
                       column->name);
}

// libhdf5 seeks, so what comes gzipped or through a pipe is read into memory first.
static bool use_image(Source *source, hid_t access)
{
    char *image = NULL;
    size_t capacity = 0;
    size_t size = 0;
    for (size_t got = IMAGE_BLOCK; got == IMAGE_BLOCK; size += got) {
        if (!limits_afford(4.0 * (double)size, "unpacking it", source->error)) {
            return source_blame(source, 0);
        }
        if (!POOL_RESERVE(&source->scratch, image, capacity, size + IMAGE_BLOCK)) {
            return source_out_of_memory(source);
        }
        got = source_read(source, image + size, IMAGE_BLOCK);
    }
    const bool ok = !source->failed && h5.H5Pset_fapl_core(access, IMAGE_BLOCK, false) >= 0 &&
                    h5.H5Pset_file_image(access, image, size) >= 0;
    pool_release(&source->scratch, image);
    return ok || source_out_of_memory(source);
}

static bool open_group(Hdf5File *file, const char *name, hid_t access, const char *group)
{
    file->file = h5.H5Fopen(name, READ_ONLY, access);
    if (file->file < 0) {
        return source_fail(file->source, 0,
                           "this HDF5 file cannot be opened: it is truncated, damaged or still "
                           "being written");
    }
    file->group = h5.H5Gopen2(file->file, *group ? group : "/", H5P_DEFAULT);
    return file->group >= 0 ||
           source_fail(file->source, 0, "it has no group '%s'", *group ? group : "/");
}

static void read_both_ends(Hdf5File *file, const char *const *columns)
{
    for (; *columns; columns++) {
        Hdf5Column column;
        int64_t value = 0;
        if (hdf5_column(file, *columns, &column) && column.length > 0 &&
            !(hdf5_read_integers(&column, 0, 1, &value) &&
              hdf5_read_integers(&column, column.length - 1, 1, &value))) {
            hdf5_texts(&column);
        }
    }
}

// libhdf5 trusts a file's own description of itself, and crashes on some that are damaged. So a
// child process goes through that description first.
static bool survives_trial(Hdf5File *file, const char *name, hid_t access, const char *group,
                           const char *const *columns)
{
    const pid_t child = fork();
    if (child == 0) {
        static const int fatal[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGXCPU};
        for (size_t i = 0; i < COUNT_OF(fatal); i++) {
            (void)signal(fatal[i], SIG_DFL);
        }
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_CPU, &(struct rlimit){TRIAL_SECONDS, TRIAL_SECONDS});
        close(STDERR_FILENO);
        if (open_group(file, name, access, group)) {
            read_both_ends(file, columns);
        }
        hdf5_close(file);
        _exit(0);
    }
    int status = 0;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return status == 0 || source_fail(file->source, 0, "this HDF5 file is damaged");
}

static void load_hdf5(void)
{
    static const char *const names[] = {HDF5_SYMBOLS(LIBRARY_NAME) NULL};
    if (library_load(HDF5_LIBRARY, names, &h5, &load_failure)) {
        h5.H5open();
    }
}

bool hdf5_open(Hdf5File *file, Source *source, const char *path, const char *group,
               const char *const *columns)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    *file = (Hdf5File){source, H5I_INVALID_HID, H5I_INVALID_HID};
    pthread_once(&once, load_hdf5);
    if (*load_failure.text) {
        return source_fail(source, 0, "%s", load_failure.text);
    }
    h5.H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    const hid_t access = h5.H5Pcreate(*h5.H5P_CLS_FILE_ACCESS_ID_g);
    h5.H5Pset_fclose_degree(access, H5F_CLOSE_STRONG);
    const bool seekable = source->size > 0 && gzdirect(source->file) && !path_is_standard(path);
    // An image must go by a name that no file has.
    const char *name = seekable ? path : "/dev/null/image";
    const bool ok = (seekable || use_image(source, access)) &&
                    survives_trial(file, name, access, group, columns) &&
                    open_group(file, name, access, group);
    h5.H5Pclose(access);
    return ok;
}

void hdf5_close(Hdf5File *file)
{
    if (file->file >= 0) {
        h5.H5Fclose(file->file);
    }
}

bool hdf5_has(const Hdf5File *file, const char *name)
{
    return h5.H5Lexists(file->group, name, H5P_DEFAULT) > 0;
}

void hdf5_list(const Hdf5File *file, const char *name, char *text, size_t size)
{
    char member[64];
    *text = '\0';
    for (hsize_t i = 0; strlen(text) + sizeof member < size &&
                        h5.H5Lget_name_by_idx(file->file, name, H5_INDEX_NAME, H5_ITER_INC, i,
                                              member, sizeof member, H5P_DEFAULT) > 0;
         i++) {
        text_append(text, size, "%s%s", i ? ", " : "", member);
    }
}

bool hdf5_column(Hdf5File *file, const char *name, Hdf5Column *column)
{
    *column = (Hdf5Column){file, name, h5.H5Dopen2(file->group, name, H5P_DEFAULT), 0};
    if (column->dataset < 0) {
        return source_fail(file->source, 0, "%s is missing or damaged", name);
    }
    const hid_t space = h5.H5Dget_space(column->dataset);
    hsize_t length = 0;
    const bool flat = h5.H5Sget_simple_extent_ndims(space) == 1 &&
                      h5.H5Sget_simple_extent_dims(space, &length, NULL) == 1;
    h5.H5Sclose(space);
    column->length = (size_t)length;
    return (flat && length / MOST_COMPRESSION <= h5.H5Dget_storage_size(column->dataset)) ||
           source_fail(file->source, 0, "%s is damaged: it claims more than the file holds", name);
}

static bool read_slice(const Hdf5Column *column, hid_t type, hsize_t first, hsize_t count,
                       void *values)
{
    const hid_t stored = h5.H5Dget_space(column->dataset);
    const hid_t wanted = h5.H5Screate_simple(1, &count, NULL);
    const bool ok =
        count == 0 ||
        (h5.H5Sselect_hyperslab(stored, H5S_SELECT_SET, &first, NULL, &count, NULL) >= 0 &&
         h5.H5Dread(column->dataset, type, wanted, stored, H5P_DEFAULT, values) >= 0);
    h5.H5Sclose(wanted);
    h5.H5Sclose(stored);
    return ok || refuse_damaged(column);
}

bool hdf5_read_integers(const Hdf5Column *column, size_t first, size_t count, int64_t *values)
{
    return read_slice(column, *h5.H5T_NATIVE_INT64_g, first, count, values);
}

bool hdf5_read_floats(const Hdf5Column *column, size_t first, size_t count, float *values)
{
    return read_slice(column, *h5.H5T_NATIVE_FLOAT_g, first, count, values);
}

int64_t *hdf5_integers(const Hdf5Column *column)
{
    int64_t *values = POOL_ARRAY(&column->file->source->scratch, column->length + 1, int64_t);
    if (!values) {
        source_out_of_memory(column->file->source);
    }
    return values && hdf5_read_integers(column, 0, column->length, values) ? values : NULL;
}

char **hdf5_texts(const Hdf5Column *column)
{
    Source *source = column->file->source;
    const hid_t stored = h5.H5Dget_type(column->dataset);
    const hid_t type = h5.H5Tcopy(stored);
    h5.H5Tclose(stored);
    const size_t width = h5.H5Tget_size(type) + 1;
    const bool fixed = h5.H5Tget_class(type) == H5T_STRING && h5.H5Tis_variable_str(type) == 0 &&
                       width <= LIMIT_NAME_BYTES && h5.H5Tset_size(type, width) >= 0 &&
                       h5.H5Tset_strpad(type, H5T_STR_NULLTERM) >= 0;
    char *block = fixed ? pool_alloc(&source->scratch, column->length + 1, width) : NULL;
    char **texts = POOL_ARRAY(&source->scratch, column->length + 1, char *);
    if (!fixed) {
        source_fail(source, 0, "%s does not hold short texts of a fixed length", column->name);
    } else if (!block || !texts) {
        source_out_of_memory(source);
    } else if (read_slice(column, type, 0, column->length, block)) {
        for (size_t i = 0; i < column->length; i++) {
            texts[i] = block + i * width;
        }
    }
    h5.H5Tclose(type);
    return source->failed ? NULL : texts;
}

#endif
