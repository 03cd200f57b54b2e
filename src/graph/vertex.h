// Vertices are numbered from 0, in the order of the input.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef uint32_t Vertex;
#define NO_VERTEX UINT32_MAX

typedef struct Pair {
    Vertex u, v;
} Pair;

typedef struct Edge {
    Vertex u, v;
    float value;
} Edge;
