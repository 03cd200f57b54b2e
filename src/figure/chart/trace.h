// The `trace` figure: measures of a run against its steps, one chart above another.
#pragma once

#include "figure/subject/figure.h"

bool trace_has_curves(const Trace *trace, bool hide_truth);
