// The Hungarian method, by shortest augmenting paths.
#include "ring/exact/assignment.h"

#include <math.h>
#include <stdint.h>

#define NONE SIZE_MAX

typedef struct Path {
    double distance[ASSIGNMENT_MOST];
    size_t previous[ASSIGNMENT_MOST]; // the column before each, or NONE
    size_t columns[ASSIGNMENT_MOST];  // the `settled` ones first
    size_t settled;
} Path;

// Settles the nearest columns until one is free, or they lie further than `far`.
static size_t find_path(const Assignment *assignment, const size_t *row_of, size_t row, double far,
                        Path *path)
{
    const size_t size = assignment->size;
    for (size_t j = 0; j < size; j++) {
        path->distance[j] = INFINITY;
        path->columns[j] = j;
    }
    size_t column = NONE;
    double reached = 0;
    for (path->settled = 0; row != NONE && reached < far; row = row_of[column]) {
        const double base = reached + assignment->row_price[row];
        size_t nearest = path->settled;
        reached = INFINITY;
        for (size_t i = path->settled; i < size; i++) {
            const size_t j = path->columns[i];
            const double distance = base + assignment->column_price[j] - assignment->gain[row][j];
            const int closer = distance < path->distance[j];
            path->previous[j] = closer ? column : path->previous[j];
            path->distance[j] = closer ? distance : path->distance[j];
            nearest = path->distance[j] < reached ? i : nearest;
            reached = path->distance[j] < reached ? path->distance[j] : reached;
        }
        column = path->columns[nearest];
        path->columns[nearest] = path->columns[path->settled];
        path->columns[path->settled++] = column;
    }
    return column;
}

// Gives `row` a column, and returns by how much the bound falls, unless that is `far` or more.
static double augment(Assignment *assignment, size_t *row_of, size_t row, double far)
{
    Path path = {0};
    size_t column = find_path(assignment, row_of, row, far, &path);
    const double length = path.distance[column];
    if (length >= far) {
        return INFINITY;
    }
    assignment->row_price[row] -= length;
    for (size_t i = 0; i + 1 < path.settled; i++) {
        const size_t j = path.columns[i];
        assignment->column_price[j] += length - path.distance[j];
        assignment->row_price[row_of[j]] -= length - path.distance[j];
    }
    for (; path.previous[column] != NONE; column = path.previous[column]) {
        row_of[column] = row_of[path.previous[column]];
    }
    row_of[column] = row;
    return length;
}

double assignment_bound(Assignment *assignment, double enough)
{
    const size_t size = assignment->size;
    size_t row_of[ASSIGNMENT_MOST];
    size_t waiting[ASSIGNMENT_MOST];
    size_t waiting_count = 0;
    double bound = 0;
    for (size_t j = 0; j < size; j++) {
        row_of[j] = NONE;
        bound += assignment->column_price[j];
    }
    for (size_t row = 0; row < size; row++) {
        size_t best = 0;
        double price = -INFINITY;
        for (size_t j = 0; j < size; j++) {
            const double profit = assignment->gain[row][j] - assignment->column_price[j];
            best = profit > price ? j : best;
            price = profit > price ? profit : price;
        }
        assignment->row_price[row] = price;
        bound += price;
        if (row_of[best] == NONE) {
            row_of[best] = row;
        } else {
            waiting[waiting_count++] = row;
        }
    }
    for (size_t i = 0; i < waiting_count && bound > enough; i++) {
        bound -= augment(assignment, row_of, waiting[i], bound - enough);
    }
    return bound > enough ? bound : -INFINITY;
}
