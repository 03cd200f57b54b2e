// One input, a block at a time: a file or standard input, gzipped or not, as bytes or as lines
// of UTF-8. It also collects what the user is told about that input.
#pragma once

#include <iconv.h>
#include <zlib.h>

#include "base/pool.h"
#include "base/progress.h"

enum {
    LIMIT_LINE_BYTES = 64 << 20,
    // Text is followed by this much readable memory, so digits can be loaded eight at a time.
    TEXT_SLACK = 16,
};

// Without its ending, but followed by a byte that is no part of a number.
typedef struct Line {
    const char *text;
    size_t length;
    size_t number;
} Line;

typedef struct Source {
    char name[256];
    char notes[640];
    Pool scratch; // lasts until the source is closed
    Progress *progress;
    Error *error;
    bool failed;
    size_t skip;      // lines before a table
    bool skip_stated; // even as 0, which settles that the first line is data

    gzFile file;
    double size; // on disk, or 0 if unknown
    char magic[24];
    size_t magic_length, magic_used;

    const char *encoding; // NULL for UTF-8
    bool always_utf8;     // --encoding does not apply to this file
    iconv_t converter;
    bool has_converter;
    char *raw; // bytes that await conversion
    size_t raw_length, raw_capacity;

    // text[at, end) holds whole lines, and text[end, filled) the start of another.
    char *text;
    size_t at, end, filled, capacity;
    size_t block; // how many bytes to read at a time
    size_t line;  // the number of the last line given out
    bool started, exhausted, ends_lines_with_return;
} Source;

// The source must be closed even if this fails.
bool source_open(Source *source, const char *path, const char *encoding, Progress *progress,
                 Error *error);
void source_close(Source *source);

// In `magic`, ? stands for any byte, and _ for a zero.
bool source_starts_with(const Source *source, const char *magic);

// Fails, and names the format, if the first bytes are those of one that is no table of text.
bool source_check_text(Source *source);

// Returns fewer than `size` bytes at the end, or after a failure.
size_t source_read(Source *source, void *bytes, size_t size);

// Makes ready whole lines of at least this many bytes, or all. False if it could add nothing.
bool source_gather(Source *source, size_t bytes);

// Up to `most` of the next lines, valid until the next call. None at the end or after a failure.
size_t source_peek(Source *source, Line *lines, size_t most);

static inline bool source_is_last(const Source *source, size_t line)
{
    return source->exhausted && source->at >= source->end && line == source->line;
}

// Moves past a line from source_peek().
void source_pass(Source *source, Line line);

// The whole lines that are ready, each with its newline, as one text numbered by its first line.
// It may be empty. source_advance() moves past `lines` of them, to `text`.
Line source_rest(const Source *source);
void source_advance(Source *source, const char *text, size_t lines);

// Sets the error to "NAME, line N: ..." (no line if it is 0), unless one is set. Returns false.
bool source_fail(Source *source, size_t line, const char *format, ...) PRINTF_LIKE(3, 4);

// Puts the source's name before an error that another module has just set. Returns false.
bool source_blame(Source *source, size_t line);
bool source_out_of_memory(Source *source);

// limits_afford(), with the place in the source.
bool source_afford(Source *source, double bytes, const char *what);

// Adds a clause to the summary.
void source_note(Source *source, const char *format, ...) PRINTF_LIKE(2, 3);

// The same, unless the count is 0, with the noun in the plural if it must be.
void source_note_count(Source *source, const char *before, size_t count, const char *noun,
                       const char *after);
