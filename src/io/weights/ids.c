#include "io/weights/ids.h"

#include <stdlib.h>

// Codes are packed into slots: the indices, then the others.
typedef struct Slots {
    Vertex *vertex; // at first, 1 where the slot is in use
    size_t used_indices;
    size_t lowest;
} Slots;

Vertex ids_code(Reading *reading, Ids *ids, size_t line, Field field)
{
    Source *source = &reading->source;
    uint64_t index = 0;
    // Beside semicolons, 1.000 is a thousand.
    const bool whole = reading->values.separator == ';' && memchr(field.text, '.', field.length)
                           ? field_whole(field, &index)
                           : field_index(field, &index);
    if (whole && index < FIRST_OTHER_CODE) {
        return ids_index(ids, line, index);
    }
    if (ids->others.count == 0) {
        ids->first_other_line = line;
    }
    const Vertex other = field_intern(source, line, field, &ids->others, reading->pool);
    return other == NO_VERTEX ? NO_VERTEX : other + FIRST_OTHER_CODE;
}

static bool pack_codes(Source *source, const Ids *ids, Pairs *pairs, Slots *slots)
{
    slots->vertex = POOL_ARRAY(&source->scratch, ids->bound + ids->others.count, Vertex);
    if (!slots->vertex) {
        return source_out_of_memory(source);
    }
    const Vertex shift = (Vertex)(FIRST_OTHER_CODE - ids->bound);
    for (size_t i = 0; i < pairs->count; i++) {
        Edge *edge = &pairs->edges[i];
        edge->u -= edge->u >= FIRST_OTHER_CODE ? shift : 0;
        edge->v -= edge->v >= FIRST_OTHER_CODE ? shift : 0;
        slots->vertex[edge->u] = slots->vertex[edge->v] = 1;
    }
    for (size_t index = ids->bound; index-- > 0;) {
        slots->used_indices += slots->vertex[index];
        slots->lowest = slots->vertex[index] ? index : slots->lowest;
    }
    return true;
}

static bool use_bins(Reading *reading, const Ids *ids, const Slots *slots)
{
    const Bins *bins = &reading->bins;
    const size_t count = bins->names.count;
    if (ids->others.count) {
        return source_fail(&reading->source, ids->first_other_line,
                           "'%s' is the id of no bin in %s", names_at(&ids->others, 0),
                           reading->options->bins);
    }
    // A table of bins without ids counts from 0, as cooler's does, unless the last id says not.
    const size_t base = !bins->ids.count && slots->lowest > 0 && ids->bound == count + 1;
    for (size_t index = ids->bound; index-- > 0;) {
        if (!slots->vertex[index]) {
            continue;
        }
        char id[FORMATTED_NUMBER_BYTES];
        *format_count(id, index) = '\0';
        const Vertex bin = bins->ids.count ? names_find(&bins->ids, id) : (Vertex)(index - base);
        if (bin >= count) {
            return source_fail(&reading->source, index + 1 == ids->bound ? ids->highest_line : 0,
                               "%s is the id of no bin in %s, whose %zu bins count from %s", id,
                               reading->options->bins, count,
                               bins->ids.count ? names_at(&bins->ids, 0) : "0");
        }
        slots->vertex[index] = bin;
    }
    reading->file->names = bins->names;
    return true;
}

// Whether the ids count up from 0 or 1 with few gaps. Those of a region start later.
static bool are_indices(const Ids *ids, const Slots *slots)
{
    return slots->lowest <= 1 && 3 * slots->used_indices >= 2 * (ids->bound - (slots->lowest > 0));
}

static bool use_indices(Reading *reading, const Ids *ids, const Slots *slots)
{
    const size_t base = slots->lowest > 0;
    const size_t n = ids->bound - base;
    for (size_t index = base; index < ids->bound; index++) {
        slots->vertex[index] = (Vertex)(index - base);
    }
    source_note(&reading->source, "ids count from %zu", base);
    if (n > slots->used_indices) {
        source_note(&reading->source, "kept %zu unlisted id%s as empty", n - slots->used_indices,
                    text_plural(n - slots->used_indices));
    }
    return names_number(&reading->file->names, reading->pool, n, base) ||
           source_out_of_memory(&reading->source);
}

static bool is_whole_number(const char *name)
{
    return *name != '0' && !name[strspn(name, "0123456789")];
}

static int compare_whole_numbers(const void *left, const void *right)
{
    const char *a = *(const char *const *)left;
    const char *b = *(const char *const *)right;
    return strlen(a) != strlen(b) ? (strlen(a) < strlen(b) ? -1 : 1) : strcmp(a, b);
}

