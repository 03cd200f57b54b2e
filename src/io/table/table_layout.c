#include "io/table/table_layout.h"

#include <ctype.h>
#include <math.h>

enum { GLANCE = 64, FEWEST_CODED_COLUMNS = 4, MOST_CODES = 12 };

Field table_layout_heading(const TableLayout *layout, size_t column)
{
    static const Record none = {0};
    return layout->header && column >= layout->cornerless
               ? record_at(layout->header, column - layout->cornerless)
               : record_at(&none, 0);
}

int table_layout_truth_value(Field field)
{
    return field_among(field, "true|yes|y") ? 1 : field_among(field, "false|no|n") ? 0 : -1;
}

static bool is_word(Field field)
{
    return field_is_text(field) && table_layout_truth_value(field) < 0;
}

static bool is_text_column(const TextTable *text, size_t first, size_t column)
{
    const FieldCounts tally = table_tally(text, first, column);
    bool has_word = false;
    for (size_t row = first; tally.texts > tally.numbers && !has_word && row < text->sampled;
         row++) {
        has_word = is_word(record_at(&text->sample[row], column));
    }
    return has_word;
}

// Years or wavelengths run one way, which a row of values seldom does.
static bool is_monotone(const Record *record)
{
    Number before = {0};
    size_t rises = 0;
    size_t falls = 0;
    for (size_t i = 1; i < record->used; i++) {
        Number number;
        if (!field_number(record->fields[i], 0, &number)) {
            return false;
        }
        rises += i > 1 && number.value > before.value;
        falls += i > 1 && number.value < before.value;
        before = number;
    }
    return record->used > 3 && (rises == record->used - 2 || falls == record->used - 2);
}

static bool is_header(const TextTable *text, size_t row)
{
    const Record *record = &text->sample[row];
    if (row + 1 == text->sampled) {
        return false;
    }
    size_t unique = 0;
    for (size_t column = 0; column < record->used && column < GLANCE; column++) {
        const Field field = record->fields[column];
        if (is_word(field) && !is_text_column(text, row + 1, column)) {
            return true;
        }
        bool repeated = !is_word(field);
        for (size_t later = row + 1; !repeated && later < text->sampled; later++) {
            repeated = field_equal(field, record_at(&text->sample[later], column));
        }
        unique += !repeated;
    }
    const size_t rows = text->sampled - row - 1;
    const bool labelled = table_distinct(text, row + 1, 0) == rows;
    return (record->count + 1 == record[1].count && record[1].used == record[1].count) ||
           (record->fields[0].length == 0 && labelled) ||
           (is_monotone(record) && !is_monotone(record + 1) && record->fields[0].length > 0 &&
            field_is_text(record->fields[0])) ||
           (unique > 2 && unique == (record->used < GLANCE ? record->used : GLANCE));
}

static size_t find_names(const TextTable *text, const TableLayout *layout)
{
    const size_t rows = text->sampled - layout->first;
    const Field corner = table_layout_heading(layout, 0);
    if (layout->header && corner.length == 0) {
        return 0;
    }
    if (layout->header && layout->roles[0] == COLUMN_FEATURE &&
        table_distinct(text, layout->first, 0) == rows &&
        field_among(corner, "id|index|unnamed: 0|x|...1|name|names|row|no|no.|#|number|sample|site|"
                            "subject|case|object|grave|plot|rownames|year|time|day") &&
        table_tally(text, layout->first, 0).indices == rows) {
        return 0;
    }
    // A few repeated names are slips; many make the column one of groups.
    for (size_t column = 0; column < layout->width; column++) {
        if (layout->roles[column] == COLUMN_TEXT &&
            10 * table_distinct(text, layout->first, column) >= 9 * rows) {
            return column;
        }
    }
    return NO_COLUMN;
}

// With no numbers to go by, columns that each use a few words are the features.
static void find_codes(const TextTable *text, TableLayout *layout, size_t groups)
{
    size_t coded = 0;
    size_t numeric = 0;
    for (size_t column = 0; column < layout->width; column++) {
        numeric += layout->roles[column] == COLUMN_FEATURE;
        coded += layout->roles[column] == COLUMN_TEXT &&
                 table_distinct(text, layout->first, column) <= MOST_CODES;
    }
    layout->coded = coded >= FEWEST_CODED_COLUMNS && coded > 4 * numeric;
    for (size_t column = 0; layout->coded && column < layout->width; column++) {
        if (layout->roles[column] != COLUMN_NAMES && column != groups) {
            const bool few = table_distinct(text, layout->first, column) <= MOST_CODES;
            layout->roles[column] = few ? COLUMN_FEATURE : COLUMN_TEXT;
        }
    }
}

