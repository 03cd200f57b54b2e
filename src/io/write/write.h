// Writing what read.h reads. Failures of the stream itself show in output_commit().
#pragma once

#include <stdio.h>

#include "io/read.h"

// Vertices set aside follow an order, so that none is lost; `aside` may be NULL. If `path` ends in
// .csv or .tsv, the file is safe to open in a spreadsheet.
void write_answer(FILE *stream, const char *path, const Answer *answer, const Names *names,
                  const Names *aside);

// A finished order: each name with the number of its piece. A vertex with no data is a piece.
void write_pieces(FILE *stream, const char *path, const Answer *order, const Names *names,
                  const Names *aside);

typedef struct WeightsOutput {
    const char *path; // its ending picks the format
    FileFormat format;
    const Weights *weights;
    const Names *names;
    const Vertex *order; // of the rows, or NULL for the input's
    const Names *aside;  // empty rows to add at the end, or NULL

    // To give back a file's own values: see WeightsFile. The diagonal covers `aside` too.
    const float *diagonal;
    bool converted;
    float far;
} WeightsOutput;

bool write_weights(FILE *stream, const WeightsOutput *output, Progress *progress, Error *error);

// A row for each voter: as .npy if `path` ends so, or else as a table with a header and names.
void write_votes(FILE *stream, const char *path, const Votes *votes, const Names *names);

// `type` is NumPy's name for the items, such as <f4.
void write_npy_header(FILE *stream, const char *type, bool fortran, size_t rows, size_t columns);
