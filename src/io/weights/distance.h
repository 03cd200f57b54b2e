// Dissimilarities: turning them into weights, and noticing them when --distance was forgotten.
#pragma once

#include "io/weights/reading.h"

// A distance d becomes the weight F - d, where F is the greatest distance. In a list that leaves
// pairs out, F is greater still, as those pairs are farther than any listed.
void distance_convert_list(Reading *reading, Edge *edges, size_t count, size_t n);
void distance_convert_matrix(Reading *reading);

// Fails if the weights are evidently distances, or are all negative with pairs left out.
bool distance_check(Reading *reading);