bool table_layout_find(const TextTable *text, const char *groups_column, TableLayout *layout)
{
    *layout = (TableLayout){0};
    while (layout->first + 1 < text->sampled && text->sample[layout->first].used == 1 &&
           text->width > 2 && field_is_text(text->sample[layout->first].fields[0])) {
        layout->first++;
    }
    // Above the columns' names there may be a row that gathers them into groups.
    const Record *top = &text->sample[layout->first];
    layout->first += layout->first + 2 < text->sampled && record_tally(top, 0).numbers == 0 &&
                     record_tally(top + 1, 0).texts + 1 >= text->width &&
                     record_tally(top + 1, 0).texts > record_tally(top, 0).texts &&
                     is_header(text, layout->first + 1) && record_tally(top + 2, 0).numbers > 0;
    if (is_header(text, layout->first)) {
        layout->header = &text->sample[layout->first++];
    }
    const Record *first = &text->sample[layout->first];
    layout->width = layout->header ? layout->header->used : text->width;
    for (size_t row = layout->first; row < text->sampled; row++) {
        const Record *record = &text->sample[row];
        if (layout->header) {
            layout->cornerless |= record->used == layout->width + 1 && first->count > layout->width;
        } else if (record->count == first->count && record->used > layout->width) {
            layout->width = record->used;
        }
    }
    layout->width += layout->cornerless;
    layout->roles = POOL_ARRAY(&text->source->scratch, layout->width, ColumnRole);
    if (!layout->roles) {
        return source_out_of_memory(text->source);
    }
    size_t groups = layout->header && groups_column && *groups_column
                        ? record_find_name(layout->header, groups_column)
                        : NO_COLUMN;
    groups += groups != NO_COLUMN && layout->cornerless;
    for (size_t column = 0; column < layout->width; column++) {
        const bool words = column == groups || is_text_column(text, layout->first, column);
        layout->roles[column] = words ? COLUMN_TEXT : COLUMN_FEATURE;
    }
    layout->names = find_names(text, layout);
    if (layout->names != NO_COLUMN) {
        layout->roles[layout->names] = COLUMN_NAMES;
    }
    find_codes(text, layout, groups);
    for (size_t column = 0; column < layout->width; column++) {
        layout->feature_count += layout->roles[column] == COLUMN_FEATURE;
        layout->text_count += layout->roles[column] == COLUMN_TEXT;
    }
    return true;
}

// Whether the square at the top left is symmetric, or nearly so, or a triangle.
static bool has_mirrored_corner(const TextTable *text, const TableLayout *layout)
{
    const size_t offset = layout->names == 0;
    const Record *rows = &text->sample[layout->first];
    const size_t side = text->sampled - layout->first;
    double count = 0;
    double sum = 0;
    double squares = 0;
    double gaps = 0;
    size_t filled[2] = {0};
    for (size_t u = 0; u < side && u < layout->feature_count; u++) {
        for (size_t v = 0; v < u; v++) {
            Number below = {0};
            Number above = {0};
            const bool has_below = field_number(record_at(&rows[u], v + offset), 0, &below);
            const bool has_above = field_number(record_at(&rows[v], u + offset), 0, &above);
            filled[0] += has_below && below.value != 0;
            filled[1] += has_above && above.value != 0;
            if (has_below && has_above && isfinite(below.value + above.value)) {
                count += 2;
                sum += below.value + above.value;
                squares += below.value * below.value + above.value * above.value;
                gaps += (below.value - above.value) * (below.value - above.value);
            }
        }
    }
    // The gaps make up 1 - r of the spread, where r is the correlation of the two triangles.
    return !filled[0] || !filled[1] || gaps <= 0.1 * (squares - sum * sum / fmax(count, 1));
}

// R turns "1st place" into "X1st.place", and people change the letter case.
static bool is_same_name(Field column, Field row)
{
    const size_t prefix = column.length == row.length + 1 && *column.text == 'X';
    bool same = column.length == row.length + prefix;
    for (size_t i = 0; same && i < row.length; i++) {
        const unsigned char letter = (unsigned char)column.text[i + prefix];
        same = letter == '.' || tolower(letter) == tolower((unsigned char)row.text[i]);
    }
    return same;
}

// 0, 1, 2... or V1, V2, V3...: what a program writes when it has no names.
static bool is_numbering(Field field)
{
    const size_t prefix = field.length > 1 && (*field.text == 'V' || *field.text == 'X');
    return field_is_index((Field){field.text + prefix, field.length - prefix});
}

TableEvidence table_layout_evidence(const TextTable *text, const TableLayout *layout)
{
    const size_t rows = text->sampled - layout->first;
    if (!layout->header || layout->feature_count < 2 || rows < 2) {
        return TABLE_UNLIKELY;
    }
    size_t shared = 0;
    size_t numbered_rows = 0;
    size_t ayes = 0;
    size_t ragged = 0;
    for (size_t row = layout->first; row < text->sampled; row++) {
        const Record *record = &text->sample[row];
        const Field name = record_at(record, layout->names);
        bool found = false;
        for (size_t column = 0; !found && column < layout->width; column++) {
            // A matrix may have ids in front of its names.
            found = (name.length && is_same_name(table_layout_heading(layout, column), name)) ||
                    (layout->roles[1] == COLUMN_TEXT &&
                     is_same_name(table_layout_heading(layout, column), record_at(record, 1)));
        }
        shared += found;
        numbered_rows += (layout->names == NO_COLUMN || is_numbering(name)) &&
                         !(found && layout->roles[1] == COLUMN_TEXT);
        ayes += field_among(record_at(record, layout->width / 2), "y|n|yea|nay|aye");
        ragged += record->count < layout->width || record->used > layout->width;
    }
    const bool numbered =
        numbered_rows == rows || is_numbering(table_layout_heading(layout, layout->width - 1));
    if (2 * ayes > rows || 4 * ragged > rows || (2 * shared >= rows && numbered_rows < rows)) {
        return TABLE_UNLIKELY;
    }
    if (layout->text_count > 0 || layout->coded) {
        return TABLE_EVIDENT;
    }
    if (!numbered) {
        // Between spaces, a matrix's title may happen to have a word for each column.
        const bool titled =
            text->splitter.separator == SEPARATOR_BLANKS && has_mirrored_corner(text, layout);
        return titled ? TABLE_UNLIKELY : TABLE_EVIDENT;
    }
    const bool tall = rows > layout->feature_count + 1;
    return tall || !has_mirrored_corner(text, layout) ? TABLE_UNLESS_SQUARE : TABLE_UNLIKELY;
}
