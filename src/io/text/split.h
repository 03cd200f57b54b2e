// Cutting a line into fields.
#pragma once

#include <csv.h>

#include "io/text/field.h"
#include "io/text/separator.h"

typedef struct Record {
    const Field *fields;
    size_t count;
    size_t used; // up to the last field that is not empty
    Line line;
    size_t hollow_before; // how many rows of separators alone came just before it
} Record;

// An empty field beyond the end.
static inline Field record_at(const Record *record, size_t column)
{
    static const char nothing[TEXT_SLACK] = "";
    return column < record->count ? record->fields[column] : (Field){nothing, 0};
}

// A zeroed splitter needs only its source and separator.
typedef struct Splitter {
    Source *source;
    char separator;
    Field *fields;
    size_t count, capacity;

    // For lines with quotes, whose fields are copied to `text`.
    struct csv_parser parser;
    bool has_parser;
    bool open; // a quoted field runs on past the last line
    char *text;
    size_t text_used, text_capacity;
} Splitter;

// Ignores quotes.
bool split_plainly(Splitter *splitter, Line line, Record *record);

// The record is valid until the next call. While `open` is set, it needs the next line too.
bool split_line(Splitter *splitter, Line line, Record *record);

void splitter_free(Splitter *splitter);
