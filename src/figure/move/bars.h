// The two charts of an update: terms that add up to a total, and chances that share out a bar.
#pragma once

#include "figure/move/closeup.h"

typedef struct SumTerm {
    char label[48];
    double value;
    Ink ink;
} SumTerm;

// A waterfall chart: each bar starts where the last ended. The final term is their total, from 0.
void bars_draw_sum(const CloseUp *up, Box box, const SumTerm *terms, size_t count);

typedef struct ChanceShare {
    char label[40]; // "flips to +1"
    char brief[16]; // "+1", where that has no room
    double chance;
    Ink ink;
} ChanceShare;

// From the left, each with its label and its percentage where they fit.
void bars_draw_shares(const CloseUp *up, Box box, const ChanceShare *shares, size_t count);

// "71%", with enough digits to tell it from 0 and 100.
void bars_format_chance(char *text, size_t size, double chance);
