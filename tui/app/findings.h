// The diagnosis that every view shares, and walking through wrong moves and defects.
#pragma once

#include "tui/app/types.h"

// The diagnosis of the snapshot, which starts in the background. NULL until it is ready, with
// the reason in `why`.
const struct Diagnosis *app_diagnosis(App *app, const char **why);

void findings_mark(App *app, Subject *subject);
bool findings_describe(App *app, char *text, size_t size);
// If the diagnosis is not ready, asks for the action or line again once it is, and returns true.
bool findings_await(App *app, Action action, const char *line);
ActionFunction findings_walk;
