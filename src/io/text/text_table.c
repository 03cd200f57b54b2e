#include "io/text/text_table.h"

enum {
    FEWEST_SAMPLED = 10,
    SAMPLE_BYTES = 1 << 17,
    PEEKED = 4 * TABLE_SAMPLE,
    LONGEST_QUOTE = 100
};

static bool is_marked(Line line)
{
    const Field start = field_trim(line.text, line.length < 16 ? line.length : 16);
    if (start.length == 0 || (*start.text != '#' && *start.text != '%')) {
        return false;
    }
    // A spreadsheet's error is a cell, not a comment.
    const Field word = {start.text, strcspn(start.text, " \t,;\r\n")};
    return !field_among(word, "#n/a|#div/0!|#value!|#ref!|#num!|#name?");
}

static bool is_known(const TextTable *table, const char *text, size_t length)
{
    Name name;
    return table->known && field_name(field_trim(text, length), &name) &&
           names_find(table->known, name.text) != NO_VERTEX;
}

static bool starts_with_known(const TextTable *table, Line line)
{
    const char *tab = table->known ? memchr(line.text, '\t', line.length) : NULL;
    return is_known(table, line.text, tab ? (size_t)(tab - line.text) : line.length);
}

// "# words" is a comment, whereas "#word" may be a name.
static bool is_plain_comment(const TextTable *table, Line line)
{
    const Field text = field_trim(line.text, line.length);
    return is_marked(line) && (text.length == 1 || strchr(" \t#%,;", text.text[1])) &&
           !starts_with_known(table, line);
}

static bool is_comment(TextTable *table, Line line)
{
    if (!is_marked(line) || starts_with_known(table, line)) {
        return false;
    }
    Record record;
    return is_plain_comment(table, line) || table->named_width < 2 ||
           !split_plainly(&table->splitter, line, &record) || record.used != table->named_width ||
           (table->ends_with_number && field_is_text(record.fields[record.used - 1]));
}

static bool keep_line(TextTable *table, Line *line)
{
    char *copy = POOL_ARRAY(&table->source->scratch, line->length + TEXT_SLACK, char);
    if (!copy) {
        return source_out_of_memory(table->source);
    }
    line->text = memcpy(copy, line->text, line->length);
    return true;
}

bool table_keep(TextTable *table, Record *record)
{
    Pool *pool = &table->source->scratch;
    size_t bytes = TEXT_SLACK;
    for (size_t i = 0; i < record->count; i++) {
        bytes += record->fields[i].length + 1;
    }
    char *text = POOL_ARRAY(pool, bytes, char);
    Field *fields = POOL_ARRAY(pool, record->count, Field);
    if (!text || !fields) {
        return source_out_of_memory(table->source);
    }
    for (size_t i = 0; i < record->count; i++) {
        const Field field = record->fields[i];
        fields[i] = (Field){memcpy(text, field.text, field.length), field.length};
        text += field.length + 1;
    }
    record->fields = fields;
    return keep_line(table, &record->line);
}

static bool next_line(TextTable *table, Line *line)
{
    if (source_peek(table->source, line, 1) == 0) {
        return false;
    }
    source_pass(table->source, *line);
    return true;
}

static void keep_remark(TextTable *table, Line line)
{
    const Field text = field_trim(line.text, line.length);
    pool_release(&table->source->scratch, (void *)table->remark.text);
    table->remark = (Line){text.text + 1, text.length - 1, line.number};
    if (!keep_line(table, &table->remark)) {
        table->remark = (Line){0};
    }
}

static bool is_blank(Line line)
{
    return field_trim(line.text, line.length).length == 0 && !memchr(line.text, '\t', line.length);
}

// Passes over the opening comments, and lists in `lines` the next that are surely none.
static size_t peek_rows(TextTable *table, Line lines[PEEKED])
{
    Source *source = table->source;
    table->banner = (Line){"", 0, 0};
    while (source_peek(source, lines, 1)) {
        const bool skipped = source->line < source->skip || is_blank(lines[0]);
        if (!skipped && table->banner.length == 0) {
            table->banner = lines[0];
            keep_line(table, &table->banner);
        }
        if (!skipped && !is_plain_comment(table, lines[0])) {
            break;
        }
        if (!skipped) {
            keep_remark(table, lines[0]);
        }
        source_pass(source, lines[0]);
    }
    source_gather(source, 8 * SAMPLE_BYTES);
    const size_t peeked = source_peek(source, lines, PEEKED);
    const Line first = lines[0];
    size_t count = 0;
    for (size_t i = 0; i < peeked && count < TABLE_SAMPLE; i++) {
        lines[count] = lines[i];
        count +=
            !is_blank(lines[i]) && (!is_marked(lines[i]) || starts_with_known(table, lines[i]));
    }
    // Every name may be a hashtag.
    lines[0] = count > 0 ? lines[0] : first;
    return count > 0 ? count : peeked > 0;
}

