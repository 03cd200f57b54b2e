// Questions about a table's sample, from which the formats work out their layouts.
#include "io/text/text_table.h"

#include <strings.h>

bool table_has_empty_cells(const TextTable *table, size_t first_row)
{
    for (size_t row = first_row; row < table->sampled; row++) {
        for (size_t column = 0; column < table->sample[row].used; column++) {
            if (table->sample[row].fields[column].length == 0) {
                return true;
            }
        }
    }
    return false;
}

static void tally_field(FieldCounts *tally, Field field)
{
    const bool number = field_is_number(field);
    tally->numbers += number;
    tally->indices += number && field_is_index(field);
    tally->texts += !number && !field_is_missing(field);
}

FieldCounts record_tally(const Record *record, size_t first_column)
{
    FieldCounts tally = {0};
    for (size_t column = first_column; column < record->used; column++) {
        tally_field(&tally, record->fields[column]);
    }
    return tally;
}

FieldCounts table_tally(const TextTable *table, size_t first_row, size_t column)
{
    FieldCounts tally = {0};
    for (size_t row = first_row; row < table->sampled; row++) {
        tally_field(&tally, record_at(&table->sample[row], column));
    }
    return tally;
}

size_t table_distinct(const TextTable *table, size_t first_row, size_t column)
{
    size_t distinct = 0;
    for (size_t row = first_row; row < table->sampled; row++) {
        const Field field = record_at(&table->sample[row], column);
        size_t earlier = first_row;
        while (earlier < row && !field_equal(field, record_at(&table->sample[earlier], column))) {
            earlier++;
        }
        distinct += earlier == row && field.length > 0;
    }
    return distinct;
}

size_t record_find(const Record *record, const char *words)
{
    for (size_t column = 0; column < record->used; column++) {
        const Field field = record->fields[column];
        const bool marked = field.length > 0 && *field.text == '#';
        if (field_among((Field){field.text + marked, field.length - marked}, words)) {
            return column;
        }
    }
    return NO_COLUMN;
}

size_t record_find_field(const Record *record, Field name)
{
    size_t similar = NO_COLUMN;
    for (size_t column = record->used; column-- > 0;) {
        const Field field = record->fields[column];
        if (field_equal(field, name)) {
            return column;
        }
        if (field.length == name.length && strncasecmp(field.text, name.text, name.length) == 0) {
            similar = column;
        }
    }
    return similar;
}

size_t record_find_name(const Record *record, const char *name)
{
    return record_find_field(record, (Field){name, strlen(name)});
}

bool table_refuse_footer(const TextTable *table, const Record *record)
{
    return source_fail(
        table->source, record->line.number,
        "'%.*s' is no row of the table; if it is a footer, such as a note or totals, "
        "remove it or put '# ' before it, and otherwise the file may be truncated",
        FIELD_SHOWN(record->line));
}

bool table_check_width(TextTable *table, const Record *record, size_t least, size_t most)
{
    if (record->count >= least && record->used <= most) {
        return true;
    }
    const size_t line = record->line.number;
    const bool short_row = record->count < least;
    const size_t count = short_row ? record->count : record->used;
    Record next;
    if (2 * record_tally(record, 0).texts > record->used &&
        (record->used == 1 || 2 * record->used < least ||
         (!short_row && record->used > most + 1))) {
        return table_refuse_footer(table, record);
    }
    const bool last = short_row && !table_next(table, &next);
    return source_fail(table->source, line, "the row has %zu field%s where %zu %s expected%s",
                       count, text_plural(count), short_row ? least : most,
                       (short_row ? least : most) == 1 ? "is" : "are",
                       last ? "; the file may be truncated" : "");
}

bool table_holds(const TextTable *table, size_t first_row, size_t columns, Field field)
{
    for (const Record *row = table->sample + first_row; row < table->sample + table->sampled;
         row++) {
        for (size_t column = 0; column < columns && column < row->used; column++) {
            if (field_equal(field, row->fields[column])) {
                return true;
            }
        }
    }
    return false;
}

bool table_counts_up(const TextTable *table, size_t row, size_t column, bool down)
{
    const size_t count = down ? table->sampled - row : table->sample[row].used - column;
    uint64_t first = 0;
    uint64_t index = 0;
    bool counting = field_index(record_at(&table->sample[row], column), &first) && first <= 1;
    for (size_t i = 1; counting && i < count; i++) {
        const Field field =
            record_at(&table->sample[down ? row + i : row], down ? column : column + i);
        counting = field_index(field, &index) && index == first + i;
    }
    return counting;
}
