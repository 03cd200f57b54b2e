// A wide table of votes. Beside the polls it may have names, a truth and other columns.
#include "io/votes/forms.h"

enum { MOST_TITLES = 8, GLANCE = 64, WIDEST_LONG_FORM = 8 };

typedef struct Wide {
    TableHead head;
    size_t width;
    size_t name, truth; // columns, or NO_COLUMN
    size_t *polls;      // the columns that hold votes
    size_t poll_count;

    Names rows;
    size_t row_count;
    int8_t *codes; // row by row
    size_t capacity;
} Wide;

static const char name_words[] = "name|names|voter|id|member|legislator|senator|bioname|icpsr|"
                                 "index|poll|sample|rollnumber|vertex|node";
static const char other_words[] = "party|party_code|state|state_code|district|district_code|class|"
                                  "label|side|group|congress|chamber|age|year|date";

// A header has new words where the last row has votes, or numbers its polls. It may lack a corner.
static bool is_header(const VoteReader *reader, size_t row)
{
    const TextTable *table = &reader->table;
    const Record *record = &table->sample[row];
    const Record *last = &table->sample[table->sampled - 1];
    const Field corner = record->fields[0];
    const size_t shift = record->count + 1 == table->sample[row + (record < last)].count;
    if (record < last && table_counts_up(table, row, !field_is_index(corner), false) &&
        (record->used > 3U - field_is_index(corner) || shift || field_among(corner, name_words) ||
         (corner.length == 0 && table_distinct(table, row + 1, 0) == table->sampled - row - 1))) {
        return true;
    }
    const char *truth = reader->options->truth_column;
    if (reader->options->transpose && truth && *truth && record_find_name(record, truth) == 0) {
        return false;
    }
    size_t words = 0;
    size_t votes = 0;
    for (size_t i = 0; i < record->used && i < GLANCE; i++) {
        const Field cell = record->fields[i];
        const bool known = vote_codes_judge(&reader->codes, cell) != CELL_OTHER;
        const Field below = record_at(last, i + shift);
        votes += known && cell.length > 0;
        words += !known && !table_holds(table, row + 1, GLANCE, cell) &&
                 (record == last || vote_codes_judge(&reader->codes, below) != CELL_OTHER);
    }
    return words > votes || (votes == 0 && field_among(corner, name_words));
}

// Titles stand above a header, or else are not as wide as the table.
static void find_head(const VoteReader *reader, Wide *wide)
{
    const TextTable *table = &reader->table;
    const Record *rows = table->sample;
    size_t first = 0;
    for (size_t row = 0; row < table->sampled && row < MOST_TITLES; row++) {
        const bool voted =
            vote_codes_judge(&reader->codes, record_at(&rows[row], rows[row].used - 1)) !=
                CELL_OTHER &&
            rows[row].used >= table->width;
        const bool header = (row == first || row + 1 < table->sampled) && is_header(reader, row);
        first =
            header || (row == first && rows[row].count < table->width && row + 1 < table->sampled)
                ? row + 1
                : first;
        if (voted) {
            break;
        }
    }
    const Record *above = first > 0 && is_header(reader, first - 1) ? &rows[first - 1] : NULL;
    const size_t count = rows[first < table->sampled ? first : 0].count;
    const bool headed = above && above->used <= count && above->count + 1 >= table->width;
    wide->head = head_make(table, first, headed ? above : NULL);
    // The column of names may come last, with nothing above it.
    wide->width = headed ? above->used + wide->head.shift : count;
    wide->width = table->width > wide->width ? table->width : wide->width;
}

static bool is_poll(const VoteReader *reader, const Wide *wide, size_t column)
{
    const TextTable *table = &reader->table;
    const size_t first = wide->head.first;
    const Field title = head_at(&wide->head, column);
    const size_t rows = table->sampled - first;
    if (field_among(title, name_words) || field_among(title, other_words) ||
        (column == 0 && ((wide->head.header.used && title.length == 0) ||
                         (rows > 2 && table_counts_up(table, first, 0, true)) ||
                         (rows > 3 && table_distinct(table, first, 0) == rows)))) {
        return false;
    }
    size_t count[CELL_OTHER + 1] = {0};
    for (size_t row = first; row < table->sampled && row < first + 24; row++) {
        count[vote_codes_judge(&reader->codes, record_at(&table->sample[row], column))]++;
    }
    // A column with any vote and few values is a poll, whose other codes must be accounted for.
    return count[CELL_OTHER] == 0 || count[CELL_VOTE] > count[CELL_OTHER] ||
           (count[CELL_VOTE] > 0 &&
            (wide->poll_count > 0 || table_distinct(table, first, column) <= 4));
}

// The names are headed so, or mostly differ from row to row. Row numbers give way to any others.
static int merit_as_names(const TextTable *table, const TableHead *head, size_t column)
{
    const size_t rows = table->sampled - head->first;
    const size_t distinct = table_distinct(table, head->first, column);
    const Field title = head_at(head, column);
    const bool declared = head->header.used && (field_among(title, name_words) || !title.length);
    if (field_among(title, other_words) ||
        !(declared || distinct == rows || (2 * distinct > rows && distinct > 2))) {
        return 0;
    }
    return table_counts_up(table, head->first, column, true) ? 1 : declared ? 3 : 2;
}

