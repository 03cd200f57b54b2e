// UTF-8 text in fixed buffers. Nothing here overflows or cuts a character in two.
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PRINTF_LIKE(format_index, first) __attribute__((format(printf, format_index, first)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

void text_format(char *buffer, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);
void text_append(char *buffer, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);
void text_vformat(char *buffer, size_t size, const char *format, va_list arguments)
    PRINTF_LIKE(3, 0);

// For a buffer that is an array in scope.
#define TEXT_FORMAT(array, ...) text_format((array), sizeof(array), __VA_ARGS__)
#define TEXT_APPEND(array, ...) text_append((array), sizeof(array), __VA_ARGS__)

// In a function that ends in `const char *format, ...`: formats those arguments.
#define TEXT_FROM_ARGUMENTS(buffer, size, format) \
    do { \
        va_list arguments; \
        va_start(arguments, format); \
        text_vformat((buffer), (size), (format), arguments); \
        va_end(arguments); \
    } while (0)

// Whether a byte is part of a character that began earlier.
static inline bool text_continues(char byte)
{
    return ((unsigned char)byte & 0xc0U) == 0x80;
}

// Decodes one character and moves past it; 0 at the end. Controls, direction overrides and
// invalid bytes come back as '?', so what this returns is safe to show anywhere.
uint32_t text_next(const char **text);

// Adds a character, or nothing for 0.
void text_append_character(char *buffer, size_t size, uint32_t code);

// Rewrites `text` in place as text_next() reads it.
void text_make_printable(char *text);

// How many cells a character takes: 0, 1 or 2.
unsigned character_columns(uint32_t code);
// Where the line that starts at `text` ends: at a space if it can, and never at its start.
const char *text_line_end(const char *text, int width);

// "" for one, "s" for any other count.
const char *text_plural(uint64_t count);
