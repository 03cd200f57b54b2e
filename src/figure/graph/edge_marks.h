// How missed and spurious edges look, in every picture of a difference.
#pragma once

#include "figure/scene/legend.h"
#include "graph/vertex.h"

// Red and thick, or blue and thin. A half edge is dashed.
static inline Pen difference_pen(Edge edge, bool red)
{
    return (Pen){.ink = red ? ROLE_MISSED : ROLE_SPURIOUS,
                 .weight = red ? LINE_THICK : LINE_THIN,
                 .dashed = edge.value < 0.99F};
}

// "3 missed"
static inline void legend_difference(Legend *legend, bool red, size_t count, const char *meaning)
{
    legend_line(legend, difference_pen((Edge){.value = 1}, red), "%zu %s", count, meaning);
}

static inline void legend_half_edge(Legend *legend)
{
    legend_line(legend, (Pen){.ink = ROLE_TEXT, .dashed = true}, "half edge");
}
