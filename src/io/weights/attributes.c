#include "io/weights/attributes.h"

// Takes the next key and value from the start of `rest`.
static bool next_attribute(Field *rest, Field *key, Field *value)
{
    const char *end = rest->text + rest->length;
    const char *colon = memmem(rest->text, rest->length, "': ", 3);
    if (!colon) {
        return false;
    }
    const char *start = colon;
    while (start > rest->text && start[-1] != '\'') {
        start--;
    }
    *key = (Field){start, (size_t)(colon - start)};
    start = colon + 3;
    // NumPy 2 shows the type of a number.
    const bool typed = end - start > 3 && memcmp(start, "np.", 3) == 0;
    const char *stop = start;
    for (; stop < end && !strchr(typed ? ")}" : ",}", *stop); stop++) {
        start = typed && *stop == '(' ? stop + 1 : start;
    }
    *value = field_trim(start, (size_t)(stop - start));
    *rest = (Field){stop, (size_t)(end - stop)};
    return true;
}

const char *attributes_choose(const TextTable *table, size_t first_row, Field *key)
{
    *key = (Field){"weight", strlen("weight")};
    Field only = {"", 0};
    bool several = false;
    for (const Record *row = table->sample + first_row; row < table->sample + table->sampled;
         row++) {
        Field name;
        Field value;
        for (Field rest = {row->line.text, row->line.length};
             next_attribute(&rest, &name, &value);) {
            if (field_equal(name, *key)) {
                return NULL;
            }
            several |= field_is_number(value) && only.length > 0 && !field_equal(name, only);
            only = field_is_number(value) ? name : only;
        }
    }
    *key = only.length > 0 ? only : *key;
    return several ? "no attribute is called 'weight', so W must name one" : NULL;
}

Field attributes_find(const Record *record, Field key, Field *other)
{
    Field found = {NULL, 0};
    Field name;
    Field value;
    for (Field rest = {record->line.text, record->line.length};
         next_attribute(&rest, &name, &value);) {
        *(field_equal(name, key) ? &found : other) = field_equal(name, key) ? value : name;
    }
    return found;
}
