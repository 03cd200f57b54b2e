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

json_t *names_json(const Names *names, const Vertex *order, size_t count)
{
    json_t *list = json_array();
    for (Vertex i = 0; i < count; i++) {
        json_array_append_new(list, command_json_text(names_at(names, order ? order[i] : i)));
    }
    return list;
}

json_t *pieces_json(const Instance *instance, const Answer *order)
{
    json_t *pieces = json_array();
    for (size_t first = 0; first < order->n;) {
        const size_t length = answer_piece(order, first).length;
        json_array_append_new(pieces, names_json(&instance->names, order->order + first, length));
        first += length;
    }
    for (Vertex v = 0; v < instance->aside.count; v++) {
        json_array_append_new(pieces, names_json(&instance->aside, &v, 1));
    }
    return pieces;
}
