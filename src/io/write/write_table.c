#include "io/write/write_table.h"

#include <math.h>
#include <png.h>

#include "io/text/path.h"
#include "io/write/write.h"

static Vertex row_at(const TableOutput *output, size_t place)
{
    return place < output->names->count ? output->order[place] : (Vertex)place;
}

static const float *cell_at(const TableOutput *output, size_t place, size_t column)
{
    return data_table_cell(output->table, row_at(output, place), output->column_order[column]);
}

// A missing pixel is transparent, as it was when read.
static bool write_picture(FILE *stream, const TableOutput *output, Error *error)
{
    const DataTable *table = output->table;
    bool transparent = false;
    for (size_t i = 0; i < table->rows * data_table_width(table); i++) {
        transparent |= isnan(table->values[i]) != 0;
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)table->columns,
                       .height = (png_uint_32)table->rows,
                       .format = (table->channels > 1 ? PNG_FORMAT_FLAG_COLOR : 0) |
                                 (transparent ? PNG_FORMAT_FLAG_ALPHA : 0),
                       .flags = PNG_IMAGE_FLAG_FAST};
    Pool pool = {0};
    png_byte *pixels =
        pool_alloc(&pool, table->rows * table->columns, table->channels + transparent);
    png_byte *next = pixels;
    for (size_t i = 0; pixels && i < table->rows * table->columns; i++) {
        const float *cell = cell_at(output, i / table->columns, i % table->columns);
        for (size_t channel = 0; channel < table->channels; channel++) {
            *next++ = isnan(*cell) ? 0 : (png_byte)cell[channel];
        }
        if (transparent) {
            *next++ = isnan(*cell) ? 0 : UINT8_MAX;
        }
    }
    // The stream's own failure is reported when it is closed.
    const bool ok = pool_ok(&pool, error) &&
                    (png_image_write_to_stdio(&image, stream, 0, pixels, 0, NULL) ||
                     ferror(stream) || error_set(error, "%s: %s", output->path, image.message));
    pool_free(&pool);
    return ok;
}

static void write_array(FILE *stream, const TableOutput *output)
{
    const DataTable *table = output->table;
    write_npy_header(stream, __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? ">f4" : "<f4", false,
                     table->rows, table->columns);
    for (size_t i = 0; i < table->rows * table->columns && !ferror(stream); i++) {
        fwrite(cell_at(output, i / table->columns, i % table->columns), sizeof(float), 1, stream);
    }
}

// `text` may be NULL for a missing value. `before` is the separator, unless the cell is the first.
static void put_text(FILE *stream, bool before, const char *text, char separator)
{
    char cell[FORMATTED_NAME_BYTES + 1] = {separator};
    const char *end = format_cell(cell + before, text ? text : "NA", separator);
    fwrite(cell, 1, (size_t)(end - cell), stream);
}

static void write_text(FILE *stream, const TableOutput *output, char separator)
{
    const DataTable *table = output->table;
    const Groups *groups = output->groups;
    for (size_t column = 0; column < table->columns; column++) {
        put_text(stream, true, names_at(output->column_names, output->column_order[column]),
                 separator);
    }
    if (groups->labels) {
        put_text(stream, true, groups->title, separator);
    }
    for (size_t place = 0; place < table->rows && !ferror(stream); place++) {
        const Vertex row = row_at(output, place);
        const Vertex n = (Vertex)output->names->count;
        fputc('\n', stream);
        put_text(stream, false,
                 row < n ? names_at(output->names, row) : names_at(output->aside, row - n),
                 separator);
        for (size_t column = 0; column < table->columns; column++) {
            const float value = *cell_at(output, place, column);
            if (isnan(value) || table->codes.count > 0) {
                put_text(stream, true, isnan(value) ? NULL : names_at(&table->codes, (Vertex)value),
                         separator);
            } else {
                char cell[FORMATTED_NUMBER_BYTES + 1] = {separator};
                fwrite(cell, 1, (size_t)(format_weight(cell + 1, value) - cell), stream);
            }
        }
        if (groups->labels) {
            put_text(stream, true, groups_name_of(groups, row), separator);
        }
    }
    fputc('\n', stream);
}

bool write_table(FILE *stream, const TableOutput *output, Error *error)
{
    const DataTable *table = output->table;
    if (path_has_ending(output->path, ".png")) {
        return table->picture ? write_picture(stream, output, error)
                              : error_set(error, "only a picture is written as PNG; to draw this "
                                                 "table, use export --figure matrix");
    }
    if (table->channels > 1) {
        return error_set(error, "a colour picture is written as PNG: end the name in .png");
    }
    if (path_has_ending(output->path, ".npy") && table->codes.count == 0) {
        write_array(stream, output);
        return true;
    }
    static const char *const refused[] = {".npy", ".mtx", ".edges", ".coo"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        if (path_has_ending(output->path, refused[i])) {
            return error_set(error,
                             "this table cannot be written as %s: end the name in .csv or .tsv",
                             refused[i]);
        }
    }
    write_text(stream, output, path_has_ending(output->path, ".csv") ? ',' : '\t');
    return true;
}
