#include "study/script/demo_catalogue.h"

#include <dirent.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/executable.h"
#include "io/text/path.h"

#define INSTALLED PKGDATADIR "/examples/demos"

// A build tree, or an installation that was moved, has them near the program.
static void find_folder(char *folder, size_t size)
{
    static const char *const places[] = {".", "../share/planted"};
    char program[PATH_MAX], place[PATH_MAX], real[PATH_MAX];
    const bool known = executable_path(program);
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

static bool shelve(DemoCatalogue *catalogue, const char *folder, const char *file, Error *error)
{
    char path[PATH_BYTES];
    TEXT_FORMAT(path, "%s/%s", folder, file);
    CatalogueEntry *shelved = &catalogue->at[catalogue->count];
    const char *name = strchr(file, '-') + 1;
    TEXT_FORMAT(shelved->name, "%.*s", (int)(strrchr(name, '.') - name), name);
    shelved->demo = demo_read(path, error);
    catalogue->count += shelved->demo != NULL;
    return shelved->demo != NULL;
}

bool demo_catalogue_open(DemoCatalogue *catalogue, Error *error)
{
    *catalogue = (DemoCatalogue){0};
    char folder[PATH_BYTES];
    find_folder(folder, sizeof folder);
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_demo, alphasort);
    catalogue->at = count > 0 ? POOL_ARRAY(&catalogue->pool, (size_t)count, CatalogueEntry) : NULL;
    bool read = count > 0 ? pool_ok(&catalogue->pool, error)
                          : error_set(error, "the demos are missing from %s", folder);
    for (int i = 0; i < count; i++) {
        read = read && shelve(catalogue, folder, entries[i]->d_name, error);
        free(entries[i]);
    }
    free((void *)entries);
    return read;
}

void demo_catalogue_close(DemoCatalogue *catalogue)
{
    for (size_t i = 0; i < catalogue->count; i++) {
        demo_free(catalogue->at[i].demo);
    }
    pool_free(&catalogue->pool);
    *catalogue = (DemoCatalogue){0};
}

const Demo *demo_catalogue_find(const DemoCatalogue *catalogue, const char *name)
{
    for (size_t i = 0; i < catalogue->count; i++) {
        if (strcmp(catalogue->at[i].name, name) == 0) {
            return catalogue->at[i].demo;
        }
    }
    return NULL;
}
