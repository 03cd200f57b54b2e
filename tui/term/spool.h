// A pipe can be read only once, but the visualiser reads its files again when a setting changes.
#pragma once

#include "study/options/settings.h"

// Copies each input that is a pipe into a nameless file, which takes its place.
bool spool_inputs(Settings *settings, Error *error);

// Once the keyboard is open, "-" may no longer stand for it.
void spool_close_keyboard(void);

// Before each reading. It refuses a pipe named since, which could block for ever.
bool spool_rewind(const Settings *settings, Error *error);
