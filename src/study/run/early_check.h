// Refusals that need no instance.
#pragma once

#include "study/options/settings.h"

// Whether --algo will take the instance that the settings ask to draw, which may cost gigabytes.
// Other faults in the settings are left for the loader to name.
bool algorithm_check_early(const Settings *settings, Error *error);
