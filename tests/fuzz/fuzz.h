// What the fuzz targets share. Each is a function in fuzz_NAME.c that aborts when a promise is
// broken; entry.c hands one to libFuzzer, and test_fuzz_corpus.c replays the corpus through all.
#pragma once

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "io/write/write.h"

#define PROMISE(condition) \
    do { \
        if (!(condition)) { \
            fprintf(stderr, "%s:%d: broken: %s\n", __FILE__, __LINE__, #condition); \
            abort(); \
        } \
    } while (0)

// Each returns whether the input was accepted.
bool fuzz_weights(const char *data, size_t size);
bool fuzz_tables(const char *data, size_t size);
bool fuzz_votes(const char *data, size_t size);
bool fuzz_answers(const char *data, size_t size);
bool fuzz_commands(const char *data, size_t size);
bool fuzz_sweep(const char *data, size_t size);

typedef struct MemoryFile {
    FILE *stream;
    char path[32];
} MemoryFile;

static inline MemoryFile memory_file(const char *data, size_t size)
{
    MemoryFile file = {tmpfile(), ""};
    PROMISE(file.stream && fwrite(data, 1, size, file.stream) == size && !fflush(file.stream));
    rewind(file.stream); // some systems share the position with whoever opens the path
    TEXT_FORMAT(file.path, "/dev/fd/%d", fileno(file.stream));
    return file;
}

// An input may start with "@LETTERS|COLUMNS|YES|NO|REGION\n", or with the start of that. Each
// letter turns on an option.
static inline ReadOptions take_options(const char **data, size_t *size)
{
    ReadOptions options = {0};
    const char *end = *size > 0 && **data == '@' ? memchr(*data, '\n', *size) : NULL;
    static char line[256];
    TEXT_FORMAT(line, "%.*s", end ? (int)(end - *data) : 0, *data);
    char *rest = line;
    const char *letters = strsep(&rest, "|");
    options.columns = strsep(&rest, "|");
    options.yes = strsep(&rest, "|");
    options.no = strsep(&rest, "|");
    options.region = rest;
    for (const char *at = letters; *at; at++) {
        options.format =
            *at >= 'A' && *at <= 'A' + FORMAT_VOTEVIEW ? (FileFormat)(*at - 'A') : options.format;
        options.skip_stated |= *at >= '0' && *at <= '9';
        options.skip = *at >= '0' && *at <= '9' ? (size_t)(*at - '0') : options.skip;
        options.groups_column = *at == 'g' ? "kind" : options.groups_column;
        options.weights |= *at == 'w';
        options.decimal = *at == '.' ? DECIMAL_POINT : *at == ',' ? DECIMAL_COMMA : options.decimal;
        options.diagonal = *at == 'y' ? DIAGONAL_YES : *at == 'n' ? DIAGONAL_NO : options.diagonal;
        options.encoding = *at == 'l' ? "latin1" : *at == 'u' ? "utf-16le" : options.encoding;
        options.truth_column = *at == 'c' ? "party" : options.truth_column;
        options.distance |= *at == 'd';
        options.transpose |= *at == 't';
    }
    if (end) {
        *size -= (size_t)(end + 1 - *data);
        *data = end + 1;
    }
    return options;
}

// One line, which is safe on a terminal.
static inline void promise_printable(const char *text)
{
    Error copy;
    TEXT_FORMAT(copy.text, "%s", text);
    text_make_printable(copy.text);
    PROMISE(*text && strcmp(copy.text, text) == 0);
}

// Whether these names are written as they are. Those with controls are not.
static inline bool promise_names(const Names *names, size_t count)
{
    PROMISE(names->count == count);
    bool plain = true;
    for (Vertex v = 0; v < count; v++) {
        char name[256];
        PROMISE(names_find(names, names_at(names, v)) == v);
        PROMISE(*names_at(names, v) && strlen(names_at(names, v)) < sizeof name);
        TEXT_FORMAT(name, "%s", names_at(names, v));
        text_make_printable(name);
        plain = plain && strcmp(name, names_at(names, v)) == 0;
    }
    return plain;
}

// A header may honestly ask for millions of empty vertices, which only slows the search.
static inline bool asks_for_much(const char *data, size_t size)
{
    size_t digits = 0;
    bool large = false;
    for (size_t i = 0; i <= size; i++) {
        const bool digit = i < size && data[i] >= '0' && data[i] <= '9';
        large |= !digit && digits >= 5 && digits <= 8;
        digits = digit ? digits + 1 : 0;
    }
    return large && size > 0 && memchr(data, '%', size);
}

static inline void promise_table(const WeightsFile *file)
{
    const DataTable *table = &file->table;
    promise_names(&file->names, table->rows);
    promise_names(&file->column_names, table->columns);
    for (size_t i = 0; i < table->rows * data_table_width(table); i++) {
        PROMISE(!isinf(table->values[i]));
    }
    for (Vertex v = 0; file->groups.labels && v < table->rows; v++) {
        PROMISE(file->groups.labels[v] <= file->groups.names.count);
    }
}
