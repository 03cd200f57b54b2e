// What `export` and `demo` say once they have written their pages.
#pragma once

#include "tui/offscreen.h"

void pages_report(const Settings *settings, const OffscreenReport *report);
