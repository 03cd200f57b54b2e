// What the readers make of a text, as one line that a test can compare.
#pragma once

#include "io/write/write.h"
#include "support/program.h"

typedef struct ReadCase {
    const char *text;
    const char *result;  // NULL if it must be refused
    const char *message; // part of the summary or the error; or NULL
    ReadOptions options;
} ReadCase;

// Each reads the file at options->path. False if it is refused. `message` is the summary or the
// error; each buffer has DESCRIPTION_BYTES.
enum { DESCRIPTION_BYTES = 2048 };
typedef bool Describe(const ReadOptions *options, char *result, char *message);

// The names, then the upper triangle row by row: "a|b|c: 1 2 nan".
Describe describe_weights;

// Each voter's name and votes, and any true side: "ann:+-0 bob:-++".
Describe describe_votes;

// Checks every case, and fails at the end if any was wrong.
void check_reads(Describe *describe, const ReadCase *cases, size_t count);
#define CHECK_READS(describe, cases) check_reads((describe), (cases), COUNT_OF(cases))

// -, 0 or + for a side, or the digit of a group.
static inline char describe_label(const Answer *answer, Vertex v)
{
    return answer->sides ? "-0+"[answer->sides[v] + 1] : (char)('0' + answer->labels[v]);
}
