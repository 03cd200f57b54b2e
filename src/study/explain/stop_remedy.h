// What might carry Algorithm 1 past a stop: the right vertex forced, or another start.
#pragma once

#include "study/explain/diagnosis_data.h"

// Adds one to the diagnosis's remedies, if there is one.
void stop_try_remedy(Diagnosis *diagnosis, const Settings *settings, Progress *progress);
