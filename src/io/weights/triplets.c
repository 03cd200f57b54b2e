#include "io/weights/triplets.h"

#include <float.h>

// The end of an index within the range, or NULL.
static inline const char *scan_index(const char *text, IndexRange range, uint64_t *index)
{
    const unsigned digits = number_digits(text, index);
    const bool plain = digits > 0 && (*text != '0' || digits == 1);
    return plain && *index >= range.first && *index <= range.last ? text + digits : NULL;
}

size_t triplets_take(Reading *reading, IndexRange range, Ids *ids, Pairs *pairs)
{
    if (!table_is_drained(&reading->table) || reading->source.failed) {
        return 0;
    }
    const char separator = reading->values.separator;
    const char mark = reading->values.mark == separator ? NO_MARK : reading->values.mark;
    const double scale = reading->values.scale;
    const Line rest = source_rest(&reading->source);
    const char *row = rest.text;
    size_t taken = 0;
    for (; row < rest.text + rest.length && taken < range.rows && pairs->count < pairs->capacity;
         taken++) {
        uint64_t u = 0;
        uint64_t v = 0;
        double value = 1;
        const char *at = scan_index(row, range, &u);
        at = at && *at == separator ? scan_index(at + 1, range, &v) : NULL;
        if (at && !pairs->unweighted) {
            at = *at == separator ? number_scan(at + 1, mark, &value) : NULL;
        }
        const float weight = (float)(value * scale);
        const bool fits = value == 0 || (fabsf(weight) >= FLT_MIN && fabsf(weight) <= FLT_MAX);
        if (!at || at[*at == '\r'] != '\n' || !fits) {
            break;
        }
        row = at + (*at == '\r') + 1;
        const size_t line = rest.number + taken;
        pairs->edges[pairs->count++] = (Edge){ids_index(ids, line, u - range.first),
                                              ids_index(ids, line, v - range.first), weight};
    }
    source_advance(&reading->source, row, taken);
    return taken;
}
