#include "io/text/path.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/text.h"

static bool ends_with(const char *text, size_t length, const char *ending)
{
    const size_t size = strlen(ending);
    return length >= size && strncasecmp(text + length - size, ending, size) == 0;
}

bool path_is_standard(const char *path)
{
    return !path || !path[0] || strcmp(path, "-") == 0;
}

const char *path_base(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_split_group(const char *path, char *file, size_t size)
{
    const char *mark = access(path, F_OK) == 0 ? NULL : strstr(path, "::");
    text_format(file, size, "%.*s", (int)(mark ? (size_t)(mark - path) : strlen(path)), path);
    return mark ? mark + 2 : "";
}

bool path_is_gzip(const char *path)
{
    return ends_with(path, strlen(path), ".gz");
}

bool path_has_ending(const char *path, const char *ending)
{
    return path && ends_with(path, strlen(path) - (path_is_gzip(path) ? strlen(".gz") : 0), ending);
}
