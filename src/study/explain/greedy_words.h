// The sentences on Algorithm 1's stops and mistakes.
#pragma once

#include "study/explain/words.h"

// The verdict on a stop, and the evidence on any mistake.
void diagnosis_word_stop(Diagnosis *diagnosis, const Stage *stage);
void diagnosis_word_blame(Diagnosis *diagnosis);

// "the edge 3–9 is missing and 3–41 is spurious"
void diagnosis_append_blamed(const Diagnosis *diagnosis, char *text, size_t size);
