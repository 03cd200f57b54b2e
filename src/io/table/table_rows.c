#include "io/table/table_rows.h"

#include "io/text/table_head.h"

typedef struct TextColumn {
    size_t column;
    Groups groups;
    size_t capacity;
} TextColumn;

typedef struct TableReader {
    Source *source;
    NumberReader *numbers;
    const TableLayout *layout;
    Pool *pool;
    WeightsFile *file;
    size_t capacity; // of the values
    TextColumn *texts;
    size_t renamed, missing;
} TableReader;

// A blank name becomes the number of its row or column, and a repeated one gains that number.
static bool add_name(TableReader *reader, size_t line, Field field, Names *names)
{
    const size_t count = names->count;
    if (field.length > 0 &&
        field_intern(reader->source, line, field, names, reader->pool) == NO_VERTEX) {
        return false;
    }
    for (size_t number = count + 1; names->count == count; number++) {
        char name[LIMIT_NAME_BYTES + 1];
        TEXT_FORMAT(name, field.length ? "%.*s (%zu)" : "%.*s%zu",
                    (int)(field.length < 200 ? field.length : 200), field.text, number);
        reader->renamed += field.length > 0;
        if (names_intern(names, reader->pool, name, strlen(name)) == NO_VERTEX) {
            return source_out_of_memory(reader->source);
        }
    }
    return true;
}

static bool name_columns(TableReader *reader)
{
    const TableLayout *layout = reader->layout;
    const size_t line = layout->header ? layout->header->line.number : 0;
    TextColumn *text = reader->texts;
    for (size_t column = 0; column < layout->width; column++) {
        const Field heading = table_layout_heading(layout, column);
        if (layout->roles[column] == COLUMN_TEXT) {
            text->column = column;
            TEXT_FORMAT(text->groups.title, "%.*s", FIELD_SHOWN(heading));
            if (heading.length == 0) {
                TEXT_FORMAT(text->groups.title, "column %zu", column + 1);
            }
            text++;
        } else if (layout->roles[column] == COLUMN_FEATURE &&
                   !add_name(reader, line, heading, &reader->file->column_names)) {
            return false;
        }
    }
    return true;
}

static bool read_cell(TableReader *reader, size_t line, Field field, size_t column, float *value)
{
    DataTable *table = &reader->file->table;
    if (reader->layout->coded) {
        *value = field_is_missing(field) ? NAN
                                         : (float)field_intern(reader->source, line, field,
                                                               &table->codes, reader->pool);
        return !reader->source->failed;
    }
    const bool lettered = (unsigned char)*field.text >= 'A' && field.length > 0;
    const int truth = lettered ? table_layout_truth_value(field) : -1;
    if (truth >= 0) {
        *value = (float)truth;
        return true;
    }
    const bool word = lettered && field_is_text(field);
    if (!word && !number_reader_read(reader->numbers, line, field, value)) {
        return false;
    }
    return (!word && !isinf(*value)) ||
           source_fail(reader->source, line,
                       "'%.*s' in the column '%s' is not a finite number; write NA if it is "
                       "unknown, or give --groups-column if the column holds labels",
                       FIELD_SHOWN(field), names_at(&reader->file->column_names, (Vertex)column));
}

static bool read_labels(TableReader *reader, const Record *record, size_t row)
{
    for (TextColumn *text = reader->texts; text < reader->texts + reader->layout->text_count;
         text++) {
        Field field = record_at(record, text->column);
        if (!POOL_RESERVE(reader->pool, text->groups.labels, text->capacity, row + 1)) {
            return source_out_of_memory(reader->source);
        }
        // A column of long remarks is no reason to refuse the table.
        text->groups.labels[row] = field_is_missing(field) || field.length > LIMIT_NAME_BYTES
                                       ? 0
                                       : 1 + field_intern(reader->source, record->line.number,
                                                          field, &text->groups.names, reader->pool);
    }
    return !reader->source->failed;
}

