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
