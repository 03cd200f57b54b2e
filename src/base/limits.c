#include "base/limits.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

// RLIM_INFINITY is itself far beyond any memory.
static double resource_limit(void)
{
    struct rlimit space = {.rlim_cur = RLIM_INFINITY}, data = space;
    getrlimit(RLIMIT_AS, &space);
    getrlimit(RLIMIT_DATA, &data);
    return fmin((double)space.rlim_cur, (double)data.rlim_cur);
}

// In a container, going past this gets the process killed with no message.
static double container_limit(void)
{
    char line[32] = "";
    FILE *file = fopen("/sys/fs/cgroup/memory.max", "r");
    if (!file) {
        return INFINITY;
    }
    const double bytes = fgets(line, sizeof line, file) ? strtod(line, NULL) : 0;
    fclose(file);
    return bytes > 0 ? bytes : INFINITY;
}

bool limits_afford(double bytes, const char *what, Error *error)
{
    const double always_affordable = 32e6;
    if (bytes <= always_affordable) {
        return true;
    }
    const double physical = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    const double available = 0.9 * fmin(fmin(physical, container_limit()), resource_limit());
    return bytes <= available ||
           error_set(error, "%s needs %.3g GB of memory, but only %.3g GB is available", what,
                     bytes / 1e9, available / 1e9);
}
