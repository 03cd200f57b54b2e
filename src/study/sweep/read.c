// Reading sweeps back from CSV.
#include <csv.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "study/options/options.h"
#include "study/sweep/csv.h"

enum { MOST_BYTES = 64 << 20, MOST_FIELDS = 256, IDENTITY_BYTES = 1024 };

typedef struct Line {
    size_t first, count; // its fields
} Line;

// The whole file as fields, because a shard's rows may come before the header.
typedef struct Sheet {
    Pool pool;
    char *text;
    size_t text_used, text_capacity;
    size_t *fields; // offsets into the text
    size_t field_count, field_capacity;
    Line *lines;
    size_t line_count, line_capacity;
    size_t line_start;
} Sheet;

typedef struct Entry {
    size_t series;
    double at[2];
    SweepRow row;
} Entry;

typedef struct Reader {
    const Sheet *sheet;
    SweepTable *table;
    Line header;
    Entry *entries;
    size_t entry_count;
    char identities[SWEEP_SERIES][IDENTITY_BYTES];
} Reader;

static void take_field(void *field, size_t length, void *context)
{
    Sheet *sheet = context;
    if (POOL_RESERVE(&sheet->pool, sheet->text, sheet->text_capacity,
                     sheet->text_used + length + 1) &&
        POOL_RESERVE(&sheet->pool, sheet->fields, sheet->field_capacity, sheet->field_count + 1)) {
        sheet->fields[sheet->field_count++] = sheet->text_used;
        if (length) {
            memcpy(sheet->text + sheet->text_used, field, length);
        }
        sheet->text_used += length;
        sheet->text[sheet->text_used++] = '\0';
    }
}

static void take_line(int ending, void *context)
{
    (void)ending;
    Sheet *sheet = context;
    if (POOL_RESERVE(&sheet->pool, sheet->lines, sheet->line_capacity, sheet->line_count + 1)) {
        sheet->lines[sheet->line_count++] =
            (Line){sheet->line_start, sheet->field_count - sheet->line_start};
    }
    sheet->line_start = sheet->field_count;
}

static bool read_sheet(FILE *stream, Sheet *sheet, Error *error)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    char block[1 << 14];
    size_t total = 0;
    bool parsed = true;
    for (size_t size;
         parsed && total <= MOST_BYTES && (size = fread(block, 1, sizeof block, stream));
         total += size) {
        const size_t skip =
            total == 0 && size >= 3 && memcmp(block, byte_order_mark, 3) == 0 ? 3 : 0;
        parsed = csv_parse(&parser, block + skip, size - skip, take_field, take_line, sheet) ==
                 size - skip;
    }
    parsed = parsed && csv_fini(&parser, take_field, take_line, sheet) == 0;
    csv_free(&parser);
    if (ferror(stream)) {
        return error_set(error, "%s", strerror(errno));
    }
    if (total > MOST_BYTES) {
        return error_set(error, "it is too large to be a sweep");
    }
    if (!parsed) {
        return error_set(error, "row %zu: a quote is out of place", sheet->line_count + 1);
    }
    return pool_ok(&sheet->pool, error);
}

static const char *field_at(const Sheet *sheet, Line line, size_t column)
{
    return column < line.count ? sheet->text + sheet->fields[line.first + column] : "";
}

// The line's length if there is no such field.
static size_t column_of(const Sheet *sheet, Line line, const char *name)
{
    size_t column = 0;
    while (column < line.count && strcmp(field_at(sheet, line, column), name) != 0) {
        column++;
    }
    return column;
}

static bool is_header(const Sheet *sheet, Line line)
{
    return line.count <= MOST_FIELDS && column_of(sheet, line, "trials") < line.count &&
           column_of(sheet, line, "exact_rate") < line.count;
}

// Only these are taken from a file: none of them names a path.
static bool describes_trials(OptionId id)
{
    return id == OPTION_ALGO || id == OPTION_EFFORT || id == OPTION_SWEEPS || id == OPTION_LEVEL ||
           (id != OPTION_COUNT && id != OPTION_SEED && options[id].group == GROUP_MODEL);
}