static bool assign_columns(VoteReader *reader, Wide *wide, bool *used)
{
    const TextTable *table = &reader->table;
    int best = 0;
    bool unexplained = false; // a column that may hold the voters or polls of a long form
    for (size_t column = 0; column < wide->width; column++) {
        used[column] = column == wide->truth || is_poll(reader, wide, column);
        const int merit = used[column] ? 0 : merit_as_names(table, &wide->head, column);
        wide->name = merit > best ? column : wide->name;
        best = merit > best ? merit : best;
        wide->polls[wide->poll_count] = column;
        wide->poll_count += used[column] && column != wide->truth;
        unexplained |= wide->width <= WIDEST_LONG_FORM &&
                       !field_among(head_at(&wide->head, column), other_words) &&
                       (!used[column] || table_distinct(table, wide->head.first, column) > 4);
    }
    if (unexplained && best == 0 && wide->poll_count <= 3 && wide->width >= 3) {
        return head_ask(table, &wide->head,
                        "no column names each voter once; if there is a row for each vote, give "
                        "--columns VOTER,POLL,VOTE, and for unknown codes --yes and --no");
    }
    if (wide->poll_count == 0 || wide->width > 2 * wide->poll_count + 9) {
        for (size_t row = (table->sampled + 1) / 2; row < table->sampled; row++) {
            for (size_t column = wide->width / 2; column < wide->width; column++) {
                vote_codes_add(&reader->codes, record_at(&table->sample[row], column), 0);
            }
        }
        return vote_codes_ask(&reader->codes, &reader->source, 0,
                              "the votes are in no known coding");
    }
    used[best ? wide->name : wide->width] = true;
    head_note_unused(&reader->source, &wide->head, used, wide->width);
    return true;
}

static bool add_row(VoteReader *reader, Wide *wide, const Record *record)
{
    Source *source = &reader->source;
    const size_t line = record->line.number;
    const size_t needed = (wide->row_count + 1) * wide->poll_count;
    if (needed > wide->capacity &&
        !source_afford(source, 3.0 * (double)needed, "the table so far")) {
        return false;
    }
    if (!POOL_RESERVE(&source->scratch, wide->codes, wide->capacity, needed)) {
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
    while (table_next(table, &record) &&
           table_check_width(table, &record, wide->width, wide->width)) {
        for (size_t i = 0; keep_hollow && i < record.hollow_before; i++) {
            add_row(reader, wide, &(Record){.line = record.line});
        }
        if (truth && *truth && !reader->labels.count && record_find_name(&record, truth) == 0) {
            for (size_t i = 0; i < wide->poll_count; i++) {
                vote_reader_add_side(reader, record.line.number, record.fields[wide->polls[i]]);
            }
        } else {
            add_row(reader, wide, &record);
        }
    }
    return !reader->source.failed;
}

static bool store(VoteReader *reader, const Wide *wide)
{
    VotesFile *file = reader->file;
    const bool transposed = reader->options->transpose;
    const Record *header = &wide->head.header;
    // A separator at the end of each row is no poll.
    size_t columns = wide->poll_count;
    for (bool empty = !header->used; empty && columns > 1; columns -= empty) {
        for (size_t row = 0; empty && row < wide->row_count; row++) {
            empty = wide->codes[row * wide->poll_count + columns - 1] == 0;
        }
    }
    *(transposed ? &file->polls : &file->names) = wide->rows;
    Names *names = transposed ? &file->names : &file->polls;
    for (size_t i = 0; header->used && i < columns && !reader->source.failed; i++) {
        // Two polls may share a title, and are then numbered; two voters may not.
        const Field title = head_at(&wide->head, wide->polls[i]);
        Name name;
        if (!transposed &&
            (!field_name(title, &name) || names_find(names, name.text) != NO_VERTEX)) {
            *names = (Names){0};
            break;
        }
        field_add_name(&reader->source, header->line.number, title, "column", names, reader->pool);
    }
    return !reader->source.failed &&
           vote_reader_store(reader, transposed ? columns : wide->row_count,
                             transposed ? wide->row_count : columns, wide->codes, wide->poll_count,
                             transposed);
}

bool votes_read_wide(VoteReader *reader)
{
    TextTable *table = &reader->table;
    Source *source = &reader->source;
    Wide wide = {.name = NO_COLUMN};
    find_head(reader, &wide);
    if (wide.head.first == table->sampled) {
        return source_fail(source, table->sample[table->sampled - 1].line.number,
                           "there is a header or a title, but no votes");
    }
    table_start_at(table, wide.head.first, wide.head.header.used > 0);
    reader->kind = "a table";
    wide.truth = reader->options->transpose
                     ? NO_COLUMN
                     : head_require(table, &wide.head, reader->options->truth_column);
    wide.polls = POOL_ARRAY(&source->scratch, wide.width, size_t);
    bool *used = POOL_ARRAY(&source->scratch, wide.width + 1, bool);
    return ((wide.polls && used) || source_out_of_memory(source)) && !source->failed &&
           assign_columns(reader, &wide, used) && read_rows(reader, &wide) && store(reader, &wide);
}
