// An order for an estimate that is only a set of edges. It sorts the heatmap, and looks at
// nothing but those edges, so the picture is as good or as bad as the estimate.
#pragma once

#include "base/progress.h"
#include "step/journal.h"
#include "step/problem.h"

// Makes these edges the journal's answer, and arranges the vertices along them. When cancelled
// it leaves a large instance partly arranged.
bool edge_order_publish(Journal *journal, const Problem *problem, const Edge *edges, size_t count,
                        Progress *progress, Error *error);
