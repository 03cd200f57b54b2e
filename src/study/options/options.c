#include "study/options/options.h"

#include <string.h>

const char *const option_group_titles[GROUP_COUNT] = {
    "Models", "Files", "The run", "Pictures", "Sweeps", "Output",
};

enum {
    SCREEN = FOR_VIEW | FOR_DEMO,
    PICTURES = FOR_VIEW | FOR_EXPORT,
    RUNS = PICTURES | FOR_SOLVE | FOR_EXPLAIN,
    TRIES = RUNS | FOR_COMPARE,
    READERS = TRIES | FOR_THEORY,
    MODELS = READERS | FOR_GENERATE | FOR_SWEEP,
    ALL = MODELS | FOR_DEMO,

    GAUSSIAN = IN_MODEL(MODEL_GAUSSIAN),
    MEANS = GAUSSIAN | IN_MODEL(MODEL_POISSON),
    BERNOULLI = IN_MODEL(MODEL_BERNOULLI),
    SMALL_WORLD = IN_MODEL(MODEL_SMALLWORLD),
    RINGS = MEANS | BERNOULLI | SMALL_WORLD,
    SIBM = IN_MODEL(MODEL_SIBM),
};

// The largest whole number that a double holds exactly, and the largest of 64 bits.
#define EXACT 0x1p53
#define ANY 0x1p64

#define FROM(least, most) .low = (least), .high = (most)
#define WORDS(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})

// clang-format off
#define TYPE_OF(field) _Generic(&((Settings *)NULL)->field, \
    bool *: TYPE_FLAG, uint64_t *: TYPE_COUNT, double *: TYPE_REAL, PathText *: TYPE_PATH, \
    LongText *: TYPE_TEXT, NameText *: TYPE_TEXT, WordText *: TYPE_TEXT, Tuple *: TYPE_TUPLE, \
    PageSize *: TYPE_SIZE, \
    ChangeList *: TYPE_CHANGE, AxisList *: TYPE_AXIS, default: TYPE_CHOICE)

const Option options[OPTION_COUNT] = {
#define OPTION(id, word, Type, field, in_group, takers, invalidates, ...) \
    {.name = (word), .offset = offsetof(Settings, field), .size = sizeof(Type), \
     .type = TYPE_OF(field), .group = GROUP_##in_group, .commands = (takers), \
     .reach = REACH_##invalidates, .help = __VA_ARGS__},
#include "study/options/option_list.h"
#undef OPTION
};
// clang-format on

OptionId option_find(const char *name)
{
    size_t id = 0;
    while (id < OPTION_COUNT && strcmp(options[id].name, name) != 0 &&
           !(name[0] && name[0] == options[id].letter && !name[1])) {
        id++;
    }
    return (OptionId)id;
}

const char *option_dashes(const Option *option)
{
    return option->name[1] ? "--" : "-";
}

void option_list_choices(const Option *option, char *text, size_t size)
{
    *text = '\0';
    for (const char *const *word = option->choices; *word; word++) {
        text_append(text, size, "%s%s", !*text ? "" : word[1] ? ", " : " or ", *word);
    }
}

void option_describe(const Option *option, char *text, size_t size)
{
    char defaults[128];
    TEXT_FORMAT(defaults, "%s", option->usual ? option->usual : "");
    if (option->except.model != MODEL_NONE) {
        TEXT_APPEND(defaults, "%s%g for %s", *defaults ? "; " : "", option->except.value,
                    options[OPTION_MODEL].choices[option->except.model]);
    }
    if (option->otherwise) {
        TEXT_APPEND(defaults, "%s%s", *defaults ? "; " : "", option->otherwise);
    }
    text_format(text, size, *defaults ? "%s (%s)" : "%s%s", option->help, defaults);
}

const CommandInfo command_infos[COMMAND_COUNT] = {
    {"view", "INSTANCE", "Open the visualiser", "--model smallworld -n 60 -k 3 --eps 0.01"},
    {"demo", "[NAME | FILE]", "Play a demo, or write it as slides with -o FILE.pdf", "--list"},
    {"solve", "INSTANCE", "Run an algorithm to its end and print the answer",
     "contacts.tsv -o order.txt"},
    {"explain", "INSTANCE", "Say why the answer is wrong, or where it is weak",
     "--model gaussian -n 200 -k 2 --snr 0.6"},
    {"export", "INSTANCE --figure NAME -o FILE", "Write a figure as PNG, PDF, SVG or GIF",
     "--model gaussian -n 40 -k 2 --snr 0.4 --figure diff -o diff.png"},
    {"generate", "MODEL -o FILE", "Write a drawn instance, and its --truth and --samples",
     "--model poisson -n 100 -k 3 -o counts.csv --truth order.txt"},
    {"theory", "MODEL", "Print the thresholds, and what to expect",
     "--model sibm -n 2000 -a 16 -b 4 --beta 0.05 -m 3"},
    {"sweep", "MODEL --vary NAME=LOW:HIGH:COUNT", "Measure success rates, as CSV",
     "--model gaussian -n 200 -k 2 --vary snr=0.4:1.6:7 --trials 20"},
    {"compare", "INSTANCE", "Run every algorithm, and your --method, side by side",
     "--model gaussian -n 100 -k 2 --snr 0.9"},
};

unsigned command_bit(const char *command)
{
    for (unsigned i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(command_infos[i].name, command) == 0) {
            return 1U << i;
        }
    }
    return 0;
}
