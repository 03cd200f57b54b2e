// Two sides, under whatever labels a file gives them.
#pragma once

#include "graph/answer.h"
#include "io/text/field.h"

// A zeroed Labels is empty.
typedef struct LabelCodes {
    Name names[3];
    size_t lines[3];
    size_t count;
    bool has_sign; // as in +1 or -1
} LabelCodes;

// A code for the label: 0 if it is missing, or from 1 to 3. Fails the source on a fourth.
int8_t labels_code(Source *source, LabelCodes *labels, size_t line, Field field);

// Turns the codes in `answer` into +1, -1 and 0, and sorts it by side.
bool labels_decode(Source *source, const LabelCodes *labels, Answer *answer);
