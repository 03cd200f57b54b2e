// Numbers, names and edges, as the sentences of a diagnosis give them.
#pragma once

#include "study/explain/diagnosis_data.h"

typedef struct Amount {
    char text[24];
} Amount;

// The size of a number, without its sign, to three figures or as a whole number.
Amount diagnosis_amount(double value);

// "3–9", with spaces where the names hold dashes of their own.
void diagnosis_append_pair(const Diagnosis *diagnosis, Vertex u, Vertex v, char *text, size_t size);

// "3–9, 4–10 and 7 more"
void diagnosis_append_edges(const Diagnosis *diagnosis, const Edge *edges, size_t count, char *text,
                            size_t size);

static inline const char *diagnosis_name(const Diagnosis *diagnosis, Vertex v)
{
    return names_at(&diagnosis->instance->names, v);
}
