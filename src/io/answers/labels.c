#include "io/answers/labels.h"

#include <strings.h>

static bool refuse_third(Source *source, const LabelCodes *labels)
{
    return source_fail(
        source, labels->lines[2],
        "'%s' is a third side, after '%s' and '%s'; write NA for a vertex on neither",
        labels->names[2].text, labels->names[0].text, labels->names[1].text);
}

int8_t labels_code(Source *source, LabelCodes *labels, size_t line, Field field)
{
    const bool minus = field.length == 1 && *field.text == '-';
    if (!minus && field_is_missing(field)) {
        return 0;
    }
    Name name;
    Number number;
    if (field_number(field, 0, &number)) {
        TEXT_FORMAT(name.text, "%.15g", number.value + 0.0);
        labels->has_sign |= number.value == -1 || (number.value == 1 && *field.text == '+');
    } else if (!field_name(field, &name)) {
        source_fail(source, line, "the side '%.*s...' is too long", FIELD_SHOWN(field));
        return 0;
    }
    size_t index = 0;
    while (index < labels->count && strcasecmp(labels->names[index].text, name.text) != 0) {
        index++;
    }
    if (index == COUNT_OF(labels->names)) {
        refuse_third(source, labels);
        return 0;
    }
    if (index == labels->count) {
        labels->names[index] = name;
        labels->lines[labels->count++] = line;
    }
    return (int8_t)(index + 1);
}

// From 1, or 0 if there is no such label.
static size_t code_of(const LabelCodes *labels, const char *words)
{
    for (size_t i = 0; i < labels->count; i++) {
        if (field_among((Field){labels->names[i].text, strlen(labels->names[i].text)}, words)) {
            return i + 1;
        }
    }
    return 0;
}

bool labels_decode(Source *source, const LabelCodes *labels, Answer *answer)
{
    // 0 is undecided beside signs, or alone; so is a dash beside two other labels.
    const size_t undecided = labels->has_sign || labels->count == 1 ? code_of(labels, "0")
                             : labels->count == 3                   ? code_of(labels, "-")
                                                                    : 0;
    if (labels->count == 3 && !undecided) {
        return refuse_third(source, labels);
    }
    // Any other pair of labels is taken in alphabetical order, not in the order of the rows.
    size_t plus = code_of(labels, "1|+|true|yes");
    const size_t minus = code_of(labels, "-1|-|false|no");
    for (size_t code = 1, given = plus; !given && code <= labels->count; code++) {
        if (code != undecided && code != minus &&
            (!plus || strcasecmp(labels->names[code - 1].text, labels->names[plus - 1].text) < 0)) {
            plus = code;
        }
    }
    for (size_t v = 0; v < answer->n; v++) {
        const size_t code = (size_t)answer->sides[v];
        answer->sides[v] = (int8_t)(code == 0 || code == undecided ? 0 : code == plus ? 1 : -1);
    }
    answer_sort_by_label(answer);
    return true;
}
