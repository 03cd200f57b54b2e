// Arithmetic on the places 0 to n - 1 of a ring or a line.
#pragma once

#include <stddef.h>

typedef enum Shape { SHAPE_RING, SHAPE_LINE } Shape;

static inline const char *shape_name(Shape shape)
{
    return shape == SHAPE_RING ? "ring" : "line";
}

// For a place that is less than twice round.
static inline size_t place_wrap(size_t place, size_t n)
{
    return place < n ? place : place - n;
}

static inline size_t place_before(size_t place, size_t n)
{
    return place ? place - 1 : n - 1;
}

// How many places on from `from` the place `to` is, around the ring.
static inline size_t places_ahead(size_t from, size_t to, size_t n)
{
    return to >= from ? to - from : to + n - from;
}

static inline size_t places_along(size_t p, size_t q)
{
    return p > q ? p - q : q - p;
}

// On a ring, by the shorter way.
static inline size_t places_apart(size_t p, size_t q, size_t n, Shape shape)
{
    const size_t along = places_along(p, q);
    return shape == SHAPE_RING && n - along < along ? n - along : along;
}
