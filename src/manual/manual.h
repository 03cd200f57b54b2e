// The man page and the shell completions, written at build time from the program's own tables.
#pragma once

#include <stdio.h>

void manual_write_page(FILE *stream);
void manual_write_bash(FILE *stream);
void manual_write_zsh(FILE *stream);
