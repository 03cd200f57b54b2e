// Matching the names in a truth or an answer with the vertices of the data.
#pragma once

#include "io/read.h"
#include "io/table.h"

// The roster's names, then those set aside.
typedef struct Roll {
    Source *source;
    Names names;
    size_t n;      // how many are not set aside
    size_t *lines; // where each was listed, or 0
} Roll;

bool roll_make(Roll *roll, Source *source, const Roster *roster);

// NO_VERTEX if it is unknown.
Vertex roll_find(const Roll *roll, Field field);

// Fails on an unknown name, and says what the cause may be.
bool roll_require(const Roll *roll, size_t line, Field field, Vertex *vertex);

// Fails on a name that was listed before, too.
bool roll_call(Roll *roll, size_t line, Field field, Vertex *vertex);

// Fails unless every vertex that is not set aside has been listed.
bool roll_check_complete(const Roll *roll);
