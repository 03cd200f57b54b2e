// A wide table of votes. Beside the polls it may have names, a truth and other columns.
#include "io/votes/forms.h"

enum { WIDEST_LONG_FORM = 8 }; // a table in long form is seldom wider

typedef struct Wide {
    TableHead head;
    size_t width;
    size_t name, truth; // columns, or NO_COLUMN
    size_t *polls;      // the columns that hold votes
    size_t poll_count;

    Names rows;
    size_t row_count;
    int8_t *codes; // row by row
    size_t mark_capacity;
} Wide;

static const char name_words[] = "name|names|voter|id|member|legislator|senator|bioname|icpsr|"
                                 "index|poll|sample|rollnumber|vertex|node";
static const char other_words[] = "party|party_code|state|state_code|district|district_code|class|"
                                  "label|side|group|congress|chamber|age|year|date";

static bool fits_poll(const VoteReader *reader, Field cell)
{
    return vote_codes_judge(&reader->codes, cell) != CELL_OTHER;
}

static size_t count_votes(const VoteReader *reader, const Record *record)
{
    size_t votes = 0;
    for (size_t i = 0; i < record->used; i++) {
        votes += record->fields[i].length > 0 && fits_poll(reader, record->fields[i]);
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
static bool is_numbered_header(const VoteReader *reader, size_t row)
{
    const TextTable *table = &reader->table;
    const Record *record = &table->sample[row];
    const Record *next = record + 1;
    const Field corner = record->fields[0];
    const size_t from = !field_is_index(corner);
    if (!counts_up(record, from)) {
        return false;
    }
    const bool named_rows = !fits_poll(reader, next->fields[0]) || counts_down(table, row + 1);
    const bool reaches_two =
        !field_among(record->fields[record->used - 1], "0|1") && record->used > 2;
    return reaches_two || record->count + 1 == next->count || field_among(corner, name_words) ||
           (corner.length == 0 && named_rows) ||
           (field_is_text(corner) && named_rows && table_tally(table, row + 1, 0).texts == 0);
}

static bool is_header(const VoteReader *reader, size_t row)
{
    const TextTable *table = &reader->table;
    const Record *record = &table->sample[row];
    if (row + 1 == table->sampled) {
        return count_votes(reader, record) == 0;
    }
    const Record *next = record + 1;
    if (is_numbered_header(reader, row) ||
        (field_among(record->fields[0], name_words) && count_votes(reader, record) == 0 &&
         record->used == next->count && record->used > 1)) {
        return true;
    }
    // A header has words where the rows below have votes; a faulty row has only a few.
    size_t words = 0;
    size_t votes = 0;
    const size_t shift = record->count + 1 == next->count;
    for (size_t i = 0; i < record->used; i++) {
        if (fits_poll(reader, record_at(next, i + shift)) && record->fields[i].length) {
            const bool vote = fits_poll(reader, record->fields[i]);
            words += !vote;
            votes += vote;
        }
    }
    return words > votes || (words > 0 && shift);
}

static void find_header(const VoteReader *reader, Wide *wide)
{
    const TextTable *table = &reader->table;
    const Record *last = &table->sample[table->sampled - 1];
    const size_t width =
        table->sampled > 2 && last[-1].count > last->count ? last[-1].count : last->count;
    size_t row = 0;
    for (; row + 1 < table->sampled; row++) {
        const Record *record = &table->sample[row];
        // A title is narrower than the table, or is one cell with a header below it.
        const bool narrow = record->count + 1 < width || record->used > width ||
                            (record->count < width && is_header(reader, row + 1));
        const bool lone = 2 * record->used <= record[1].used && is_header(reader, row + 1);
        if (!(narrow && 2 * count_votes(reader, record) <= record->used) && !lone) {
            break;
        }
    }
    const bool headed = is_header(reader, row);
    wide->head.first = row + headed;
    wide->head.header = headed ? table->sample[row] : (Record){0};
    for (size_t i = wide->head.first; i < table->sampled && i < wide->head.first + 3; i++) {
        wide->width = table->sample[i].used > wide->width ? table->sample[i].used : wide->width;
    }
    if (wide->head.first == table->sampled) {
        return;
    }
    const size_t count = table->sample[wide->head.first].count;
    if (headed) {
        wide->head.shift =
            wide->head.header.count + 1 == count && wide->head.header.used < table->width;
        // The column of names may come last, with nothing above it.
        const bool covered =
            wide->width > wide->head.header.used && wide->width <= wide->head.header.count;
        wide->width = covered ? wide->width : wide->head.header.used + wide->head.shift;
    } else {
        wide->width = count > wide->width ? count : wide->width;
    }
}

static bool is_poll(const VoteReader *reader, const Wide *wide, size_t column)
{
    const TextTable *table = &reader->table;
    const Field title = head_at(&wide->head, column);
    const size_t rows = table->sampled - wide->head.first;
    if (wide->head.header.used &&
        (field_among(title, name_words) || field_among(title, other_words) ||
         (column == 0 && title.length == 0))) {
        return false;
    }
    size_t votes = 0;
    size_t others = 0;
    for (size_t row = wide->head.first; row < table->sampled && row < wide->head.first + 24;
         row++) {
        const CellKind kind =
            vote_codes_judge(&reader->codes, record_at(&table->sample[row], column));
        votes += kind == CELL_VOTE;
        others += kind == CELL_OTHER;
    }
    if (column == 0 && (counts_down(table, wide->head.first) ||
                        (rows > 3 && table_distinct(table, wide->head.first, 0) == rows))) {
        return false;
    }
    // A column with any vote and few values is a poll, whose other codes must be accounted for.
    return others == 0 || votes > others ||
           (votes > 0 &&
            (wide->poll_count > 0 || table_distinct(table, wide->head.first, column) <= 4));
}

// The first column that is mostly different in each row, preferring words to numbers.
static void consider_name(const TextTable *table, Wide *wide, size_t column, int *best)
{
    const size_t rows = table->sampled - wide->head.first;
    const size_t distinct = table_distinct(table, wide->head.first, column);
    const Field title = head_at(&wide->head, column);
    const bool declared =
        wide->head.header.used && (field_among(title, name_words) || !title.length);
    if (field_among(title, other_words) ||
        !(declared || distinct == rows || (2 * distinct > rows && distinct > 2))) {
        return;
    }
    // A bare row number gives way to any real name.
    uint64_t index = 0;
    const bool row_number =
        field_index(record_at(&table->sample[wide->head.first], column), &index) && index <= 1;
    const int merit = row_number ? 1 : declared ? 3 : 2;
    if (merit > *best) {
        *best = merit;
        wide->name = column;
    }
}

// No column has votes in a known coding, or the voters come several times each.
static bool refuse_columns(VoteReader *reader, const Wide *wide)
{
    const TextTable *table = &reader->table;
    if (wide->width >= 3 && wide->width <= WIDEST_LONG_FORM && wide->name == NO_COLUMN) {
        return head_ask(table, &wide->head,
                        "no column names each voter once; if there is a row for each vote, give "
                        "--columns VOTER,POLL,VOTE, and for unknown codes --yes and --no");
    }
    for (size_t row = (table->sampled + 1) / 2; row < table->sampled; row++) {
        for (size_t column = wide->width / 2; column < wide->width; column++) {
            vote_codes_add(&reader->codes, record_at(&table->sample[row], column), 0);
        }
    }
    return vote_codes_ask(&reader->codes, &reader->source, 0, "the votes are in no known coding");
}

// Whether an unexplained column takes its values in runs or in turn, as a long form's voters do.
static bool has_repeated_ids(const TextTable *table, const Wide *wide, const bool *used)
{
    const size_t rows = table->sampled - wide->head.first;
    bool repeated = false;
    for (size_t column = 0; column < wide->width && wide->width <= WIDEST_LONG_FORM; column++) {
        const size_t distinct = table_distinct(table, wide->head.first, column);
        repeated |= distinct < rows && !field_among(head_at(&wide->head, column), other_words) &&
                    (!used[column] || distinct > 4);
    }
    return repeated && wide->name == NO_COLUMN && wide->poll_count <= 3 && wide->width >= 3;
}

static bool assign_columns(VoteReader *reader, Wide *wide)
{
    const TextTable *table = &reader->table;
    Source *source = &reader->source;
    wide->name = NO_COLUMN;
    wide->truth =
        reader->options->transpose ? NO_COLUMN : vote_reader_truth_column(reader, &wide->head);
    wide->polls = POOL_ARRAY(&source->scratch, wide->width, size_t);
    bool *used = POOL_ARRAY(&source->scratch, wide->width, bool);
    if (!wide->polls || !used || source->failed) {
        return source_out_of_memory(source);
    }
    int best = 0;
    for (size_t column = 0; column < wide->width; column++) {
        used[column] = column == wide->truth || is_poll(reader, wide, column);
        if (!used[column]) {
            consider_name(table, wide, column, &best);
        } else if (column != wide->truth) {
            wide->polls[wide->poll_count++] = column;
        }
    }
    if (wide->poll_count == 0 || wide->width > 2 * wide->poll_count + 9 ||
        has_repeated_ids(table, wide, used)) {
        return refuse_columns(reader, wide);
    }
    if (wide->name != NO_COLUMN) {
        used[wide->name] = true;
    }
    head_note_unused(source, &wide->head, used, wide->width);
    return true;
}

static bool add_row(VoteReader *reader, Wide *wide, const Record *record)
{
    Source *source = &reader->source;
    const size_t line = record->line.number;
    const size_t needed = (wide->row_count + 1) * wide->poll_count;
    if (needed > wide->mark_capacity &&
        !limits_afford(3.0 * (double)needed, "the table so far", source->error)) {
        return source_blame(source, line);
    }
    if (!POOL_RESERVE(&source->scratch, wide->codes, wide->mark_capacity, needed)) {
        return source_out_of_memory(source);
    }
    int8_t *codes = wide->codes + wide->row_count++ * wide->poll_count;
    for (size_t poll = 0; poll < wide->poll_count; poll++) {
        codes[poll] = vote_codes_of(&reader->codes, record_at(record, wide->polls[poll]), line);
    }
    return (wide->name == NO_COLUMN || field_add_name(source, line, record_at(record, wide->name),
                                                      "row", &wide->rows, reader->pool)) &&
           (wide->truth == NO_COLUMN ||
            vote_reader_add_side(reader, line, record_at(record, wide->truth)));
}

static bool read_rows(VoteReader *reader, Wide *wide)
{
    TextTable *table = &reader->table;
    const char *truth = reader->options->transpose ? reader->options->truth_column : NULL;
    // Without names, a row of separators alone is a voter who never voted, if that is how the table
    // writes absences.
    const bool keep_hollow =
        wide->name == NO_COLUMN && table_has_empty_cells(table, wide->head.first);
    Record record;
    while (table_next(table, &record)) {
        const size_t line = record.line.number;
        for (size_t i = 0; keep_hollow && i < record.hollow_before; i++) {
            if (!add_row(reader, wide, &(Record){.line = record.line})) {
                return false;
            }
        }
        if (!table_check_width(table, &record, wide->width, wide->width)) {
            return false;
        }
        if (truth && *truth && !reader->labels.count && record_find_name(&record, truth) == 0) {
            for (size_t i = 0; i < wide->poll_count; i++) {
                vote_reader_add_side(reader, line, record.fields[wide->polls[i]]);
            }
        } else if (!add_row(reader, wide, &record)) {
            return false;
        }
    }
    return !reader->source.failed;
}

// Two polls may share a title; two voters may not.
static bool name_columns(VoteReader *reader, const Wide *wide, Names *names)
{
    Source *source = &reader->source;
    for (size_t i = 0; wide->head.header.used && i < wide->poll_count; i++) {
        const Field title = head_at(&wide->head, wide->polls[i]);
        Name name;
        if (!reader->options->transpose &&
            (!field_name(title, &name) || names_find(names, name.text) != NO_VERTEX)) {
            *names = (Names){0};
            return true;
        }
        if (!field_add_name(source, wide->head.header.line.number, title, "column", names,
                            reader->pool)) {
            return false;
        }
    }
    return true;
}

// A separator at the end of each row is no poll.
static void drop_empty_columns(Wide *wide, size_t *count)
{
    for (bool empty = !wide->head.header.used; empty && *count > 1; *count -= empty) {
        for (size_t row = 0; empty && row < wide->row_count; row++) {
            empty = wide->codes[row * wide->poll_count + *count - 1] == 0;
        }
    }
}

static bool store(VoteReader *reader, Wide *wide)
{
    VotesFile *file = reader->file;
    const bool transposed = reader->options->transpose;
    size_t columns = wide->poll_count;
    drop_empty_columns(wide, &columns);
    *(transposed ? &file->polls : &file->names) = wide->rows;
    if (!name_columns(reader, wide, transposed ? &file->names : &file->polls) ||
        !vote_reader_make(reader, transposed ? columns : wide->row_count,
                          transposed ? wide->row_count : columns)) {
        return false;
    }
    vote_reader_store(&file->votes, wide->codes, wide->poll_count, transposed);
    return true;
}

bool votes_read_wide(VoteReader *reader)
{
    TextTable *table = &reader->table;
    Wide wide = {0};
    find_header(reader, &wide);
    if (wide.head.first == table->sampled) {
        return source_fail(&reader->source, table->sample[table->sampled - 1].line.number,
                           "there is a header or a title, but no votes");
    }
    table_start_at(table, wide.head.first, wide.head.header.used > 0);
    reader->kind = "a table";
    return assign_columns(reader, &wide) && read_rows(reader, &wide) && store(reader, &wide);
}
