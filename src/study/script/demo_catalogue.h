// The demos that come with the program: the files NUMBER-NAME.demo in the examples' demos/.
#pragma once

#include "study/script/demo.h"

typedef struct CatalogueEntry {
    char name[WORD_BYTES];
    Demo *demo;
} CatalogueEntry;

typedef struct DemoCatalogue {
    Pool pool;
    size_t count;
    CatalogueEntry *at; // in the order of their numbers
} DemoCatalogue;

// The shelf must be closed even if this fails.
bool demo_catalogue_open(DemoCatalogue *catalogue, Error *error);
void demo_catalogue_close(DemoCatalogue *catalogue);

// NULL if there is none.
const Demo *demo_catalogue_find(const DemoCatalogue *catalogue, const char *name);
