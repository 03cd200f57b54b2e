// The table of formats, and the writing of weights in the one that is asked for.
#pragma once

#include "io/formats/weights_format.h"

#define FORMAT_DECLARATION(id, word) extern const WeightsFormat word##_format;
WEIGHTS_FORMATS(FORMAT_DECLARATION)

// By FileFormat, from FORMAT_MATRIX on.
extern const WeightsFormat *const weights_formats[FORMAT_VOTES];
