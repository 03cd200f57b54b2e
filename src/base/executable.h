// Where the running program is. POSIX has no call for this, so each system has its own.
#pragma once

#include <limits.h>
#include <stdbool.h>

bool executable_path(char path[PATH_MAX]);
