// The visualiser, as the commands see it.
#pragma once

#include "study/script/demo.h"

// Runs until the user quits. False, with the error set, if there is no terminal or the settings
// cannot be opened. A signal that ends it ends the process, once the terminal is restored.
bool visualiser_run(const Settings *settings, Error *error);

// The same, playing a demo, or showing the gallery for NULL.
bool visualiser_present(const Settings *settings, const Demo *demo, Error *error);
