// Decimal numbers, read many times faster than strtod() reads them and in no locale. The value is
// exact up to 15 digits, and otherwise far closer than the float that it becomes.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "io/text/format.h"

// A decimal mark that no text holds, for reading whole numbers only.
#define NO_MARK '\xff'

// Reads up to eight digits at once, and returns how many. Eight bytes must be readable.
static inline unsigned number_digits(const char *text, uint64_t *value)
{
    uint64_t bytes = 0;
    memcpy(&bytes, text, sizeof bytes);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    bytes = __builtin_bswap64(bytes);
#endif
    bytes ^= 0x3030303030303030U;
    const uint64_t others = ((bytes + 0x7676767676767676U) | bytes) & 0x8080808080808080U;
    const unsigned count = others ? (unsigned)__builtin_ctzll(others) / 8 : 8;
    // In two steps, as a shift may not be by 64.
    bytes = bytes << (32 - 4 * count) << (32 - 4 * count);
    bytes = (bytes * 2561 >> 8) & 0x00ff00ff00ff00ffU;
    bytes = (bytes * 6553601 >> 16) & 0x0000ffff0000ffffU;
    *value = bytes * 42949672960001U >> 32;
    return count;
}

static inline bool is_digit(char byte)
{
    return (unsigned char)(byte - '0') < 10;
}

// Any length of digits, and any exponent. Returns the end, or NULL if there is no number.
const char *number_scan_long(const char *text, char mark, double *value);

// The same, with the common forms inline.
static inline const char *number_scan(const char *text, char mark, double *value)
{
    static const double signs[] = {1, -1};
    const bool negative = *text == '-';
    const char *at = text + negative;
    uint64_t whole = (uint64_t)(*at - '0');
    if (whole < 10 && !is_digit(at[1])) {
        at++;
    } else {
        const unsigned count = number_digits(at, &whole);
        if (count == 0 || count == 8) {
            return number_scan_long(text, mark, value);
        }
        at += count;
    }
    double size = (double)(int64_t)whole;
    if (*at == mark) {
        uint64_t decimals = 0;
        unsigned places = number_digits(++at, &decimals);
        size = size * powers_of_ten[places] + (double)(int64_t)decimals;
        if (places == 8) {
            const unsigned more = number_digits(at + 8, &decimals);
            size = size * powers_of_ten[more] + (double)(int64_t)decimals;
            places += more;
        }
        at += places;
        size /= powers_of_ten[places];
        while (places == 16 && whole > 0 && is_digit(*at)) {
            at++; // beyond a double's precision
        }
    }
    if ((*at | 0x20) == 'e' || is_digit(*at)) {
        return number_scan_long(text, mark, value);
    }
    *value = size * signs[negative];
    return at;
}
