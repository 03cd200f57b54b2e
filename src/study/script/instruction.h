// The `:` commands, which are also the lines of a demo. Nothing here needs a terminal.
#pragma once

#include "base/words.h"
#include "study/options/settings.h"

typedef enum Verb {
    VERB_STEP,
    VERB_PHASE,
    VERB_PLAY,
    VERB_PAUSE,
    VERB_SPEED,
    VERB_BREAK,
    VERB_WRONG,
    VERB_OPEN,
    VERB_SET,
    VERB_UNSET,
    VERB_FIND,
    VERB_CHOOSE,
    VERB_SWAP,
    VERB_MOVE,
    VERB_REVERSE,
    VERB_CARRY,
    VERB_ASIDE,
    VERB_CUT,
    VERB_JOIN,
    VERB_FLIP,
    VERB_WEIGHT,
    VERB_UNDO,
    VERB_REDO,
    VERB_EXPORT,
    VERB_WRITE,
    VERB_HELP,
    VERB_QUIT,
    VERB_COUNT,
} Verb;

// The one table of commands. It feeds the parser, the help page and the manual.
typedef struct VerbRow {
    const char *name;
    const char *arguments; // as help shows them
    const char *help;
    size_t fewest, most; // words after the name
} VerbRow;

extern const VerbRow verbs[VERB_COUNT];

typedef enum BreakKind { BREAK_OFF, BREAK_WRONG, BREAK_PHASE, BREAK_VERTEX } BreakKind;

// It points into itself, so it cannot be copied.
typedef struct Instruction {
    Verb verb;
    size_t count;
    const char *const *arguments;

    // step, play: where to go, or RUN_END. choose: the move, or 0 for the one just made.
    uint64_t step;
    int64_t distance; // phase, wrong, and a step with a sign: how far to go; otherwise 0
    double number;    // speed, weight
    OptionId option;  // set, unset
    BreakKind stop;   // break

    // set: the value, or NULL for a flag. choose, break: the vertex.
    const char *text;

    Words words;
} Instruction;

// A leading colon is allowed. An option's name stands for `set`: "mu 3", "view graph".
bool instruction_parse(const char *line, Instruction *instruction, Error *error);

// Whether it is one of open, set, unset and the edits, which only change the settings.
bool instruction_is_setting(const Instruction *instruction);

// Carries one of those out, on a run that has made `step` moves. A failure changes nothing.
bool instruction_apply(const Instruction *instruction, uint64_t step, Settings *settings,
                       Error *error);

// Extends the last word of `line` as far as the commands, options and their choices agree, and
// lists in `offers` the words that still fit.
void instruction_complete(char *line, size_t size, char *offers, size_t offers_size);
