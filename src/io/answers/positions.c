#include "io/answers/positions.h"

#include <gsl/gsl_sort_double.h>

bool places_read(TextTable *table, NameMatch *match, size_t name_column, size_t place_column,
                 Vertex *order)
{
    Source *source = table->source;
    double *places = POOL_ARRAY(&source->scratch, match->n, double);
    size_t *sorted = POOL_ARRAY(&source->scratch, match->n, size_t);
    if (!places || !sorted) {
        return source_out_of_memory(source);
    }
    Record record;
    while (table_next(table, &record)) {
        const size_t line = record.line.number;
        const Field place = record_at(&record, place_column);
        Vertex v = 0;
        Number number = {0};
        if (!name_match_take(match, line, record_at(&record, name_column), &v)) {
            return false;
        }
        if (v >= match->n) {
            continue;
        }
        if (!field_number(place, table->splitter.separator == ';' ? ',' : '.', &number)) {
            return source_fail(source, line, "the position '%.*s' is not a number",
                               FIELD_SHOWN(place));
        }
        places[v] = number.value;
    }
    if (!name_match_check_complete(match)) {
        return false;
    }
    gsl_sort_index(sorted, places, 1, match->n);
    for (size_t i = 0; i < match->n; i++) {
        order[i] = (Vertex)sorted[i];
        if (i > 0 && places[order[i]] == places[order[i - 1]]) {
            return source_fail(source, match->lines[order[i]], "'%s' has the same position as '%s'",
                               names_at(&match->names, order[i]),
                               names_at(&match->names, order[i - 1]));
        }
    }
    return true;
}

static bool counts_up(const TextTable *table, size_t first_row, size_t column)
{
    uint64_t previous = 0;
    for (size_t row = first_row; row < table->sampled; row++) {
        uint64_t index = 0;
        if (!field_index(record_at(&table->sample[row], column), &index) ||
            (row > first_row && index != previous + 1)) {
            return false;
        }
        previous = index;
    }
    return true;
}

bool places_resemble(const TextTable *table, size_t first_row, size_t column)
{
    const size_t rows = table->sampled - first_row;
    return table->width == column + 2 && table_distinct(table, first_row, column) == rows &&
           table_distinct(table, first_row, column + 1) == rows &&
           (counts_up(table, first_row, column) || counts_up(table, first_row, column + 1));
}
