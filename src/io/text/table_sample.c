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
