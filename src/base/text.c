#include "base/text.h"

#include <stdio.h>
#include <string.h>
#include <wchar.h>

// 0 for a byte that starts no character.
static size_t sequence_length(char lead)
{
    const unsigned char byte = (unsigned char)lead;
    return byte < 0x80   ? 1
           : byte < 0xc2 ? 0
           : byte < 0xe0 ? 2
           : byte < 0xf0 ? 3
           : byte < 0xf5 ? 4
                         : 0;
}

void text_vformat(char *buffer, size_t size, const char *format, va_list arguments)
{
    const int wanted = vsnprintf(buffer, size, format, arguments);
    if (wanted < 0 || (size_t)wanted < size || size < 2) {
        return;
    }
    size_t last = size - 2;
    while (last > 0 && text_continues(buffer[last])) {
        last--;
    }
    if (last + sequence_length(buffer[last]) >= size) {
        buffer[last] = '\0';
    }
}

void text_format(char *buffer, size_t size, const char *format, ...)
{
    TEXT_FROM_ARGUMENTS(buffer, size, format);
}

void text_append(char *buffer, size_t size, const char *format, ...)
{
    const size_t used = strlen(buffer);
    TEXT_FROM_ARGUMENTS(buffer + used, size - used, format);
}

static bool is_harmless(uint32_t code)
{
    const bool control = code < 0x20 || (code >= 0x7f && code < 0xa0);
    const bool redirects = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    const bool no_character = (code >= 0xd800 && code < 0xe000) || code > 0x10ffff ||
                              (code >= 0xfdd0 && code <= 0xfdef) || (code & 0xfffeU) == 0xfffe;
    return !control && !redirects && !no_character;
}

// Not mbrtoc32(): names are UTF-8 whatever the locale is.
uint32_t text_next(const char **text)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (**text == '\0') {
        return 0;
    }
    const size_t length = sequence_length(**text);
    uint32_t code = (unsigned char)*(*text)++ & (0xffU >> length);
    for (size_t i = 1; i < length; i++) {
        if (!text_continues(**text)) {
            return '?';
        }
        code = code << 6 | ((unsigned char)*(*text)++ & 0x3fU);
    }
    return length > 0 && code >= least[length] && is_harmless(code) ? code : '?';
}

void text_append_character(char *buffer, size_t size, uint32_t code)
{
    const unsigned more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    char bytes[5] = {(char)((more ? 0xff80U >> more : 0) | code >> 6 * more)};
    for (unsigned i = 1; i <= more; i++) {
        bytes[i] = (char)(0x80 | (code >> 6 * (more - i) & 0x3f));
    }
    text_append(buffer, size, "%s", bytes);
}

void text_make_printable(char *text)
{
    const char *next = text;
    while (*next) {
        const char *start = next;
        if (text_next(&next) == '?') {
            *text++ = '?';
        } else {
            memmove(text, start, (size_t)(next - start));
            text += next - start;
        }
    }
    *text = '\0';
}

unsigned character_columns(uint32_t code)
{
    const int columns = code < 0x7f ? 1 : wcwidth((wchar_t)code);
    return columns < 0 ? 1 : (unsigned)columns;
}

const char *text_line_end(const char *text, int width)
{
    const char *space = NULL;
    const char *at = text;
    for (int used = 0; *at;) {
        const char *before = at;
        const uint32_t code = text_next(&at);
        space = code == ' ' && before > text ? before : space;
        used += (int)character_columns(code);
        if (used > width && before > text) {
            return space ? space : before;
        }
    }
    return at;
}

const char *text_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}
