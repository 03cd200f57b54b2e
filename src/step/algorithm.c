#include "step/algorithm.h"

#include <string.h>

const Algorithm *algorithm_find(const Algorithm *const *list, const char *name)
{
    while (*list && strcmp((*list)->name, name) != 0) {
        list++;
    }
    return *list;
}
