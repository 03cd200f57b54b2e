// The colour scale that suits an instance's weights or its table, in the user's own values.
#pragma once

#include "figure/matrix/scale.h"
#include "figure/subject/cache.h"

// The subject's cache must be filled.
Scale scale_of_weights(const Subject *subject, PixelBlock block);

// `pool` is for scratch.
Scale scale_of_table(const Subject *subject, PixelBlock block, Pool *pool);
