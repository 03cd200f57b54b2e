// The best one-to-one assignment of a few rows to as many columns, as a bound.
#pragma once

#include <stddef.h>

enum { ASSIGNMENT_MOST = 20 };

typedef struct Assignment {
    size_t size;
    double gain[ASSIGNMENT_MOST][ASSIGNMENT_MOST];
    // No gain exceeds the price of its row plus that of its column, so their sum is a bound.
    double row_price[ASSIGNMENT_MOST], column_price[ASSIGNMENT_MOST];
} Assignment;

// Lowers the bound from the column prices given, and returns it. It stops at the best total, or
// with minus infinity as soon as the bound is at most `enough`.
double assignment_bound(Assignment *assignment, double enough);
