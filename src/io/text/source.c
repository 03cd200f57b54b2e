#include "io/text/source.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/limits.h"
#include "base/vector.h"
#include "io/text/path.h"

enum { FIRST_BLOCK = 1 << 18, LONGEST_NAME_SHOWN = 200 };

bool source_fail(Source *source, size_t line, const char *format, ...)
{
    if (source->failed) {
        return false;
    }
    source->failed = true;
    Error cause;
    TEXT_FROM_ARGUMENTS(cause.text, sizeof cause.text, format);
    text_make_printable(cause.text);
    return line ? error_set(source->error, "%s, line %zu: %s", source->name, line, cause.text)
                : error_set(source->error, "%s: %s", source->name, cause.text);
}

bool source_blame(Source *source, size_t line)
{
    return source_fail(source, line, "%s", source->error ? source->error->text : "");
}

bool source_afford(Source *source, double bytes, const char *what)
{
    return limits_afford(bytes, what, source->error) || source_blame(source, source->line);
}

bool source_out_of_memory(Source *source)
{
    return source_fail(source, 0, "it needs more memory than there is");
}

void source_note(Source *source, const char *format, ...)
{
    char note[256];
    TEXT_FROM_ARGUMENTS(note, sizeof note, format);
    text_make_printable(note);
    TEXT_APPEND(source->notes, "; %s", note);
}

void source_note_count(Source *source, const char *before, size_t count, const char *noun,
                       const char *after)
{
    if (count > 0) {
        source_note(source, "%s%zu %s%s%s", before, count, noun, text_plural(count), after);
    }
}

static size_t read_file(Source *source, char *bytes, size_t size)
{
    const double done = (double)gzoffset(source->file);
    progress_report(source->progress, "reading", source->size > 0 ? done : 0,
                    source->size > 0 ? source->size : 1);
    if (source->failed || !progress_ok(source->progress, source->error)) {
        source->failed = true;
        return 0;
    }
    const size_t count = gzfread(bytes, 1, size, source->file);
    const int cause = errno;
    int status = Z_OK;
    gzerror(source->file, &status);
    if (status != Z_OK) {
        source_fail(source, 0, "%s",
                    status == Z_ERRNO       ? strerror(cause)
                    : status == Z_BUF_ERROR ? "the gzip data ends early; the file is truncated"
                                            : "the gzip data is damaged");
        return 0;
    }
    return count;
}

size_t source_read(Source *source, void *bytes, size_t size)
{
    const size_t left = source->magic_length - source->magic_used;
    const size_t early = size < left ? size : left;
    memcpy(bytes, source->magic + source->magic_used, early);
    source->magic_used += early;
    return early + read_file(source, (char *)bytes + early, size - early);
}

bool source_starts_with(const Source *source, const char *magic)
{
    size_t same = 0;
    while (
        magic[same] && same < source->magic_length &&
        (magic[same] == '?' || source->magic[same] == (magic[same] == '_' ? '\0' : magic[same]))) {
        same++;
    }
    return !magic[same];
}

bool source_check_text(Source *source)
{
    static const struct {
        const char *magic, *advice;
    } containers[] = {
        {"\x89HDF", "this is HDF5, which is read only as weights, from a .cool or .mcool file"},
        {"\x89PNG", "this is a PNG picture, which is read only as a table of pixels"},
        {"\x93NUMPY", "only weights and votes may be .npy; write this one as text"},
        {"PK\3\4", "this is a zip archive, such as .xlsx or .npz; save the table as CSV or .npy"},
        {"\xd0\xcf\x11\xe0", "this is an Excel workbook; save the sheet as CSV"},
        {"\xfd\x37zXZ", "this is compressed with xz; pipe it in from xzcat"},
        {"\x28\xb5\x2f\xfd", "this is compressed with zstd; pipe it in from zstdcat"},
        {"BZh?1AY", "this is compressed with bzip2; pipe it in from bzcat"},
        {"HIC_", "this is a Juicer .hic file; convert it with hic2cool, or dump it with straw"},
        {"X\n__", "this is an R .rds file; read it with readRDS() and save it with write.csv()"},
        {"l\x1b\1", "these are PLINK's genotypes; give the output of plink --r2 or --distance"},
        {"PAR1\x15", "this is a Parquet file; save the table as CSV"},
        {"{\"", "this is JSON; give a table, or an answer as solve prints it without --json"},
        {"<?xml", "this is XML, such as GraphML; save the graph as an edge list"},
        {"graph [", "this is GML; save the graph as an edge list"},
        {"graph\n[", "this is GML; save the graph as an edge list"},
        {"*Vertices", "this is a Pajek network; save the graph as an edge list"},
        {"*vertices", "this is a Pajek network; save the graph as an edge list"},
        {"MATLAB 5.0 MAT", "this is a MATLAB file; save the matrix with writematrix()"},
        {"RDX?\n", "this is an R workspace; save the matrix with write.csv()"},
    };
    for (size_t i = 0; i < COUNT_OF(containers); i++) {
        if (source_starts_with(source, containers[i].magic)) {
            return source_fail(source, 0, "%s", containers[i].advice);
        }
    }
    return !source->failed;
}