// Numbers go in ascending order, and then names in the order in which they came.
static bool use_names(Reading *reading, const Ids *ids, const Slots *slots)
{
    Names *names = &reading->file->names;
    const Names *others = &ids->others;
    for (size_t index = 0; index < ids->bound; index++) {
        if (slots->vertex[index]) {
            char id[FORMATTED_NUMBER_BYTES];
            slots->vertex[index] =
                names_intern(names, reading->pool, id, (size_t)(format_count(id, index) - id));
        }
    }
    const char **sorted = POOL_ARRAY(&reading->source.scratch, others->count, const char *);
    if (!sorted) {
        return source_out_of_memory(&reading->source);
    }
    bool numeric = true;
    for (Vertex v = 0; v < others->count; v++) {
        sorted[v] = names_at(others, v);
        numeric = numeric && is_whole_number(sorted[v]);
    }
    if (numeric) {
        qsort(sorted, others->count, sizeof *sorted, compare_whole_numbers);
    }
    const bool as_they_came = !numeric && names->count == 0;
    if (as_they_came) {
        *names = *others;
    }
    for (Vertex v = 0; v < others->count; v++) {
        slots->vertex[ids->bound + (numeric ? names_find(others, sorted[v]) : v)] =
            as_they_came ? v : names_intern(names, reading->pool, sorted[v], strlen(sorted[v]));
    }
    if (names->count > LIMIT_VERTICES) {
        return source_fail(&reading->source, 0, "%zu vertices are past the limit of %d",
                           names->count, LIMIT_VERTICES);
    }
    return !reading->pool->failed || source_out_of_memory(&reading->source);
}

bool ids_resolve(Reading *reading, const Ids *ids, Pairs *pairs)
{
    Slots slots = {0};
    if (!pack_codes(&reading->source, ids, pairs, &slots)) {
        return false;
    }
    const bool indices = ids->bound > 0 && are_indices(ids, &slots);
    const bool binned = reading->bins.names.count > 0;
    if (!binned && indices && ids->others.count == 1 && reading->options->format == FORMAT_AUTO &&
        is_whole_number(names_at(&ids->others, 0))) {
        return source_fail(&reading->source, ids->first_other_line,
                           "the id %s is past the limit of %d vertices, and the others stop at "
                           "%zu; if it is only a name, give --format edges",
                           names_at(&ids->others, 0), LIMIT_VERTICES, ids->bound - 1);
    }
    const bool ok = binned                              ? use_bins(reading, ids, &slots)
                    : indices && ids->others.count == 0 ? use_indices(reading, ids, &slots)
                                                        : use_names(reading, ids, &slots);
    if (ok) {
        pairs_renumber(pairs, slots.vertex);
    }
    pool_release(&reading->source.scratch, slots.vertex);
    return ok;
}

EndOverlap ids_overlap(const Ids *ids, const Pairs *pairs, Pool *scratch)
{
    enum { FIRST = 1, SECOND = 2, WEIGHT = 4 };
    const size_t slots = ids->bound + ids->others.count;
    const Vertex shift = (Vertex)(FIRST_OTHER_CODE - ids->bound);
    uint8_t *roles = POOL_ARRAY(scratch, slots, uint8_t);
    double count[8] = {0}; // of the ids that have each set of roles
    size_t strangers = 0;  // rows whose weight is no id
    for (const Edge *edge = pairs->edges; roles && edge < pairs->edges + pairs->count; edge++) {
        roles[edge->u - (edge->u >= FIRST_OTHER_CODE ? shift : 0)] |= FIRST;
        roles[edge->v - (edge->v >= FIRST_OTHER_CODE ? shift : 0)] |= SECOND;
        const bool id = edge->value >= 0 && edge->value < (double)ids->bound &&
                        (float)(size_t)edge->value == edge->value;
        roles[id ? (size_t)edge->value : 0] |= id ? WEIGHT : 0;
        strangers += !id;
    }
    for (size_t slot = 0; roles && slot < slots; slot++) {
        count[roles[slot]]++;
    }
    pool_release(scratch, roles);
    double shared[3];
    for (size_t i = 0; i < 3; i++) {
        const size_t left_out = (size_t)1 << i;
        const double either = (double)slots - count[0] - count[left_out];
        shared[i] = (count[7] + count[7 - left_out]) / fmax(1, either);
    }
    const double fit = 4 * strangers < pairs->count;
    return (EndOverlap){shared[2], {fit * shared[1], fit * shared[0]}};
}
