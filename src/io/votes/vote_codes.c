#include "io/votes/vote_codes.h"

#include <math.h>

// What a cell says, whatever its spelling. The digits 0 to 9 are themselves.
typedef enum Symbol { MINUS_ONE = 10, YES, NO, ABSENT, UNKNOWN, SYMBOL_COUNT } Symbol;

typedef struct Coding {
    const char *name;
    const char *meanings; // of each symbol: + or -, 0 for an absence, or x if it has no place
} Coding;

static const Coding binary = {"1/0", "-+xxxxxxxxxxx0x"};
static const Coding signs = {"+1/-1", "0+xxxxxxxx-xx0x"};
static const Coding words = {"yes/no", "x+xxxxxxxx-+-0x"};
static const Coding voteview = {"Voteview's codes", "0+++---000xxx0x"};
static const Coding stated = {"your codes", "00000000000+-00"};

enum { CODES_LISTED = 12 };

static Symbol symbol_of(Field cell)
{
    Number number;
    if (field_number(cell, 0, &number)) {
        const bool digit =
            number.value >= 0 && number.value <= 9 && number.value == floor(number.value);
        return digit ? (Symbol)number.value : number.value == -1 ? MINUS_ONE : UNKNOWN;
    }
    return field_among(cell, "y|yes|yea|aye|true|t|for")   ? YES
           : field_among(cell, "n|no|nay|false|f|against") ? NO
           : field_is_missing(cell) ||
                   field_among(cell,
                               "abstain|abstained|abstention|absent|present|not voting|nv|excused")
               ? ABSENT
               : UNKNOWN;
}

// 2 if the list has this very spelling, and 1 if it has the same number or word.
static int match(const Record *list, Field cell)
{
    const size_t found = record_find_field(list, cell.length ? cell : (Field){"NA", 2});
    int best = found == NO_COLUMN ? 0 : 1 + field_equal(list->fields[found], cell);
    Number a;
    Number b;
    for (size_t i = 0; i < list->used && !best; i++) {
        best =
            field_number(cell, 0, &a) && field_number(list->fields[i], 0, &b) && a.value == b.value;
    }
    return best;
}

static Symbol symbol_under(const VoteCodes *codes, Field cell)
{
    const int yes = match(&codes->stated[0], cell);
    const int no = match(&codes->stated[1], cell);
    const Symbol symbol = yes > no ? YES : no > 0 ? NO : symbol_of(cell);
    return codes->stated[0].used && !yes && !no && symbol != ABSENT ? UNKNOWN : symbol;
}

CellKind vote_codes_judge(const VoteCodes *codes, Field cell)
{
    const Symbol symbol = symbol_under(codes, cell);
    return symbol == UNKNOWN ? CELL_OTHER : symbol == ABSENT ? CELL_ABSENCE : CELL_VOTE;
}

static Field spelling(const VoteCodes *codes, int code)
{
    return (Field){codes->spellings[code], strlen(codes->spellings[code])};
}

int8_t vote_codes_add(VoteCodes *codes, Field cell, size_t line)
{
    cell.length = cell.length < CODE_BYTES ? cell.length : CODE_BYTES;
    for (int code = 0; code <= codes->last; code++) {
        if (field_equal(cell, spelling(codes, code))) {
            return (int8_t)code;
        }
    }
    // The last places are kept for spellings that mean something.
    if (codes->last >= MOST_CODES / 2 &&
        (codes->last == MOST_CODES - 1 || vote_codes_judge(codes, cell) == CELL_OTHER)) {
        codes->lines[MOST_CODES] = line;
        return MOST_CODES;
    }
    codes->lines[++codes->last] = line;
    memcpy(codes->spellings[codes->last], cell.text, cell.length);
    return codes->last;
}

// Those that `symbols` has as unknown, or all if it is NULL.
static void list_codes(const VoteCodes *codes, const Symbol *symbols, char *list, size_t size)
{
    for (int code = 1, listed = 0; code <= codes->last && listed <= CODES_LISTED; code++) {
        if (!symbols || symbols[code] == UNKNOWN) {
            text_append(list, size, listed++ < CODES_LISTED ? "%s'%.16s'" : "%sand more",
                        *list ? ", " : "", codes->spellings[code]);
        }
    }
}

bool vote_codes_ask(const VoteCodes *codes, Source *source, size_t line, const char *reason)
{
    char list[320] = "";
    list_codes(codes, NULL, list, sizeof list);
    return source_fail(source, line,
                       "%s. The codes found are %s; say which mean yes and no with --yes CODES and "
                       "--no CODES (NA for an empty cell), and all others are absences",
                       reason, *list ? list : "none");
}

// The coding that the commonest symbols speak for. Voteview's are nearly all a plain 1 or 6.
static const Coding *choose_coding(const VoteCodes *codes, const size_t count[SYMBOL_COUNT])
{
    const bool like_voteview = count[6] > count[2] + count[3] + count[4] + count[5] &&
                               (count[9] ? 10 : 1) * count[6] >= count[0];
    return codes->stated[0].used              ? &stated
           : count[YES] || count[NO]          ? &words
           : count[MINUS_ONE]                 ? &signs
           : codes->voteview || like_voteview ? &voteview
                                              : &binary;
}

static bool apply(const VoteCodes *codes, Source *source, const Votes *votes, const int8_t *meaning)
{
    size_t total[2] = {0};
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
        total[0] += yes;
        total[1] += no;
        unanimous += yes == 0 || no == 0;
    }
    if (total[0] == 0 || total[1] == 0) {
        return vote_codes_ask(codes, source, 0,
                              total[0]   ? "in this reading nobody ever votes no"
                              : total[1] ? "in this reading nobody ever votes yes"
                                         : "nobody voted: every cell is an absence");
    }
    const size_t absences = votes->n * votes->m - total[0] - total[1];
    source_note_count(source, "", absences, "absence", "");
    source_note_count(source, "", unanimous, "unanimous poll", "");
    return true;
}

bool vote_codes_decode(const VoteCodes *codes, Source *source, const Votes *votes)
{
    size_t uses[MOST_CODES + 1] = {0};
    for (size_t i = 0; i < votes->n * votes->m; i++) {
        uses[votes->values[i]]++;
    }
    Symbol symbols[MOST_CODES + 1];
    size_t count[SYMBOL_COUNT] = {0};
    for (int code = 0; code <= MOST_CODES; code++) {
        symbols[code] = code > codes->last ? UNKNOWN : symbol_under(codes, spelling(codes, code));
        count[symbols[code]] += uses[code];
    }
    const Coding *coding = choose_coding(codes, count);
    int8_t meaning[MOST_CODES + 1];
    for (int code = 0; code <= MOST_CODES; code++) {
        const char sign = coding->meanings[symbols[code]];
        if (sign == 'x' && uses[code] > 0) {
            char reason[128];
            TEXT_FORMAT(reason, "'%s' is not a vote among %s", codes->spellings[code],
                        coding->name);
            return vote_codes_ask(codes, source, codes->lines[code], reason);
        }
        meaning[code] = (int8_t)((sign == '+') - (sign == '-'));
    }
    char others[320] = "";
    list_codes(codes, symbols, others, sizeof others);
    source_note(source, "%s%s%s", coding->name, *others ? ", and for absences " : "", others);
    return apply(codes, source, votes, meaning);
}
