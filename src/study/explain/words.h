// Puts a diagnosis into sentences.
#pragma once

#include "study/explain/diagnosis.h"

typedef struct Amount {
    char text[24];
} Amount;

// The size of a number, without its sign, to three figures or as a whole number.
Amount diagnosis_amount(double value);

// The verdict on a ring or line, with its evidence and advice.
void diagnosis_word_verdict(Diagnosis *diagnosis, const Snapshot *snapshot,
                            const Settings *settings);
void diagnosis_word_input(Diagnosis *diagnosis);

// Algorithm 1: the verdict on a stop, and the evidence on any mistake.
void diagnosis_word_stop(Diagnosis *diagnosis, const Stage *stage);
void diagnosis_word_blame(Diagnosis *diagnosis);

// "the edge 3–9 is missing and 3–41 is spurious"
void diagnosis_append_blamed(const Diagnosis *diagnosis, char *text, size_t size);

// "3–9, 4–10 and 7 more"
void diagnosis_append_edges(const Diagnosis *diagnosis, const Edge *edges, size_t count, char *text,
                            size_t size);

static inline const char *diagnosis_name(const Diagnosis *diagnosis, Vertex v)
{
    return names_at(&diagnosis->instance->names, v);
}
