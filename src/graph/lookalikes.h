// Names that were probably meant to be one: they differ only in letter case, in a full stop at the
// end, or in how Unicode spells the same letters.
#pragma once

#include "graph/names.h"

// False if there are none, or too many names to look through quickly.
bool lookalikes_find(const Names *names, Vertex pair[2]);
