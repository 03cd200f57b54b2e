// The key to the colours of the known groups.
#pragma once

#include "figure/scene/legend.h"
#include "graph/groups.h"

static inline Ink groups_ink(const Groups *groups, Label label)
{
    return label ? ink_group(groups->first_colour + label - 1) : ROLE_MISSING;
}

// Lists as many groups as this room can hold, and counts the rest. Returns the height
// that the legend needs: 0 if `groups` is NULL or there is no room.
double groups_legend(Legend *legend, const Scene *scene, const Groups *groups, double width,
                     double height);
