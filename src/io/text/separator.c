#include "io/text/separator.h"

#include "io/text/field.h"

// What a line holds outside quotes.
typedef struct Census {
    size_t count[UINT8_MAX + 1];
    size_t words, numbers; // between blanks
    size_t comma_words;    // words that hold a comma, and are not one number
} Census;

static void count_word(Census *census, const char *start, const char *end, bool has_comma)
{
    if (end > start) {
        const Field word = {start, (size_t)(end - start)};
        const bool number = field_is_number(word) && is_digit(end[-1]);
        census->words++;
        census->numbers += number || field_is_missing(word);
        census->comma_words += has_comma && !number;
    }
}

static void take_census(Line line, Census *census)
{
    enum { ENOUGH = 4096 };
    *census = (Census){0};
    const char *end = line.text + line.length;
    while (end > line.text && (end[-1] == ' ' || end[-1] == '\t')) {
        end--;
    }
    const char *word = line.text;
    const char *at = line.text;
    bool quoted = false;
    bool has_comma = false;
    for (; at < end && (at - line.text < ENOUGH || is_digit(*at) || *at == ','); at++) {
        const bool opens_field = at == line.text || strchr(" \t,;|\"", at[-1]);
        if (*at == '"' && (quoted || opens_field)) {
            quoted = !quoted;
        } else if (!quoted && *at == '{' && at > line.text && at[-1] == ' ' && end[-1] == '}') {
            break; // NetworkX's attributes
        } else if (!quoted) {
            census->count[(unsigned char)*at]++;
            has_comma |= *at == ',';
            if (*at == ' ' || *at == '\t') {
                count_word(census, word, at, has_comma);
                word = at + 1;
                has_comma = false;
            }
        }
    }
    if (at - line.text < ENOUGH || census->words == 0) {
        count_word(census, word, at, has_comma);
    }
}

static bool ends_with_number(Line line, char separator)
{
    const char *end = line.text + line.length;
    while (end > line.text && end[-1] == separator) {
        end--;
    }
    const char *last = memrchr(line.text, separator, (size_t)(end - line.text));
    return last && last[1] != ',' &&
           field_is_number(field_trim(last + 1, (size_t)(end - last - 1)));
}

// The separator that this line, taken alone, speaks for.
static char favourite(Line line)
{
    Census census;
    take_census(line, &census);
    const size_t *count = census.count;
    if (count['\t']) {
        // Spaces between numbers, as well as tabs.
        const bool mixed = census.numbers == census.words && census.words > count['\t'] + 1;
        return mixed ? SEPARATOR_BLANKS : '\t';
    }
    const bool decimal_commas = census.words >= 3 && census.comma_words == 0 &&
                                census.numbers + 2 >= census.words &&
                                (census.words > 3 || census.numbers != 2 || count[','] == 1);
    // Semicolons may stand within names. Then the commas outnumber them, or set off a number.
    if (count[';'] && count[','] <= 2 * count[';'] + 1 &&
        (!count[','] || ends_with_number(line, ';') || !ends_with_number(line, ','))) {
        return ';';
    }
    if (count[','] && !decimal_commas) {
        return ',';
    }
    // Tabs after a name stand for missing values.
    if (memmem(line.text, line.length, "\t\t", 2) && census.numbers < census.words) {
        return '\t';
    }
    if (census.words > 1) {
        return count['|'] && census.words == 2 * count['|'] + 1 ? '|' : SEPARATOR_BLANKS;
    }
    return count['|'] ? '|' : memchr(line.text, '\t', line.length) ? '\t' : SEPARATOR_NONE;
}

char separator_detect(const Line *lines, size_t count)
{
    static const char candidates[] = {'\t', ';', ',', '|', SEPARATOR_BLANKS};
    size_t votes[UINT8_MAX + 1] = {0};
    // The last lines of a triangle have nothing to separate.
    size_t cast = 0;
    bool commas_throughout = true;
    bool semicolons_throughout = true;
    for (size_t i = count; i-- > 0 && (i >= count / 2 || cast == 0);) {
        const char separator = favourite(lines[i]);
        votes[(unsigned char)separator]++;
        cast += separator != SEPARATOR_NONE;
        commas_throughout &= memchr(lines[i].text, ',', lines[i].length) != NULL;
        semicolons_throughout &= memchr(lines[i].text, ';', lines[i].length) != NULL;
    }
    char best = SEPARATOR_BLANKS;
    for (size_t i = COUNT_OF(candidates); i-- > 0;) {
        const size_t support = votes[(unsigned char)candidates[i]];
        best = support > 0 && support >= votes[(unsigned char)best] ? candidates[i] : best;
    }
    return best == ';' && commas_throughout && !semicolons_throughout && votes[','] ? ',' : best;
}

const char *separator_name(char separator)
{
    return separator == ','    ? "commas"
           : separator == ';'  ? "semicolons"
           : separator == '\t' ? "tabs"
           : separator == '|'  ? "bars"
                               : "spaces";
}
