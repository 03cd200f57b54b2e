// The sentences on what caused a wrong answer, and on the advice that was tried.
#pragma once

#include "study/explain/words.h"

// The verdict on a wrong order, and the split of its error.
void diagnosis_word_cause(Diagnosis *diagnosis, const Algorithm *algorithm);

void diagnosis_word_remedies(Diagnosis *diagnosis);
