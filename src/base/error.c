#include "base/error.h"

bool error_set(Error *error, const char *format, ...)
{
    if (error) {
        // Through a copy, so that the old text may be one of the arguments.
        Error fresh;
        TEXT_FROM_ARGUMENTS(fresh.text, sizeof fresh.text, format);
        *error = fresh;
    }
    return false;
}

bool error_out_of_memory(Error *error)
{
    return error_set(error, "out of memory");
}
