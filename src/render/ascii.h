// What stands for each symbol of the screen outside UTF-8.
#pragma once

#include <stdint.h>

// Any other character, and the second cell of a wide one, gives '?'.
uint32_t ascii_for(uint32_t code);
