#include "io/weights/bins.h"

Vertex bins_intern(Source *source, size_t line, Field chromosome, uint64_t start, uint64_t end,
                   Names *names, Pool *pool)
{
    if (chromosome.length == 0 || chromosome.length > LIMIT_NAME_BYTES) {
        return field_intern(source, line, chromosome, names, pool); // which says what is wrong
    }
    char name[LIMIT_NAME_BYTES + 2 * FORMATTED_NUMBER_BYTES + TEXT_SLACK] = "";
    char *at = stpncpy(name, chromosome.text, chromosome.length);
    *at++ = ':';
    at = format_count(at, start);
    if (end > start) {
        *at++ = '-';
        at = format_count(at, end);
    }
    return field_intern(source, line, (Field){name, (size_t)(at - name)}, names, pool);
}

bool bins_span(const Record *record, BinColumns columns, uint64_t *start, uint64_t *end)
{
    return field_whole(record_at(record, columns.start), start) &&
           field_whole(record_at(record, columns.end), end) && *start <= *end;
}

bool bins_add(Source *source, const Record *record, Names *names, Pool *pool)
{
    const size_t line = record->line.number;
    const size_t count = names->count;
    uint64_t start = 0;
    uint64_t end = 0;
    if (!bins_span(record, (BinColumns){0, 1, 2}, &start, &end)) {
        return source_fail(source, line, "a bin needs a chromosome, a start and an end");
    }
    return bins_intern(source, line, record->fields[0], start, end, names, pool) == count ||
           source_fail(source, line, "this bin is listed twice");
}

static bool read_rows(TextTable *table, Pool *pool, Bins *bins)
{
    Source *source = table->source;
    while (table->next + 1 < table->sampled &&
           record_tally(&table->sample[table->next], 0).indices == 0) {
        table->next++;
    }
    const size_t rows = table->sampled - table->next;
    // cooler's fourth column is a balancing weight.
    const bool has_ids = table_tally(table, table->next, 3).indices == rows &&
                         table_distinct(table, table->next, 3) == rows;
    Record record;
    while (table_next(table, &record) && bins_add(source, &record, &bins->names, pool) &&
           (!has_ids || field_add_name(source, record.line.number, record_at(&record, 3), "bin",
                                       &bins->ids, pool))) {
    }
    return !source->failed;
}

bool bins_read(const ReadOptions *options, Pool *pool, Bins *bins, Progress *progress, Error *error)
{
    Source source;
    TextTable table = {0};
    const bool ok = source_open(&source, options->bins, options->encoding, progress, error) &&
                    table_open(&table, &source, NULL) && read_rows(&table, pool, bins);
    table_close(&table);
    source_close(&source);
    return ok;
}
