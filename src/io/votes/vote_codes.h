// The ways in which votes are written. Cells are read as marks; what the digits among them mean
// shows only once all have been seen.
#pragma once

#include "io/answers/labels.h"
#include "io/read.h"
#include "io/text/text_table.h"

typedef enum VoteCode {
    // 0 to 9 are themselves.
    MARK_MINUS_ONE = 10,
    MARK_YES,
    MARK_NO,
    MARK_ABSENT,
    MARK_COUNT,
    MARK_INVALID = MARK_COUNT,
} VoteCode;

VoteCode vote_code_parse(Field field);
VoteCode vote_code_of_number(double value);

typedef struct VoteReader {
    const ReadOptions *options;
    Pool *pool;
    VotesFile *file;
    Source source;
    TextTable table;
    const char *kind;              // completes "read FILE as ..."
    size_t first_line[MARK_COUNT]; // where each mark was first seen, or 0
    bool voteview;                 // the codes are known to be Voteview's

    // The marks of short cells already seen, by a hash of their bytes.
    struct {
        uint64_t bytes;
        VoteCode mark;
    } remembered[256];

    // From --truth-column.
    LabelCodes labels;
    int8_t *sides;
    size_t side_count, side_capacity;
} VoteReader;

static inline void vote_reader_see(VoteReader *vote_reader, VoteCode mark, size_t line)
{
    if (!vote_reader->first_line[mark]) {
        vote_reader->first_line[mark] = line;
    }
}

// vote_code_parse(), without spelling out the same few words in every cell.
static inline VoteCode vote_reader_mark(VoteReader *vote_reader, Field field)
{
    uint64_t bytes = 0;
    if (field.length == 0 || field.length > sizeof bytes) {
        return vote_code_parse(field);
    }
    memcpy(&bytes, field.text, sizeof bytes);
    const size_t beyond = 8 * (sizeof bytes - field.length);
    bytes = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? bytes >> beyond : bytes << beyond >> beyond;
    const size_t slot = bytes * 0x9e3779b97f4a7c15U >> 56;
    if (vote_reader->remembered[slot].bytes != bytes) {
        vote_reader->remembered[slot].bytes = bytes;
        vote_reader->remembered[slot].mark = vote_code_parse(field);
    }
    return vote_reader->remembered[slot].mark;
}

bool vote_reader_refuse(VoteReader *vote_reader, size_t line, Field field);

// The true side of the next voter.
bool vote_reader_add_side(VoteReader *vote_reader, size_t line, Field field);

// Allocates the file's votes.
bool vote_reader_make(VoteReader *vote_reader, size_t n, size_t m);

// Fills the votes from rows of marks, `stride` apart: a row for each poll, or for each voter.
void vote_reader_store(const Votes *votes, const int8_t *marks, size_t stride, bool rows_are_polls);

// Turns the marks in the file's votes into +1, -1 and 0.
bool vote_reader_decode(VoteReader *vote_reader);

// A row for each voter, or for each poll.
bool votes_read_wide(VoteReader *vote_reader);

// A row for each vote.
bool voteview_recognise(const TextTable *table);
bool voteview_read(VoteReader *vote_reader);