static bool choose_dialect(TextTable *table)
{
    Line lines[PEEKED] = {{0}};
    const size_t count = peek_rows(table, lines);
    size_t whole_names = 0;
    for (size_t i = 0; i < count; i++) {
        const Line line = lines[i];
        const bool quoted =
            line.length > 2 && *line.text == '"' && line.text[line.length - 1] == '"';
        whole_names += is_known(table, line.text, line.length) ||
                       (quoted && is_known(table, line.text + 1, line.length - 2));
    }
    table->splitter.separator =
        2 * whole_names > count ? SEPARATOR_NONE : separator_detect(lines, count);
    Record model;
    if (count > 0 && split_plainly(&table->splitter, lines[count - 1], &model) && model.used > 0) {
        table->named_width = field_is_text(model.fields[0]) ? model.used : 0;
        table->ends_with_number = field_is_number(model.fields[model.used - 1]);
    }
    return !table->source->failed;
}

static bool split_row(TextTable *table, Line line, Record *record)
{
    Splitter *splitter = &table->splitter;
    if (splitter->separator == SEPARATOR_NONE && is_known(table, line.text, line.length)) {
        return split_plainly(splitter, line, record);
    }
    const size_t first = line.number;
    while (split_line(splitter, line, record)) {
        if (!splitter->open) {
            record->line.number = first;
            return true;
        }
        if (line.number - first > LONGEST_QUOTE || !next_line(table, &line)) {
            return source_fail(table->source, first, "a quote is never closed");
        }
    }
    if (line.number > first) {
        table->source->failed = false;
        source_fail(table->source, first, "a quote is never closed");
    }
    return false;
}

static bool read_record(TextTable *table, Record *record)
{
    size_t hollow = 0;
    Line line;
    while (next_line(table, &line)) {
        if (line.length == 0) {
            continue;
        }
        if (!is_digit(*line.text) && is_comment(table, line)) {
            if (table->sampled == 0) {
                keep_remark(table, line);
            }
            continue;
        }
        if (!split_row(table, line, record)) {
            return false;
        }
        if (record->used > 0) {
            record->hollow_before = hollow;
            return true;
        }
        hollow += record->count > 1;
    }
    table->hollow_after += hollow;
    return false;
}

static size_t commonest_width(const TextTable *table)
{
    size_t width = 0;
    size_t best = 0;
    for (size_t i = table->sampled / 2; i < table->sampled; i++) {
        const size_t used = table->sample[i].used;
        size_t same = 0;
        for (size_t j = (table->sampled - 1) / 2; j < table->sampled; j++) {
            same += table->sample[j].used == used;
        }
        if (same > best || (same == best && used > width)) {
            best = same;
            width = used;
        }
    }
    return width;
}

bool table_open(TextTable *table, Source *source, const Names *known)
{
    *table = (TextTable){.source = source, .splitter = {.source = source}, .known = known};
    if (!source_check_text(source) || !choose_dialect(table)) {
        return false;
    }
    for (size_t bytes = 0; table->sampled < TABLE_SAMPLE && !table->complete &&
                           (table->sampled < FEWEST_SAMPLED || bytes < SAMPLE_BYTES) &&
                           (table->sampled < 3 || bytes < LIMIT_LINE_BYTES / 8);) {
        Record *record = &table->sample[table->sampled];
        table->complete = !read_record(table, record) || !table_keep(table, record);
        table->sampled += !table->complete;
        bytes += record->line.length;
    }
    if (source->failed || table->sampled == 0) {
        return source_fail(source, 0, "%s",
                           source->skip ? "there is no data after the lines that --skip passes over"
                           : source->line ? "there is no data, only blank lines or comments"
                                          : "the file is empty");
    }
    table->width = commonest_width(table);
    return true;
}

void table_close(TextTable *table)
{
    splitter_free(&table->splitter);
}

bool table_next(TextTable *table, Record *record)
{
    if (table->next < table->sampled) {
        *record = table->sample[table->next++];
        return !table->source->failed;
    }
    return read_record(table, record);
}

bool table_is_drained(const TextTable *table)
{
    return table->next >= table->sampled;
}

bool table_remark(TextTable *table, Record *record)
{
    if (table->remark.length == 0 || memchr(table->remark.text, '"', table->remark.length)) {
        return false;
    }
    return split_plainly(&table->splitter, table->remark, record) && table_keep(table, record) &&
           record->used > 0;
}

void table_start_at(TextTable *table, size_t first, bool has_header)
{
    table->next = first;
    const size_t titles = first - (has_header && first > 0);
    source_note_count(table->source, "skipped ", titles, "title line", "");
}

bool table_split_option(Source *source, const char *list, Record *items)
{
    TextTable table = {.source = source, .splitter = {.source = source, .separator = ','}};
    Line line = {list, strlen(list), 0};
    const bool ok = keep_line(&table, &line) && split_line(&table.splitter, line, items) &&
                    !table.splitter.open && table_keep(&table, items);
    table_close(&table);
    return ok;
}
