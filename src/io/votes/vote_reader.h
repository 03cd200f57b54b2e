// One file of votes, while it is read.
#pragma once

#include "io/answers/labels.h"
#include "io/read.h"
#include "io/text/table_head.h"
#include "io/votes/vote_codes.h"

typedef struct VoteReader {
    const ReadOptions *options;
    Pool *pool;
    VotesFile *file;
    Source source;
    TextTable table;
    const char *kind; // completes "read FILE as ..."
    VoteCodes codes;

    // From --truth-column.
    LabelCodes labels;
} VoteReader;

// The true side of the next voter.
bool vote_reader_add_side(VoteReader *reader, size_t line, Field field);

// Allocates the file's votes.
bool vote_reader_make(VoteReader *reader, size_t n, size_t m);

// Makes them, from rows of codes `stride` apart: a row for each poll, or for each voter.
bool vote_reader_store(VoteReader *reader, size_t n, size_t m, const int8_t *codes, size_t stride,
                       bool rows_are_polls);
