// --help, from the tables of commands, options and algorithms.
#pragma once

#include <stdio.h>

#include "study/options/options.h"

extern const char help_tagline[];

// The forms that an INSTANCE takes, each with its meaning; then NULL.
extern const char *const help_instances[][2];

void help_overview(FILE *stream);
void help_command(FILE *stream, size_t command);

// "-o, --output FILE", and the help with its choices.
void help_option_usage(const Option *option, char *text, size_t size);
void help_option_text(const Option *option, char *text, size_t size);

// The distinct names of the algorithms, between separators.
void help_algorithm_names(const char *separator, char *text, size_t size);