static bool take_header(Reader *reader, Line line, Error *error)
{
    SweepTable *table = reader->table;
    OptionId axes[2] = {OPTION_COUNT, OPTION_COUNT};
    size_t count = 0;
    for (size_t column = 0; column < column_of(reader->sheet, line, "trials"); column++) {
        const char *name = field_at(reader->sheet, line, column);
        const OptionId id = option_find(name);
        if (!name[0]) {
            continue; // the index that pandas and R add
        }
        if (count == 2 || id == axes[0] || !describes_trials(id) ||
            (options[id].type != TYPE_COUNT && options[id].type != TYPE_REAL)) {
            return error_set(error, "the column '%s' is not a parameter that a sweep varies", name);
        }
        axes[count++] = id;
    }
    if (count == 0) {
        return error_set(error, "no varied parameter comes before the column 'trials'");
    }
    if (table->axis_count &&
        (axes[0] != table->axes[0].option || axes[1] != table->axes[1].option)) {
        return error_set(error, "this sweep varies other parameters than the one above it");
    }
    table->axis_count = count;
    table->axes[0].option = axes[0];
    table->axes[1].option = axes[1];
    reader->header = line;
    return true;
}

static bool read_number(const Reader *reader, Line line, const char *name, double low, double high,
                        double *value, Error *error)
{
    const size_t column = column_of(reader->sheet, reader->header, name);
    if (column == reader->header.count) {
        return error_set(error, "the column '%s' is missing", name);
    }
    const char *text = field_at(reader->sheet, line, column);
    char *end;
    *value = strtod(text, &end);
    if (end == text || *end || !(*value >= low && *value <= high) || !isfinite(*value)) {
        return error_set(error, "%s must be a number from %g to %g, not '%s'", name, low, high,
                         text);
    }
    return true;
}

static bool read_measures(const Reader *reader, Line line, SweepRow *row, Error *error)
{
    double trials = 0;
    const bool read =
        read_number(reader, line, "trials", 1, 1e15, &trials, error) &&
        read_number(reader, line, "exact_rate", 0, 1, &row->exact.mean, error) &&
        read_number(reader, line, "exact_low", 0, 1, &row->exact.low, error) &&
        read_number(reader, line, "exact_high", 0, 1, &row->exact.high, error) &&
        read_number(reader, line, "missed_fraction", 0, 1, &row->missed.mean, error) &&
        read_number(reader, line, "missed_low", 0, 1, &row->missed.low, error) &&
        read_number(reader, line, "missed_high", 0, 1, &row->missed.high, error);
    row->trials = read ? (uint64_t)trials : 0;
    return read;
}

// The option that a column fixes, or OPTION_COUNT.
static OptionId fixed_option(const Reader *reader, Line line, size_t column)
{
    const OptionId id = option_find(field_at(reader->sheet, reader->header, column));
    const char *value = field_at(reader->sheet, line, column);
    const bool varied = id == reader->table->axes[0].option || id == reader->table->axes[1].option;
    return describes_trials(id) && !varied && value[0] && strcmp(value, "NA") != 0 ? id
                                                                                   : OPTION_COUNT;
}

static bool add_series(Reader *reader, Line line, Error *error)
{
    SweepTable *table = reader->table;
    Settings *settings = POOL_ARRAY(&table->pool, 1, Settings);
    if (!settings) {
        return error_out_of_memory(error);
    }
    settings_init(settings);
    table->series[table->series_count++].settings = settings;
    for (size_t column = 0; column < line.count; column++) {
        const OptionId id = fixed_option(reader, line, column);
        if (id != OPTION_COUNT && !settings_set(settings, options[id].name,
                                                field_at(reader->sheet, line, column), error)) {
            return false;
        }
    }
    return true;
}

static bool find_series(Reader *reader, Line line, size_t *series, Error *error)
{
    char identity[IDENTITY_BYTES] = "";
    for (size_t column = 0; column < line.count; column++) {
        const OptionId id = fixed_option(reader, line, column);
        if (id != OPTION_COUNT) {
            TEXT_APPEND(identity, "%s=%s,", options[id].name,
                        field_at(reader->sheet, line, column));
        }
    }
    for (*series = 0; *series < reader->table->series_count; ++*series) {
        if (strcmp(identity, reader->identities[*series]) == 0) {
            return true;
        }
    }
    if (*series == SWEEP_SERIES) {
        return error_set(error, "one picture holds at most %d sweeps", SWEEP_SERIES);
    }
    TEXT_FORMAT(reader->identities[*series], "%s", identity);
    return add_series(reader, line, error);
}

