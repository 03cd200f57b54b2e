// Tables of objects by features: delimited text, a NumPy array, or the pixels of a PNG.
#pragma once

#include "io/weights/reading.h"

// A .npy file under --table.
bool table_read_npy(Reading *reading);
