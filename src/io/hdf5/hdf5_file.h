// The one-dimensional datasets of a group in an HDF5 file, read through libhdf5.
// Each failure fails the source.
#pragma once

#include "io/text/source.h"

typedef struct Hdf5File {
    Source *source;
    int64_t file, group; // libhdf5's handles
} Hdf5File;

typedef struct Hdf5Column {
    Hdf5File *file;
    const char *name;
    int64_t dataset;
    size_t length;
} Hdf5Column;

// `path` is the source's, and `columns` lists those that will be read, then NULL. Closing the file
// closes its columns, and is needed even if this fails.
bool hdf5_open(Hdf5File *file, Source *source, const char *path, const char *group,
               const char *const *columns);
void hdf5_close(Hdf5File *file);

// Whether the group has this member.
bool hdf5_has(const Hdf5File *file, const char *name);

// The names of what a member of the group holds, with commas between them.
void hdf5_list(const Hdf5File *file, const char *name, char *text, size_t size);

bool hdf5_column(Hdf5File *file, const char *name, Hdf5Column *column);
bool hdf5_read_integers(const Hdf5Column *column, size_t first, size_t count, int64_t *values);
bool hdf5_read_floats(const Hdf5Column *column, size_t first, size_t count, float *values);

// The whole column, in the source's scratch pool. NULL after a failure.
int64_t *hdf5_integers(const Hdf5Column *column);
char **hdf5_texts(const Hdf5Column *column);
