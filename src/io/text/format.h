// How numbers and names are spelled in the files that we write.
// Each function fills `text`, adds no terminator, and returns the end.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/limits.h"

enum {
    FORMATTED_NUMBER_BYTES = 24,
    FORMATTED_NAME_BYTES = 4 * LIMIT_NAME_BYTES + 4,
};

// In the order of the words that --decimal takes.
typedef enum DecimalMark { DECIMAL_AUTO, DECIMAL_POINT, DECIMAL_COMMA } DecimalMark;

// The powers of ten that a double holds exactly.
enum { EXACT_POWERS = 23 };
extern const double powers_of_ten[EXACT_POWERS];

char *format_count(char *text, uint64_t count);

// Few digits, which read back as the same float. NaN is NaN.
char *format_weight(char *text, float weight);

// Control characters become \xNN, so they reach no terminal and a name stays on one line.
char *format_name(char *text, const char *name);

// A cell of a table: quoted if it must be, and after an apostrophe if it could be a formula.
char *format_cell(char *text, const char *name, char separator);

// Whether a spreadsheet would evaluate this text, once any leading apostrophes are gone.
bool format_is_formula(const char *text, size_t length);

// "a" or "an", as goes before this number when it is read aloud.
const char *format_article(uint64_t number);
