// Reading sweeps back from CSV.
#include <math.h>

#include "io/text/text_table.h"
#include "study/options/options.h"
#include "study/sweep/csv.h"
#include "study/sweep/totals.h"

enum { MOST_BYTES = 64 << 20, MOST_FIELDS = 256, IDENTITY_BYTES = 1024 };

typedef struct SweepEntry {
    size_t series;
    double at[2];
    SweepRow row;
} SweepEntry;

typedef struct SweepReader {
    SweepTable *table;
    Record *rows; // all of them, because a shard's rows may come before the header
    size_t row_count, row_capacity;
    const Record *header;
    size_t columns[2]; // of the axes
    SweepEntry *entries;
    size_t entry_count;
    char identities[SWEEP_SERIES][IDENTITY_BYTES];
} SweepReader;

static const char exact_words[] = "exact_rate|rate|exact|success|success_rate|recovery_rate";
static const char series_words[] = "algo|algorithm|method";
static const char missed_words[] = "missed_fraction|missed_rate|error_rate";

static bool is_header(const Record *row)
{
    return row->count <= MOST_FIELDS && record_find(row, "trials") != NO_COLUMN &&
           (record_find(row, exact_words) != NO_COLUMN ||
            record_find(row, missed_words) != NO_COLUMN);
}

// Only these are taken from a file: none of them names a path or a command.
static bool describes_trials(OptionId id)
{
    return id == OPTION_ALGO || id == OPTION_EFFORT || id == OPTION_SWEEPS || id == OPTION_LEVEL ||
           id == OPTION_PLAIN_CHAIN ||
           (id != OPTION_COUNT && id != OPTION_SEED && options[id].group == GROUP_MODEL);
}

// The varied parameters come before the measures, or else the first column after them is the one.
static bool take_header(SweepReader *reader, const Record *line, Error *error)
{
    SweepTable *table = reader->table;
    const size_t trials = record_find(line, "trials");
    SweepAxis axes[2] = {{OPTION_COUNT, "", 0, NULL}, {OPTION_COUNT, "", 0, NULL}};
    size_t count = 0;
    for (size_t column = 0; column < line->count && (column < trials || count == 0); column++) {
        const Field name = record_at(line, column);
        const OptionId id =
            describes_trials(option_find(name.text)) ? option_find(name.text) : OPTION_COUNT;
        // A column with no name is the index that pandas and R add.
        if (!name.length || column == trials || field_among(name, exact_words) ||
            field_among(name, missed_words) || field_among(name, series_words) ||
            (id != OPTION_COUNT && !options[id].sweepable)) {
            continue;
        }
        if (count == 2 || strcmp(name.text, axes[0].name) == 0) {
            return error_set(error,
                             "the column '%s' is one too many: a sweep varies one or two "
                             "parameters, and those held fixed go after 'trials'",
                             name.text);
        }
        reader->columns[count] = column;
        axes[count++] = (SweepAxis){id, pool_copy_text(&table->pool, name.text), 0, NULL};
    }
    if (count == 0) {
        return error_set(error, "no column holds a varied parameter");
    }
    if (!pool_ok(&table->pool, error)) {
        return false;
    }
    if (table->axis_count && (strcmp(axes[0].name, table->axes[0].name) != 0 ||
                              strcmp(axes[1].name, table->axes[1].name) != 0)) {
        return error_set(error, "this sweep varies other parameters than the one above it");
    }
    table->axis_count = count;
    memcpy(table->axes, axes, sizeof axes);
    reader->header = line;
    return true;
}

// With no such column, the value is left as it is.
static bool read_number(const SweepReader *reader, const Record *line, size_t column, double low,
                        double high, double *value, Error *error)
{
    if (column == NO_COLUMN) {
        return true;
    }
    const Field field = record_at(line, column);
    Number number;
    const bool numeric =
        field_number(field, memchr(field.text, ',', field.length) ? ',' : '.', &number);
    *value = number.value;
    if (!numeric || !(*value >= low && *value <= high) || !isfinite(*value)) {
        return error_set(error, "%s must be a number from %g to %g, not '%s'",
                         record_at(reader->header, column).text, low, high, field.text);
    }
    return true;
}

static bool read_share(const SweepReader *reader, const Record *line, const char *words,
                       double *share, Error *error)
{
    return read_number(reader, line, record_find(reader->header, words), 0, 1, share, error);
}

// Where no interval is given, that of the exact rate is worked out, and the other is a point.
static bool read_measures(const SweepReader *reader, const Record *line, SweepRow *row,
                          Error *error)
{
    double trials = 0, exact = NAN, missed = NAN;
    if (!read_number(reader, line, record_find(reader->header, "trials"), 1, 1e15, &trials,
                     error) ||
        !read_share(reader, line, exact_words, &exact, error) ||
        !read_share(reader, line, missed_words, &missed, error)) {
        return false;
    }
    *row = (SweepRow){.trials = (uint64_t)trials,
                      .exact = estimate_share(exact, (uint64_t)trials),
                      .missed = {missed, missed, missed}};
    return read_share(reader, line, "exact_low", &row->exact.low, error) &&
           read_share(reader, line, "exact_high", &row->exact.high, error) &&
           read_share(reader, line, "missed_low", &row->missed.low, error) &&
           read_share(reader, line, "missed_high", &row->missed.high, error);
}

