#include "study/script/instruction.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "study/options/options.h"
#include "study/options/revise.h"
#include "study/run/run.h"

const VerbRow verbs[VERB_COUNT] = {
    [VERB_STEP] = {"step", "N|+N|-N|end", "go to a step, or this many forward or back", 1, 1},
    [VERB_PHASE] = {"phase", "[N]", "go N sweeps or phases forward, or -N back", 0, 1},
    [VERB_PLAY] = {"play", "[STEP]", "play to this step, or to the end", 0, 1},
    [VERB_PAUSE] = {"pause", "", "stop playing", 0, 0},
    [VERB_SPEED] = {"speed", "N", "play N moves a second", 1, 1},
    [VERB_BREAK] = {"break", "wrong|phase|VERTEX|off", "where playing and End stop early", 1, 2},
    [VERB_WRONG] = {"wrong", "[-1]", "next wrong move or defect; -1 goes back", 0, 1},
    [VERB_OPEN] = {"open", "INSTANCE", "open a file or model, as on the command line", 1, 31},
    [VERB_SET] = {"set", "OPTION [VALUE]", "change an option: set mu 3, or just mu 3", 1, 2},
    [VERB_UNSET] = {"unset", "OPTION", "put an option back to its default", 1, 1},
    [VERB_FIND] = {"find", "VERTEX", "put the cursor on a vertex", 1, 1},
    [VERB_CHOOSE] = {"choose", "[STEP] VERTEX", "make the move with another candidate", 1, 2},
    [VERB_SWAP] = {"swap", "U V", "exchange two vertices of the answer", 2, 2},
    [VERB_MOVE] = {"move", "U V", "put U just after V", 2, 2},
    [VERB_REVERSE] = {"reverse", "U V", "reverse the stretch from U on to V", 2, 2},
    [VERB_CARRY] = {"carry", "U V W", "move the block from U to V past W", 3, 3},
    [VERB_ASIDE] = {"aside", "U V", "set the block from U to V aside", 2, 2},
    [VERB_CUT] = {"cut", "VERTEX", "break the order after a vertex", 1, 1},
    [VERB_JOIN] = {"join", "VERTEX", "mend the break after a vertex", 1, 1},
    [VERB_FLIP] = {"flip", "VERTEX", "put a vertex on the other side", 1, 1},
    [VERB_WEIGHT] = {"weight", "U V W", "give a pair the weight W, and run again", 3, 3},
    [VERB_UNDO] = {"undo", "", "take back the last edit", 0, 0},
    [VERB_REDO] = {"redo", "", "make it again", 0, 0},
    [VERB_EXPORT] = {"export", "[FILE [FIGURE]]", "write this view as .png, .pdf or .svg", 0, 2},
    [VERB_WRITE] = {"write", "FILE", "write the answer, for --start or --answer", 1, 1},
    [VERB_HELP] = {"help", "", "list the keys and commands", 0, 0},
    [VERB_QUIT] = {"quit", "", "leave; quit! does not ask about edits", 0, 1},
};

static bool misused(const Instruction *instruction, Error *error)
{
    const VerbRow *row = &verbs[instruction->verb];
    return error_set(error, "use :%s%s%s", row->name, *row->arguments ? " " : "", row->arguments);
}

static bool read_whole(const char *word, int64_t *number)
{
    char *end = NULL;
    errno = 0;
    *number = strtoll(word, &end, 10);
    return end != word && !*end && errno == 0 && *number != INT64_MIN;
}

static bool read_real(const char *word, double *number)
{
    char *end = NULL;
    *number = strtod(word, &end);
    return end != word && !*end && isfinite((float)*number);
}

static bool read_step(const char *word, uint64_t *step)
{
    if (strcmp(word, "end") == 0) {
        *step = RUN_END;
        return true;
    }
    int64_t number = 0;
    const bool read = *word != '+' && read_whole(word, &number) && number >= 0;
    *step = (uint64_t)number;
    return read;
}

static bool read_distance(const char *word, int64_t *distance)
{
    return read_whole(word, distance) && *distance != 0;
}

// `break vertex NAME` reaches a vertex whose name is one of the other words.
static bool read_break(Instruction *instruction)
{
    static const char *const words[] = {"off", "wrong", "phase"};
    instruction->stop = BREAK_VERTEX;
    instruction->text = instruction->arguments[instruction->count - 1];
    if (instruction->count == 2) {
        return strcmp(instruction->arguments[0], "vertex") == 0;
    }
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strcmp(instruction->text, words[i]) == 0) {
            instruction->stop = (BreakKind)i;
        }
    }
    return true;
}

static bool read_arguments(Instruction *instruction)
{
    const size_t count = instruction->count;
    const char *first = count ? instruction->arguments[0] : "";
    switch (instruction->verb) {
    case VERB_STEP:
        return *first == '+' || *first == '-' ? read_distance(first, &instruction->distance)
                                              : read_step(first, &instruction->step);
    case VERB_PHASE:
    case VERB_WRONG:
        return read_distance(count ? first : "1", &instruction->distance);
    case VERB_PLAY:
        return read_step(count ? first : "end", &instruction->step);
    case VERB_SPEED:
        return read_real(first, &instruction->number) && instruction->number > 0;
    case VERB_BREAK:
        return read_break(instruction);
    case VERB_CHOOSE:
        instruction->text = instruction->arguments[count - 1];
        return count == 1 || (read_step(first, &instruction->step) && instruction->step > 0 &&
                              instruction->step != RUN_END);
    case VERB_WEIGHT:
        return read_real(instruction->arguments[2], &instruction->number);
    case VERB_QUIT:
        return count == 0 || strcmp(first, "!") == 0;
    default:
        return true;
    }
}