static bool take_row(Reader *reader, Line line, Error *error)
{
    if (line.count != reader->header.count) {
        return error_set(error, "it has %zu field%s, but its header has %zu", line.count,
                         text_plural(line.count), reader->header.count);
    }
    Entry *entry = &reader->entries[reader->entry_count++];
    for (size_t axis = 0; axis < reader->table->axis_count; axis++) {
        const Option *option = &options[reader->table->axes[axis].option];
        if (!read_number(reader, line, option->name, option->low, option->high, &entry->at[axis],
                         error)) {
            return false;
        }
    }
    return read_measures(reader, line, &entry->row, error) &&
           find_series(reader, line, &entry->series, error);
}

static bool take_lines(Reader *reader, Error *error)
{
    const Sheet *sheet = reader->sheet;
    size_t first = 0;
    while (first < sheet->line_count && !is_header(sheet, sheet->lines[first])) {
        first++;
    }
    if (first == sheet->line_count) {
        return error_set(error, "no header names 'trials' and 'exact_rate': give the output of "
                                "planted sweep, with all its shards joined by cat");
    }
    Error cause;
    if (!take_header(reader, sheet->lines[first], &cause)) {
        return error_set(error, "row %zu: %s", first + 1, cause.text);
    }
    for (size_t i = 0; i < sheet->line_count; i++) {
        const Line line = sheet->lines[i];
        if (!(is_header(sheet, line) ? take_header : take_row)(reader, line, &cause)) {
            return error_set(error, "row %zu: %s", i + 1, cause.text);
        }
    }
    return reader->entry_count > 0 || error_set(error, "the sweep has no rows");
}

static bool fill_grid(const Reader *reader, Error *error)
{
    SweepTable *table = reader->table;
    for (size_t axis = 0; axis < 2; axis++) {
        double *values = POOL_ARRAY(&table->pool, reader->entry_count, double);
        if (!values) {
            return error_out_of_memory(error);
        }
        for (size_t i = 0; i < reader->entry_count; i++) {
            values[i] = reader->entries[i].at[axis];
        }
        table->axes[axis].values = values;
        table->axes[axis].count = reader->entry_count;
        sweep_axis_tidy(&table->axes[axis]);
    }
    if (sweep_cell_count(table) > SWEEP_CELLS / table->series_count) {
        return error_set(error, "its values make a grid of more than %d cells", SWEEP_CELLS);
    }
    for (size_t i = 0; i < table->series_count; i++) {
        table->series[i].rows = POOL_ARRAY(&table->pool, sweep_cell_count(table), SweepRow);
    }
    for (size_t i = 0; i < reader->entry_count && !table->pool.failed; i++) {
        const Entry *entry = &reader->entries[i];
        const size_t cell = sweep_cell(table, sweep_axis_nearest(&table->axes[0], entry->at[0]),
                                       sweep_axis_nearest(&table->axes[1], entry->at[1]));
        SweepRow *row = &table->series[entry->series].rows[cell];
        if (entry->row.trials > row->trials) {
            *row = entry->row;
        }
    }
    return pool_ok(&table->pool, error);
}

SweepTable *sweep_read_stream(FILE *stream, const char *name, Error *error)
{
    Sheet sheet = {0};
    Error cause;
    Reader reader = {.sheet = &sheet, .table = sweep_make(&cause)};
    bool read = reader.table && read_sheet(stream, &sheet, &cause);
    if (read) {
        reader.entries = POOL_ARRAY(&sheet.pool, sheet.line_count, Entry);
        read = pool_ok(&sheet.pool, &cause) && take_lines(&reader, &cause) &&
               fill_grid(&reader, &cause);
    }
    pool_free(&sheet.pool);
    if (!read) {
        sweep_free(reader.table);
        error_set(error, "%s: %s", name, cause.text);
        return NULL;
    }
    return reader.table;
}

SweepTable *sweep_read(const char *path, Error *error)
{
    if (strcmp(path, "-") == 0) {
        return sweep_read_stream(stdin, "standard input", error);
    }
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        error_set(error, "%s: %s", path, strerror(errno));
        return NULL;
    }
    SweepTable *table = sweep_read_stream(stream, path, error);
    fclose(stream);
    return table;
}
