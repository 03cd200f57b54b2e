#include "study/options/options.h"

#include <string.h>

const char *const option_group_titles[GROUP_COUNT] = {
    "Models", "Files", "The run", "Pictures", "Sweeps", "Output",
};

static const char *const models[] = {"",           "gaussian", "poisson", "bernoulli",
                                     "smallworld", "sibm",     NULL};
static const char *const shapes[] = {"ring", "line", NULL};
static const char *const formats[] = {"auto", "matrix", "edges",    "cooler", "mtx",
                                      "npy",  "votes",  "voteview", NULL};
static const char *const views[] = {"matrix",  "graph",   "algorithm", "theory",
                                    "explain", "compare", "phase",     NULL};
static const char *const figures[] = {"heatmaps",   "diff",   "graph", "spins",
                                      "trace",      "theory", "phase", "algorithm",
                                      "confidence", "defect", NULL};
static const char *const scales[] = {"auto", "linear", "log", "clipped", NULL};
static const char *const themes[] = {"auto", "dark", "light", NULL};
static const char *const graphics[] = {"auto", "cells", "sixel", "kitty", NULL};
static const char *const decimals[] = {"auto", "point", "comma", NULL};
static const char *const diagonals[] = {"auto", "yes", "no", NULL};
static const char *const measures[] = {"exact", "missed", NULL};

