// The visualiser's state and threads, from start to end, with a terminal or without.
#pragma once

#include "tui/app/state.h"

// Nothing is open yet, and `app->settings` are these. NULL, with the error set, if it fails.
App *session_open(const Settings *settings, Error *error);
void session_close(App *app);
