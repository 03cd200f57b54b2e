#include "base/executable.h"

#include <stdlib.h>

#if defined(__APPLE__)
#include <mach-o/dyld.h>
#elif defined(__FreeBSD__)
#include <sys/auxv.h>
#endif

bool executable_path(char path[PATH_MAX])
{
    char link[PATH_MAX] = "/proc/self/exe";
#if defined(__APPLE__)
    _NSGetExecutablePath(link, &(uint32_t){sizeof link});
#elif defined(__FreeBSD__)
    elf_aux_info(AT_EXECPATH, link, sizeof link);
#endif
    return realpath(link, path) != NULL;
}