enum {
    SCREEN = FOR_VIEW | FOR_DEMO,
    PICTURES = FOR_VIEW | FOR_EXPORT,
    RUNS = PICTURES | FOR_SOLVE | FOR_EXPLAIN,
    READERS = RUNS | FOR_THEORY,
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

#define IS(option_name, field, option_type) \
    .name = (option_name), .offset = offsetof(Settings, field), \
    .size = sizeof(((Settings *)NULL)->field), .type = TYPE_##option_type
#define IN(option_group, takers) .group = GROUP_##option_group, .commands = (takers)
#define FROM(least, most) .low = (least), .high = (most)

// clang-format off
const Option options[OPTION_COUNT] = {
    [OPTION_MODEL] = {IS("model", model, CHOICE), IN(MODEL, MODELS), .choices = models,
        .value = "NAME", .help = "The model to draw from, or to assume for a file"},
    [OPTION_N] = {IS("n", n, COUNT), IN(MODEL, MODELS), FROM(1, EXACT), .nudge = 10,
        .models = RINGS | SIBM, .value = "N", .help = "Vertices (60; 200 for sibm)"},
    [OPTION_K] = {IS("k", k, COUNT), IN(MODEL, MODELS), FROM(1, LIMIT_K), .nudge = 1, .models = RINGS,
        .value = "K", .help = "Neighbours on each side (3; estimated for a file)"},
    [OPTION_MU] = {IS("mu", mu, REAL), IN(MODEL, MODELS), FROM(-1e6, 1e6), .nudge = 0.25,
        .models = MEANS, .value = "M", .help = "Mean weight of a planted edge (6 for poisson)"},
    [OPTION_NU] = {IS("nu", nu, REAL), IN(MODEL, MODELS), FROM(-1e6, 1e6), .nudge = 0.25,
        .models = MEANS, .value = "V", .help = "Mean weight of other pairs (0; 1 for poisson)"},
    [OPTION_SNR] = {IS("snr", snr, REAL), IN(MODEL, MODELS), FROM(0, 1e6), .nudge = 0.1,
        .models = GAUSSIAN, .value = "S", .help = "Sets mu so that (mu - nu)^2 = 2 S ln n (1.5)"},
    [OPTION_P] = {IS("p", p, REAL), IN(MODEL, MODELS), FROM(0, 1), .nudge = 0.05, .models = BERNOULLI,
        .value = "P", .help = "Chance that a planted edge is present (0.9)"},
    [OPTION_Q] = {IS("q", q, REAL), IN(MODEL, MODELS), FROM(0, 1), .nudge = 0.01, .models = BERNOULLI,
        .value = "Q", .help = "Chance that any other pair is joined (0.02)"},
    [OPTION_EPS] = {IS("eps", eps, REAL), IN(MODEL, MODELS), FROM(0, 1), .nudge = 0.01,
        .models = SMALL_WORLD, .value = "E", .help = "Share of edges rewired (0.01)"},
    [OPTION_MISSING] = {IS("missing", missing, REAL), IN(MODEL, MODELS), FROM(0, 1), .nudge = 0.05,
        .models = RINGS, .value = "F", .help = "Chance that a pair is unobserved (0)"},
    [OPTION_SHAPE] = {IS("shape", shape, CHOICE), IN(MODEL, MODELS), .choices = shapes,
        .models = RINGS, .value = "SHAPE",
        .help = "Whether the order closes (ring; estimated for a file)"},
    [OPTION_A] = {IS("a", a, REAL), IN(MODEL, MODELS), FROM(0, 1e6), .nudge = 1, .models = SIBM,
        .value = "A", .help = "Pairs on one side are joined with chance A ln n / n (16)"},
    [OPTION_B] = {IS("b", b, REAL), IN(MODEL, MODELS), FROM(0, 1e6), .nudge = 0.5, .models = SIBM,
        .value = "B", .help = "Pairs across are joined with chance B ln n / n (4)"},
    [OPTION_BETA] = {IS("beta", beta, REAL), IN(MODEL, MODELS), FROM(0, 1e3), .nudge = 0.01,
        .value = "BETA", .help = "Inverse temperature (0.05; 1 for gibbs on orders)"},
    [OPTION_ALPHA] = {IS("alpha", alpha, REAL), IN(MODEL, MODELS), FROM(0, 1e6), .nudge = 0.05,
        .models = SIBM, .value = "ALPHA", .help = "Repulsion across non-edges (0.6 beta (a + b))"},
    [OPTION_M] = {IS("m", m, COUNT), IN(MODEL, MODELS), FROM(1, LIMIT_SAMPLES), .nudge = 1,
        .models = SIBM, .value = "M", .help = "Ising samples to draw (1)"},
    [OPTION_SEED] = {IS("seed", seed, COUNT), IN(MODEL, MODELS), FROM(0, ANY), .nudge = 1,
        .value = "S", .help = "Fixes the instance and the run (1)"},

    [OPTION_SAMPLES] = {IS("samples", samples, PATH), IN(FILES, READERS | FOR_GENERATE),
        .value = "FILE", .help = "Votes: a row for each voter, a column for each poll"},
    [OPTION_TRANSPOSE] = {IS("transpose", transpose, FLAG), IN(FILES, READERS),
        .help = "The votes have a row for each poll"},
    [OPTION_FORMAT] = {IS("format", format, CHOICE), IN(FILES, READERS | FOR_GENERATE),
        .choices = formats, .value = "NAME", .help = "The format, where the content leaves doubt"},
    [OPTION_ENCODING] = {IS("encoding", encoding, TEXT), IN(FILES, READERS),
        .value = "NAME", .help = "The encoding of the data and the truth, such as latin1 (UTF-8)"},
    [OPTION_BINS] = {IS("bins", bins, PATH), IN(FILES, READERS),
        .value = "FILE", .help = "A .bed file that names the bins"},
    [OPTION_DISTANCE] = {IS("distance", distance, FLAG), IN(FILES, READERS),
        .help = "The file holds dissimilarities: small means close"},
    [OPTION_WEIGHTS] = {IS("weights", weights, FLAG), IN(FILES, READERS),
        .help = "The file holds weights, even if they look like distances"},
    [OPTION_DECIMAL] = {IS("decimal", decimal, CHOICE), IN(FILES, READERS), .choices = decimals,
        .value = "MARK", .help = "The decimal mark, where 1,234 could be read either way"},
    [OPTION_DIAGONAL] = {IS("diagonal", diagonal, CHOICE), IN(FILES, READERS), .choices = diagonals,
        .value = "WORD", .help = "Whether a triangle without names includes the diagonal"},
    [OPTION_TRUTH] = {IS("truth", truth, PATH), IN(FILES, READERS | FOR_GENERATE),
        .value = "FILE", .help = "The true order (a name a line) or sides (name, then side)"},
    [OPTION_TRUTH_COLUMN] = {IS("truth-column", truth_column, TEXT), IN(FILES, READERS),
        .value = "NAME", .help = "The column of the votes, or of --truth, that holds the true sides"},
    [OPTION_SHUFFLE] = {IS("shuffle", shuffle, FLAG), IN(FILES, READERS),
        .help = "Take the file's own order as the truth, and scramble it"},

    [OPTION_ALGO] = {IS("algo", algo, TEXT), IN(RUN, RUNS | FOR_SWEEP),
        .value = "NAME", .help = "The algorithm"},
    [OPTION_ANSWER] = {IS("answer", answer, PATH), IN(RUN, RUNS),
        .value = "FILE", .help = "Take this answer in place of running an algorithm"},
    [OPTION_START] = {IS("start", start, PATH), IN(RUN, RUNS),
        .value = "FILE", .help = "Start the algorithm from this order or these sides"},
    [OPTION_START_VERTEX] = {IS("start-vertex", start_vertex, TEXT), IN(RUN, RUNS),
        .value = "NAME", .help = "The first vertex of Algorithm 1 (the first in the input)"},
    [OPTION_EFFORT] = {IS("effort", effort, REAL), IN(RUN, RUNS | FOR_SWEEP), FROM(0.01, 1000),
        .value = "E", .help = "More trades time for accuracy (1)"},
    [OPTION_SWEEPS] = {IS("sweeps", sweeps, COUNT), IN(RUN, RUNS | FOR_SWEEP | FOR_GENERATE),
        FROM(1, 1e9), .value = "N", .help = "Sweeps of each chain"},
    [OPTION_LEVEL] = {IS("level", level, REAL), IN(RUN, RUNS | FOR_SWEEP), FROM(-1e30, 1e30),
        .value = "W", .help = "The weight at which threshold cuts (the paper's)"},
    [OPTION_CHANGE] = {IS("change", changes, CHANGE), IN(RUN, RUNS), .value = "EDIT",
        .help = "An edit by hand, which may be repeated: 'swap U V', 'move U V', 'reverse U V', "
                "'flip U', 'weight U V W', 'choose STEP U' or 'beta STEP B'"},
    [OPTION_STEP] = {IS("step", step, COUNT), IN(RUN, RUNS), FROM(0, ANY),
        .value = "N", .help = "The state after N moves (the start for view, else the end)"},

    [OPTION_VIEW] = {IS("view", view, CHOICE), IN(PICTURE, FOR_VIEW), .choices = views,
        .value = "NAME", .help = "The view to open"},
    [OPTION_PANE] = {IS("pane", pane, COUNT), IN(PICTURE, FOR_VIEW), FROM(0, 9),
        .value = "N", .help = "Enlarge pane N of the view to the whole screen"},
    [OPTION_FIGURE] = {IS("figure", figure, CHOICE), IN(PICTURE, FOR_EXPORT), .choices = figures,
        .value = "NAME", .help = "The figure to write"},
    [OPTION_SIZE] = {IS("size", size, TUPLE), IN(PICTURE, PICTURES | FOR_DEMO),
        FROM(1, LIMIT_PICTURE_SIDE), .fewest = 2, .value = "WxH", .help = "Pixels of an exported figure"},
    [OPTION_FRAMES] = {IS("frames", frames, TUPLE), IN(PICTURE, FOR_EXPORT), FROM(0, ANY),
        .fewest = 2, .value = "FIRST:LAST[:EVERY]",
        .help = "A figure a move, to a name with %04d or to the pages of one PDF"},
    [OPTION_SCALE] = {IS("scale", scale, CHOICE), IN(PICTURE, PICTURES), .choices = scales,
        .value = "NAME", .help = "The colour scale"},
    [OPTION_THEME] = {IS("theme", theme, CHOICE), IN(PICTURE, PICTURES | FOR_DEMO),
        .choices = themes, .value = "NAME", .help = "Colours (dark on the screen, light in files)"},
    [OPTION_HIDE_TRUTH] = {IS("hide-truth", hide_truth, FLAG), IN(PICTURE, PICTURES | FOR_EXPLAIN),
        .help = "Draw nothing that gives the truth away"},
    [OPTION_ZOOM] = {IS("zoom", zoom, TUPLE), IN(PICTURE, PICTURES), FROM(1, LIMIT_VERTICES),
        .fewest = 3, .value = "ROW,COLUMN,SIDE", .help = "Show this square of the heatmaps"},
    [OPTION_CURSOR] = {IS("cursor", cursor, TUPLE), IN(PICTURE, PICTURES), FROM(1, LIMIT_VERTICES),
        .fewest = 2, .value = "ROW,COLUMN", .help = "Mark this cell of the reordered matrix"},
    [OPTION_DEFECT] = {IS("defect", defect, COUNT), IN(PICTURE, PICTURES | FOR_EXPLAIN),
        FROM(0, EXACT),
        .value = "N", .help = "Focus on the Nth defect, or weak join where there is no truth"},
    [OPTION_GRAPHICS] = {IS("graphics", graphics, CHOICE), IN(PICTURE, SCREEN), .choices = graphics,
        .value = "NAME", .help = "How pictures reach the terminal"},

    [OPTION_VARY] = {IS("vary", axes, AXIS), IN(SWEEP, PICTURES | FOR_SWEEP),
        .value = "NAME=LOW:HIGH:COUNT",
        .help = "Vary a parameter, evenly or as a list such as k=2,4,8; twice for a map"},
    [OPTION_TRIALS] = {IS("trials", trials, COUNT), IN(SWEEP, PICTURES | FOR_SWEEP),
        FROM(1, 999999), .value = "T", .help = "Instances at each point (20)"},
    [OPTION_SHARD] = {IS("shard", shard, TUPLE), IN(SWEEP, FOR_SWEEP), FROM(1, 1e9), .fewest = 2,
        .value = "I/N", .help = "Do only part I of N, counting from 1"},
    [OPTION_MEASURE] = {IS("measure", measure, CHOICE), IN(SWEEP, PICTURES), .choices = measures,
        .value = "NAME", .help = "What a phase diagram shows"},

    [OPTION_OUTPUT] = {IS("output", output, PATH), IN(OUTPUT, ALL & ~SCREEN), .letter = 'o',
        .value = "FILE", .help = "Write here in place of standard output"},
    [OPTION_MATRIX] = {IS("matrix", matrix, PATH), IN(OUTPUT, FOR_SOLVE),
        .value = "FILE", .help = "Also write the reordered matrix, with its names"},
    [OPTION_TRACE] = {IS("trace", trace, PATH), IN(OUTPUT, FOR_SOLVE | FOR_EXPLAIN | FOR_EXPORT),
        .value = "FILE", .help = "Also write every move, as JSON Lines"},
    [OPTION_JSON] = {IS("json", json, FLAG), IN(OUTPUT, ALL & ~SCREEN),
        .help = "Print one JSON object"},
    [OPTION_LIST] = {IS("list", list, FLAG), IN(OUTPUT, FOR_DEMO),
        .help = "Print the names of the demos"},
    [OPTION_THREADS] = {IS("threads", threads, COUNT), IN(OUTPUT, ALL), FROM(1, LIMIT_THREADS),
        .value = "T", .help = "Threads to use (all cores)"},
    [OPTION_HELP] = {IS("help", help, FLAG), IN(OUTPUT, ALL), .letter = 'h',
        .help = "Show the options of a command"},
    [OPTION_VERSION] = {IS("version", version, FLAG), IN(OUTPUT, ALL),
        .help = "Show the version"},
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

const CommandInfo command_infos[COMMAND_COUNT] = {
    {"view", "INSTANCE", "Open the visualiser", "--model smallworld -n 60 -k 3 --eps 0.01"},
    {"demo", "[NAME | FILE]", "Play a demo, or open the gallery", "--list"},
    {"solve", "INSTANCE", "Run an algorithm to its end and print the answer",
     "contacts.tsv -o order.txt"},
    {"explain", "INSTANCE", "Say why the answer is wrong, or where it is weak",
     "--model gaussian -n 200 -k 2 --snr 0.6"},
    {"export", "INSTANCE --figure NAME -o FILE", "Write a figure as PNG, PDF or SVG",
     "--model gaussian -n 40 -k 2 --snr 0.7 --figure diff -o diff.png"},
    {"generate", "MODEL -o FILE", "Write a drawn instance, and its --truth and --samples",
     "--model poisson -n 100 -k 3 -o counts.csv --truth order.txt"},
    {"theory", "MODEL", "Print the thresholds, and what to expect",
     "--model sibm -n 2000 -a 16 -b 4 --beta 0.05 -m 3"},
    {"sweep", "MODEL --vary NAME=LOW:HIGH:COUNT", "Measure success rates, as CSV",
     "--model gaussian -n 200 -k 2 --vary snr=0.4:1.6:7 --trials 20"},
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
