#include "io/votes/vote_codes.h"

#include <math.h>

VoteCode vote_code_of_number(double value)
{
    if (isnan(value)) {
        return MARK_ABSENT;
    }
    if (value < -1 || value > 9 || value != floor(value)) {
        return MARK_INVALID;
    }
    return value < 0 ? MARK_MINUS_ONE : (VoteCode)value;
}

VoteCode vote_code_parse(Field field)
{
    const char *text = field.text;
    if (field.length == 1 && is_digit(*text)) {
        return (VoteCode)(*text - '0');
    }
    if (field.length == 2 && text[1] == '1' && (*text == '-' || *text == '+')) {
        return *text == '-' ? MARK_MINUS_ONE : (VoteCode)1;
    }
    if (field_among(field, "y|yes|yea|aye|true|t|for")) {
        return MARK_YES;
    }
    if (field_among(field, "n|no|nay|false|f|against")) {
        return MARK_NO;
    }
    if (field_is_missing(field) ||
        field_among(field, "abstain|abstained|abstention|absent|present|not voting|nv|excused")) {
        return MARK_ABSENT;
    }
    Number number;
    return field_number(field, 0, &number) ? vote_code_of_number(number.value) : MARK_INVALID;
}

bool vote_reader_refuse(VoteReader *vote_reader, size_t line, Field field)
{
    return source_fail(&vote_reader->source, line,
                       "'%.*s' is not a vote; use +1/-1, 1/0, y/n, yea/nay or Voteview's codes, "
                       "and NA for an absence",
                       FIELD_SHOWN(field));
}

bool vote_reader_add_side(VoteReader *vote_reader, size_t line, Field field)
{
    Source *source = &vote_reader->source;
    if (!POOL_RESERVE(&source->scratch, vote_reader->sides, vote_reader->side_capacity,
                      vote_reader->side_count + 1)) {
        return source_out_of_memory(source);
    }
    vote_reader->sides[vote_reader->side_count++] =
        labels_code(source, &vote_reader->labels, line, field);
    return !source->failed;
}

bool vote_reader_make(VoteReader *vote_reader, size_t n, size_t m)
{
    Source *source = &vote_reader->source;
    if (n > LIMIT_VERTICES || m > LIMIT_SAMPLES) {
        return source_fail(source, 0, "%zu voters and %zu polls are past the limits of %d and %d%s",
                           n, m, LIMIT_VERTICES, LIMIT_SAMPLES,
                           n <= LIMIT_SAMPLES ? "; check --transpose" : "");
    }
    if (!limits_afford(2.0 * (double)n * (double)m, "the table of votes", source->error)) {
        return source_blame(source, 0);
    }
    Votes *votes = &vote_reader->file->votes;
    *votes = (Votes){n, m, POOL_ARRAY(vote_reader->pool, n * m, int8_t)};
    if (!votes->values) {
        return source_out_of_memory(source);
    }
    return true;
}

void vote_reader_store(const Votes *votes, const int8_t *marks, size_t stride, bool rows_are_polls)
{
    enum { BAND = 64 };
    for (size_t top = 0; top < votes->n; top += BAND) {
        for (size_t poll = 0; poll < votes->m; poll++) {
            int8_t *values = votes_poll(votes, poll);
            for (size_t voter = top; voter < votes->n && voter < top + BAND; voter++) {
                values[voter] =
                    marks[rows_are_polls ? poll * stride + voter : voter * stride + poll];
            }
        }
    }
}

// The earliest of the digits from `low` to `high` in the file, or MARK_INVALID.
static VoteCode first_digit(const VoteReader *vote_reader, unsigned low, unsigned high)
{
    const size_t *lines = vote_reader->first_line;
    VoteCode first = MARK_INVALID;
    for (unsigned mark = low; mark <= high; mark++) {
        if (lines[mark] && (first == MARK_INVALID || lines[mark] < lines[first])) {
            first = (VoteCode)mark;
        }
    }
    return first;
}

// In Voteview's codes, most polls have a nay, and most votes are a plain 1 or 6. A stray 5 among
// ones and zeros is a mistake, and ratings from 1 to 5 are no votes.
static bool resembles_voteview(const Votes *votes)
{
    size_t count[MARK_COUNT] = {0};
    for (size_t i = 0; i < votes->n * votes->m; i++) {
        count[(uint8_t)votes->values[i]]++;
    }
    const size_t nays = count[4] + count[5] + count[6];
    return count[6] > 0 && 10 * nays >= count[0] &&
           count[1] + count[6] >= count[2] + count[3] + count[4] + count[5];
}

// Fills in what each mark means, and returns the coding's name; or NULL after a failure.
static const char *choose_coding(VoteReader *vote_reader, int8_t meaning[MARK_COUNT])
{
    const size_t *seen = vote_reader->first_line;
    const bool words = seen[MARK_YES] || seen[MARK_NO];
    const VoteCode code = first_digit(vote_reader, 2, 9);
    meaning[MARK_YES] = meaning[1] = 1;
    meaning[MARK_NO] = meaning[MARK_MINUS_ONE] = -1;
    if (!words && !seen[MARK_MINUS_ONE] &&
        (vote_reader->voteview ||
         (code != MARK_INVALID && resembles_voteview(&vote_reader->file->votes)))) {
        meaning[2] = meaning[3] = 1;
        meaning[4] = meaning[5] = meaning[6] = -1;
        return "Voteview's codes";
    }
    if (code != MARK_INVALID) {
        source_fail(&vote_reader->source, seen[code], "'%d' is not a vote among %s", code,
                    words                  ? "yes and no"
                    : seen[MARK_MINUS_ONE] ? "+1 and -1"
                                           : "1 and 0; for Voteview's codes (1-3 yea, 4-6 nay) "
                                             "give --format voteview");
        return NULL;
    }
    if (words && seen[0]) {
        source_fail(&vote_reader->source, seen[0],
                    "among yes and no, '0' could be a no or an absence; write no or NA");
        return NULL;
    }
    meaning[0] = seen[MARK_MINUS_ONE] ? 0 : -1;
    return words ? "yes/no" : seen[0] && !seen[MARK_MINUS_ONE] ? "1/0" : "+1/-1";
}

bool vote_reader_decode(VoteReader *vote_reader)
{
    const Votes *votes = &vote_reader->file->votes;
    int8_t meaning[MARK_COUNT] = {0};
    const char *coding = choose_coding(vote_reader, meaning);
    if (!coding) {
        return false;
    }
    size_t absences = 0;
    size_t unanimous = 0;
    for (size_t poll = 0; poll < votes->m; poll++) {
        int8_t *values = votes_poll(votes, poll);
        size_t yes = 0;
        size_t no = 0;
        for (size_t voter = 0; voter < votes->n; voter++) {
            values[voter] = meaning[values[voter]];
            yes += values[voter] > 0;
            no += values[voter] < 0;
        }
        absences += votes->n - yes - no;
        unanimous += yes == 0 || no == 0;
    }
    if (absences == votes->n * votes->m) {
        return source_fail(&vote_reader->source, 0, "nobody voted: every cell is an absence");
    }
    source_note(&vote_reader->source, "%s", coding);
    if (absences) {
        source_note(&vote_reader->source, "%zu absence%s", absences, text_plural(absences));
    }
    if (unanimous) {
        source_note(&vote_reader->source, "%zu unanimous poll%s", unanimous,
                    text_plural(unanimous));
    }
    return true;
}
