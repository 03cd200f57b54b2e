#include "graph/locus.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

bool locus_of_name(const char *name, Locus *locus)
{
    const char *colon = strrchr(name, ':');
    if (!colon || colon == name || !isdigit((unsigned char)colon[1])) {
        return false;
    }
    char *rest = NULL;
    *locus = (Locus){name, (size_t)(colon - name), strtoull(colon + 1, &rest, 10), 0};
    if (*rest != '-' || !isdigit((unsigned char)rest[1])) {
        return false;
    }
    locus->end = strtoull(rest + 1, &rest, 10);
    return !*rest && locus->start <= locus->end;
}

bool locus_same_chromosome(Locus a, Locus b)
{
    return a.length == b.length && memcmp(a.chromosome, b.chromosome, a.length) == 0;
}
