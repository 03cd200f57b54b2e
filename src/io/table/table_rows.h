// The rows of a table of objects in delimited text.
#pragma once

#include "io/read.h"
#include "io/table/table_layout.h"
#include "io/text/number_reader.h"

// Fills in the file's table, the names of its rows and columns, and its groups: those of the column
// that options->groups_column names, or else of the first text column that sorts rows together.
bool table_rows_read(TextTable *text, NumberReader *numbers, const TableLayout *layout,
                     const ReadOptions *options, Pool *pool, WeightsFile *file);
