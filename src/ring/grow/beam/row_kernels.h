// The beam's inner loops over a dense table, in integers so that every processor agrees.
#pragma once

#include "ring/grow/beam/quantised_scores.h"

// Each member's gain after the tail `recent`, starting from the lower of its bias and its ceiling.
void rows_add(int16_t *restrict gains, const QuantisedScores *table, const Vertex *recent,
              const int16_t *restrict ceiling);

// Returns the greatest gain.
int16_t rows_flag_above(uint8_t *restrict flags, const int16_t *restrict gains, size_t stride,
                        int16_t level);

size_t rows_count_above(const int16_t *gains, size_t stride, int16_t level);