static bool read_option(Instruction *instruction, Error *error)
{
    const char *name = instruction->arguments[0];
    const char *bare = name + strspn(name, "-");
    const char *equals = instruction->count == 1 ? strchr(bare, '=') : NULL;
    char key[WORD_BYTES];
    TEXT_FORMAT(key, "%.*s", (int)(equals ? (size_t)(equals - bare) : strlen(bare)), bare);
    instruction->option = option_find(key);
    instruction->text = instruction->count > 1 ? instruction->arguments[1]
                        : equals               ? equals + 1
                                               : NULL;
    if (instruction->option == OPTION_COUNT || !revise_allows(instruction->option)) {
        return error_set(error, "the visualiser has no option '%s'", name);
    }
    const Option *option = &options[instruction->option];
    if (instruction->verb == VERB_SET && !instruction->text && option->type != TYPE_FLAG) {
        return error_set(error, "use :set %s %s", option->name, option->value);
    }
    return true;
}

// Short forms that a user of vi or less will type.
static const char *expand(const char *line)
{
    static const char *const forms[][2] = {{"q", "quit"}, {"q!", "quit !"}, {"quit!", "quit !"}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (strcmp(line, forms[i][0]) == 0) {
            return forms[i][1];
        }
    }
    return line;
}

static bool read_verb(Instruction *instruction, Error *error)
{
    const Words *words = &instruction->words;
    const char *name = strcmp(words->at[0], "w") == 0 ? "write" : words->at[0];
    for (size_t verb = 0; verb < VERB_COUNT; verb++) {
        if (strcmp(name, verbs[verb].name) == 0) {
            instruction->verb = (Verb)verb;
            instruction->arguments = words->at + 1;
            instruction->count = words->count - 1;
            return true;
        }
    }
    int64_t number = 0;
    const bool is_step = read_whole(name, &number);
    if (!is_step && option_find(name) == OPTION_COUNT) {
        return error_set(error, "there is no command '%s'; :help lists them", name);
    }
    instruction->verb = is_step ? VERB_STEP : VERB_SET;
    instruction->arguments = words->at;
    instruction->count = words->count;
    return true;
}

bool instruction_parse(const char *line, Instruction *instruction, Error *error)
{
    memset(instruction, 0, sizeof *instruction);
    if (!words_split(expand(line + strspn(line, ": \t")), &instruction->words, error)) {
        return false;
    }
    if (instruction->words.count == 0) {
        return error_set(error, "type a command; :help lists them");
    }
    if (!read_verb(instruction, error)) {
        return false;
    }
    const VerbRow *row = &verbs[instruction->verb];
    if (instruction->count < row->fewest || instruction->count > row->most ||
        !read_arguments(instruction)) {
        return misused(instruction, error);
    }
    const bool names_option = instruction->verb == VERB_SET || instruction->verb == VERB_UNSET;
    return !names_option || read_option(instruction, error);
}

bool instruction_is_setting(const Instruction *instruction)
{
    return instruction->verb >= VERB_OPEN && instruction->verb <= VERB_WEIGHT &&
           instruction->verb != VERB_FIND;
}

static bool copy_name(char *name, const char *word, Error *error)
{
    text_format(name, NAME_BYTES, "%s", word);
    return strcmp(name, word) == 0 || error_set(error, "no vertex has so long a name");
}

static bool apply_edit(const Instruction *instruction, uint64_t step, Settings *settings,
                       Error *error)
{
    static const ChangeKind kinds[VERB_COUNT] = {
        [VERB_CHOOSE] = CHANGE_CHOOSE,   [VERB_SWAP] = CHANGE_SWAP,   [VERB_MOVE] = CHANGE_MOVE,
        [VERB_REVERSE] = CHANGE_REVERSE, [VERB_FLIP] = CHANGE_FLIP,   [VERB_WEIGHT] = CHANGE_WEIGHT,
        [VERB_CARRY] = CHANGE_CARRY,     [VERB_ASIDE] = CHANGE_ASIDE, [VERB_CUT] = CHANGE_CUT,
        [VERB_JOIN] = CHANGE_JOIN,
    };
    Change change = {.kind = kinds[instruction->verb], .value = instruction->number};
    if (change.kind == CHANGE_CHOOSE) {
        change.step = instruction->step ? instruction->step : step;
        if (change.step == 0) {
            return error_set(error, "make a move first, then choose among its candidates");
        }
        return copy_name(change.u, instruction->text, error) &&
               revise_add_change(settings, &change, error);
    }
    return copy_name(change.u, instruction->arguments[0], error) &&
           (instruction->count < 2 || copy_name(change.v, instruction->arguments[1], error)) &&
           (change.kind != CHANGE_CARRY || copy_name(change.w, instruction->arguments[2], error)) &&
           revise_add_change(settings, &change, error);
}

bool instruction_apply(const Instruction *instruction, uint64_t step, Settings *settings,
                       Error *error)
{
    switch (instruction->verb) {
    case VERB_OPEN:
        return revise_open(settings, instruction->count, instruction->arguments, error);
    case VERB_SET:
        return revise_set(settings, instruction->option, instruction->text, error);
    case VERB_UNSET:
        revise_unset(settings, instruction->option);
        return true;
    default:
        return apply_edit(instruction, step, settings, error);
    }
}