bool source_open(Source *source, const char *path, const char *encoding, Progress *progress,
                 Error *error)
{
    *source = (Source){.progress = progress, .error = error, .block = FIRST_BLOCK};
    const bool standard = path_is_standard(path);
    TEXT_FORMAT(source->name, "%s",
                standard                            ? "standard input"
                : strlen(path) > LONGEST_NAME_SHOWN ? path_base(path)
                                                    : path);
    text_make_printable(source->name);

    // Without --encoding, the converter only checks the text.
    source->encoding = encoding && *encoding ? encoding : NULL;
    source->converter =
        source->encoding ? iconv_open("UTF-8", encoding) : iconv_open("UTF-32", "UTF-8");
    source->has_converter = (intptr_t)source->converter != -1;
    if (!source->has_converter) {
        return source_fail(source, 0, "--encoding %s is unknown; `iconv -l` lists the names",
                           source->encoding ? encoding : "UTF-8");
    }
    const int descriptor = standard ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return source_fail(source, 0, "%s", strerror(errno));
    }
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) {
        source->size = (double)status.st_size;
    }
    source->file = gzdopen(descriptor, "rb");
    if (!source->file) {
        close(descriptor);
        return source_out_of_memory(source);
    }
    gzbuffer(source->file, FIRST_BLOCK / 4);
    source->magic_length = read_file(source, source->magic, sizeof source->magic);
    return !source->failed;
}

void source_close(Source *source)
{
    if (source->file) {
        gzclose(source->file);
    }
    if (source->has_converter) {
        iconv_close(source->converter);
    }
    pool_free(&source->scratch);
}

static bool refuse_byte(Source *source, const char *place)
{
    size_t line = source->line + 1;
    for (const char *at = source->text; at < place; at++) {
        line += *at == '\n';
    }
    if (source->encoding) {
        return source_fail(source, line, "this is not %s text; check --encoding", source->encoding);
    }
    if (source->always_utf8) {
        return source_fail(source, line,
                           "byte 0x%02x is not UTF-8 text; --encoding is for the data and the "
                           "truth, so convert this file with iconv",
                           (unsigned char)*place);
    }
    // An encoding is advised only where it could help.
    const bool wide = source_starts_with(source, "\xff\xfe") ||
                      source_starts_with(source, "\xfe\xff") ||
                      (source_starts_with(source, "?_?_?_") && *source->magic);
    return source_fail(source, line, "byte 0x%02x is not UTF-8 text; %s", (unsigned char)*place,
                       wide ? "name the encoding, as in --encoding utf-16"
                       : memchr(source->text, '\0', source->filled)
                           ? "the file holds zero bytes, so it is damaged or binary"
                           : "name the encoding, as in --encoding windows-1252");
}

// Whether every byte is ASCII, and none is zero.
VECTORISED static bool is_plain(const char *text, size_t length)
{
    unsigned char seen = 0;
    for (size_t i = 0; i < length; i++) {
        seen |= (unsigned char)(text[i] | (text[i] - 1));
    }
    return seen < 0x80;
}

static bool check_lines(Source *source)
{
    enum { PIECE = 1024 };
    char *at = source->text;
    const char *end = source->text + source->end;
    while (at < end) {
        size_t length = end - at < PIECE ? (size_t)(end - at) : PIECE;
        if (is_plain(at, length)) {
            at += length;
            continue;
        }
        const char *zero = memchr(at, '\0', length);
        if (zero) {
            return refuse_byte(source, zero);
        }
        char decoded[4 * PIECE + 4];
        char *out = decoded;
        size_t room = sizeof decoded;
        if (source->encoding) {
            at += length;
        } else if (iconv(source->converter, &at, &length, &out, &room) == (size_t)-1 &&
                   errno != EINVAL) { // which is only a character cut by the piece's end
            return refuse_byte(source, at);
        }
    }
    return true;
}

