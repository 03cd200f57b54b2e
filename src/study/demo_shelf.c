#include "study/demo_shelf.h"

#include <dirent.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "io/path.h"

#define INSTALLED PKGDATADIR "/examples/demos"

// A build tree, or an installation that was moved, has them near the program.
static void find_folder(char *folder, size_t size)
{
    static const char *const places[] = {".", "../share/planted"};
    char program[PATH_MAX], place[PATH_MAX], real[PATH_MAX];
    const bool known = realpath("/proc/self/exe", program) != NULL;
    for (size_t i = 0; known && i < COUNT_OF(places); i++) {
        TEXT_FORMAT(place, "%.*s%s/examples/demos", (int)(path_base(program) - program), program,
                    places[i]);
        if (realpath(place, real)) {
            text_format(folder, size, "%s", real);
            return;
        }
    }
    text_format(folder, size, "%s", INSTALLED);
}

static int is_demo(const struct dirent *entry)
{
    return fnmatch("[0-9]*-?*.demo", entry->d_name, 0) == 0;
}

static bool shelve(DemoShelf *shelf, const char *folder, const char *file, Error *error)
{
    char path[PATH_BYTES];
    TEXT_FORMAT(path, "%s/%s", folder, file);
    ShelvedDemo *shelved = &shelf->at[shelf->count];
    const char *name = strchr(file, '-') + 1;
    TEXT_FORMAT(shelved->name, "%.*s", (int)(strrchr(name, '.') - name), name);
    shelved->demo = demo_read(path, error);
    shelf->count += shelved->demo != NULL;
    return shelved->demo != NULL;
}

bool demo_shelf_open(DemoShelf *shelf, Error *error)
{
    *shelf = (DemoShelf){0};
    char folder[PATH_BYTES];
    find_folder(folder, sizeof folder);
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_demo, alphasort);
    shelf->at = count > 0 ? POOL_ARRAY(&shelf->pool, (size_t)count, ShelvedDemo) : NULL;
    bool read = count > 0 ? pool_ok(&shelf->pool, error)
                          : error_set(error, "the demos are missing from %s", folder);
    for (int i = 0; i < count; i++) {
        read = read && shelve(shelf, folder, entries[i]->d_name, error);
        free(entries[i]);
    }
    free((void *)entries);
    return read;
}

void demo_shelf_close(DemoShelf *shelf)
{
    for (size_t i = 0; i < shelf->count; i++) {
        demo_free(shelf->at[i].demo);
    }
    pool_free(&shelf->pool);
    *shelf = (DemoShelf){0};
}

const Demo *demo_shelf_find(const DemoShelf *shelf, const char *name)
{
    for (size_t i = 0; i < shelf->count; i++) {
        if (strcmp(shelf->at[i].name, name) == 0) {
            return shelf->at[i].demo;
        }
    }
    return NULL;
}
