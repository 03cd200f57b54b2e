// Carrying out each request as soon as what it needs is there.
#pragma once

#include "tui/app/types.h"

// Does it now if it can be done, and otherwise adds it to the backlog.
void dispatch_action(App *app, Action action, uint64_t argument);
void dispatch_backlog(App *app);
