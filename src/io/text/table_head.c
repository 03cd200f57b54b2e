#include "io/text/table_head.h"

enum { ROWS_SHOWN = 3, COLUMNS_SHOWN = 14, BYTES_SHOWN = 16, NOTED_COLUMNS = 8 };

TableHead head_make(const TextTable *table, size_t first, const Record *header)
{
    const Record *row = &table->sample[first < table->sampled ? first : 0];
    const bool shifted = header && header->count + 1 == row->count && header->used < table->width;
    return (TableHead){header ? *header : (Record){0}, shifted, first};
}

static bool find_heading(TextTable *table, TableHead *head, Field item)
{
    Record remark;
    for (size_t row = 0; row <= table->sampled; row++) {
        const Record *header = row > 0                        ? &table->sample[row - 1]
                               : table_remark(table, &remark) ? &remark
                                                              : NULL;
        if (header && header->used > 1 && record_find_field(header, item) != NO_COLUMN) {
            *head = head_make(table, row, header);
            return true;
        }
    }
    return false;
}

bool head_choose(TextTable *table, TableHead *head, const Field *items, size_t count,
                 size_t *columns)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t number = 0;
        const bool numbered = field_index(items[i], &number);
        // The first heading settles the header, in which the others must be too.
        const bool found = !numbered && items[i].length > 0 &&
                           (record_find_field(&head->header, items[i]) != NO_COLUMN ||
                            (i == 0 && find_heading(table, head, items[i])));
        columns[i] = found ? record_find_field(&head->header, items[i]) + head->shift : number - 1;
        if (columns[i] >= table->sample[table->sampled - 1].count && columns[i] >= table->width) {
            return head_ask(table, head, "--columns asks for '%.*s', which no column is%s",
                            FIELD_SHOWN(items[i]), numbered ? " (they count from 1)" : " headed");
        }
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (columns[earlier] == columns[i]) {
                return head_ask(table, head, "--columns names column %zu twice", columns[i] + 1);
            }
        }
    }
    return true;
}

void head_note_unused(Source *source, const TableHead *head, const bool *used, size_t width)
{
    char list[200] = "";
    size_t count = 0;
    for (size_t column = 0; column < width; column++) {
        const Field heading = head_at(head, column);
        if (!used[column] && ++count <= NOTED_COLUMNS) {
            TEXT_APPEND(list, "%s", count > 1 ? ", " : "");
            if (heading.length > 0) {
                TEXT_APPEND(list, "'%.*s'", FIELD_SHOWN(heading));
            } else {
                TEXT_APPEND(list, "%zu", column + 1);
            }
        }
    }
    if (count > 0) {
        source_note(source, "ignored column%s %s%s", text_plural(count), list,
                    count > NOTED_COLUMNS ? " and more" : "");
    }
}

bool head_ask(const TextTable *table, const TableHead *head, const char *format, ...)
{
    char text[sizeof(Error)];
    TEXT_FROM_ARGUMENTS(text, sizeof text, format);
    TEXT_APPEND(text, ". The first rows are");
    const size_t headed = head->header.used > 0;
    for (size_t i = 0; i < ROWS_SHOWN && head->first + i < table->sampled + headed; i++) {
        const Record *row = i < headed ? &head->header : &table->sample[head->first + i - headed];
        TEXT_APPEND(text, "%s", i > 0 ? "  / " : "");
        for (size_t column = 0; column < row->used && column < COLUMNS_SHOWN; column++) {
            char cell[BYTES_SHOWN + 1];
            TEXT_FORMAT(cell, "%.*s", FIELD_SHOWN(row->fields[column]));
            TEXT_APPEND(text, " [%zu] %s", column + 1 + (i < headed ? head->shift : 0), cell);
        }
        TEXT_APPEND(text, "%s", row->used > COLUMNS_SHOWN ? " ..." : "");
    }
    return source_fail(table->source, 0, "%s", text);
}

size_t head_require(const TextTable *table, const TableHead *head, const char *name)
{
    const size_t column = name && *name ? record_find_name(&head->header, name) : NO_COLUMN;
    if (name && *name && column == NO_COLUMN) {
        head_ask(table, head, "no column is named '%s'", name);
    }
    return column == NO_COLUMN ? column : column + head->shift;
}
