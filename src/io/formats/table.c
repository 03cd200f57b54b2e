#include "io/formats/table.h"

#include "io/formats/npy.h"
#include "io/formats/weights_format.h"
#include "io/table/png_table.h"
#include "io/table/table_rows.h"
#include "io/weights/dense.h"

static bool number_rows_and_columns(Reading *reading)
{
    WeightsFile *file = reading->file;
    return (names_number(&file->names, reading->pool, file->table.rows, 1) &&
            names_number(&file->column_names, reading->pool, file->table.columns, 1)) ||
           source_out_of_memory(&reading->source);
}

static void describe(Reading *reading)
{
    const DataTable *table = &reading->file->table;
    TEXT_FORMAT(reading->kind, "a table of %zu row%s by %zu column%s", table->rows,
                text_plural(table->rows), table->columns, text_plural(table->columns));
}

static bool png_read(Reading *reading)
{
    DataTable *table = &reading->file->table;
    if (!png_table_read(&reading->source, reading->pool, table)) {
        return false;
    }
    TEXT_FORMAT(reading->kind, "a %s picture of %zu x %zu pixels",
                table->channels > 1 ? "colour" : "grey", table->columns, table->rows);
    return number_rows_and_columns(reading);
}

bool table_read_npy(Reading *reading)
{
    Source *source = &reading->source;
    DataTable *table = &reading->file->table;
    Npy npy;
    if (!npy_open(source, &npy)) {
        return false;
    }
    if (npy.dimensions != 2 || npy.count == 0) {
        return source_fail(source, 0, "a table is an array of two dimensions, with some values");
    }
    if (!data_table_check_size(npy.shape[0], npy.shape[1], 1, source->error)) {
        return source_blame(source, 0);
    }
    *table = (DataTable){.rows = npy.shape[0], .columns = npy.shape[1], .channels = 1};
    if (!(table->values = POOL_ARRAY(reading->pool, npy.count, float))) {
        return source_out_of_memory(source);
    }
    double batch[NPY_BATCH];
    for (size_t i = 0; i < npy.count; i++) {
        const size_t left = npy.count - i;
        if (i % NPY_BATCH == 0 &&
            !npy_read(source, &npy, batch, left < NPY_BATCH ? left : NPY_BATCH)) {
            return false;
        }
        const size_t at = npy.fortran ? i % table->rows * table->columns + i / table->rows : i;
        table->values[at] = (float)batch[i % NPY_BATCH];
        if (isinf(table->values[at])) {
            return source_fail(source, 0,
                               "the value in row %zu, column %zu is infinite or above 3e38",
                               at / table->columns + 1, at % table->columns + 1);
        }
    }
    describe(reading);
    return number_rows_and_columns(reading);
}

static bool table_recognise(Reading *reading)
{
    const ReadOptions *options = reading->options;
    const TextTable *text = &reading->table;
    TableLayout layout;
    if (reading->bins.names.count > 0 ||
        !table_layout_find(text, options->groups_column, &layout)) {
        return false;
    }
    const TableEvidence evidence = table_layout_evidence(text, &layout);
    const size_t rows = text->sampled - layout.first;
    if (options->distance || options->weights) {
        // The user speaks of a square, so only what cannot be one is a table.
        return evidence == TABLE_EVIDENT && rows > layout.width;
    }
    const bool matrix =
        text->complete &&
        (layout.names == NO_COLUMN ? rows <= layout.feature_count : rows == layout.feature_count);
    return evidence == TABLE_EVIDENT || (evidence == TABLE_UNLESS_SQUARE && !matrix);
}

// What has turned out square, with numbers for names, is a matrix that is not symmetric.
static bool take_as_matrix(Reading *reading, const TableLayout *layout)
{
    WeightsFile *file = reading->file;
    const size_t n = file->table.rows;
    Vertex *columns = POOL_ARRAY(&reading->source.scratch, n, Vertex);
    bool alike = columns && layout->names != NO_COLUMN;
    for (Vertex v = 0; alike && v < n; v++) {
        columns[v] = names_find(&file->column_names, names_at(&file->names, v));
        alike = columns[v] != NO_VERTEX;
    }
    DataTable square;
    if (!data_table_select(&file->table, NULL, alike ? columns : NULL, reading->pool, &square)) {
        return source_out_of_memory(&reading->source);
    }
    pool_release(reading->pool, file->table.values);
    const char *heading = names_at(&file->column_names, 0);
    const bool numbered_columns =
        strcspn(heading, "0123456789") <= (strchr("VX", *heading) != NULL);
    file->names = layout->names != NO_COLUMN && numbered_columns ? file->names : file->column_names;
    file->weights = (Weights){.n = n, .dense = square.values};
    file->table = (DataTable){0};
    file->column_names = (Names){0};
    TEXT_FORMAT(reading->kind, "%s %zu x %zu matrix (%s, with names)", format_article(n), n, n,
                separator_name(reading->values.separator));
    return dense_finish(reading, NULL);
}

static bool table_read(Reading *reading)
{
    const ReadOptions *options = reading->options;
    TableLayout layout;
    if (!table_layout_find(&reading->table, options->groups_column, &layout)) {
        return false;
    }
    const bool doubtful = options->format != FORMAT_TABLE &&
                          table_layout_evidence(&reading->table, &layout) == TABLE_UNLESS_SQUARE;
    if (!table_rows_read(&reading->table, &reading->values, &layout, options, reading->pool,
                         reading->file)) {
        return false;
    }
    const DataTable *table = &reading->file->table;
    if (doubtful && table->rows == table->columns) {
        return take_as_matrix(reading, &layout);
    }
    if (doubtful && table->rows < table->columns) {
        if (layout.names == NO_COLUMN) {
            return source_fail(&reading->source, 0,
                               "it has %zu rows of %zu values, so it is not square and may be "
                               "truncated; a table of objects by features needs --table",
                               table->rows, table->columns);
        }
        source_note(&reading->source,
                    "it is not symmetric, so it is not taken for a truncated matrix");
    }
    describe(reading);
    TEXT_APPEND(reading->kind, " (%s)", separator_name(reading->values.separator));
    return true;
}

const WeightsFormat table_format = {.recognise = table_recognise, .read = table_read};
const WeightsFormat png_format = {.endings = {".png"}, .magic = "\x89PNG", .read = png_read};
