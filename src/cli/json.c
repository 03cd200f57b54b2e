#include "cli/json.h"

#include <math.h>

#include "study/options/settings.h"

json_t *command_json_text(const char *text)
{
    json_t *string = json_string(text);
    if (string) {
        return string;
    }
    char printable[PATH_BYTES];
    TEXT_FORMAT(printable, "%s", text);
    text_make_printable(printable);
    return json_string(printable);
}

json_t *command_json_lines(const Lines *lines)
{
    json_t *list = json_array();
    for (size_t i = 0; i < lines->count; i++) {
        json_array_append_new(list, command_json_text(lines->at[i]));
    }
    return list;
}

json_t *command_json_number(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}
