// TSPLIB's explicit distances: keywords, then a stream of numbers in any number of lines.
#include "io/formats/weights_format.h"
#include "io/weights/dense.h"
#include "io/weights/distance.h"

// What follows the keyword and its colon, in the rows of the sample. Empty if there is none.
static Field specification(const TextTable *table, const char *keyword)
{
    const size_t length = strlen(keyword);
    for (size_t row = 0; row < table->sampled; row++) {
        const Line line = table->sample[row].line;
        if (strncmp(line.text, keyword, length) == 0 && strchr(" :", line.text[length])) {
            const size_t start = length + strspn(line.text + length, " :");
            return field_trim(line.text + start, line.length - start);
        }
    }
    return record_at(&table->sample[0], NO_COLUMN);
}

static bool tsplib_recognise(Reading *reading)
{
    return field_is_index(specification(&reading->table, "DIMENSION")) &&
           specification(&reading->table, "EDGE_WEIGHT_TYPE").length > 0;
}

static bool read_section(Reading *reading, size_t expected)
{
    Splitter splitter = {.source = &reading->source, .separator = SEPARATOR_BLANKS};
    Record record;
    while (table_next(&reading->table, &record) &&
           record_find(&record, "edge_weight_section") != 0) {
    }
    size_t count = 0;
    while (table_next(&reading->table, &record) && split_plainly(&splitter, record.line, &record) &&
           !field_is_text(record_at(&record, 0))) {
        for (size_t i = 0; i < record.used; i++, count++) {
            if (count < expected &&
                !number_reader_read(&reading->values, record.line.number, record.fields[i],
                                    &reading->file->weights.dense[count])) {
                return false;
            }
        }
    }
    return count == expected ||
           source_fail(&reading->source, 0,
                       "EDGE_WEIGHT_SECTION has %zu numbers where %zu are expected", count,
                       expected);
}

static bool tsplib_read(Reading *reading)
{
    const Field form = specification(&reading->table, "EDGE_WEIGHT_FORMAT");
    // One triangle by columns is the other by rows.
    const Triangle triangle = {
        .upper = field_among(form, "upper_row|upper_diag_row|lower_col|lower_diag_col"),
        .diagonal =
            field_among(form, "upper_diag_row|lower_diag_row|upper_diag_col|lower_diag_col")};
    const bool full = field_among(form, "full_matrix");
    uint64_t n = 0;
    if (!field_index(specification(&reading->table, "DIMENSION"), &n) || n == 0 ||
        !(full || triangle.upper || triangle.diagonal ||
          field_among(form, "lower_row|upper_col"))) {
        return source_fail(&reading->source, 0,
                           "TSPLIB is read only with a DIMENSION and EXPLICIT distances; save "
                           "coordinates as a table, with a row for each point, and give --table");
    }
    if (!dense_make(reading, n, 0) ||
        !read_section(reading, full ? n * n : n * (n - 1) / 2 + (triangle.diagonal ? n : 0))) {
        return false;
    }
    if (!full) {
        dense_unpack(&reading->file->weights, triangle);
    }
    reading->numbered = true;
    TEXT_FORMAT(reading->kind, "TSPLIB's distances between %zu points", (size_t)n);
    if (!dense_finish(reading, NULL)) {
        return false;
    }
    if (!reading->options->weights) {
        distance_convert_matrix(reading);
    }
    return true;
}

const WeightsFormat tsplib_format = {.recognise = tsplib_recognise, .read = tsplib_read};
