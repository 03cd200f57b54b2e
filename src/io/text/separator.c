#include "io/text/separator.h"

#include "io/text/field.h"

// What a line holds outside quotes.
typedef struct LineCounts {
    size_t count[UINT8_MAX + 1];
    size_t words, numbers; // between blanks
    size_t comma_words;    // words that hold a comma, and are not one number
} LineCounts;

static void count_word(LineCounts *counts, const char *start, const char *end, bool has_comma)
{
    if (end > start) {
        const Field word = {start, (size_t)(end - start)};
        const bool number = field_is_number(word) && is_digit(end[-1]);
        counts->words++;
        counts->numbers += number || field_is_missing(word);
        counts->comma_words += has_comma && !number;
    }
}

static void count_line(Line line, LineCounts *counts)
{
    enum { ENOUGH = 4096 };
    *counts = (LineCounts){0};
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
        } else if (!quoted && *at == '{' && at > line.text && strchr(" \t,;", at[-1]) &&
                   end[-1] == '}') {
            break; // NetworkX's attributes
        } else if (!quoted) {
            counts->count[(unsigned char)*at]++;
            has_comma |= *at == ',';
            if (*at == ' ' || *at == '\t') {
                count_word(counts, word, at, has_comma);
                word = at + 1;
                has_comma = false;
            }
        }
    }
    if (at - line.text < ENOUGH || counts->words == 0) {
        count_word(counts, word, at, has_comma);
    }
}

static bool ends_with_number(Line line, char separator)
{
    const char *end = line.text + line.length;
    while (end > line.text && end[-1] == separator) {
        end--;
    }
    const char *last = end;
    while (last > line.text && last[-1] != separator) {
        last--;
    }
    return last > line.text && *last != ',' &&
           field_is_number(field_trim(last, (size_t)(end - last)));
}

// The separator that this line, taken alone, speaks for.
static char separator_of(Line line)
{
    LineCounts counts;
    count_line(line, &counts);
    const size_t *count = counts.count;
    if (count['\t']) {
        // Spaces between numbers, as well as tabs.
        const bool mixed = counts.numbers == counts.words && counts.words > count['\t'] + 1;
        return mixed ? SEPARATOR_BLANKS : '\t';
    }
    const bool decimal_commas = counts.words >= 3 && counts.comma_words == 0 &&
                                counts.numbers + 2 >= counts.words &&
                                (counts.words > 3 || counts.numbers != 2 || count[','] == 1);
    // Semicolons may stand within names. Then the commas outnumber them, or set off a number.
    if (count[';'] && count[','] <= 2 * count[';'] + 1 &&
        (!count[','] || ends_with_number(line, ';') || !ends_with_number(line, ','))) {
        return ';';
    }
    if (count[','] && !decimal_commas) {
        return ',';
    }
    // Tabs after a name stand for missing values.
    if (memmem(line.text, line.length, "\t\t", 2) && counts.numbers < counts.words) {
        return '\t';
    }
    if (counts.words > 1) {
        return count['|'] && counts.words == 2 * count['|'] + 1 ? '|' : SEPARATOR_BLANKS;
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
        const char separator = separator_of(lines[i]);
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
