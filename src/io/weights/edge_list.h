// An edge list: two ends and perhaps a weight in each row. Triplets and HiC-Pro are this too.
#pragma once

#include "io/weights/weights_format.h"

extern const WeightsFormat edges_format;
