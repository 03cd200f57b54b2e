#include "io/text/number_reader.h"

#include <float.h>

NumberReader number_reader_make(Source *source, DecimalMark mark)
{
    static const char marks[] = {NO_MARK, '.', ','};
    return (NumberReader){
        .source = source, .mark = marks[mark], .mark_stated = mark != DECIMAL_AUTO, .scale = 1};
}

void number_reader_gauge(NumberReader *values, double value)
{
    const double size = fabs(value);
    if (values->moderate || size == 0 || !isfinite(size)) {
        return;
    }
    values->moderate = size > 1e-25 && size < 1e25;
    // Room is left to grow, so that the scale seldom changes.
    if (values->moderate || size > 1e6 * values->largest) {
        values->largest = size;
        values->scale = values->moderate ? 1 : pow(10, fmin(-floor(log10(size)), DBL_MAX_10_EXP));
    }
}

static bool has_hundreds(const TextTable *table, size_t first_row, size_t first_column,
                         size_t last_column)
{
    for (size_t row = first_row; row < table->sampled; row++) {
        const Record *record = &table->sample[row];
        for (size_t i = first_column; i < record->used && i <= last_column; i++) {
            uint64_t digits = 0;
            if (record->fields[i].length == 3 &&
                number_digits(record->fields[i].text, &digits) == 3) {
                return true;
            }
        }
    }
    return false;
}

void number_reader_survey(NumberReader *values, const TextTable *table, size_t first_row,
                          size_t first_column, size_t last_column)
{
    values->separator = table->splitter.separator;
    values->has_hundreds =
        values->separator != ',' && has_hundreds(table, first_row, first_column, last_column);
    for (size_t row = first_row; row < table->sampled; row++) {
        const Record *record = &table->sample[row];
        for (size_t i = first_column; i < record->used && i <= last_column && !values->moderate;
             i++) {
            // The diagonal is ignored, however heavy it is.
            const bool diagonal = last_column == NO_COLUMN
                                      ? i - first_column == row - first_row
                                      : i == 2 && field_equal(record->fields[0], record->fields[1]);
            Number number;
            if (!diagonal && field_number(record->fields[i], 0, &number)) {
                number_reader_gauge(values, number.value);
            }
        }
    }
}

static const char *mark_name(char mark)
{
    return mark == ',' ? "comma" : "point";
}

static bool refuse_doubt(const NumberReader *values)
{
    return source_fail(values->source, values->doubt_line,
                       "in '%s' the %s could mark decimals or thousands; give --decimal point or "
                       "--decimal comma",
                       values->doubt, mark_name(values->doubt_mark));
}

static bool check_mark(NumberReader *values, size_t line, Field field, Number number)
{
    if (!number.mark || number.mark == values->mark) {
        return true;
    }
    if (values->mark != NO_MARK) {
        return source_fail(values->source, line, "'%.*s' has a decimal %s, but %s a decimal %s",
                           FIELD_SHOWN(field), mark_name(number.mark),
                           values->mark_stated ? "--decimal names" : "earlier values have",
                           mark_name(values->mark));
    }
    // Semicolons go with decimal commas, and every other separator with points.
    const bool customary = number.mark == ',' ? values->separator == ';'
                                              : values->separator != ';' && !values->has_hundreds;
    if (number.doubtful && !customary) {
        if (!values->doubt_line) {
            values->doubt_line = line;
            values->doubt_mark = number.mark;
            TEXT_FORMAT(values->doubt, "%.*s", FIELD_SHOWN(field));
        }
        return true;
    }
    values->mark = number.mark;
    return !values->doubt_line || values->doubt_mark == number.mark || refuse_doubt(values);
}

bool number_reader_read(NumberReader *values, size_t line, Field field, float *value)
{
    Number number;
    if (number_scan(field.text, values->mark, &number.value) != field.text + field.length) {
        if (field_is_missing(field)) {
            *value = NAN;
            return true;
        }
        if (!field_number(field, values->mark == NO_MARK ? '\0' : values->mark, &number)) {
            return source_fail(
                values->source, line, "'%.*s' is not a number%s", FIELD_SHOWN(field),
                field_among(field, "y|n|yes|no|yea|nay") ? "; a table of votes needs --samples"
                : source_is_last(values->source, line)   ? "; if this line is a footer, remove it"
                                                         : "");
        }
        values->stars |= number.suffix == '*';
        values->percentages |= number.suffix == '%';
        if (!check_mark(values, line, field, number)) {
            return false;
        }
    }
    *value = number_reader_narrow(values, number.value);
    return true;
}

bool number_reader_finish(NumberReader *values)
{
    if (values->doubt_line && values->mark == NO_MARK) {
        return refuse_doubt(values);
    }
    if (values->mark == ',') {
        source_note(values->source, "decimal commas");
    }
    if (values->stars) {
        source_note(values->source, "ignored the stars (*) after values");
    }
    if (values->percentages) {
        source_note(values->source, "took percentages (%%) as fractions");
    }
    if (values->scale != 1) {
        source_note(values->source, "multiplied the values by %g to fit single precision",
                    values->scale);
    }
    source_note_count(values->source, "took ", values->vanished, "value",
                      " too small for single precision as 0");
    return !values->source->failed;
}

bool number_reader_refuse_infinite(Source *source, size_t line, const char *where)
{
    return source_fail(source, line,
                       "the weight %s is infinite, or too large beside the others for single "
                       "precision; give a finite weight, NA if it is unknown, or --distance if "
                       "these are distances",
                       where);
}
