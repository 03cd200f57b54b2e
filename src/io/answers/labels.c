#include "io/answers/labels.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// 0 after a failure.
static Label code_for(Source *source, LabelCodes *labels, size_t line, Field field)
{
    Name name;
    Number number;
    if (field_number(field, 0, &number)) {
        TEXT_FORMAT(name.text, "%.15g", number.value + 0.0);
        labels->has_sign |= number.value == -1 || (number.value == 1 && *field.text == '+');
    } else if (!field_name(field, &name)) {
        source_fail(source, line, "the label '%.*s...' is too long", FIELD_SHOWN(field));
        return 0;
    }
    const size_t length = strlen(name.text);
    Name folded;
    for (size_t i = 0; i <= length; i++) {
        folded.text[i] = (char)(name.text[i] > 0 ? tolower(name.text[i]) : name.text[i]);
    }
    const Vertex index = names_intern(&labels->folded, &source->scratch, folded.text, length);
    if (index == labels->written.count) {
        names_intern(&labels->written, &source->scratch, name.text, length);
    }
    return source->scratch.failed ? source_out_of_memory(source) : index + 1;
}

bool labels_set(Source *source, LabelCodes *labels, size_t vertex, size_t line, Field field)
{
    if (!POOL_RESERVE(&source->scratch, labels->codes, labels->capacity, vertex + 1)) {
        return source_out_of_memory(source);
    }
    while (labels->count <= vertex) {
        labels->codes[labels->count++] = 0;
    }
    if (field_among(field, "-") || !field_is_missing(field)) {
        labels->codes[vertex] = code_for(source, labels, line, field);
    }
    return !source->failed;
}

typedef struct SortedLabel {
    const char *text;
    Label code;
} SortedLabel;

// The usual words for the side +1 come first, and those for -1 last.
static int side_rank(const char *text)
{
    const Field field = {text, strlen(text)};
    return field_among(field, "-1|-|false|no") - field_among(field, "1|+|true|yes");
}

static int compare_sides(const void *first, const void *second)
{
    const char *a = ((const SortedLabel *)first)->text;
    const char *b = ((const SortedLabel *)second)->text;
    return side_rank(a) != side_rank(b) ? side_rank(a) - side_rank(b) : strcmp(a, b);
}

// By the text before the first digit, and then by length, so that g9 comes before g10.
static int compare_groups(const void *first, const void *second)
{
    const char *a = ((const SortedLabel *)first)->text;
    const char *b = ((const SortedLabel *)second)->text;
    const size_t stem_a = strcspn(a, "0123456789");
    const size_t stem_b = strcspn(b, "0123456789");
    const int stems = strncmp(a, b, stem_a < stem_b ? stem_a : stem_b);
    if (stems || stem_a != stem_b) {
        return stems ? stems : stem_a < stem_b ? -1 : 1;
    }
    return strlen(a) == strlen(b) ? strcmp(a, b) : strlen(a) < strlen(b) ? -1 : 1;
}

// Lists the labels that name a group, and returns how many. A 0 names none beside signs, or alone;
// nor does a dash beside two others.
static size_t list_groups(const LabelCodes *labels, SortedLabel *sorted)
{
    const size_t all = labels->folded.count;
    bool signs = labels->has_sign || all == 1;
    for (Vertex i = 0; i < all; i++) {
        const char *text = names_at(&labels->folded, i);
        signs &= side_rank(text) != 0 || strcmp(text, "0") == 0;
    }
    size_t count = 0;
    for (Vertex i = 0; i < all; i++) {
        sorted[count] = (SortedLabel){names_at(&labels->folded, i), i + 1};
        count += strcmp(sorted[count].text, signs ? "0" : all > 2 ? "-" : "") != 0;
    }
    qsort(sorted, count, sizeof *sorted, count > 2 ? compare_groups : compare_sides);
    return count;
}

bool labels_decode(Source *source, const LabelCodes *labels, size_t n, Pool *pool, Answer *answer)
{
    SortedLabel *sorted = POOL_ARRAY(&source->scratch, labels->folded.count + 1, SortedLabel);
    Label *group_of = POOL_ARRAY(&source->scratch, labels->folded.count + 1, Label);
    Names *names = POOL_ARRAY(pool, 1, Names);
    const size_t count = sorted ? list_groups(labels, sorted) : 0;
    if (count == n && n > 3) {
        return source_fail(source, 0,
                           "no two vertices share a label, so these are no groups; "
                           "--truth-column names the column to read");
    }
    if (source->scratch.failed || !(count > 2 ? answer_make_groups(answer, pool, n, count)
                                              : answer_make(answer, pool, ANSWER_LABELS, n))) {
        return source_out_of_memory(source);
    }
    for (Label i = 0; i < count; i++) {
        const char *text = names_at(&labels->written, sorted[i].code - 1);
        names_intern(names, pool, text, strlen(text));
        group_of[sorted[i].code] = count == 1 && side_rank(sorted[i].text) > 0 ? 2 : i + 1;
    }
    for (Vertex v = 0; v < n && v < labels->count; v++) {
        answer_set_label(answer, v, group_of[labels->codes[v]]);
    }
    answer->group_names = count > 1 ? names : NULL;
    answer_sort_by_label(answer);
    return !pool->failed || source_out_of_memory(source);
}
