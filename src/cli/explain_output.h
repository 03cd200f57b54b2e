// The two forms in which `planted explain` gives a diagnosis.
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "study/explain/diagnosis.h"

// `focus` is the finding to give in full, from 1; with 0, the first few are given.
void explain_write_text(FILE *stream, const Diagnosis *diagnosis, uint64_t focus);

json_t *explain_json(const Diagnosis *diagnosis);
