#include "render/ascii.h"

#include "base/text.h"

static const struct {
    char plain;
    const uint32_t *symbols;
} forms[] = {
    {'-', U"─–—−"}, {'=', U"━≈"},    {'|', U"│▌‖"},   {'#', U"┃█■"}, {'+', U"╭╮╰╯✓±"},
    {'x', U"✗×"},   {'>', U"▶▸→≥›"}, {'<', U"◀◂←≤‹"}, {'^', U"↑▲"},  {'v', U"↓▼ν"},
    {'*', U"●◆•"},  {'o', U"○"},     {'.', U"·"},     {'~', U"…"},   {'"', U"“”"},
    {'\'', U"‘’"},  {'a', U"α"},     {'b', U"β"},     {'e', U"ε"},   {'m', U"μ"},
};

uint32_t ascii_for(uint32_t code)
{
    if (code > 0 && code < 128) {
        return code;
    }
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        for (const uint32_t *symbol = forms[i].symbols; *symbol; symbol++) {
            if (*symbol == code) {
                return (uint32_t)forms[i].plain;
            }
        }
    }
    return '?';
}
