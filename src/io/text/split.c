#include "io/text/split.h"

enum { MOST_FIELDS = 4000000 };

static bool grow_fields(Splitter *splitter)
{
    Source *source = splitter->source;
    if (splitter->count >= MOST_FIELDS) {
        return source_fail(source, source->line, "the row is past the limit of %d fields",
                           MOST_FIELDS);
    }
    return POOL_RESERVE(&source->scratch, splitter->fields, splitter->capacity,
                        splitter->count + 1) ||
           source_out_of_memory(source);
}

static inline bool add_field(Splitter *splitter, Field field)
{
    if (splitter->count == splitter->capacity && !grow_fields(splitter)) {
        return false;
    }
    splitter->fields[splitter->count++] = field;
    return true;
}

static void fill_record(const Splitter *splitter, Line line, Record *record)
{
    size_t used = splitter->count;
    while (used > 0 && splitter->fields[used - 1].length == 0) {
        used--;
    }
    *record = (Record){splitter->fields, splitter->count, used, line, 0};
}

bool split_plainly(Splitter *splitter, Line line, Record *record)
{
    const char separator = splitter->separator;
    const bool runs = separator == SEPARATOR_BLANKS;
    const char other = runs ? '\t' : separator;
    const char *end = line.text + line.length;
    splitter->count = 0;
    for (const char *at = line.text; at <= end; at++) {
        const char *start = at;
        while (at < end && *at != separator && *at != other) {
            at++;
        }
        Field field = {start, (size_t)(at - start)};
        if (at > start && ((signed char)*start <= ' ' || (signed char)at[-1] <= ' ')) {
            field = field_trim(start, field.length);
        }
        if ((field.length > 0 || !runs) && !add_field(splitter, field)) {
            return false;
        }
    }
    fill_record(splitter, line, record);
    return true;
}

// libcsv's callback. The text may yet move, so the fields get their addresses at the row's end.
static void take_field(void *text, size_t length, void *context)
{
    Splitter *splitter = context;
    if (!text && splitter->separator == SEPARATOR_BLANKS) {
        return;
    }
    const Field field = field_trim(text ? text : "", length);
    if (!POOL_RESERVE(&splitter->source->scratch, splitter->text, splitter->text_capacity,
                      splitter->text_used + field.length + 1 + TEXT_SLACK)) {
        source_out_of_memory(splitter->source);
    } else if (add_field(splitter, field)) {
        memcpy(splitter->text + splitter->text_used, field.text, field.length);
        splitter->text_used += field.length;
        memset(splitter->text + splitter->text_used++, 0, TEXT_SLACK);
    }
}

static void end_row(int terminator, void *context)
{
    (void)terminator;
    ((Splitter *)context)->open = false;
}

static int is_newline(unsigned char byte)
{
    return byte == '\n';
}

// By default libcsv would skip a tab or space that is the separator.
static int is_never_padding(unsigned char byte)
{
    (void)byte;
    return 0;
}

static int is_padding(unsigned char byte)
{
    return byte == ' ';
}

static bool has_quoted_field(const Splitter *splitter, Line line)
{
    // Python's quotes, in NetworkX's attributes, are no field's.
    const char *end = line.length && line.text[line.length - 1] == '}'
                          ? memmem(line.text, line.length, "{'", 2)
                          : NULL;
    end = end ? end : line.text + line.length;
    for (const char *quote = line.text; (quote = memchr(quote, '"', (size_t)(end - quote)));
         quote++) {
        const char *before = quote;
        while (before > line.text && before[-1] == ' ' && splitter->separator != ' ') {
            before--;
        }
        if (before == line.text || before[-1] == splitter->separator) {
            return true;
        }
    }
    return false;
}

static bool split_quoted(Splitter *splitter, Line line, Record *record)
{
    struct csv_parser *parser = &splitter->parser;
    if (!splitter->has_parser) {
        splitter->has_parser = csv_init(parser, CSV_STRICT | CSV_EMPTY_IS_NULL) == 0;
        csv_set_term_func(parser, is_newline);
        csv_set_space_func(parser, splitter->separator == ' ' ? is_never_padding : is_padding);
        csv_set_delim(
            parser, splitter->separator == SEPARATOR_NONE ? 0 : (unsigned char)splitter->separator);
        csv_set_blk_size(parser, 1 << 16);
    }
    if (!splitter->open) {
        splitter->count = splitter->text_used = 0;
    }
    splitter->open = true;
    if (csv_parse(parser, line.text, line.length, take_field, end_row, splitter) != line.length ||
        csv_parse(parser, "\n", 1, take_field, end_row, splitter) != 1) {
        return source_fail(splitter->source, line.number,
                           "a quote is out of place in field %zu; quote the whole field, and "
                           "double any quote within it",
                           splitter->count + 1);
    }
    const char *text = splitter->text;
    for (size_t i = 0; i < splitter->count && !splitter->open; i++) {
        splitter->fields[i].text = text;
        text += splitter->fields[i].length + 1;
    }
    fill_record(splitter, line, record);
    return !splitter->source->failed;
}

bool split_line(Splitter *splitter, Line line, Record *record)
{
    return splitter->open || has_quoted_field(splitter, line)
               ? split_quoted(splitter, line, record)
               : split_plainly(splitter, line, record);
}

void splitter_free(Splitter *splitter)
{
    if (splitter->has_parser) {
        csv_free(&splitter->parser);
    }
}
