// Sides or groups, under whatever labels a file gives them.
#pragma once

#include "graph/answer.h"
#include "io/text/field.h"

// Zeroed, it is empty. It lives in the source's scratch.
typedef struct LabelCodes {
    Names written, folded; // each label as it first stood, and in lower case
    Label *codes;          // by vertex: from 1, or 0 if the label is missing
    size_t count, capacity;
    bool has_sign; // as in +1 or -1
} LabelCodes;

// Gives a vertex its label. Those before it that have none are missing.
bool labels_set(Source *source, LabelCodes *labels, size_t vertex, size_t line, Field field);

// Up to two labels become the sides +1 and -1; more become groups, in the labels' natural order.
bool labels_decode(Source *source, const LabelCodes *labels, size_t n, Pool *pool, Answer *answer);
