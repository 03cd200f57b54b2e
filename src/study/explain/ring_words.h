// The verdict on a ring or line in sentences, with its evidence and advice.
#pragma once

#include "study/explain/words.h"

void diagnosis_word_verdict(Diagnosis *diagnosis, const Snapshot *snapshot);
