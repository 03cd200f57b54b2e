// The dictionary that NetworkX writes after an edge, such as {'weight': np.float64(0.5)}.
#pragma once

#include "io/text/text_table.h"

// Chooses the key of the weights: 'weight', or else the only one that has numbers. Returns NULL,
// or why there is no choice.
const char *attributes_choose(const TextTable *table, size_t first_row, Field *key);

// The value under `key`, whose text is NULL if there is none. `other` becomes some other key, if
// the row has one.
Field attributes_find(const Record *record, Field key, Field *other);
