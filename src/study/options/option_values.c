// The values of options, to and from text.
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/words.h"
#include "study/options/options.h"

// What follows the name of each change: vertices U, V and W, a STEP, and a number.
typedef struct ChangeForm {
    const char *name;
    const char *fields;
    const char *usage;
} ChangeForm;

static const ChangeForm change_forms[] = {
    [CHANGE_SWAP] = {"swap", "uv", "U V"},
    [CHANGE_MOVE] = {"move", "uv", "U V"},
    [CHANGE_REVERSE] = {"reverse", "uv", "U V"},
    [CHANGE_CARRY] = {"carry", "uvw", "U V W"},
    [CHANGE_ASIDE] = {"aside", "uv", "U V"},
    [CHANGE_CUT] = {"cut", "u", "U"},
    [CHANGE_JOIN] = {"join", "u", "U"},
    [CHANGE_FLIP] = {"flip", "u", "U"},
    [CHANGE_WEIGHT] = {"weight", "uvx", "U V WEIGHT"},
    [CHANGE_CHOOSE] = {"choose", "su", "STEP U"},
    [CHANGE_BETA] = {"beta", "sx", "STEP BETA"},
};

// Each scan returns what follows the number, or NULL if there is none.
static const char *scan_real(const char *text, double *value)
{
    char *end = NULL;
    *value = strtod(text, &end);
    if (end != text && *end == '^') {
        text = end + 1;
        *value = pow(*value, strtod(text, &end));
    }
    return end != text && isfinite(*value) ? end : NULL;
}

// Digits are read exactly; 1e6 and 10^6 go through a double.
static const char *scan_count(const char *text, uint64_t *count)
{
    if (*text < '0' || *text > '9') {
        return NULL;
    }
    char *end = NULL;
    errno = 0;
    *count = strtoull(text, &end, 10);
    if (!*end || !strchr(".eE^", *end)) {
        return errno == 0 ? end : NULL;
    }
    double value = 0;
    const char *rest = scan_real(text, &value);
    if (!rest || value != floor(value) || value >= 0x1p64) {
        return NULL;
    }
    *count = (uint64_t)value;
    return rest;
}

static bool is_all(const char *rest)
{
    return rest && !*rest;
}

static bool copy_text(char *field, size_t size, const char *text)
{
    if (!*text || strlen(text) >= size) {
        return false;
    }
    memmove(field, text, strlen(text) + 1);
    return true;
}

static bool refuse(const Option *option, const char *wanted, const char *value, Error *error)
{
    return error_set(error, "%s%s takes %s, not '%.100s'", option_dashes(option), option->name,
                     wanted, value);
}

static bool refuse_range(const Option *option, const char *noun, const char *value, Error *error)
{
    char wanted[128];
    TEXT_FORMAT(wanted, "%s from %.10g", noun, option->low);
    if (option->high < 0x1p53 || option->type == TYPE_REAL) {
        TEXT_APPEND(wanted, " to %.10g", option->high);
    }
    if (option->zero) {
        TEXT_APPEND(wanted, ", or %s", option->zero);
    }
    return refuse(option, wanted, value, error);
}

static bool in_range(const Option *option, double value)
{
    return value >= option->low && value <= option->high;
}

static bool parse_choice(const Option *option, const char *value, int *field, Error *error)
{
    for (int i = 0; *value && option->choices[i]; i++) {
        if (strcasecmp(option->choices[i], value) == 0) {
            *field = i;
            return true;
        }
    }
    char wanted[256];
    option_list_choices(option, wanted, sizeof wanted);
    return refuse(option, wanted, value, error);
}

static char tuple_separator(const Option *option)
{
    return *strpbrk(option->value, ":,/");
}

static size_t tuple_most(const Option *option)
{
    return 2 + (strchr(option->value, tuple_separator(option)) !=
                strrchr(option->value, tuple_separator(option)));
}

static bool parse_tuple(const Option *option, const char *value, Tuple *field, Error *error)
{
    Tuple tuple = {0};
    const char *rest = scan_count(value, &tuple.at[0]);
    size_t count = 1;
    while (rest && *rest == tuple_separator(option) && count < tuple_most(option)) {
        rest = scan_count(rest + 1, &tuple.at[count++]);
    }
    bool ok = is_all(rest) && count >= option->fewest;
    for (size_t i = 0; i < count; i++) {
        ok = ok && in_range(option, (double)tuple.at[i]);
    }
    if (!ok) {
        char noun[64];
        TEXT_FORMAT(noun, "%s, each", option->value);
        return refuse_range(option, noun, value, error);
    }
    *field = tuple;
    return true;
}

static const char *const length_units[] = {"", "cm", "mm", "in"};

