// The table of options, made from option_list.h. It feeds the parser, --help, the manual, the
// completions and the parameter pane.
#pragma once

#include "study/options/settings.h"

typedef enum OptionType {
    TYPE_FLAG,
    TYPE_COUNT,
    TYPE_REAL,
    TYPE_CHOICE,
    TYPE_TEXT,
    TYPE_PATH,
    TYPE_TUPLE,
    TYPE_SIZE,
    TYPE_CHANGE,
    TYPE_AXIS,
} OptionType;

typedef enum OptionGroup {
    GROUP_MODEL,
    GROUP_FILES,
    GROUP_RUN,
    GROUP_PICTURE,
    GROUP_SWEEP,
    GROUP_OUTPUT,
    GROUP_COUNT,
} OptionGroup;

typedef enum CommandBit {
    FOR_VIEW = 1 << 0,
    FOR_DEMO = 1 << 1,
    FOR_SOLVE = 1 << 2,
    FOR_EXPLAIN = 1 << 3,
    FOR_EXPORT = 1 << 4,
    FOR_GENERATE = 1 << 5,
    FOR_THEORY = 1 << 6,
    FOR_SWEEP = 1 << 7,
    FOR_COMPARE = 1 << 8,
} CommandBit;

// How much must be done again after a change. Each includes those before it.
typedef enum Reach { REACH_PICTURE, REACH_CHANGES, REACH_ALGORITHM, REACH_INSTANCE } Reach;

// The input without which an option is refused.
typedef enum OptionNeed { NEEDS_NOTHING, NEEDS_FILE, NEEDS_VOTES } OptionNeed;

typedef struct ModelDefault {
    ModelKind model;
    double value;
} ModelDefault;

#define IN_MODEL(kind) (1U << (kind))

typedef struct Option {
    const char *name;  // without dashes; a name of one letter takes one dash
    const char *value; // how help shows the value; a tuple's holds its separator
    const char *help;
    const char *usual;          // the default, as it would be typed; NULL leaves the field zero
    ModelDefault except;        // one model's own default, which settings_number() gives
    const char *otherwise;      // in words, a default that is worked out
    const char *zero;           // TYPE_COUNT: a word that stands for 0, or NULL
    const char *const *choices; // TYPE_CHOICE: the enum's words, then NULL; "" is not offered
    size_t offset, size;        // of its field in Settings
    double low, high;           // of a number, or of each number in a tuple
    double nudge;               // one press of a key in the parameter pane; 0 keeps it out
    OptionType type;
    OptionGroup group;
    Reach reach;
    OptionNeed needs;
    unsigned commands; // CommandBits
    unsigned models;   // IN_MODEL bits of the models that it describes, or 0 for any
    unsigned fewest;   // how many of a tuple's numbers must be given
    char letter;       // a short form, or 0
    bool sweepable;    // --vary takes it
    bool may_be_empty; // a text
    bool lasting;      // `:open` keeps it
} Option;

extern const Option options[OPTION_COUNT];
extern const char *const option_group_titles[GROUP_COUNT];

// OPTION_COUNT if there is none.
OptionId option_find(const char *name);

// "-" or "--": what goes before its name.
const char *option_dashes(const Option *option);

// The value as the user would type it. For a list, item `index`.
void option_format(const Settings *settings, OptionId id, size_t index, char *text, size_t size);

// Stores a value, or adds it to a list. A failure changes nothing.
bool option_parse(Settings *settings, OptionId id, const char *value, Error *error);

// Its help, with the default in brackets.
void option_describe(const Option *option, char *text, size_t size);

// "a, b or c": the words that a choice takes.
void option_list_choices(const Option *option, char *text, size_t size);

typedef struct CommandInfo {
    const char *name;
    const char *arguments;
    const char *summary;
    const char *example;
} CommandInfo;

// Command i has bit 1 << i.
enum { COMMAND_COUNT = 9 };
extern const CommandInfo command_infos[COMMAND_COUNT];

// 0 if there is no such command.
unsigned command_bit(const char *command);
