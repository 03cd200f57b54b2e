// Voteview's long form, and tables like it: a row for each vote.
#include "io/votes/vote_codes.h"

typedef struct Long {
    size_t first; // row
    size_t voter, poll, vote;
    size_t congress, chamber; // or NO_COLUMN
    size_t width;
    bool voteview;
} Long;

typedef struct Cast {
    Vertex voter, poll;
    uint32_t line;
    VoteCode mark;
} Cast;

static bool find_columns(const TextTable *table, Long *columns)
{
    for (size_t row = 0; row < table->sampled && row < 8; row++) {
        const Record *header = &table->sample[row];
        *columns = (Long){
            .first = row + 1,
            .voter = record_find(header, "icpsr|voter|voter_id|member|member_id|legislator|name"),
            .poll = record_find(header, "rollnumber|rollcall|poll|poll_id|vote_id|bill"),
            .vote = record_find(header, "cast_code|vote|position"),
            .congress = record_find(header, "congress"),
            .chamber = record_find(header, "chamber"),
            .width = header->count,
            .voteview = record_find(header, "cast_code") != NO_COLUMN,
        };
        if (columns->voter != NO_COLUMN && columns->poll != NO_COLUMN &&
            columns->vote != NO_COLUMN) {
            columns->width = header->used;
            return true;
        }
    }
    // Voteview's own columns, without their header.
    const Record *first = &table->sample[0];
    *columns = (Long){.congress = 0, .chamber = 1, .poll = 2, .voter = 3, .vote = 4, .width = 5};
    columns->voteview = true;
    return first->used >= 5 && first->used <= 6 && field_among(first->fields[1], "house|senate") &&
           field_is_index(first->fields[0]);
}

bool voteview_recognise(const TextTable *table)
{
    Long columns;
    return find_columns(table, &columns);
}

// Roll calls are numbered afresh in each congress and chamber.
static Vertex intern_poll(VoteReader *vote_reader, const Long *columns, const Record *record)
{
    const size_t parts[] = {columns->congress, columns->chamber, columns->poll};
    char text[COUNT_OF(parts) * sizeof(Name) + TEXT_SLACK];
    char *end = text;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        Name name;
        if (field_name(record_at(record, parts[i]), &name)) {
            end = stpcpy(end, name.text);
            *end++ = '-';
        } else if (parts[i] == columns->poll) {
            source_fail(&vote_reader->source, record->line.number, "the poll has no usable name");
            return NO_VERTEX;
        }
    }
    memset(--end, 0, TEXT_SLACK);
    return field_intern(&vote_reader->source, record->line.number,
                        (Field){text, (size_t)(end - text)}, &vote_reader->file->polls,
                        vote_reader->pool);
}

static bool store(VoteReader *vote_reader, const Cast *casts, size_t count)
{
    const VotesFile *file = vote_reader->file;
    if (!vote_reader_make(vote_reader, file->names.count, file->polls.count)) {
        return false;
    }
    memset(file->votes.values, MARK_ABSENT, file->votes.n * file->votes.m);
    for (size_t i = 0; i < count; i++) {
        int8_t *cell = &votes_poll(&file->votes, casts[i].poll)[casts[i].voter];
        if (*cell != MARK_ABSENT && *cell != (int8_t)casts[i].mark) {
            return source_fail(
                &vote_reader->source, casts[i].line, "'%s' has already voted otherwise in poll %s",
                names_at(&file->names, casts[i].voter), names_at(&file->polls, casts[i].poll));
        }
        *cell = (int8_t)casts[i].mark;
    }
    return true;
}

bool voteview_read(VoteReader *vote_reader)
{
    Source *source = &vote_reader->source;
    TextTable *table = &vote_reader->table;
    const char *truth = vote_reader->options->truth_column;
    Long columns;
    find_columns(table, &columns);
    const size_t side = truth && *truth && columns.first > 0
                            ? record_find_name(&table->sample[columns.first - 1], truth)
                            : NO_COLUMN;
    if (truth && *truth && side == NO_COLUMN) {
        return source_fail(source, 0, "no column is named '%s', as --truth-column asks", truth);
    }
    table_start_at(table, columns.first, true);
    vote_reader->voteview |= columns.voteview;
    vote_reader->kind = "a list";
    Cast *casts = NULL;
    size_t count = 0;
    size_t capacity = 0;
    Record record;
    while (table_next(table, &record) &&
           table_check_width(table, &record, columns.width, NO_COLUMN)) {
        const size_t line = record.line.number;
        const Cast cast = {field_intern(source, line, record.fields[columns.voter],
                                        &vote_reader->file->names, vote_reader->pool),
                           intern_poll(vote_reader, &columns, &record), (uint32_t)line,
                           vote_code_parse(record.fields[columns.vote])};
        if (cast.mark == MARK_INVALID) {
            return vote_reader_refuse(vote_reader, line, record.fields[columns.vote]);
        }
        if (source->failed || !POOL_RESERVE(&source->scratch, casts, capacity, count + 1)) {
            return source_out_of_memory(source);
        }
        if (side != NO_COLUMN && cast.voter == vote_reader->side_count &&
            !vote_reader_add_side(vote_reader, line, record.fields[side])) {
            return false;
        }
        vote_reader_see(vote_reader, cast.mark, line);
        casts[count++] = cast;
    }
    if (count == 0) {
        return source_fail(source, source->line, "there is a header, but no votes");
    }
    return !source->failed && store(vote_reader, casts, count);
}
