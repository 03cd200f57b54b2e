#include "io/hdf5/hdf5_file.h"

#ifdef HAVE_HDF5

#include <hdf5.h>
#include <string.h>

#include "base/limits.h"
#include "io/text/path.h"

// Deflate shrinks nothing more than 1032 times, so a longer column has no data behind it.
enum { IMAGE_BLOCK = 1 << 20, MOST_COMPRESSION = 1100 };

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
    const bool ok = !source->failed && H5Pset_fapl_core(access, IMAGE_BLOCK, false) >= 0 &&
                    H5Pset_file_image(access, image, size) >= 0;
    pool_release(&source->scratch, image);
    return ok;
}

bool hdf5_open(Hdf5File *file, Source *source, const char *path, const char *group)
{
    *file = (Hdf5File){source, H5I_INVALID_HID, H5I_INVALID_HID};
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    const hid_t access = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_fclose_degree(access, H5F_CLOSE_STRONG);
    const bool seekable = source->size > 0 && gzdirect(source->file) && !path_is_standard(path);
    if (seekable || use_image(source, access)) {
        // An image must go by a name that no file has.
        file->file = H5Fopen(seekable ? path : "/dev/null/image", H5F_ACC_RDONLY, access);
    }
    H5Pclose(access);
    if (file->file < 0) {
        return source_fail(source, 0,
                           "this HDF5 file cannot be opened: it is truncated, damaged or still "
                           "being written");
    }
    file->group = H5Gopen2(file->file, *group ? group : "/", H5P_DEFAULT);
    return file->group >= 0 || source_fail(source, 0, "it has no group '%s'", *group ? group : "/");
}

void hdf5_close(Hdf5File *file)
{
    if (file->file >= 0) {
        H5Fclose(file->file);
    }
}

bool hdf5_has(const Hdf5File *file, const char *name)
{
    return H5Lexists(file->group, name, H5P_DEFAULT) > 0;
}

void hdf5_list(const Hdf5File *file, const char *name, char *text, size_t size)
{
    char member[64];
    *text = '\0';
    for (hsize_t i = 0; strlen(text) + sizeof member < size &&
                        H5Lget_name_by_idx(file->file, name, H5_INDEX_NAME, H5_ITER_INC, i, member,
                                           sizeof member, H5P_DEFAULT) > 0;
         i++) {
        text_append(text, size, "%s%s", i ? ", " : "", member);
    }
}

bool hdf5_column(Hdf5File *file, const char *name, Hdf5Column *column)
{
    *column = (Hdf5Column){file, name, H5Dopen2(file->group, name, H5P_DEFAULT), 0};
    if (column->dataset < 0) {
        return source_fail(file->source, 0, "%s is missing or damaged", name);
    }
    const hid_t space = H5Dget_space(column->dataset);
    hsize_t length = 0;
    const bool flat = H5Sget_simple_extent_ndims(space) == 1 &&
                      H5Sget_simple_extent_dims(space, &length, NULL) == 1;
    H5Sclose(space);
    column->length = (size_t)length;
    return (flat && length / MOST_COMPRESSION <= H5Dget_storage_size(column->dataset)) ||
           source_fail(file->source, 0, "%s is damaged: it claims more than the file holds", name);
}

static bool read_slice(const Hdf5Column *column, hid_t type, hsize_t first, hsize_t count,
                       void *values)
{
    const hid_t stored = H5Dget_space(column->dataset);
    const hid_t wanted = H5Screate_simple(1, &count, NULL);
    const bool ok = count == 0 ||
                    (H5Sselect_hyperslab(stored, H5S_SELECT_SET, &first, NULL, &count, NULL) >= 0 &&
                     H5Dread(column->dataset, type, wanted, stored, H5P_DEFAULT, values) >= 0);
    H5Sclose(wanted);
    H5Sclose(stored);
    return ok || refuse_damaged(column);
}

bool hdf5_read_integers(const Hdf5Column *column, size_t first, size_t count, int64_t *values)
{
    return read_slice(column, H5T_NATIVE_INT64, first, count, values);
}

bool hdf5_read_floats(const Hdf5Column *column, size_t first, size_t count, float *values)
{
    return read_slice(column, H5T_NATIVE_FLOAT, first, count, values);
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
    const hid_t stored = H5Dget_type(column->dataset);
    const hid_t type = H5Tcopy(stored);
    H5Tclose(stored);
    const size_t width = H5Tget_size(type) + 1;
    const bool fixed = H5Tget_class(type) == H5T_STRING && H5Tis_variable_str(type) == 0 &&
                       width <= LIMIT_NAME_BYTES && H5Tset_size(type, width) >= 0 &&
                       H5Tset_strpad(type, H5T_STR_NULLTERM) >= 0;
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
    H5Tclose(type);
    return source->failed ? NULL : texts;
}

#endif
