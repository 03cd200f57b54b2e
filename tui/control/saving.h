// Writing figures and answers. No file is replaced unless the user agrees.
#pragma once

#include "tui/app/types.h"

// `line` is run again if the user must first agree to replace the file.
void saving_export(App *app, const char *path, const char *figure, const char *line);
void saving_write(App *app, const char *path, const char *line);
