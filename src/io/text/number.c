#include "io/text/number.h"

#include <float.h>

// Adds a run of digits to `mantissa`. Returns the end, and counts those that were too many.
static const char *take_digits(const char *text, double *mantissa, long *dropped)
{
    for (unsigned count = 8; count == 8; text += count) {
        uint64_t digits = 0;
        count = number_digits(text, &digits);
        if (*mantissa < 1e20) {
            *mantissa = *mantissa * powers_of_ten[count] + (double)(int64_t)digits;
        } else {
            *dropped += count;
        }
    }
    return text;
}

static double times_power(double mantissa, long exponent)
{
    const long step = EXACT_POWERS - 1;
    const long far = 4L * DBL_MAX_10_EXP;
    exponent = exponent < -far ? -far : exponent > far ? far : exponent;
    for (; exponent > step; exponent -= step) {
        mantissa *= powers_of_ten[step];
    }
    for (; exponent < -step; exponent += step) {
        mantissa /= powers_of_ten[step];
    }
    return exponent < 0 ? mantissa / powers_of_ten[-exponent] : mantissa * powers_of_ten[exponent];
}

const char *number_scan_long(const char *text, char mark, double *value)
{
    const char *first = text + (*text == '-' || *text == '+');
    if (!is_digit(first[0]) && !(first[0] == mark && is_digit(first[1]))) {
        return NULL;
    }
    double mantissa = 0;
    long exponent = 0;
    const char *at = take_digits(first, &mantissa, &exponent);
    if (*at == mark) {
        const char *decimals = at + 1;
        at = take_digits(decimals, &mantissa, &exponent);
        exponent -= at - decimals;
    }
    if ((*at | 0x20) == 'e') {
        const char *digits = at + 1 + (at[1] == '-' || at[1] == '+');
        uint64_t power = 0;
        const unsigned count = number_digits(digits, &power);
        exponent += at[1] == '-' ? -(long)power : (long)power;
        at = count ? digits + count : at;
    }
    *value = times_power(mantissa, exponent) * (*text == '-' ? -1 : 1);
    return at;
}
