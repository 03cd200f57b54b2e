// A wide table of votes. Beside the polls it may have names, a truth and other columns.
#include "io/votes/vote_codes.h"

typedef struct Wide {
    Record header; // nothing is used without one
    size_t shift;  // 1 if the header has no cell above the row names
    size_t first, width;
    size_t name, truth; // columns, or NO_COLUMN
    size_t *polls;      // the columns that hold votes
    size_t poll_count;

    Names rows;
    size_t row_count;
    int8_t *marks; // row by row
    size_t mark_capacity;
} Wide;

static const char name_words[] = "name|names|voter|id|member|legislator|senator|bioname|icpsr|"
                                 "index|poll|sample|rollnumber|vertex|node";
static const char other_words[] = "party|party_code|state|state_code|district|district_code|class|"
                                  "label|side|group|congress|chamber|age|year|date";

static size_t count_votes(const Record *record)
{
    size_t votes = 0;
    for (size_t i = 0; i < record->used; i++) {
        votes += record->fields[i].length > 0 && vote_code_parse(record->fields[i]) != MARK_INVALID;
    }
    return votes;
}

// pandas numbers its columns from 0, and people from 1.
static bool counts_up(const Record *record, size_t from)
{
    uint64_t first = 0;
    uint64_t index = 0;
    bool counting = field_index(record_at(record, from), &first) && first <= 1;
    for (size_t i = from; counting && i < record->used; i++) {
        counting = field_index(record->fields[i], &index) && index == first + (i - from);
    }
    return counting;
}

// Whether the sample's first column numbers its rows.
static bool counts_down(const TextTable *table, size_t first_row)
{
    Field fields[TABLE_SAMPLE];
    Record column = {.fields = fields};
    for (size_t row = first_row; row < table->sampled; row++) {
        fields[column.used++] = table->sample[row].fields[0];
    }
    column.count = column.used;
    return column.used > 2 && counts_up(&column, 0);
}

// The polls may be bare numbers, and the first of those are votes too.
static bool is_numbered_header(const TextTable *table, size_t row)
{
    const Record *record = &table->sample[row];
    const Record *next = record + 1;
    const Field corner = record->fields[0];
    const size_t from = !field_is_index(corner);
    if (!counts_up(record, from)) {
        return false;
    }
    const bool named_rows =
        vote_code_parse(next->fields[0]) == MARK_INVALID || counts_down(table, row + 1);
    const bool reaches_two = vote_code_parse(record->fields[record->used - 1]) > 1;
    return reaches_two || record->count + 1 == next->count || field_among(corner, name_words) ||
           (corner.length == 0 && named_rows) ||
           (field_is_text(corner) && named_rows && table_tally(table, row + 1, 0).texts == 0);
}

static bool is_header(const TextTable *table, size_t row)
{
    const Record *record = &table->sample[row];
    if (row + 1 == table->sampled) {
        return count_votes(record) == 0;
    }
    const Record *next = record + 1;
    if (is_numbered_header(table, row) ||
        (field_among(record->fields[0], name_words) && count_votes(record) == 0 &&
         record->used == next->count && record->used > 1)) {
        return true;
    }
    // A header has words where the rows below have votes; a faulty row has only a few.
    size_t words = 0;
    size_t votes = 0;
    const size_t shift = record->count + 1 == next->count;
    for (size_t i = 0; i < record->used; i++) {
        if (vote_code_parse(record_at(next, i + shift)) != MARK_INVALID &&
            record->fields[i].length) {
            const bool vote = vote_code_parse(record->fields[i]) != MARK_INVALID;
            words += !vote;
            votes += vote;
        }
    }
    return words > votes || (words > 0 && shift);
}

static void find_header(const TextTable *table, Wide *wide)
{
    const Record *last = &table->sample[table->sampled - 1];
    const size_t width =
        table->sampled > 2 && last[-1].count > last->count ? last[-1].count : last->count;
    size_t row = 0;
    for (; row + 1 < table->sampled; row++) {
        const Record *record = &table->sample[row];
        // A title is narrower than the table, or is one cell with a header below it.
        const bool narrow = record->count + 1 < width || record->used > width ||
                            (record->count < width && is_header(table, row + 1));
        const bool lone = 2 * record->used <= record[1].used && is_header(table, row + 1);
        if (!(narrow && 2 * count_votes(record) <= record->used) && !lone) {
            break;
        }
    }
    const bool headed = is_header(table, row);
    wide->first = row + headed;
    wide->header = headed ? table->sample[row] : (Record){0};
    for (size_t i = wide->first; i < table->sampled && i < wide->first + 3; i++) {
        wide->width = table->sample[i].used > wide->width ? table->sample[i].used : wide->width;
    }
    if (wide->first == table->sampled) {
        return;
    }
    const size_t count = table->sample[wide->first].count;
    if (headed) {
        wide->shift = wide->header.count + 1 == count && wide->header.used < table->width;
        // The column of names may come last, with nothing above it.
        const bool covered = wide->width > wide->header.used && wide->width <= wide->header.count;
        wide->width = covered ? wide->width : wide->header.used + wide->shift;
    } else {
        wide->width = count > wide->width ? count : wide->width;
    }
}

