// Places along a picture, and their sharing among its fewer pixels.
#pragma once

#include <stddef.h>

#include "graph/vertex.h"

// NULL is the input's order.
static inline Vertex order_at(const Vertex *order, size_t place)
{
    return order ? order[place] : (Vertex)place;
}

// Of `length` places shared among `parts`: the part that holds a place, and a part's first place.
static inline size_t part_holding(size_t place, size_t length, size_t parts)
{
    return place * parts / length;
}

static inline size_t part_start(size_t part, size_t length, size_t parts)
{
    return (part * length + parts - 1) / parts;
}

static inline size_t part_middle(size_t part, size_t length, size_t parts)
{
    return (part_start(part, length, parts) + part_start(part + 1, length, parts) - 1) / 2;
}