static bool convert_block(Source *source)
{
    if (!POOL_RESERVE(&source->scratch, source->raw, source->raw_capacity,
                      source->raw_length + source->block)) {
        return source_out_of_memory(source);
    }
    const size_t count = source_read(source, source->raw + source->raw_length, source->block);
    source->raw_length += count;
    char *in = source->raw;
    char *out = source->text + source->filled;
    size_t room = source->capacity - TEXT_SLACK - 1 - source->filled;
    const bool whole =
        iconv(source->converter, &in, &source->raw_length, &out, &room) != (size_t)-1;
    const int cause = whole ? 0 : errno;
    memmove(source->raw, in, source->raw_length);
    source->filled = (size_t)(out - source->text);
    source->exhausted = count < source->block && cause != E2BIG;
    return cause == EILSEQ || (cause == EINVAL && source->exhausted) ? refuse_byte(source, out)
                                                                     : true;
}

static bool append_block(Source *source)
{
    const size_t growth = source->encoding ? 4 * source->block : source->block;
    if (!POOL_RESERVE(&source->scratch, source->text, source->capacity,
                      source->filled + growth + 1 + TEXT_SLACK)) {
        return source_out_of_memory(source);
    }
    const size_t before = source->filled;
    if (source->encoding) {
        convert_block(source);
    } else {
        source->filled += source_read(source, source->text + before, source->block);
        source->exhausted = source->filled - before < source->block;
    }
    char *fresh = source->text + before;
    const size_t length = source->filled - before;
    if (!source->started) {
        source->ends_lines_with_return =
            !memchr(fresh, '\n', length) && length > 0 && memchr(fresh, '\r', length - 1);
    }
    for (size_t i = 0; source->ends_lines_with_return && i < length; i++) {
        fresh[i] = fresh[i] == '\r' ? '\n' : fresh[i];
    }
    if (source->exhausted && source->filled > 0 && source->text[source->filled - 1] != '\n') {
        source->text[source->filled++] = '\n';
    }
    memset(source->text + source->filled, 0, TEXT_SLACK);
    size_t end = source->filled;
    while (end > before && source->text[end - 1] != '\n') {
        end--;
    }
    source->end = end > before ? end : source->end;
    if (!source->started && strncmp(source->text, "\xef\xbb\xbf", 3) == 0) {
        source->at = 3;
    }
    source->started = true;
    const char *zero = end > before ? NULL : memchr(fresh, '\0', length);
    return zero ? refuse_byte(source, zero) : !source->failed;
}

bool source_gather(Source *source, size_t bytes)
{
    if (source->exhausted || source->failed) {
        return false;
    }
    source->filled -= source->at;
    source->end -= source->at;
    if (source->text) {
        memmove(source->text, source->text + source->at, source->filled);
    }
    source->at = 0;
    while (source->end < bytes && !source->exhausted) {
        if (source->filled - source->end > LIMIT_LINE_BYTES) {
            return source_fail(source, source->line + 1, "the line is past the limit of %d MB",
                               LIMIT_LINE_BYTES >> 20);
        }
        if (!append_block(source)) {
            return false;
        }
    }
    return check_lines(source);
}

size_t source_peek(Source *source, Line *lines, size_t most)
{
    if (source->failed || (source->at >= source->end && !source_gather(source, 1))) {
        return 0;
    }
    size_t count = 0;
    for (size_t at = source->at; at < source->end && count < most; count++) {
        const char *text = source->text + at;
        size_t length = (size_t)((const char *)memchr(text, '\n', source->end - at) - text);
        at += length + 1;
        while (length > 0 && text[length - 1] == '\r') {
            length--;
        }
        lines[count] = (Line){text, length, source->line + count + 1};
    }
    return count;
}

void source_pass(Source *source, Line line)
{
    const char *end = line.text + line.length;
    while (*end != '\n') {
        end++;
    }
    source_advance(source, end + 1, line.number - source->line);
}

Line source_rest(const Source *source)
{
    return (Line){source->text + source->at, source->end - source->at, source->line + 1};
}

void source_advance(Source *source, const char *text, size_t lines)
{
    source->at = (size_t)(text - source->text);
    source->line += lines;
}