static Field heading(const Wide *wide, size_t column)
{
    return record_at(&wide->header, column < wide->shift ? NO_COLUMN : column - wide->shift);
}

static bool is_poll(const TextTable *table, const Wide *wide, size_t column)
{
    const Field title = heading(wide, column);
    const size_t rows = table->sampled - wide->first;
    if (wide->header.used && (field_among(title, name_words) || field_among(title, other_words) ||
                              (column == 0 && title.length == 0))) {
        return false;
    }
    size_t votes = 0;
    size_t others = 0;
    for (size_t row = wide->first; row < table->sampled && row < wide->first + 24; row++) {
        const VoteCode mark = vote_code_parse(record_at(&table->sample[row], column));
        votes += mark < MARK_ABSENT;
        others += mark == MARK_INVALID;
    }
    if (column == 0 && (counts_down(table, wide->first) ||
                        (rows > 3 && table_distinct(table, wide->first, 0) == rows))) {
        return false;
    }
    // Among the polls, a column with any vote is a poll with mistakes, not something to ignore.
    return others == 0 || votes > others || (votes > 0 && wide->poll_count > 0);
}

// The first column that is mostly different in each row, preferring words to numbers.
static void consider_name(const TextTable *table, Wide *wide, size_t column, int *best)
{
    const size_t rows = table->sampled - wide->first;
    const size_t distinct = table_distinct(table, wide->first, column);
    const Field title = heading(wide, column);
    const bool declared = wide->header.used && (field_among(title, name_words) || !title.length);
    if (field_among(title, other_words) ||
        !(declared || distinct == rows || (2 * distinct > rows && distinct > 2))) {
        return;
    }
    // A bare row number gives way to any real name.
    uint64_t index = 0;
    const bool row_number =
        field_index(record_at(&table->sample[wide->first], column), &index) && index <= 1;
    const int merit = row_number ? 1 : declared ? 3 : 2;
    if (merit > *best) {
        *best = merit;
        wide->name = column;
    }
}

static void note_ignored(Source *source, const Wide *wide, size_t ignored)
{
    char list[160] = "";
    for (size_t column = 0, poll = 0; column < wide->width; column++) {
        if (poll < wide->poll_count && wide->polls[poll] == column) {
            poll++;
        } else if (column != wide->name && column != wide->truth && heading(wide, column).length) {
            TEXT_APPEND(list, "%s'%.*s'", *list ? ", " : " ", FIELD_SHOWN(heading(wide, column)));
        } else if (column != wide->name && column != wide->truth) {
            TEXT_APPEND(list, "%s%zu", *list ? ", " : " ", column + 1);
        }
    }
    source_note(source, "ignored column%s%s", text_plural(ignored), list);
}

static bool assign_columns(VoteReader *vote_reader, Wide *wide)
{
    const TextTable *table = &vote_reader->table;
    Source *source = &vote_reader->source;
    const char *truth = vote_reader->options->truth_column;
    wide->name = wide->truth = NO_COLUMN;
    if (truth && *truth && !vote_reader->options->transpose) {
        wide->truth = record_find_name(&wide->header, truth);
        if (wide->truth == NO_COLUMN) {
            return source_fail(source, table->sample[wide->first - (wide->first > 0)].line.number,
                               "no column is named '%s', as --truth-column asks", truth);
        }
        wide->truth += wide->shift;
    }
    wide->polls = POOL_ARRAY(&source->scratch, wide->width, size_t);
    if (!wide->polls) {
        return source_out_of_memory(source);
    }
    int best = 0;
    for (size_t column = 0; column < wide->width; column++) {
        if (column != wide->truth && is_poll(table, wide, column)) {
            wide->polls[wide->poll_count++] = column;
        } else if (column != wide->truth) {
            consider_name(table, wide, column, &best);
        }
    }
    const size_t ignored =
        wide->width - wide->poll_count - (wide->name != NO_COLUMN) - (wide->truth != NO_COLUMN);
    if (wide->poll_count == 0 || ignored > wide->poll_count + 8) {
        const Record *record = &table->sample[wide->first];
        size_t column = record->used - 1;
        while (column > 0 && vote_code_parse(record->fields[column]) != MARK_INVALID) {
            column--;
        }
        return vote_reader_refuse(vote_reader, record->line.number, record->fields[column]);
    }
    if (ignored) {
        note_ignored(source, wide, ignored);
    }
    return true;
}