// Not strtod(), which would read 0x6 as one number.
static const char *scan_length(const char *text, double *length, LengthUnit *unit)
{
    char digits[32];
    const size_t count = strspn(text, "0123456789.eE^");
    TEXT_FORMAT(digits, "%.*s", (int)count, text);
    *unit = UNIT_INCHES;
    while (*unit > UNIT_PIXELS && strncasecmp(text + count, length_units[*unit], 2) != 0) {
        (*unit)--;
    }
    const bool sound = count < sizeof digits && is_all(scan_real(digits, length)) && *length > 0;
    return sound ? text + count + strlen(length_units[*unit]) : NULL;
}

static bool parse_size(const Option *option, const char *value, PageSize *field, Error *error)
{
    PageSize size = {0};
    LengthUnit first = UNIT_PIXELS;
    const char *rest = scan_length(value, &size.width, &first);
    rest = rest && *rest == 'x' ? scan_length(rest + 1, &size.height, &size.unit) : NULL;
    const bool whole = size.width == floor(size.width) && size.height == floor(size.height);
    if (!is_all(rest) || (first != UNIT_PIXELS && first != size.unit) ||
        (size.unit == UNIT_PIXELS && !whole)) {
        return refuse(option, "whole pixels, as in 800x600, or lengths, as in 8.5x6cm or 4x3in",
                      value, error);
    }
    *field = size;
    return true;
}

static bool scan_change_field(char field, const char *word, Change *change)
{
    switch (field) {
    case 'u':
        return copy_text(change->u, sizeof change->u, word);
    case 'v':
        return copy_text(change->v, sizeof change->v, word);
    case 'w':
        return copy_text(change->w, sizeof change->w, word);
    case 's':
        return is_all(scan_count(word, &change->step));
    default:
        return is_all(scan_real(word, &change->value)) && fabs(change->value) <= 1e30;
    }
}

static bool parse_change(Settings *settings, const char *value, Error *error)
{
    Words words;
    if (!words_split(value, &words, error)) {
        return false;
    }
    size_t kind = 0;
    while (kind < COUNT_OF(change_forms) &&
           (words.count == 0 || strcmp(change_forms[kind].name, words.at[0]) != 0)) {
        kind++;
    }
    if (kind == COUNT_OF(change_forms)) {
        return refuse(&options[OPTION_CHANGE],
                      "swap, move, reverse, carry, aside, cut, join, flip, weight, choose or beta",
                      value, error);
    }
    const ChangeForm *form = &change_forms[kind];
    Change change = {.kind = (ChangeKind)kind};
    bool ok = words.count == 1 + strlen(form->fields);
    for (size_t i = 1; ok && i < words.count; i++) {
        ok = scan_change_field(form->fields[i - 1], words.at[i], &change);
    }
    if (!ok || (kind == CHANGE_CHOOSE && change.step == 0)) {
        return error_set(error, "write the change as '%s %s', not '%.100s'", form->name,
                         form->usage, value);
    }
    if (kind == CHANGE_BETA && !in_range(&options[OPTION_BETA], change.value)) {
        return refuse_range(&options[OPTION_BETA], "a number", value, error);
    }
    if (settings->change_count == SETTINGS_CHANGES) {
        return error_set(
            error,
            "at most %d changes can be kept: write the order, and go on from it with --start",
            SETTINGS_CHANGES);
    }
    settings->changes[settings->change_count++] = change;
    return true;
}

static bool scan_axis_values(const char *text, Axis *axis)
{
    if (strchr(text, ':')) {
        text = scan_real(text, &axis->low);
        text = text && *text == ':' ? scan_real(text + 1, &axis->high) : NULL;
        text = text && *text == ':' ? scan_count(text + 1, &axis->count) : NULL;
        return is_all(text) && axis->count >= 1;
    }
    axis->listed = true;
    text = scan_real(text, &axis->values[axis->count++]);
    while (text && *text == ',' && axis->count < AXIS_VALUES) {
        text = scan_real(text + 1, &axis->values[axis->count++]);
    }
    axis->low = axis->values[0];
    axis->high = axis->values[axis->count - 1];
    return is_all(text);
}

static bool parse_axis(Settings *settings, const char *value, Error *error)
{
    Axis axis = {0};
    const char *equals = strchr(value, '=');
    if (!equals || !scan_axis_values(equals + 1, &axis)) {
        return refuse(&options[OPTION_VARY], "NAME=LOW:HIGH:COUNT or NAME=A,B,C", value, error);
    }
    TEXT_FORMAT(axis.name, "%.*s", (int)(equals - value), value);
    const OptionId id = option_find(axis.name);
    if (id == OPTION_COUNT || (options[id].type != TYPE_REAL && options[id].type != TYPE_COUNT)) {
        return error_set(error,
                         "--vary needs a numeric parameter, such as snr, k, eps or beta, not '%s'",
                         axis.name);
    }
    if (settings->axis_count == COUNT_OF(settings->axes)) {
        return error_set(error, "at most two parameters can be varied");
    }
    settings->axes[settings->axis_count++] = axis;
    return true;
}

