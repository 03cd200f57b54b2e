#include "io/weights/annotations.h"

#include "io/weights/bins.h"

// Whether the later rows are consecutive bins.
static bool starts_with_bins(const TextTable *table)
{
    size_t joined = 0;
    uint64_t start = 0;
    uint64_t end = 0;
    for (size_t row = table->sampled / 2; row < table->sampled; row++) {
        const uint64_t before = end;
        if (!bins_span(&table->sample[row], (BinColumns){0, 1, 2}, &start, &end) || start == end) {
            return false;
        }
        joined += start - before <= 1;
    }
    return table->width > 5 && 4 * joined >= table->sampled &&
           2 * table_distinct(table, 0, 0) <= table->sampled + 1;
}

// The column of words whose last name heads a column, or else the first that never repeats.
static size_t find_names(const TextTable *table, const TableHead *head, const bool *numeric)
{
    const size_t rows = table->sampled - head->first;
    size_t best = NO_COLUMN;
    for (size_t column = table->width; column-- > 0;) {
        if (!numeric[column] && table_distinct(table, head->first, column) == rows) {
            best = column;
            const Field name = record_at(&table->sample[table->sampled - 1], column);
            if (record_find_field(&head->header, name) != NO_COLUMN) {
                break;
            }
        }
    }
    return best;
}

static bool is_values(const Record *record, const size_t *columns, size_t count)
{
    size_t numbers = 0;
    for (size_t i = 0; i < count; i++) {
        numbers += field_is_number(record_at(record, columns[i]));
        numbers -= numbers > 0 && field_is_text(record_at(record, columns[i]));
    }
    return numbers > 0 && record->count > columns[count - 1];
}

bool annotations_detect(TextTable *table, MatrixLayout *layout)
{
    Pool *pool = &table->source->scratch;
    const size_t width = table->width;
    const size_t late = table->sampled - (table->sampled < 10 ? (table->sampled + 1) / 2 : 5);
    size_t *columns = POOL_ARRAY(pool, width, size_t);
    bool *used = POOL_ARRAY(pool, width, bool);
    Field *headings = POOL_ARRAY(pool, width + 1, Field);
    if (pool->failed || table->sampled < 3 || layout_step(table, late - 1) != 0) {
        return false;
    }
    const bool binned = starts_with_bins(table);
    size_t count = 0;
    for (size_t column = binned ? 3 : 0; column < width; column++) {
        used[column] = 2 * table_tally(table, late, column).texts <= table->sampled - late;
        // Numbers before the names, such as ids, are no values.
        if (!used[column] && count == column && column < 3 && 2 * column < width) {
            memset(used, false, column);
            count = 0;
        }
        columns[count] = column;
        count += used[column];
    }
    if (2 * count <= width || count == width || (count + 1 == width && !used[0])) {
        return false;
    }
    size_t first = 0;
    while (first < late && !is_values(&table->sample[first], columns, count)) {
        first++;
    }
    const Record *header =
        first > 0 && table->sample[first - 1].used + 1 >= width ? &table->sample[first - 1] : NULL;
    const TableHead head = {header ? *header : (Record){0}, header && header->count < width, first};
    *layout = (MatrixLayout){.labelled = true,
                             .first = first,
                             .length = count,
                             .value_columns = columns,
                             .name_column = binned ? 0 : find_names(table, &head, used),
                             .width = width,
                             .binned = binned};
    if (layout->name_column == NO_COLUMN) {
        return false;
    }
    headings[0] = record_at(&head.header, NO_COLUMN);
    for (size_t i = 0; i < count; i++) {
        headings[i + 1] = head_at(&head, columns[i]);
    }
    if (header && !binned) {
        layout->header = (Record){headings, count + 1, count + 1, header->line, 0};
    }
    memset(used + layout->name_column, true, binned ? 3 : 1);
    head_note_unused(table->source, &head, used, width);
    return true;
}