static bool add_row(VoteReader *vote_reader, Wide *wide, const Record *record)
{
    Source *source = &vote_reader->source;
    const size_t line = record->line.number;
    const size_t needed = (wide->row_count + 1) * wide->poll_count;
    if (needed > wide->mark_capacity &&
        !limits_afford(3.0 * (double)needed, "the table so far", source->error)) {
        return source_blame(source, line);
    }
    if (!POOL_RESERVE(&source->scratch, wide->marks, wide->mark_capacity, needed)) {
        return source_out_of_memory(source);
    }
    int8_t *marks = wide->marks + wide->row_count++ * wide->poll_count;
    for (size_t poll = 0; poll < wide->poll_count; poll++) {
        const Field field = record_at(record, wide->polls[poll]);
        const VoteCode mark = vote_reader_mark(vote_reader, field);
        if (mark == MARK_INVALID) {
            return vote_reader_refuse(vote_reader, line, field);
        }
        vote_reader_see(vote_reader, mark, line);
        marks[poll] = (int8_t)mark;
    }
    return (wide->name == NO_COLUMN || field_add_name(source, line, record_at(record, wide->name),
                                                      "row", &wide->rows, vote_reader->pool)) &&
           (wide->truth == NO_COLUMN ||
            vote_reader_add_side(vote_reader, line, record_at(record, wide->truth)));
}

static bool read_rows(VoteReader *vote_reader, Wide *wide)
{
    TextTable *table = &vote_reader->table;
    const char *truth = vote_reader->options->transpose ? vote_reader->options->truth_column : NULL;
    // Without names, a row of separators alone is a voter who never voted, if that is how the table
    // writes absences.
    const bool keep_hollow = wide->name == NO_COLUMN && table_has_empty_cells(table, wide->first);
    Record record;
    while (table_next(table, &record)) {
        const size_t line = record.line.number;
        for (size_t i = 0; keep_hollow && i < record.hollow_before; i++) {
            if (!add_row(vote_reader, wide, &(Record){.line = record.line})) {
                return false;
            }
        }
        if (!table_check_width(table, &record, wide->width, wide->width)) {
            return false;
        }
        if (truth && *truth && !vote_reader->side_count && record_find_name(&record, truth) == 0) {
            for (size_t i = 0; i < wide->poll_count; i++) {
                vote_reader_add_side(vote_reader, line, record.fields[wide->polls[i]]);
            }
        } else if (!add_row(vote_reader, wide, &record)) {
            return false;
        }
    }
    return !vote_reader->source.failed;
}

// Two polls may share a title; two voters may not.
static bool name_columns(VoteReader *vote_reader, const Wide *wide, Names *names)
{
    Source *source = &vote_reader->source;
    for (size_t i = 0; wide->header.used && i < wide->poll_count; i++) {
        const Field title = heading(wide, wide->polls[i]);
        Name name;
        if (!vote_reader->options->transpose &&
            (!field_name(title, &name) || names_find(names, name.text) != NO_VERTEX)) {
            *names = (Names){0};
            return true;
        }
        if (!field_add_name(source, wide->header.line.number, title, "column", names,
                            vote_reader->pool)) {
            return false;
        }
    }
    return true;
}

// A separator at the end of each row is no poll.
static void drop_empty_columns(Wide *wide, size_t *count)
{
    for (bool empty = !wide->header.used; empty && *count > 1; *count -= empty) {
        for (size_t row = 0; empty && row < wide->row_count; row++) {
            empty = wide->marks[row * wide->poll_count + *count - 1] == MARK_ABSENT;
        }
    }
}

static bool store(VoteReader *vote_reader, Wide *wide)
{
    VotesFile *file = vote_reader->file;
    const bool transposed = vote_reader->options->transpose;
    size_t columns = wide->poll_count;
    drop_empty_columns(wide, &columns);
    *(transposed ? &file->polls : &file->names) = wide->rows;
    if (!name_columns(vote_reader, wide, transposed ? &file->names : &file->polls) ||
        !vote_reader_make(vote_reader, transposed ? columns : wide->row_count,
                          transposed ? wide->row_count : columns)) {
        return false;
    }
    vote_reader_store(&file->votes, wide->marks, wide->poll_count, transposed);
    return true;
}

bool votes_read_wide(VoteReader *vote_reader)
{
    TextTable *table = &vote_reader->table;
    Wide wide = {0};
    find_header(table, &wide);
    if (wide.first == table->sampled) {
        return source_fail(&vote_reader->source, table->sample[table->sampled - 1].line.number,
                           "there is a header or a title, but no votes");
    }
    table_start_at(table, wide.first, wide.header.used > 0);
    vote_reader->kind = "a table";
    return assign_columns(vote_reader, &wide) && read_rows(vote_reader, &wide) &&
           store(vote_reader, &wide);
}
