// From events to actions. The prompt, the overlay and the view each have their turn first.
#pragma once

#include "tui/app/state.h"

void input_handle(App *app, const Event *event);
