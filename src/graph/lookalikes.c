#include "graph/lookalikes.h"

#include <glib.h>
#include <string.h>

enum { MOST_NAMES = 50000 };

bool lookalikes_find(const Names *names, Vertex pair[2])
{
    Pool pool = {0};
    Names keys = {0};
    bool found = false;
    for (Vertex v = 0; !found && v < names->count && names->count <= MOST_NAMES; v++) {
        char *folded = g_utf8_casefold(names_at(names, v), -1);
        char *key = g_utf8_normalize(folded, -1, G_NORMALIZE_NFKD);
        size_t length = key ? strlen(key) : 0;
        length -= length > 1 && key[length - 1] == '.';
        pair[0] = names_intern(&keys, &pool, key ? key : "", length);
        pair[1] = v;
        found = pair[0] < v;
        g_free(folded);
        g_free(key);
    }
    pool_free(&pool);
    return found;
}
