#include "step/mention.h"

#include <string.h>

#include "base/text.h"

static const char digits[] = "0123456789", opening[] = "“", closing[] = "”";

Mention mention(const Names *names, Vertex v)
{
    const char *name = names_at(names, v);
    const bool number = *name && !name[strspn(name, digits)];
    Mention result;
    TEXT_FORMAT(result.text, "%s%s%s", number ? "v" : opening, name, number ? "" : closing);
    return result;
}

Vertex mention_at(const Names *names, const char *text, const char *at, size_t *length)
{
    const char *name = NULL, *end = NULL;
    if (*at == 'v' && (at == text || at[-1] == ' ' || at[-1] == '(')) {
        name = at + 1;
        end = name + strspn(name, digits);
        *length = (size_t)(end - at);
    } else if (strncmp(at, opening, strlen(opening)) == 0 && (end = strstr(at, closing))) {
        name = at + strlen(opening);
        *length = (size_t)(end - at) + strlen(closing);
    }
    if (!end || end == name) {
        return NO_VERTEX;
    }
    Mention copy;
    TEXT_FORMAT(copy.text, "%.*s", (int)(end - name), name);
    return names_find(names, copy.text);
}
