#include "io/text/field.h"

#include <math.h>

#include "graph/lookalikes.h"

enum { LONGEST_NUMBER = 400, LONGEST_INDEX = 18 };

static bool is_space(char byte)
{
    return byte == ' ' || byte == '\t';
}

Field field_trim(const char *text, size_t length)
{
    static const char hard_space[] = "\xc2\xa0";
    for (;;) {
        if (length > 0 && is_space(text[0])) {
            text++;
            length--;
        } else if (length > 0 && is_space(text[length - 1])) {
            length--;
        } else if (length > 1 && memcmp(text, hard_space, 2) == 0) {
            text += 2;
            length -= 2;
        } else if (length > 1 && memcmp(text + length - 2, hard_space, 2) == 0) {
            length -= 2;
        } else {
            return (Field){text, length};
        }
    }
}

bool field_equal(Field a, Field b)
{
    return a.length == b.length && (a.length == 0 || memcmp(a.text, b.text, a.length) == 0);
}

// Not tolower(), which in a Turkish locale would not make I an i.
static char lower_case(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? (char)(letter - 'A' + 'a') : letter;
}

bool field_among(Field field, const char *words)
{
    for (const char *word = words; *word;) {
        size_t same = 0;
        while (same < field.length && word[same] != '|' &&
               lower_case(field.text[same]) == word[same]) {
            same++;
        }
        word += same;
        if (same == field.length && (*word == '|' || !*word)) {
            return true;
        }
        while (*word && *word++ != '|') {
        }
    }
    return false;
}

bool field_is_missing(Field field)
{
    return field.length == 0 ||
           (!is_digit(field.text[field.length - 1]) &&
            field_among(field, "na|nan|?|n/a|#n/a|<na>|-nan|+nan|null|none|.|-|--|\xe2\x80\x93|"
                               "\xe2\x80\x94"));
}

// Whether the digits before `end` stand in threes, with `mark` between them.
static bool is_grouped(const char *text, const char *end, char mark)
{
    const size_t length = (size_t)(end - text);
    bool grouped = length > 4 && length % 4 != 0 && *text != '0';
    for (size_t i = 0; grouped && i < length; i++) {
        grouped = (length - i) % 4 == 0 ? text[i] == mark : is_digit(text[i]);
    }
    return grouped;
}

static void remove_all(char *text, char unwanted)
{
    char *out = text;
    for (; *text; text++) {
        if (*text != unwanted) {
            *out++ = *text;
        }
    }
    *out = '\0';
}

// Finds the decimal mark of an unsigned number, and takes out whatever groups its thousands.
static void ungroup(char *digits, char mark, Number *number)
{
    const char *first = strpbrk(digits, ".,' ");
    if (!first) {
        return;
    }
    const char lead = *first;
    const char *decimal = strchr(first, lead == '.' ? ',' : '.');
    const bool could_be_decimal = lead == '.' || lead == ',';
    if (!decimal && !could_be_decimal) {
        decimal = strchr(first, ',');
    }
    const bool grouped = is_grouped(digits, decimal ? decimal : first + strlen(first), lead);
    const bool alone = could_be_decimal && !decimal && !strchr(first + 1, lead);
    if (!grouped || (alone && (!mark || mark == lead))) {
        number->mark = could_be_decimal ? lead : '.';
        number->doubtful = grouped;
        return;
    }
    number->mark = decimal ? *decimal : lead == '.' ? ',' : lead == ',' ? '.' : '\0';
    remove_all(digits, lead);
}

bool field_number(Field field, char mark, Number *number)
{
    *number = (Number){0};
    static const char minus_sign[] = "\xe2\x88\x92";
    const bool typeset = field.length > 3 && memcmp(field.text, minus_sign, 3) == 0;
    const bool negative = typeset || (field.length > 0 && *field.text == '-');
    const size_t skipped = typeset ? 3 : negative || (field.length > 0 && *field.text == '+');
    Field rest = {field.text + skipped, field.length - skipped};
    while (rest.length > 0 && (rest.text[rest.length - 1] == '*' ||
                               (rest.text[rest.length - 1] == '%' && !number->suffix))) {
        number->suffix = rest.text[rest.length - 1];
        rest = field_trim(rest.text, rest.length - 1);
    }
    if (rest.length == 0 || rest.length > LONGEST_NUMBER) {
        return false;
    }
    if (!is_digit(*rest.text) && *rest.text != '.' && *rest.text != ',') {
        number->value = negative ? -INFINITY : INFINITY;
        return field_among(rest, "inf|infinity|\xe2\x88\x9e");
    }
    char digits[LONGEST_NUMBER + TEXT_SLACK];
    size_t length = 0;
    for (size_t i = 0; i < rest.length; i++) {
        // The no-break spaces, wide and narrow, that group thousands.
        const size_t extra = memcmp(rest.text + i, "\xc2\xa0", 2) == 0       ? 1
                             : memcmp(rest.text + i, "\xe2\x80\xaf", 3) == 0 ? 2
                                                                             : 0;
        digits[length++] = extra ? ' ' : rest.text[i];
        i += extra;
    }
    memset(digits + length, 0, TEXT_SLACK);
    ungroup(digits, mark, number);
    const char *end = number_scan(digits, number->mark ? number->mark : NO_MARK, &number->value);
    number->value /= (negative ? -1 : 1) * (number->suffix == '%' ? 100 : 1);
    return end && !*end;
}

