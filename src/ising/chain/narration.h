// Puts a single-site update into words.
#pragma once

#include "graph/names.h"
#include "ising/chain/chain.h"
#include "step/move.h"

// Call it just after the update. `preface` goes before the sentence, and may be empty.
void narrate_update(Move *move, size_t rule, const char *preface, const Chain *chain,
                    const Law *law, const Update *update, const Names *names);
