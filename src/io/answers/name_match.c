#include "io/answers/name_match.h"

#include <stdlib.h>
#include <strings.h>

static const char hard_space[] = "\xc2\xa0";

// A no-break space looks like any other, so nobody can tell which of them a file has.
static size_t soften_spaces(const char *name, char soft[LIMIT_NAME_BYTES + 1])
{
    size_t length = 0;
    for (const char *at = name; *at && length < LIMIT_NAME_BYTES; at++) {
        const bool hard = strncmp(at, hard_space, 2) == 0;
        soft[length++] = (char)(hard ? ' ' : *at);
        at += hard;
    }
    soft[length] = '\0';
    return length;
}

static void soften_names(NameMatch *match)
{
    const Names *names = &match->names;
    match->soft = *names;
    if (names->count == 0 || !memmem(names->text, names->text_used, hard_space, 2)) {
        return;
    }
    Names soft = {0};
    for (Vertex v = 0; v < names->count; v++) {
        char name[LIMIT_NAME_BYTES + 1];
        const size_t length = soften_spaces(names_at(names, v), name);
        if (names_intern(&soft, &match->source->scratch, name, length) != v) {
            return; // the data itself tells the two apart
        }
    }
    match->soft = soft;
}

bool name_match_make(NameMatch *match, Source *source, const KnownNames *known)
{
    *match = (NameMatch){.source = source, .names = *known->names, .n = known->names->count};
    if (known->aside && known->aside->count) {
        match->names = (Names){0};
        for (Vertex v = 0; v < match->n + known->aside->count; v++) {
            const char *name = v < match->n ? names_at(known->names, v)
                                            : names_at(known->aside, v - (Vertex)match->n);
            names_intern(&match->names, &source->scratch, name, strlen(name));
        }
    }
    soften_names(match);
    match->lines = POOL_ARRAY(&source->scratch, match->names.count, size_t);
    return !source->scratch.failed || source_out_of_memory(source);
}

// Undoes format_name().
static Vertex find_unescaped(const NameMatch *match, Field field)
{
    char text[FORMATTED_NAME_BYTES + TEXT_SLACK] = "";
    size_t length = 0;
    for (size_t i = 0; i < field.length && length < FORMATTED_NAME_BYTES; i++) {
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
    return field_name((Field){text, length}, &name) ? names_find(&match->names, name.text)
                                                    : NO_VERTEX;
}

Vertex name_match_find(const NameMatch *match, Field field)
{
    char exact[LIMIT_NAME_BYTES + 1];
    Vertex vertex = NO_VERTEX;
    if (field.length < sizeof exact) {
        memcpy(exact, field.text, field.length);
        exact[field.length] = '\0';
        vertex = names_find(&match->names, exact);
    }
    Name name;
    if (vertex == NO_VERTEX && field_name(field, &name)) {
        vertex = names_find(&match->names, name.text);
        if (vertex == NO_VERTEX) {
            soften_spaces(name.text, exact);
            vertex = names_find(&match->soft, exact);
        }
    }
    return vertex == NO_VERTEX && memchr(field.text, '\\', field.length)
               ? find_unescaped(match, field)
               : vertex;
}

static bool has_number(const NameMatch *match, size_t number)
{
    char name[FORMATTED_NUMBER_BYTES];
    *format_count(name, number) = '\0';
    return names_find(&match->names, name) != NO_VERTEX;
}

bool name_match_require(const NameMatch *match, size_t line, Field field, Vertex *vertex)
{
    *vertex = name_match_find(match, field);
    if (*vertex != NO_VERTEX) {
        return true;
    }
    const size_t count = match->names.count;
    const size_t base = !has_number(match, 0);
    uint64_t index = 0;
    if (field_index(field, &index) && index == (base ? 0 : count) && has_number(match, base) &&
        has_number(match, base + count - 1)) {
        return source_fail(
            match->source, line,
            "'%zu' is not a vertex: this file seems to count from %d, but the data's "
            "vertices count from %zu to %zu",
            (size_t)index, !base, base, base + count - 1);
    }
    Vertex similar = 0;
    while (similar < count &&
           (strlen(names_at(&match->names, similar)) != field.length ||
            strncasecmp(names_at(&match->names, similar), field.text, field.length) != 0)) {
        similar++;
    }
    return source_fail(match->source, line, "'%.*s' is an unknown name; the data has %s '%s'%s",
                       FIELD_SHOWN(field), similar < count ? "instead" : "names such as",
                       count ? names_at(&match->names, similar < count ? similar : 0) : "",
                       match->source->encoding ? " (--encoding applies to this file too)" : "");
}

bool name_match_take(NameMatch *match, size_t line, Field field, Vertex *vertex)
{
    if (!name_match_require(match, line, field, vertex)) {
        return false;
    }
    if (match->lines[*vertex]) {
        return source_fail(match->source, line, "the name '%s' is repeated from line %zu",
                           names_at(&match->names, *vertex), match->lines[*vertex]);
    }
    match->lines[*vertex] = line;
    return true;
}

bool name_match_check_complete(const NameMatch *match, size_t line, Field skipped)
{
    size_t missing = 0;
    Vertex first = 0;
    for (Vertex v = (Vertex)match->n; v-- > 0;) {
        missing += !match->lines[v];
        first = match->lines[v] ? first : v;
    }
    if (missing == 0 || (line > 0 && !name_match_require(match, line, skipped, &(Vertex){0}))) {
        return !match->source->failed;
    }
    return missing == 1 ? source_fail(match->source, 0, "the name '%s' is missing",
                                      names_at(&match->names, first))
                        : source_fail(match->source, 0,
                                      "%zu of the %zu names are missing, starting with '%s'",
                                      missing, match->n, names_at(&match->names, first));
}