bool option_parse(Settings *settings, OptionId id, const char *value, Error *error)
{
    const Option *option = &options[id];
    void *field = (char *)settings + option->offset;
    if ((option->type == TYPE_FLAG) != (value == NULL)) {
        return error_set(error, "%s%s %s", option_dashes(option), option->name,
                         value ? "takes no value" : "needs a value");
    }
    uint64_t count = 0;
    double real = 0;
    switch (option->type) {
    case TYPE_FLAG:
        *(bool *)field = true;
        return true;
    case TYPE_COUNT:
        if (!(option->zero && strcasecmp(value, option->zero) == 0) &&
            (!is_all(scan_count(value, &count)) || !in_range(option, (double)count))) {
            return refuse_range(option, "a whole number", value, error);
        }
        *(uint64_t *)field = count;
        return true;
    case TYPE_REAL:
        if (!is_all(scan_real(value, &real)) || !in_range(option, real)) {
            const bool chance = option->low == 0 && option->high == 1;
            return refuse_range(option, chance ? "a probability" : "a number", value, error);
        }
        *(double *)field = real;
        return true;
    case TYPE_CHOICE:
        return parse_choice(option, value, field, error);
    case TYPE_TUPLE:
        return parse_tuple(option, value, field, error);
    case TYPE_SIZE:
        return parse_size(option, value, field, error);
    case TYPE_CHANGE:
        return parse_change(settings, value, error);
    case TYPE_AXIS:
        return parse_axis(settings, value, error);
    default:
        if (option->may_be_empty && !*value) {
            *(char *)field = '\0';
            return true;
        }
        return copy_text(field, option->size, value) ||
               error_set(error, "--%s takes from 1 to %zu bytes", option->name, option->size - 1);
    }
}

// With the fewest digits that read back as the same number.
static void append_real(char *text, size_t size, const char *before, double value)
{
    char digits[32];
    for (int precision = 15; precision <= 17; precision++) {
        TEXT_FORMAT(digits, "%.*g", precision, value);
        if (strtod(digits, NULL) == value) {
            break;
        }
    }
    text_append(text, size, "%s%s", before, digits);
}

static void format_tuple(const Option *option, const Tuple *tuple, char *text, size_t size)
{
    text_format(text, size, "%" PRIu64, tuple->at[0]);
    for (size_t i = 1; i < tuple_most(option) && (i < option->fewest || tuple->at[i]); i++) {
        text_append(text, size, "%c%" PRIu64, tuple_separator(option), tuple->at[i]);
    }
}

static void format_size(const PageSize *page, char *text, size_t size)
{
    append_real(text, size, "", page->width);
    append_real(text, size, "x", page->height);
    text_append(text, size, "%s", length_units[page->unit]);
}

static void format_change(const Change *change, char *text, size_t size)
{
    const ChangeForm *form = &change_forms[change->kind];
    text_format(text, size, "%s", form->name);
    for (const char *field = form->fields; *field; field++) {
        if (*field == 's') {
            text_append(text, size, " %" PRIu64, change->step);
        } else if (*field == 'x') {
            append_real(text, size, " ", change->value);
        } else {
            words_append(text, size,
                         *field == 'u'   ? change->u
                         : *field == 'v' ? change->v
                                         : change->w);
        }
    }
}

static void format_axis(const Axis *axis, char *text, size_t size)
{
    text_format(text, size, "%s", axis->name);
    for (size_t i = 0; axis->listed && i < axis->count; i++) {
        append_real(text, size, i ? "," : "=", axis->values[i]);
    }
    if (!axis->listed) {
        append_real(text, size, "=", axis->low);
        append_real(text, size, ":", axis->high);
        text_append(text, size, ":%" PRIu64, axis->count);
    }
}

void option_format(const Settings *settings, OptionId id, size_t index, char *text, size_t size)
{
    const Option *option = &options[id];
    const void *field = (const char *)settings + option->offset;
    *text = '\0';
    switch (option->type) {
    case TYPE_FLAG:
        break;
    case TYPE_COUNT:
        if (option->zero && *(const uint64_t *)field == 0) {
            text_format(text, size, "%s", option->zero);
        } else {
            text_format(text, size, "%" PRIu64, *(const uint64_t *)field);
        }
        break;
    case TYPE_REAL:
        append_real(text, size, "", *(const double *)field);
        break;
    case TYPE_CHOICE:
        text_format(text, size, "%s", option->choices[*(const int *)field]);
        break;
    case TYPE_TUPLE:
        format_tuple(option, field, text, size);
        break;
    case TYPE_SIZE:
        format_size(field, text, size);
        break;
    case TYPE_CHANGE:
        format_change(&settings->changes[index], text, size);
        break;
    case TYPE_AXIS:
        format_axis(&settings->axes[index], text, size);
        break;
    default:
        text_format(text, size, "%s", (const char *)field);
    }
}