bool field_is_number(Field field)
{
    Number number;
    return field_number(field, 0, &number);
}

bool field_is_text(Field field)
{
    return !field_is_number(field) && !field_is_missing(field);
}

bool field_index(Field field, uint64_t *index)
{
    const char *text = field.text;
    if (field.length == 0 || !is_digit(text[0]) || (text[0] == '0' && is_digit(text[1]))) {
        return false;
    }
    size_t digits = number_digits(text, index);
    for (; digits < field.length && digits < LONGEST_INDEX && is_digit(text[digits]); digits++) {
        *index = *index * 10 + (uint64_t)(text[digits] - '0');
    }
    if (digits == field.length) {
        return true;
    }
    size_t at = digits;
    if (text[at] == '.' || text[at] == ',') {
        for (at++; at < field.length && text[at] == '0';) {
            at++;
        }
        const bool may_be_thousands = digits <= 3 && at == digits + 4 && *index > 0;
        if (at == field.length) {
            return at > digits + 1 && !(may_be_thousands && text[digits] == ',');
        }
    }
    Number number;
    if (!memchr(text, '+', field.length) || !field_number(field, 0, &number) ||
        number.value > 1e15) {
        return false;
    }
    *index = (uint64_t)llround(number.value);
    return fabs(number.value - (double)*index) <= 1e-15 * number.value;
}

bool field_is_index(Field field)
{
    uint64_t index = 0;
    return field_index(field, &index);
}

bool field_whole(Field field, uint64_t *whole)
{
    if (field.length > 0 && number_digits(field.text, whole) == field.length) {
        return true;
    }
    Number number;
    if (!field_number(field, memchr(field.text, '.', field.length) ? ',' : '.', &number) ||
        !(number.value >= 0 && number.value < 1e15) || number.value != floor(number.value)) {
        return false;
    }
    *whole = (uint64_t)number.value;
    return true;
}

bool field_name(Field field, Name *name)
{
    uint64_t index = 0;
    if (field_index(field, &index)) {
        name->length = (size_t)(format_count(name->text, index) - name->text);
    } else {
        const bool guarded =
            field.length > 1 && *field.text == '\'' && format_is_formula(field.text, field.length);
        name->length = field.length - guarded;
        if (name->length == 0 || name->length > LIMIT_NAME_BYTES) {
            return false;
        }
        memcpy(name->text, field.text + guarded, name->length);
    }
    name->text[name->length] = '\0';
    return true;
}

Vertex field_intern(Source *source, size_t line, Field field, Names *names, Pool *pool)
{
    Name name;
    if (!field_name(field, &name)) {
        if (field.length == 0) {
            source_fail(source, line,
                        "a name is empty; remove the row if it only gives units or totals");
        } else {
            source_fail(source, line, "the name '%.*s...' is past the limit of %d bytes",
                        FIELD_SHOWN(field), LIMIT_NAME_BYTES);
        }
        return NO_VERTEX;
    }
    const Vertex vertex = names_intern(names, pool, name.text, name.length);
    if (vertex == NO_VERTEX) {
        source_out_of_memory(source);
    } else if (vertex >= LIMIT_VERTICES) {
        source_fail(source, line, "the names are past the limit of %d", LIMIT_VERTICES);
        return NO_VERTEX;
    }
    return vertex;
}

bool field_add_name(Source *source, size_t line, Field field, const char *what, Names *names,
                    Pool *pool)
{
    const size_t next = names->count;
    const Vertex vertex = field_intern(source, line, field, names, pool);
    return vertex != NO_VERTEX &&
           (vertex == next || source_fail(source, line, "the name '%s' is repeated: %ss %u and %zu",
                                          names_at(names, vertex), what, vertex + 1, next + 1));
}

void field_note_lookalikes(Source *source, const Names *names)
{
    Vertex pair[2];
    if (lookalikes_find(names, pair)) {
        source_note(source, "'%.60s' and '%.60s' look alike, but are taken as two names",
                    names_at(names, pair[0]), names_at(names, pair[1]));
    }
}
