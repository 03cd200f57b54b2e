// What a file's name says.
#pragma once

#include <stdbool.h>

// NULL, "" and "-" stand for standard input or output.
bool path_is_standard(const char *path);

// What follows the last slash.
const char *path_base(const char *path);

bool path_is_gzip(const char *path);

// Ignores letter case and a further .gz.
bool path_has_ending(const char *path, const char *ending);
