// A PNG picture as a table of pixels, read through libpng.
#pragma once

#include "graph/data_table.h"
#include "io/text/source.h"

// Any depth or palette becomes 8 bits of grey, or of red, green and blue. A transparent pixel is
// missing.
bool png_table_read(Source *source, Pool *pool, DataTable *table);
