// What each action of tui/widgets/keys.h does, and what it must wait for.
#pragma once

#include "tui/app/types.h"

typedef enum Need {
    NEED_NOTHING,  // it jumps the queue
    NEED_SNAPSHOT, // the same, once there is one
    NEED_TURN,     // only that earlier requests are done
    NEED_RUN,      // and that no run is being opened
    NEED_REST,     // and that the run has arrived
} Need;

Need action_need(Action action);
void action_perform(App *app, Action action, uint64_t argument);
