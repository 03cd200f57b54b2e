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

enum { FIRST_END = 1, SECOND_END = 2, WEIGHT = 4 };

// The share of their ids that two columns have in common (the Jaccard index).
static double overlap(const size_t count[8], unsigned a, unsigned b)
{
    const unsigned third = 7 - a - b;
    const size_t both = count[a | b] + count[7];
    return (double)both /
           fmax(1, (double)(both + count[a] + count[a | third] + count[b] + count[b | third]));
}

static bool pack_codes(Source *source, Ids *ids, Pairs *pairs, Slots *slots)
{
    slots->vertex = POOL_ARRAY(&source->scratch, ids->bound + ids->others.count, Vertex);
    if (!slots->vertex) {
        return source_out_of_memory(source);
    }
    const Vertex shift = (Vertex)(FIRST_OTHER_CODE - ids->bound);
    size_t like_ids = 0;
    for (Edge *edge = pairs->edges; edge < pairs->edges + pairs->count; edge++) {
        edge->u -= edge->u >= FIRST_OTHER_CODE ? shift : 0;
        edge->v -= edge->v >= FIRST_OTHER_CODE ? shift : 0;
        slots->vertex[edge->u] |= FIRST_END;
        slots->vertex[edge->v] |= SECOND_END;
        if (edge->value >= 0 && edge->value < (double)ids->bound &&
            (float)(Vertex)edge->value == edge->value) {
            slots->vertex[(Vertex)edge->value] |= WEIGHT;
            like_ids++;
        }
    }
    size_t count[8] = {0}; // of the ids that are in each set of columns
    for (size_t slot = ids->bound + ids->others.count; slot-- > 0;) {
        count[slots->vertex[slot]]++;
        slots->vertex[slot] = (slots->vertex[slot] & (FIRST_END | SECOND_END)) != 0;
        slots->used_indices += slot < ids->bound && slots->vertex[slot];
        slots->lowest = slot < ids->bound && slots->vertex[slot] ? slot : slots->lowest;
    }
    ids->ends_share = overlap(count, FIRST_END, SECOND_END);
    for (unsigned end = 0; end < 2 && 4 * like_ids > 3 * pairs->count; end++) {
        ids->weights_share[end] = overlap(count, (unsigned)FIRST_END << end, WEIGHT);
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

static bool use_indices(Reading *reading, const Ids *ids, const Slots *slots)
{
    const size_t base = slots->lowest > 0;
    const size_t n = ids->bound - base;
    for (size_t index = base; index < ids->bound; index++) {
        slots->vertex[index] = (Vertex)(index - base);
    }
    source_note(&reading->source, "ids count from %zu", base);
    source_note_count(&reading->source, "kept ", n - slots->used_indices, "unlisted id",
                      " as empty");
    return names_number(&reading->file->names, reading->pool, n, base) ||
           source_out_of_memory(&reading->source);
}

// Numbers too large to be indices, by their value.
static int compare_numbers(const void *left, const void *right)
{
    const char *a = *(const char *const *)left;
    const char *b = *(const char *const *)right;
    return strlen(a) != strlen(b) ? (strlen(a) < strlen(b) ? -1 : 1) : strcmp(a, b);
}

// Numbers go in ascending order, and then names in the order in which they came.
static bool use_names(Reading *reading, const Ids *ids, const Slots *slots, bool numeric)
{
    Names *names = &reading->file->names;
    const Names *others = &ids->others;
    const bool as_they_came = !numeric && slots->used_indices == 0;
    const char **sorted = POOL_ARRAY(&reading->source.scratch, others->count, const char *);
    for (Vertex v = 0; sorted && v < others->count; v++) {
        sorted[v] = names_at(others, v);
    }
    if (sorted && numeric) {
        qsort(sorted, others->count, sizeof *sorted, compare_numbers);
    }
    *names = as_they_came ? *others : *names;
    for (size_t index = 0; index < ids->bound; index++) {
        char id[FORMATTED_NUMBER_BYTES];
        if (slots->vertex[index]) {
            slots->vertex[index] =
                names_intern(names, reading->pool, id, (size_t)(format_count(id, index) - id));
        }
    }
    for (Vertex v = 0; sorted && v < others->count; v++) {
        slots->vertex[ids->bound + (numeric ? names_find(others, sorted[v]) : v)] =
            as_they_came ? v : names_intern(names, reading->pool, sorted[v], strlen(sorted[v]));
    }
    return ((sorted && !reading->pool->failed) || source_out_of_memory(&reading->source)) &&
           (names->count <= LIMIT_VERTICES ||
            source_fail(&reading->source, 0, "%zu vertices are past the limit of %d", names->count,
                        LIMIT_VERTICES));
}

bool ids_resolve(Reading *reading, Ids *ids, Pairs *pairs)
{
    Slots slots = {0};
    if (!pack_codes(&reading->source, ids, pairs, &slots)) {
        return false;
    }
    // They count up from 0 or 1 with few gaps. Those of a region start later.
    const bool indices = ids->bound > 0 && slots.lowest <= 1 &&
                         3 * slots.used_indices >= 2 * (ids->bound - slots.lowest);
    const bool binned = reading->bins.names.count > 0;
    field_note_lookalikes(&reading->source, &ids->others);
    bool numeric = true;
    for (Vertex v = 0; numeric && v < ids->others.count; v++) {
        const char *name = names_at(&ids->others, v);
        numeric = *name != '0' && !name[strspn(name, "0123456789")];
    }
    if (!binned && indices && numeric && ids->others.count == 1 &&
        reading->options->format == FORMAT_AUTO) {
        return source_fail(&reading->source, ids->first_other_line,
                           "the id %s is past the limit of %d vertices, and the others stop at "
                           "%zu; if it is only a name, give --format edges",
                           names_at(&ids->others, 0), LIMIT_VERTICES, ids->bound - 1);
    }
    const bool ok = binned                              ? use_bins(reading, ids, &slots)
                    : indices && ids->others.count == 0 ? use_indices(reading, ids, &slots)
                                                        : use_names(reading, ids, &slots, numeric);
    if (ok) {
        pairs_renumber(pairs, slots.vertex);
    }
    pool_release(&reading->source.scratch, slots.vertex);
    return ok;
}
