// Matching the names in a truth or an answer with the vertices of the data.
#pragma once

#include "io/read.h"
#include "io/text/text_table.h"

// The data's names, then those set aside.
typedef struct NameMatch {
    Source *source;
    Names names;
    Names soft;    // the same, with plain spaces for no-break ones
    size_t n;      // how many are not set aside
    size_t *lines; // where each was listed, or 0
} NameMatch;

bool name_match_make(NameMatch *match, Source *source, const KnownNames *known);

// NO_VERTEX if it is unknown.
Vertex name_match_find(const NameMatch *match, Field field);

// Fails on an unknown name, and says what the cause may be.
bool name_match_require(const NameMatch *match, size_t line, Field field, Vertex *vertex);

// Fails on a name that was listed before, too.
bool name_match_take(NameMatch *match, size_t line, Field field, Vertex *vertex);

// Fails unless every vertex that is not set aside has been listed. The blame goes to a name that
// was `skipped` as a header on this line, unless the line is 0.
bool name_match_check_complete(const NameMatch *match, size_t line, Field skipped);
