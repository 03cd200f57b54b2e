// --method: the user's own program, run on a copy of the data that holds no trace of the truth.
#pragma once

#include "study/instance/instance.h"

enum { METHOD_WORDS_BYTES = 512 };

typedef struct MethodResult {
    Answer answer;
    char last_words[METHOD_WORDS_BYTES]; // the end of its standard error, on one line
} MethodResult;

// An error says how the method ended, and quotes its last words.
bool method_run(const Instance *instance, const Settings *settings, Pool *pool,
                MethodResult *result, Progress *progress, Error *error);
