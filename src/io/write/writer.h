// What the writers of matrices and of lists share. A place is a row of the output.
#pragma once

#include "io/write/write.h"

// So few bare rows might be a matrix or an edge list.
enum { AMBIGUOUS_ROWS = 4 };

typedef struct Writer {
    FILE *stream;
    const WeightsOutput *output;
    size_t n, total; // without and with the vertices set aside
    FileFormat format;
    char separator;
    Vertex *position;
    Pool pool;
    Progress *progress;
    Error *error;
    bool refused; // with the error set
} Writer;

Vertex writer_vertex(const Writer *writer, size_t place);
const char *writer_name(const Writer *writer, size_t place);
float writer_diagonal(const Writer *writer, size_t place);

// A failed stream stops the work; output_commit() gives the cause.
bool writer_may_go_on(const Writer *writer, size_t place);

// The shortest distance, in decimals, that gives this weight.
float writer_distance(float far, float weight);

// Puts a vertex's weights, by place, among `values` that are all zero.
void writer_gather(const Writer *writer, Vertex u, float *values);

void write_matrix(Writer *writer);
void write_npy(Writer *writer);

// An edge list or Matrix Market.
void write_list(Writer *writer);
