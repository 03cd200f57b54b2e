// A vertex in a sentence. It must never read as a count or as a word, so a number gets a v before
// it, and any other name gets quotation marks.
#pragma once

#include "base/limits.h"
#include "graph/names.h"

typedef struct Mention {
    char text[LIMIT_NAME_BYTES + 8];
} Mention;

// Pass `mention(names, v).text` straight to a call: it lasts to the end of the statement.
Mention mention(const Names *names, Vertex v);

// The vertex whose mention starts at `at`, within `text`, and its bytes. NO_VERTEX if none does.
Vertex mention_at(const Names *names, const char *text, const char *at, size_t *length);
