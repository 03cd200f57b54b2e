// An instance that stands in for one whose score is still being learned.
#pragma once

#include "study/instance/loading.h"

// A smaller file is learned before anyone could look.
enum { PREVIEWED_VERTICES = 1000 };

// For a FitWatcher whose context is the Loading.
void preview_show(void *context, const Learning *learning);
