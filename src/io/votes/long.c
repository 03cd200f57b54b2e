// Votes in long form, as from Voteview: a row for each vote.
#include "io/votes/forms.h"

enum { VOTER, POLL, VOTE, ROLES };

typedef struct LongColumns {
    TableHead head;
    size_t at[ROLES];
    size_t congress, chamber; // or NO_COLUMN
    bool voteview;
} LongColumns;

typedef struct Cast {
    Vertex voter, poll;
    uint32_t line;
    int8_t code;
} Cast;

static bool find_known_columns(const TextTable *table, LongColumns *columns)
{
    static const char *const words[ROLES] = {
        "icpsr|voter|voter_id|member|member_id|legislator|name|country",
        "rollnumber|rollcall|rcid|poll|poll_id|vote_id|bill", "cast_code|vote|position"};
    for (size_t row = 0; row < table->sampled && row < 8; row++) {
        columns->head = head_make(table, row + 1, &table->sample[row]);
        size_t found = 0;
        for (size_t role = 0; role < ROLES; role++) {
            columns->at[role] = head_find(&columns->head, words[role]);
            found += columns->at[role] != NO_COLUMN;
        }
        if (found == ROLES) {
            return true;
        }
    }
    // Voteview's own columns, without their header.
    const Record *first = &table->sample[0];
    const bool bare = first->used >= 5 && first->used <= 6 && field_is_index(first->fields[0]) &&
                      field_among(first->fields[1], "house|senate");
    *columns = (LongColumns){.at = {3, 2, 4}, .chamber = 1, .voteview = bare};
    return bare;
}

bool votes_are_long(VoteReader *reader)
{
    const ReadOptions *options = reader->options;
    LongColumns columns = {0};
    return (options->columns && *options->columns) ||
           (options->format != FORMAT_VOTES && find_known_columns(&reader->table, &columns));
}

static bool find_columns(VoteReader *reader, LongColumns *columns)
{
    TextTable *table = &reader->table;
    const char *list = reader->options->columns;
    TableHead *head = &columns->head;
    Record items;
    find_known_columns(table, columns);
    if (list && *list) {
        if (!table_split_option(table->source, list, &items) || items.count != ROLES) {
            return source_fail(table->source, 0, "for votes, give --columns VOTER,POLL,VOTE");
        }
        if (!head_choose(table, head, items.fields, ROLES, columns->at)) {
            return false;
        }
        // Columns that were chosen by number start at the first vote that is known, or that recurs.
        for (size_t row = head->first; row + 1 < table->sampled && row < 8; row++) {
            const Field vote = record_at(&table->sample[row], columns->at[VOTE]);
            if (table->sample[row].used > 1 &&
                (vote_codes_judge(&reader->codes, vote) != CELL_OTHER || field_is_number(vote) ||
                 table_holds(table, row + 1, NO_COLUMN, vote))) {
                break;
            }
            *head = head_make(table, row + 1, &table->sample[row]);
        }
    }
    if (!columns->voteview) {
        columns->congress = head_find(head, "congress");
        columns->chamber = head_find(head, "chamber");
        columns->voteview = field_among(head_at(head, columns->at[VOTE]), "cast_code");
    }
    return true;
}

// Roll calls are numbered afresh in each congress and chamber.
static Vertex intern_poll(VoteReader *reader, const LongColumns *columns, const Record *record)
{
    const size_t parts[] = {columns->congress, columns->chamber, columns->at[POLL]};
    char text[COUNT_OF(parts) * sizeof(Name) + TEXT_SLACK];
    char *end = text;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        Name name;
        if (field_name(record_at(record, parts[i]), &name)) {
            end = stpcpy(end, name.text);
            *end++ = '-';
        } else if (parts[i] == columns->at[POLL]) {
            source_fail(&reader->source, record->line.number, "the poll has no usable name");
            return NO_VERTEX;
        }
    }
    memset(--end, 0, TEXT_SLACK);
    return field_intern(&reader->source, record->line.number, (Field){text, (size_t)(end - text)},
                        &reader->file->polls, reader->pool);
}

static bool store(VoteReader *reader, const Cast *casts, size_t count)
{
    const VotesFile *file = reader->file;
    field_note_lookalikes(&reader->source, &file->names);
    field_note_lookalikes(&reader->source, &file->polls);
    if (!vote_reader_make(reader, file->names.count, file->polls.count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        int8_t *cell = &votes_poll(&file->votes, casts[i].poll)[casts[i].voter];
        if (*cell != 0 && *cell != casts[i].code) {
            return source_fail(
                &reader->source, casts[i].line, "'%s' has already voted otherwise in poll %s",
                names_at(&file->names, casts[i].voter), names_at(&file->polls, casts[i].poll));
        }
        *cell = casts[i].code;
    }
    return true;
}

bool votes_read_long(VoteReader *reader)
{
    Source *source = &reader->source;
    TextTable *table = &reader->table;
    LongColumns columns = {0};
    if (!find_columns(reader, &columns)) {
        return false;
    }
    const size_t side = head_require(table, &columns.head, reader->options->truth_column);
    size_t width = 0;
    for (size_t role = 0; role < ROLES; role++) {
        width = columns.at[role] >= width ? columns.at[role] + 1 : width;
    }
    table_start_at(table, columns.head.first, true);
    reader->codes.voteview |= columns.voteview;
    reader->kind = "a list";
    Cast *casts = NULL;
    size_t count = 0;
    size_t capacity = 0;
    Record record;
    while (table_next(table, &record) && table_check_width(table, &record, width, NO_COLUMN)) {
        const size_t line = record.line.number;
        const Cast cast = {field_intern(source, line, record.fields[columns.at[VOTER]],
                                        &reader->file->names, reader->pool),
                           intern_poll(reader, &columns, &record), (uint32_t)line,
                           vote_codes_of(&reader->codes, record.fields[columns.at[VOTE]], line)};
        if (source->failed || !POOL_RESERVE(&source->scratch, casts, capacity, count + 1)) {
            return source_out_of_memory(source);
        }
        if (side != NO_COLUMN && cast.voter == reader->labels.count &&
            !vote_reader_add_side(reader, line, record_at(&record, side))) {
            return false;
        }
        casts[count++] = cast;
    }
    if (count == 0) {
        return source_fail(source, source->line, "there is a header, but no votes");
    }
    return !source->failed && store(reader, casts, count);
}