// The option that a column fixes, or OPTION_COUNT.
static OptionId fixed_option(const SweepReader *reader, const Record *line, size_t column)
{
    // A column of methods only names each series, as one of algorithms does.
    const Field name = record_at(reader->header, column);
    const OptionId id = field_among(name, series_words) ? OPTION_ALGO : option_find(name.text);
    const char *value = record_at(line, column).text;
    const bool varied = id == reader->table->axes[0].option || id == reader->table->axes[1].option;
    const bool stated = id == OPTION_PLAIN_CHAIN
                            ? field_among(record_at(line, column), "yes|true|1")
                            : value[0] && strcmp(value, "NA") != 0;
    return describes_trials(id) && !varied && stated ? id : OPTION_COUNT;
}

static bool add_series(SweepReader *reader, const Record *line, Error *error)
{
    SweepTable *table = reader->table;
    Settings *settings = POOL_ARRAY(&table->pool, 1, Settings);
    if (!settings) {
        return error_out_of_memory(error);
    }
    settings_init(settings);
    table->series[table->series_count++].settings = settings;
    for (size_t column = 0; column < line->count; column++) {
        const OptionId id = fixed_option(reader, line, column);
        const char *value = id == OPTION_PLAIN_CHAIN ? NULL : record_at(line, column).text;
        if (id != OPTION_COUNT && !settings_set(settings, options[id].name, value, error)) {
            return false;
        }
    }
    return true;
}

static bool find_series(SweepReader *reader, const Record *line, size_t *series, Error *error)
{
    char identity[IDENTITY_BYTES] = "";
    for (size_t column = 0; column < line->count; column++) {
        const OptionId id = fixed_option(reader, line, column);
        if (id != OPTION_COUNT) {
            TEXT_APPEND(identity, "%s=%s,", options[id].name, record_at(line, column).text);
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

static bool take_row(SweepReader *reader, const Record *line, Error *error)
{
    if (line->count != reader->header->count) {
        return error_set(error, "it has %zu field%s, but its header has %zu", line->count,
                         text_plural(line->count), reader->header->count);
    }
    SweepEntry *entry = &reader->entries[reader->entry_count++];
    for (size_t axis = 0; axis < reader->table->axis_count; axis++) {
        const OptionId id = reader->table->axes[axis].option;
        const bool known = id != OPTION_COUNT;
        if (!read_number(reader, line, reader->columns[axis], known ? options[id].low : -1e100,
                         known ? options[id].high : 1e100, &entry->at[axis], error)) {
            return false;
        }
    }
    return read_measures(reader, line, &entry->row, error) &&
           find_series(reader, line, &entry->series, error);
}

static bool take_rows(SweepReader *reader, Source *source)
{
    const Record *end = reader->rows + reader->row_count;
    const Record *first = reader->rows;
    while (first < end && !is_header(first)) {
        first++;
    }
    if (first == end) {
        return source_fail(source, 0,
                           "no header names 'trials' and a rate such as 'exact_rate': give such a "
                           "table, or the output of "
                           "planted sweep, with all its shards joined by cat");
    }
    if (!take_header(reader, first, source->error)) {
        return source_blame(source, first->line.number);
    }
    for (const Record *row = reader->rows; row < end; row++) {
        if (!(is_header(row) ? take_header : take_row)(reader, row, source->error)) {
            return source_blame(source, row->line.number);
        }
    }
    return reader->entry_count > 0 || source_fail(source, 0, "the sweep has no rows");
}

static bool fill_grid(const SweepReader *reader, Error *error)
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
        const SweepEntry *entry = &reader->entries[i];
        const size_t cell = sweep_cell(table, sweep_axis_nearest(&table->axes[0], entry->at[0]),
                                       sweep_axis_nearest(&table->axes[1], entry->at[1]));
        SweepRow *row = &table->series[entry->series].rows[cell];
        if (entry->row.trials > row->trials) {
            *row = entry->row;
        }
    }
    return pool_ok(&table->pool, error);
}

static bool keep_rows(SweepReader *reader, TextTable *text)
{
    Source *source = text->source;
    Record row;
    for (size_t bytes = 0; table_next(text, &row); bytes += row.line.length + 1) {
        if (bytes > MOST_BYTES || reader->row_count > SWEEP_SERIES * SWEEP_CELLS) {
            return source_fail(source, 0, "it is too large to be a sweep");
        }
        if (!table_keep(text, &row) || !POOL_RESERVE(&source->scratch, reader->rows,
                                                     reader->row_capacity, reader->row_count + 1)) {
            return source_out_of_memory(source);
        }
        reader->rows[reader->row_count++] = row;
    }
    reader->entries = POOL_ARRAY(&source->scratch, reader->row_count, SweepEntry);
    return !source->failed && (reader->entries || source_out_of_memory(source));
}

SweepTable *sweep_read(const char *path, Error *error)
{
    Source source;
    TextTable text = {0};
    SweepReader reader = {0};
    const bool read = source_open(&source, path, NULL, NULL, error) &&
                      (reader.table = sweep_make(error)) && table_open(&text, &source, NULL) &&
                      keep_rows(&reader, &text) && take_rows(&reader, &source) &&
                      (fill_grid(&reader, error) || source_blame(&source, 0));
    table_close(&text);
    source_close(&source);
    if (!read) {
        sweep_free(reader.table);
    }
    return read ? reader.table : NULL;
}
