#include "io/weights/triplets.h"

#include <float.h>

// The end of an index within the range, or NULL.
static inline const char *scan_index(const char *text, IndexRange range, uint64_t *index)
{
    const unsigned digits = number_digits(text, index);
    const bool plain = digits > 0 && (*text != '0' || digits == 1);
    return plain && *index >= range.first && *index <= range.last ? text + digits : NULL;
}

// The end of a name that needs no trimming or unquoting and can be no index, or NULL.
static inline const char *scan_name(const char *text, char separator)
{
    const char *end = text;
    while (*end != separator && (unsigned char)*end >= ' ') {
        end++;
    }
    const bool lettered = (unsigned char)((*text | 0x20) - 'a') < 26;
    return lettered && end - text <= LIMIT_NAME_BYTES && (signed char)end[-1] > ' ' ? end : NULL;
}

// Reads what follows the two ends, and returns the start of the next row, or NULL.
static inline const char *scan_weight(const char *at, const Reading *reading, bool weighted,
                                      float *weight)
{
    const NumberReader *style = &reading->values;
    double value = 1;
    if (at && weighted) {
        const char mark = style->mark == style->separator ? NO_MARK : style->mark;
        at = *at == style->separator ? number_scan(at + 1, mark, &value) : NULL;
    }
    *weight = (float)(value * style->scale);
    const bool fits = value == 0 || (fabsf(*weight) >= FLT_MIN && fabsf(*weight) <= FLT_MAX);
    return at && at[*at == '\r'] == '\n' && fits ? at + (*at == '\r') + 1 : NULL;
}

size_t triplets_take(Reading *reading, IndexRange range, Ids *ids, Pairs *pairs)
{
    const char separator = reading->values.separator;
    const Line rest = source_rest(&reading->source);
    const char *row = rest.text;
    size_t taken = 0;
    for (const bool ready = table_is_drained(&reading->table) && !reading->source.failed;
         ready && row < rest.text + rest.length && taken < range.rows &&
         pairs->count < pairs->capacity;
         taken++) {
        uint64_t u = 0;
        uint64_t v = 0;
        float weight = 0;
        const char *at = scan_index(row, range, &u);
        at = at && *at == separator ? scan_index(at + 1, range, &v) : NULL;
        if (!(at = scan_weight(at, reading, !pairs->unweighted, &weight))) {
            break;
        }
        row = at;
        const size_t line = rest.number + taken;
        pairs->edges[pairs->count++] = (Edge){ids_index(ids, line, u - range.first),
                                              ids_index(ids, line, v - range.first), weight};
    }
    source_advance(&reading->source, row, taken);
    return taken;
}

bool triplets_take_names(Reading *reading, Line header, Ids *ids, Pairs *pairs)
{
    const char separator = reading->values.separator;
    const Line rest = source_rest(&reading->source);
    const char *row = rest.text;
    Edge *edges = pairs->edges + pairs->count;
    NameSlice names[NAME_BATCH];
    size_t taken = 0;
    for (; table_is_drained(&reading->table) && row < rest.text + rest.length &&
           2 * taken < NAME_BATCH && pairs->count + taken < pairs->capacity &&
           ids->others.count + NAME_BATCH < LIMIT_VERTICES;
         taken++) {
        const char *middle = scan_name(row, separator);
        const char *end = middle && *middle == separator ? scan_name(middle + 1, separator) : NULL;
        const char *next = scan_weight(end, reading, !pairs->unweighted, &edges[taken].value);
        if (!next ||
            field_equal((Field){row, (size_t)(end - row)}, (Field){header.text, header.length})) {
            break;
        }
        names[2 * taken] = (NameSlice){row, (size_t)(middle - row)};
        names[2 * taken + 1] = (NameSlice){middle + 1, (size_t)(end - middle - 1)};
        row = next;
    }
    Vertex vertices[NAME_BATCH];
    if (!names_intern_batch(&ids->others, reading->pool, names, 2 * taken, vertices)) {
        return source_out_of_memory(&reading->source);
    }
    for (size_t i = 0; i < taken; i++) {
        edges[i].u = vertices[2 * i] + FIRST_OTHER_CODE;
        edges[i].v = vertices[2 * i + 1] + FIRST_OTHER_CODE;
    }
    pairs->count += taken;
    source_advance(&reading->source, row, taken);
    return taken > 0;
}
