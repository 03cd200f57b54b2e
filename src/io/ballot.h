// The ways in which votes are written. Cells are read as marks; what the digits among them mean
// shows only once all have been seen.
#pragma once

#include "io/read.h"
#include "io/sides.h"
#include "io/table.h"

typedef enum Mark {
    // 0 to 9 are themselves.
    MARK_MINUS_ONE = 10,
    MARK_YES,
    MARK_NO,
    MARK_ABSENT,
    MARK_COUNT,
    MARK_INVALID = MARK_COUNT,
} Mark;

Mark ballot_mark(Field field);
Mark ballot_mark_of_number(double value);

typedef struct Ballots {
    const ReadOptions *options;
    Pool *pool;
    VotesFile *file;
    Source source;
    Table table;
    const char *kind;              // completes "read FILE as ..."
    size_t first_line[MARK_COUNT]; // where each mark was first seen, or 0
    bool voteview;                 // the codes are known to be Voteview's

    // The marks of short cells already seen, by a hash of their bytes.
    struct {
        uint64_t bytes;
        Mark mark;
    } remembered[256];

    // From --truth-column.
    Labels labels;
    int8_t *sides;
    size_t side_count, side_capacity;
} Ballots;

static inline void ballots_see(Ballots *ballots, Mark mark, size_t line)
{
    if (!ballots->first_line[mark]) {
        ballots->first_line[mark] = line;
    }
}

// ballot_mark(), without spelling out the same few words in every cell.
static inline Mark ballots_mark(Ballots *ballots, Field field)
{
    uint64_t bytes = 0;
    if (field.length == 0 || field.length > sizeof bytes) {
        return ballot_mark(field);
    }
    memcpy(&bytes, field.text, sizeof bytes);
    const size_t beyond = 8 * (sizeof bytes - field.length);
    bytes = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? bytes >> beyond : bytes << beyond >> beyond;
    const size_t slot = bytes * 0x9e3779b97f4a7c15U >> 56;
    if (ballots->remembered[slot].bytes != bytes) {
        ballots->remembered[slot].bytes = bytes;
        ballots->remembered[slot].mark = ballot_mark(field);
    }
    return ballots->remembered[slot].mark;
}

bool ballots_refuse(Ballots *ballots, size_t line, Field field);

// The true side of the next voter.
bool ballots_add_side(Ballots *ballots, size_t line, Field field);

// Allocates the file's votes.
bool ballots_make(Ballots *ballots, size_t n, size_t m);

// Fills the votes from rows of marks, `stride` apart: a row for each poll, or for each voter.
void ballots_store(const Votes *votes, const int8_t *marks, size_t stride, bool rows_are_polls);

// Turns the marks in the file's votes into +1, -1 and 0.
bool ballots_decode(Ballots *ballots);

// A row for each voter, or for each poll.
bool votes_read_wide(Ballots *ballots);

// A row for each vote.
bool voteview_recognise(const Table *table);
bool voteview_read(Ballots *ballots);
