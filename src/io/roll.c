#include "io/roll.h"

#include <stdlib.h>
#include <strings.h>

bool roll_make(Roll *roll, Source *source, const Roster *roster)
{
    *roll = (Roll){.source = source, .names = *roster->names, .n = roster->names->count};
    if (roster->aside && roster->aside->count) {
        roll->names = (Names){0};
        const Names *const parts[] = {roster->names, roster->aside};
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            for (Vertex v = 0; v < parts[i]->count; v++) {
                const char *name = names_at(parts[i], v);
                names_intern(&roll->names, &source->scratch, name, strlen(name));
            }
        }
    }
    roll->lines = POOL_ARRAY(&source->scratch, roll->names.count, size_t);
    return !source->scratch.failed || source_out_of_memory(source);
}

// Undoes spell_name().
static Vertex find_unescaped(const Roll *roll, Field field)
{
    char text[SPELLED_NAME_BYTES + TEXT_SLACK] = "";
    size_t length = 0;
    for (size_t i = 0; i < field.length && length < SPELLED_NAME_BYTES; i++) {
        const char *at = field.text + i;
        if (i + 4 <= field.length && at[0] == '\\' && at[1] == 'x') {
            const char digits[] = {at[2], at[3], '\0'};
            text[length++] = (char)strtoul(digits, NULL, 16);
            i += 3;
        } else {
            text[length++] = *at;
        }
    }
    Name name;
    return field_name((Field){text, length}, &name) ? names_find(&roll->names, name.text)
                                                    : NO_VERTEX;
}

Vertex roll_find(const Roll *roll, Field field)
{
    char exact[LIMIT_NAME_BYTES + 1];
    Vertex vertex = NO_VERTEX;
    if (field.length < sizeof exact) {
        *(char *)mempcpy(exact, field.text, field.length) = '\0';
        vertex = names_find(&roll->names, exact);
    }
    Name name;
    if (vertex == NO_VERTEX && field_name(field, &name)) {
        vertex = names_find(&roll->names, name.text);
    }
    return vertex == NO_VERTEX && memchr(field.text, '\\', field.length)
               ? find_unescaped(roll, field)
               : vertex;
}

static bool has_number(const Roll *roll, size_t number)
{
    char name[SPELLED_NUMBER_BYTES];
    *spell_count(name, number) = '\0';
    return names_find(&roll->names, name) != NO_VERTEX;
}

bool roll_require(const Roll *roll, size_t line, Field field, Vertex *vertex)
{
    *vertex = roll_find(roll, field);
    if (*vertex != NO_VERTEX) {
        return true;
    }
    const size_t count = roll->names.count;
    const size_t base = !has_number(roll, 0);
    uint64_t index = 0;
    if (field_index(field, &index) && index == (base ? 0 : count) && has_number(roll, base) &&
        has_number(roll, base + count - 1)) {
        return source_fail(
            roll->source, line,
            "'%zu' is not a vertex: this file seems to count from %d, but the data's "
            "vertices count from %zu to %zu",
            (size_t)index, !base, base, base + count - 1);
    }
    Vertex similar = 0;
    while (similar < count &&
           (strlen(names_at(&roll->names, similar)) != field.length ||
            strncasecmp(names_at(&roll->names, similar), field.text, field.length) != 0)) {
        similar++;
    }
    return source_fail(roll->source, line, "'%.*s' is an unknown name; the data has %s '%s'%s",
                       FIELD_SHOWN(field), similar < count ? "instead" : "names such as",
                       count ? names_at(&roll->names, similar < count ? similar : 0) : "",
                       roll->source->encoding ? " (--encoding applies to this file too)" : "");
}

bool roll_call(Roll *roll, size_t line, Field field, Vertex *vertex)
{
    if (!roll_require(roll, line, field, vertex)) {
        return false;
    }
    if (roll->lines[*vertex]) {
        return source_fail(roll->source, line, "the name '%s' is repeated from line %zu",
                           names_at(&roll->names, *vertex), roll->lines[*vertex]);
    }
    roll->lines[*vertex] = line;
    return true;
}

bool roll_check_complete(const Roll *roll)
{
    size_t missing = 0;
    Vertex first = 0;
    for (Vertex v = (Vertex)roll->n; v-- > 0;) {
        missing += !roll->lines[v];
        first = roll->lines[v] ? first : v;
    }
    if (missing == 1) {
        return source_fail(roll->source, 0, "the name '%s' is missing",
                           names_at(&roll->names, first));
    }
    return !roll->source->failed &&
           (missing == 0 ||
            source_fail(roll->source, 0, "%zu of the %zu names are missing, starting with '%s'",
                        missing, roll->n, names_at(&roll->names, first)));
}
