#include "io/text/format.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const double powers_of_ten[EXACT_POWERS] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                            1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                            1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

char *format_count(char *text, uint64_t count)
{
    size_t length = 1;
    for (uint64_t rest = count; rest >= 10; rest /= 10) {
        length++;
    }
    for (size_t i = length; i-- > 0; count /= 10) {
        text[i] = (char)('0' + count % 10);
    }
    return text + length;
}

static char *spell_with_exponent(char *text, float weight)
{
    int length = 0;
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        length = snprintf(text, FORMATTED_NUMBER_BYTES, "%.*g", digits, (double)weight);
        if ((float)strtod(text, NULL) == weight) {
            break;
        }
    }
    return text + length;
}

char *format_weight(char *text, float weight)
{
    if (isnan(weight)) {
        return stpcpy(text, "NaN");
    }
    const float size = fabsf(weight);
    if (size >= 1e9F || (size < 1e-4F && size != 0)) {
        return spell_with_exponent(text, weight);
    }
    *text = '-';
    text += weight < 0;
    const uint32_t whole = (uint32_t)size;
    text = format_count(text, whole);
    if ((float)whole == size) {
        return text;
    }
    // From about six significant digits, add decimals until they read back as this float.
    const double rest = (double)size - whole;
    size_t places = size < 1 ? 6 : size < 100 ? 4 : 1;
    uint64_t decimals = 0;
    for (;; places++) {
        const double power = powers_of_ten[places];
        decimals = (uint64_t)(int64_t)(rest * power + 0.5);
        if ((float)((whole * power + (double)decimals) / power) == size) {
            break;
        }
    }
    *text++ = '.';
    for (size_t i = places; i-- > 0; decimals /= 10) {
        text[i] = (char)('0' + decimals % 10);
    }
    while (text[places - 1] == '0') {
        places--;
    }
    return text + places;
}

char *format_name(char *text, const char *name)
{
    while (*name) {
        const char *start = name;
        const bool safe = text_next(&name) != '?' || *start == '?';
        for (; start < name; start++) {
            if (safe) {
                *text++ = *start;
            } else {
                text += snprintf(text, sizeof "\\xff", "\\x%02x", (unsigned char)*start);
            }
        }
    }
    return text;
}

bool format_is_formula(const char *text, size_t length)
{
    size_t at = 0;
    while (at < length && text[at] == '\'') {
        at++;
    }
    if (at == length || !strchr("=+-@", text[at])) {
        return false;
    }
    bool negative_number = text[at] == '-';
    while (negative_number && ++at < length) {
        negative_number = strchr("0123456789.", text[at]) != NULL;
    }
    return !negative_number;
}

char *format_cell(char *text, const char *name, char separator)
{
    char plain[FORMATTED_NAME_BYTES];
    *format_name(plain, name) = '\0';
    // A reader may split at any of these, whichever we meant, or take "1 2" for two numbers.
    const bool spaced =
        strchr(plain, ' ') && (separator != '\t' || strchr("0123456789+-.?nN", *plain));
    const bool quoted = spaced || strpbrk(plain, "\",;") || strchr("#%", *plain);
    if (quoted) {
        *text++ = '"';
    }
    if (format_is_formula(plain, strlen(plain))) {
        *text++ = '\'';
    }
    for (const char *at = plain; *at; at++) {
        if (*at == '"') {
            *text++ = '"';
        }
        *text++ = *at;
    }
    if (quoted) {
        *text++ = '"';
    }
    return text;
}

const char *format_article(uint64_t number)
{
    while (number >= 1000) {
        number /= 1000;
    }
    const bool vowel =
        number == 8 || number == 11 || number == 18 || number / 10 == 8 || number / 100 == 8;
    return vowel ? "an" : "a";
}
