// Cuts what a terminal sends into whole units, by the grammar of ECMA-48, so that no part of an
// escape sequence or of a paste is ever taken for a key. It needs no terminal.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { ESCAPE = 27, SEQUENCE_BYTES = 128 };

typedef enum SequenceKind {
    SEQUENCE_NONE,   // more must come first
    SEQUENCE_BYTE,   // a key or a byte of text, or Esc itself
    SEQUENCE_ESCAPE, // a special key, an Alt key, the mouse or a reply, with its Escape
    SEQUENCE_PASTED, // a byte of a paste
} SequenceKind;

typedef struct Sequence {
    SequenceKind kind;
    char bytes[SEQUENCE_BYTES]; // the middle of a longer one is left out
} Sequence;

// A zeroed one is ready.
typedef struct SequenceReader {
    char partial[SEQUENCE_BYTES];
    size_t length;
    double heard; // when the latest byte came
    bool pasting;
    bool after_escape; // the latest unit was a lone Esc
} SequenceReader;

// Takes bytes that arrived at the time `now`, from *next up to `end` or to the end of a unit.
// Call it with no bytes too, for an Escape that nothing has followed. While the terminal owes a
// reply, an Escape waits longer for the rest of it.
Sequence sequence_read(SequenceReader *reader, const char **next, const char *end, double now,
                       bool reply_owed);

// When sequence_read() may give a unit though no more bytes have come, or INFINITY.
double sequence_deadline(const SequenceReader *reader, bool reply_owed);
