// The demos that come with the program: the files NUMBER-NAME.demo in the examples' demos/.
#pragma once

#include "study/demo.h"

typedef struct ShelvedDemo {
    char name[WORD_BYTES];
    Demo *demo;
} ShelvedDemo;

typedef struct DemoShelf {
    Pool pool;
    size_t count;
    ShelvedDemo *at; // in the order of their numbers
} DemoShelf;

// The shelf must be closed even if this fails.
bool demo_shelf_open(DemoShelf *shelf, Error *error);
void demo_shelf_close(DemoShelf *shelf);

// NULL if there is none.
const Demo *demo_shelf_find(const DemoShelf *shelf, const char *name);
