// Turns one file's numbers into floats, with one decimal mark and one scale throughout.
#pragma once

#include <math.h>

#include "io/text/text_table.h"

typedef struct NumberReader {
    Source *source;
    char separator;
    char mark; // NO_MARK until a value or --decimal settles it
    bool mark_stated;
    bool has_hundreds; // such as 433, beside which 1.234 may well be a thousand and more
    double scale;
    double largest;  // of the values gauged
    bool moderate;   // any of them
    size_t vanished; // too small for a float
    bool stars, percentages;

    // The first value such as 1,234 that came while the mark was unsettled.
    size_t doubt_line;
    char doubt[64];
    char doubt_mark;
} NumberReader;

NumberReader number_reader_make(Source *source, DecimalMark mark);

// Considers a value for the scale. It stays 1 unless no value at all is of a moderate size.
void number_reader_gauge(NumberReader *values, double value);

// Takes the separator, and the scale from these columns of the sample.
void number_reader_survey(NumberReader *values, const TextTable *table, size_t first_row,
                          size_t first_column, size_t last_column);

// Scales and narrows. What is too large for a float becomes infinite.
static inline float number_reader_narrow(NumberReader *values, double value)
{
    const float narrow = (float)(value * values->scale);
    values->vanished += narrow == 0 && value != 0;
    return narrow;
}

// NaN if it is missing.
bool number_reader_read(NumberReader *values, size_t line, Field field, float *value);

// Fails if the decimal mark is still in doubt, and reports any scaling.
bool number_reader_finish(NumberReader *values);

// The one message for a weight that is not finite.
bool number_reader_refuse_infinite(Source *source, size_t line, const char *where);
