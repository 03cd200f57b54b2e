// Matrix Market, as coordinates or as an array.
#include <strings.h>

#include "io/formats/weights_format.h"
#include "io/text/format.h"
#include "io/weights/dense.h"
#include "io/weights/triplets.h"

typedef struct Market {
    bool array, pattern, symmetric;
    uint64_t n, entries;
    size_t line; // of the sizes
} Market;

static bool mtx_recognise(Reading *reading)
{
    static const char start[] = "MatrixMarket";
    const Line banner = reading->table.banner;
    return banner.length > 0 && *banner.text == '%' &&
           strncasecmp(banner.text + strspn(banner.text, "%"), start, strlen(start)) == 0;
}

static bool read_banner(Reading *reading, Market *market)
{
    Source *source = &reading->source;
    Splitter splitter = {.source = source, .separator = SEPARATOR_BLANKS};
    Record words;
    const size_t line = reading->table.banner.number;
    if (!mtx_recognise(reading) || !split_plainly(&splitter, reading->table.banner, &words)) {
        return source_fail(source, line, "Matrix Market starts with %%%%MatrixMarket");
    }
    static const char *const allowed[] = {"matrix", "coordinate|array",
                                          "real|double|integer|unsigned-integer|pattern",
                                          "general|symmetric|hermitian"};
    for (size_t i = 0; i < COUNT_OF(allowed); i++) {
        const Field word = record_at(&words, i + 1);
        if (!field_among(word, allowed[i])) {
            return source_fail(source, line, "the banner has '%.*s' where weights need one of %s",
                               FIELD_SHOWN(word), allowed[i]);
        }
    }
    market->array = field_among(words.fields[2], "array");
    market->pattern = field_among(words.fields[3], "pattern");
    market->symmetric = !field_among(words.fields[4], "general");
    return true;
}

static bool read_sizes(Reading *reading, Market *market)
{
    Source *source = &reading->source;
    Record record;
    uint64_t columns = 0;
    if (!table_next(&reading->table, &record)) {
        return false;
    }
    market->line = record.line.number;
    if (record.used != 3U - market->array || !field_index(record.fields[0], &market->n) ||
        !field_index(record.fields[1], &columns) ||
        (!market->array && !field_index(record.fields[2], &market->entries))) {
        return source_fail(source, market->line,
                           "expected the numbers of rows%s, each within the limits",
                           market->array ? " and columns" : ", columns and entries");
    }
    if (market->n != columns) {
        return source_fail(source, market->line,
                           "the matrix is not square: it has %zu rows and %zu columns",
                           (size_t)market->n, (size_t)columns);
    }
    if (market->n > LIMIT_VERTICES) {
        return source_fail(source, market->line, "%zu vertices are past the limit of %d",
                           (size_t)market->n, LIMIT_VERTICES);
    }
    if (market->array) {
        market->entries = market->n * (market->symmetric ? market->n + 1 : 2 * market->n) / 2;
        return dense_make(reading, market->n, market->line);
    }
    const double bytes = 64.0 * (double)market->n + 48.0 * (double)market->entries;
    return limits_afford(bytes, "the size that the header claims", source->error) ||
           source_blame(source, market->line);
}

static bool read_entry(Reading *reading, const Market *market, const Record *record, Pairs *pairs)
{
    const size_t line = record->line.number;
    const size_t width = 3U - market->pattern;
    if (!table_check_width(&reading->table, record, width, width)) {
        return false;
    }
    uint64_t ends[2];
    for (size_t i = 0; i < 2; i++) {
        if (!field_index(record->fields[i], &ends[i]) || ends[i] < 1 || ends[i] > market->n) {
            return source_fail(&reading->source, line, "the index '%.*s' is not from 1 to %zu",
                               FIELD_SHOWN(record->fields[i]), (size_t)market->n);
        }
    }
    Edge edge = {(Vertex)ends[0] - 1, (Vertex)ends[1] - 1, 1};
    return (market->pattern ||
            number_reader_read(&reading->values, line, record->fields[2], &edge.value)) &&
           pairs_add(reading, pairs, line, edge);
}

static bool read_entries(Reading *reading, const Market *market, Pairs *pairs)
{
    TextTable *table = &reading->table;
    number_reader_survey(&reading->values, table, 1, market->array ? 0 : 2, 2);
    size_t count = 0;
    Record record;
    Ids unused = {0};
    for (; table_next(table, &record); count++) {
        if (count == market->entries) {
            return source_fail(&reading->source, record.line.number,
                               "there are more entries than the %zu that line %zu promises", count,
                               market->line);
        }
        if (market->array
                ? !table_check_width(table, &record, 1, 1) ||
                      !number_reader_read(&reading->values, record.line.number, record.fields[0],
                                          &reading->file->weights.dense[count])
                : !read_entry(reading, market, &record, pairs)) {
            return false;
        }
        if (!market->array) {
            count += triplets_take(reading, (IndexRange){1, market->n, market->entries - count - 1},
                                   &unused, pairs);
        }
    }
    return !reading->source.failed &&
           (count == market->entries ||
            source_fail(&reading->source, reading->source.line,
                        "the file ends after %zu of %zu entries; it may be truncated", count,
                        (size_t)market->entries));
}

static bool mtx_read(Reading *reading)
{
    Market market = {0};
    Pairs pairs = {0};
    if (!read_banner(reading, &market) || !read_sizes(reading, &market)) {
        return false;
    }
    pairs.unweighted = market.pattern;
    if (!read_entries(reading, &market, &pairs)) {
        return false;
    }
    reading->numbered = true;
    TEXT_FORMAT(reading->kind, "Matrix Market");
    if (!market.array) {
        return pairs_finish(reading, &pairs, market.n);
    }
    TEXT_APPEND(reading->kind, ", %s %zu x %zu array", format_article(market.n), (size_t)market.n,
                (size_t)market.n);
    if (market.symmetric) {
        // The lower triangle by columns is the upper one by rows.
        dense_unpack(&reading->file->weights, (Triangle){.upper = true, .diagonal = true});
    }
    return dense_finish(reading, NULL);
}

const WeightsFormat mtx_format = {
    .recognise = mtx_recognise, .read = mtx_read, .endings = {".mtx"}, .write = write_list};
