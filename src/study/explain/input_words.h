// The sentences on what in the input may spoil any answer.
#pragma once

#include "study/explain/words.h"

void diagnosis_word_input(Diagnosis *diagnosis);
