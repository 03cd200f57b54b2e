// What a file's name says.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// NULL, "" and "-" stand for standard input or output.
bool path_is_standard(const char *path);

// What follows the last slash.
const char *path_base(const char *path);

// cooler writes a group within a file as FILE::GROUP. Copies the file's part, and returns the
// group:
// "" if there is none, or if a file has the whole name.
const char *path_split_group(const char *path, char *file, size_t size);

bool path_is_gzip(const char *path);

// Ignores letter case and a further .gz.
bool path_has_ending(const char *path, const char *ending);
