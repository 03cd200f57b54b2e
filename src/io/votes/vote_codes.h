// The ways in which votes are written. Each spelling gets a number as it is met; what it means
// shows only once all have been seen, unless --yes and --no say.
#pragma once

#include "graph/votes.h"
#include "io/text/text_table.h"

enum { MOST_CODES = 127, CODE_BYTES = 32 };

typedef enum CellKind { CELL_VOTE, CELL_ABSENCE, CELL_OTHER } CellKind;

// A zeroed VoteCodes has only code 0, the empty cell.
typedef struct VoteCodes {
    Record stated[2]; // by --yes and by --no
    bool voteview;    // the codes are known to be Voteview's
    char spellings[MOST_CODES + 1][CODE_BYTES + TEXT_SLACK];
    size_t lines[MOST_CODES + 1]; // where each was first seen
    int8_t last;                  // MOST_CODES stands for all that came too late to be numbered

    // The codes of short cells, by a hash of their bytes.
    struct {
        uint64_t bytes;
        int8_t code;
    } remembered[256];
} VoteCodes;

// What a cell could be in some known coding, or is in the stated one.
CellKind vote_codes_judge(const VoteCodes *codes, Field cell);

int8_t vote_codes_add(VoteCodes *codes, Field cell, size_t line);

// The same, without comparing the same few words in every cell.
static inline int8_t vote_codes_of(VoteCodes *codes, Field cell, size_t line)
{
    uint64_t bytes = 0;
    if (cell.length == 0 || cell.length > sizeof bytes) {
        return cell.length ? vote_codes_add(codes, cell, line) : 0;
    }
    memcpy(&bytes, cell.text, sizeof bytes);
    const size_t beyond = 8 * (sizeof bytes - cell.length);
    bytes = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? bytes >> beyond : bytes << beyond >> beyond;
    const size_t slot = bytes * 0x9e3779b97f4a7c15U >> 56;
    if (codes->remembered[slot].bytes != bytes) {
        codes->remembered[slot].bytes = bytes;
        codes->remembered[slot].code = vote_codes_add(codes, cell, line);
    }
    return codes->remembered[slot].code;
}

// Fails for this reason, lists the codes that were seen, and asks what they mean.
bool vote_codes_ask(const VoteCodes *codes, Source *source, size_t line, const char *reason);

// Turns the codes in `votes` into +1, -1 and 0.
bool vote_codes_decode(const VoteCodes *codes, Source *source, const Votes *votes);
