// Taking up what the worker and the jobs have finished.
#pragma once

#include "tui/app/types.h"

void reports_take(App *app);