static bool read_row(TableReader *reader, const Record *record)
{
    const TableLayout *layout = reader->layout;
    DataTable *table = &reader->file->table;
    const size_t line = record->line.number;
    if (!data_table_check_size(table->rows + 1, table->columns, 1, reader->source->error)) {
        return source_blame(reader->source, line);
    }
    if (!POOL_RESERVE(reader->pool, table->values, reader->capacity,
                      (table->rows + 1) * table->columns)) {
        return source_out_of_memory(reader->source);
    }
    float *values = data_table_cell(table, table->rows, 0);
    for (size_t column = 0, feature = 0; column < layout->width; column++) {
        if (layout->roles[column] == COLUMN_FEATURE) {
            if (!read_cell(reader, line, record_at(record, column), feature, &values[feature])) {
                return false;
            }
            reader->missing += isnan(values[feature++]) != 0;
        }
    }
    return add_name(reader, line, record_at(record, layout->names), &reader->file->names) &&
           read_labels(reader, record, table->rows++);
}

// Whether the last row holds the sum of some column.
static bool ends_with_totals(const DataTable *table)
{
    bool total = false;
    for (size_t column = 0; column < table->columns && table->rows > 2 && !total; column++) {
        double sum = 0;
        for (size_t row = 0; row + 1 < table->rows; row++) {
            const float value = *data_table_cell(table, row, column);
            sum += isnan(value) ? 0 : value;
        }
        total = fabs(sum - *data_table_cell(table, table->rows - 1, column)) < 0.01 * fabs(sum);
    }
    return total;
}

static bool choose_groups(TableReader *reader, const char *wanted)
{
    WeightsFile *file = reader->file;
    const size_t count = reader->layout->text_count;
    const bool named = wanted && *wanted;
    char titles[160] = "";
    for (size_t i = 0; i < count; i++) {
        const Groups *groups = &reader->texts[i].groups;
        const bool sorts = groups->names.count > 1 && 2 * groups->names.count <= file->table.rows;
        if (!file->groups.labels && (named ? strcmp(groups->title, wanted) == 0 : sorts)) {
            file->groups = *groups;
        }
        TEXT_APPEND(titles, "%s%s", i ? ", " : "", groups->title);
    }
    if (named && !file->groups.labels) {
        return source_fail(reader->source, 0, "there is no column '%s' of groups%s%s", wanted,
                           count ? "; its columns of text are " : "", titles);
    }
    if (count > (file->groups.labels != NULL)) {
        source_note(reader->source, "--groups-column shows one of its columns of text (%s)",
                    titles);
    }
    return true;
}

bool table_rows_read(TextTable *text, NumberReader *numbers, const TableLayout *layout,
                     const ReadOptions *options, Pool *pool, WeightsFile *file)
{
    Source *source = text->source;
    TableReader reader = {.source = source,
                          .numbers = numbers,
                          .layout = layout,
                          .pool = pool,
                          .file = file,
                          .texts =
                              POOL_ARRAY(&source->scratch, layout->text_count + 1, TextColumn)};
    if (!reader.texts) {
        return source_out_of_memory(source);
    }
    if (layout->feature_count == 0) {
        return source_fail(source, 0, "a table needs a column of numbers, and this has none");
    }
    file->table = (DataTable){.columns = layout->feature_count, .channels = 1};
    table_start_at(text, layout->first, layout->header != NULL);
    number_reader_survey(numbers, text, layout->first, layout->names == 0, NO_COLUMN);
    Record record;
    bool ok = name_columns(&reader);
    const size_t renamed_columns = reader.renamed;
    while (ok && table_next(text, &record)) {
        // A row with neither a name nor a number gives units, or nothing.
        const Field name = record_at(&record, layout->names);
        const bool units = layout->names != NO_COLUMN && name.length == 0 && !layout->coded &&
                           record_tally(&record, 0).numbers == 0;
        ok = units || (table_check_width(text, &record, layout->width, layout->width) &&
                       read_row(&reader, &record));
        if (ok && !units && field_among(name, TOTAL_WORDS) && ends_with_totals(&file->table)) {
            return table_refuse_footer(text, &record);
        }
    }
    if (ok && 4 * (reader.renamed - renamed_columns) > file->table.rows + 4 &&
        options->format != FORMAT_TABLE) {
        return head_ask(text, &(TableHead){0},
                        "the rows' names repeat; for a list give --columns A,B,W, its two ends and "
                        "weight, and for a table of objects --table");
    }
    if (!ok || source->failed || !number_reader_finish(numbers)) {
        return false;
    }
    if (reader.missing) {
        source_note(source, "%zu value%s missing", reader.missing, text_plural(reader.missing));
    }
    if (reader.renamed) {
        source_note(source, "numbered %zu repeated name%s", reader.renamed,
                    text_plural(reader.renamed));
    }
    return choose_groups(&reader, options->groups_column);
}
