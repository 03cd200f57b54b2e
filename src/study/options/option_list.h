// Every option, in the order of --help. To add one, add a row: its OPTION_ id, its field in
// Settings, its parsing, its help, its completions and `:set` all come from here.
//
// OPTION(id, name, type of the field, field, group, commands that take it, what a change to it
//        invalidates, help, any other members of Option)
//
// The file is included once for each meaning of OPTION. options.c defines the shorthands.
// clang-format off
OPTION(MODEL, "model", ModelKind, model, MODEL, MODELS, INSTANCE,
    "The model to draw from, or to assume for a file", WORDS("", "gaussian", "poisson", "bernoulli",
    "smallworld", "sibm"), .value = "NAME")
OPTION(N, "n", uint64_t, n, MODEL, MODELS, INSTANCE,
    "Vertices", FROM(1, EXACT), .nudge = 10, .models = RINGS | SIBM, .value = "N", .usual = "60",
    .except = {MODEL_SIBM, 200}, .sweepable = true)
OPTION(K, "k", uint64_t, k, MODEL, MODELS, INSTANCE,
    "Neighbours on each side", FROM(1, LIMIT_K), .nudge = 1, .models = RINGS, .value = "K",
    .usual = "3", .otherwise = "estimated for a file", .sweepable = true)
OPTION(MU, "mu", double, mu, MODEL, MODELS, INSTANCE,
    "Mean weight of a planted edge", FROM(-1e6, 1e6), .nudge = 0.25, .models = MEANS, .value = "M",
    .except = {MODEL_POISSON, 6}, .sweepable = true)
OPTION(NU, "nu", double, nu, MODEL, MODELS, INSTANCE,
    "Mean weight of other pairs", FROM(-1e6, 1e6), .nudge = 0.25, .models = MEANS, .value = "V",
    .usual = "0", .except = {MODEL_POISSON, 1}, .sweepable = true)
OPTION(SNR, "snr", double, snr, MODEL, MODELS, INSTANCE,
    "Signal-to-noise ratio: (mu - nu)^2 / (2 ln n)", FROM(0, 1e6), .nudge = 0.1,
    .models = GAUSSIAN, .value = "S", .usual = "1.5", .sweepable = true)
OPTION(P, "p", double, p, MODEL, MODELS, INSTANCE,
    "Chance that a planted edge is present", FROM(0, 1), .nudge = 0.05, .models = BERNOULLI,
    .value = "P", .usual = "0.9", .sweepable = true)
OPTION(Q, "q", double, q, MODEL, MODELS, INSTANCE,
    "Chance that any other pair is joined", FROM(0, 1), .nudge = 0.01, .models = BERNOULLI,
    .value = "Q", .usual = "0.02", .sweepable = true)
OPTION(EPS, "eps", double, eps, MODEL, MODELS, INSTANCE,
    "Share of edges rewired", FROM(0, 1), .nudge = 0.01, .models = SMALL_WORLD, .value = "E",
    .usual = "0.01", .sweepable = true)
OPTION(MISSING, "missing", double, missing, MODEL, MODELS, INSTANCE,
    "Chance that a pair is unobserved", FROM(0, 1), .nudge = 0.05, .models = RINGS, .value = "F",
    .usual = "0", .sweepable = true)
OPTION(SHAPE, "shape", Shape, shape, MODEL, MODELS, INSTANCE,
    "Whether the order closes", WORDS("ring", "line"), .models = RINGS, .value = "SHAPE",
    .usual = "ring", .otherwise = "estimated for a file")
OPTION(A, "a", double, a, MODEL, MODELS, INSTANCE,
    "Pairs on one side are joined with chance A ln n / n", FROM(0, 1e6), .nudge = 1, .models = SIBM,
    .value = "A", .usual = "16", .sweepable = true)
OPTION(B, "b", double, b, MODEL, MODELS, INSTANCE,
    "Pairs across are joined with chance B ln n / n", FROM(0, 1e6), .nudge = 0.5, .models = SIBM,
    .value = "B", .usual = "4", .sweepable = true)
OPTION(BETA, "beta", double, beta, MODEL, MODELS, INSTANCE,
    "Inverse temperature", FROM(0, 1e3), .nudge = 0.01, .value = "BETA", .usual = "1",
    .except = {MODEL_SIBM, 0.05}, .sweepable = true)
OPTION(ALPHA, "alpha", double, alpha, MODEL, MODELS, INSTANCE,
    "Repulsion across non-edges", FROM(0, 1e6), .nudge = 0.05, .models = SIBM, .value = "ALPHA",
    .otherwise = "0.6 beta (a + b)", .sweepable = true)
OPTION(M, "m", uint64_t, m, MODEL, MODELS, INSTANCE,
    "Ising samples to draw", FROM(1, LIMIT_SAMPLES), .nudge = 1, .models = SIBM, .value = "M",
    .usual = "1", .sweepable = true)
OPTION(COMMUNITIES, "communities", uint64_t, communities, MODEL, MODELS, INSTANCE,
    "How many groups to draw or to find, or auto", FROM(1, LIMIT_COMMUNITIES), .zero = "auto",
    .models = SIBM, .value = "Q", .otherwise = "two sides, +1 and -1")
OPTION(SEED, "seed", uint64_t, seed, MODEL, MODELS, INSTANCE,
    "Fixes the instance and the run", FROM(0, ANY), .nudge = 1, .value = "S", .usual = "1")

OPTION(SAMPLES, "samples", PathText, samples, FILES, READERS | FOR_GENERATE, INSTANCE,
    "Votes: a row for each voter, a column for each poll", .value = "FILE")
OPTION(TRANSPOSE, "transpose", bool, transpose, FILES, READERS, INSTANCE,
    "The votes have a row for each poll", .needs = NEEDS_VOTES)
OPTION(FORMAT, "format", FileFormat, format, FILES, READERS | FOR_GENERATE, INSTANCE,
    "The format, where the content leaves doubt", WORDS(FORMAT_WORDS), .value = "NAME")
OPTION(COLUMNS, "columns", NameText, columns, FILES, READERS, INSTANCE,
    "A list's two ends and weight, by heading or by number from 1; for votes: voter, poll, vote",
    .value = "A,B[,W]")
OPTION(SKIP, "skip", uint64_t, skip, FILES, READERS, INSTANCE,
    "Lines to pass over at the start of the data", FROM(0, 1e9), .value = "N")
OPTION(YES, "yes", NameText, yes, FILES, READERS, INSTANCE,
    "The codes of votes that mean yes, with commas between", .value = "CODES", .needs = NEEDS_VOTES)
OPTION(NO, "no", NameText, no, FILES, READERS, INSTANCE,
    "The codes that mean no; all others are absences", .value = "CODES", .needs = NEEDS_VOTES)
OPTION(ENCODING, "encoding", WordText, encoding, FILES, READERS, INSTANCE,
    "The encoding of the data and the truth, such as latin1", .value = "NAME", .otherwise = "UTF-8")
OPTION(BINS, "bins", PathText, bins, FILES, READERS, INSTANCE,
    "A .bed file that names the bins", .value = "FILE", .needs = NEEDS_FILE)
OPTION(REGION, "region", NameText, region, FILES, READERS, INSTANCE,
    "Keep only the bins of this chromosome, or of a stretch of it", .value = "CHROM[:START-END]",
    .needs = NEEDS_FILE)
OPTION(TABLE, "table", bool, table, FILES, READERS, INSTANCE,
    "Rows are objects and columns are features", .needs = NEEDS_FILE,
    .otherwise = "implied by a PNG, and where row and column names differ")
OPTION(METRIC, "metric", MetricKind, metric, FILES, READERS, INSTANCE,
    "How a table's rows are compared", WORDS(METRIC_WORDS), .value = "NAME", .needs = NEEDS_FILE)
OPTION(DISTANCE, "distance", bool, distance, FILES, READERS, INSTANCE,
    "The file holds dissimilarities: small means close", .needs = NEEDS_FILE)
OPTION(WEIGHTS, "weights", bool, weights, FILES, READERS, INSTANCE,
    "The file holds weights, even if they look like distances", .needs = NEEDS_FILE)
OPTION(LLR, "llr", bool, llr, FILES, READERS, INSTANCE,
    "The weights are log-likelihood ratios already: score them as they are", .needs = NEEDS_FILE)
OPTION(DECIMAL, "decimal", DecimalMark, decimal, FILES, READERS, INSTANCE,
    "The decimal mark, where 1,234 could be read either way", WORDS("auto", "point", "comma"),
    .value = "MARK")
OPTION(DIAGONAL, "diagonal", DiagonalRule, diagonal, FILES, READERS, INSTANCE,
    "Whether a triangle without names includes the diagonal", WORDS("auto", "yes", "no"),
    .value = "WORD")
OPTION(TRUTH, "truth", PathText, truth, FILES, READERS | FOR_GENERATE, INSTANCE,
    "The true order (a name a line) or groups (name, then label)", .value = "FILE")
OPTION(TRUTH_COLUMN, "truth-column", NameText, truth_column, FILES, READERS, INSTANCE,
    "The column of the votes, or of --truth, that holds the true sides", .value = "NAME")
OPTION(GROUPS, "groups", PathText, groups, FILES, READERS, INSTANCE,
    "Known groups (name, then label) to show beside the pictures", .value = "FILE")
OPTION(GROUPS_COLUMN, "groups-column", NameText, groups_column, FILES, READERS, INSTANCE,
    "The column of the table, of the votes or of --groups that holds them", .value = "NAME")
OPTION(SHUFFLE, "shuffle", bool, shuffle, FILES, READERS, INSTANCE,
    "Take the file's own order as the truth, and scramble it")

OPTION(ALGO, "algo", NameText, algo, RUN, RUNS | FOR_SWEEP, ALGORITHM,
    "The algorithm; a sweep takes several, with commas between them", .value = "NAME")
OPTION(METHOD, "method", LongText, method, RUN, TRIES | FOR_SWEEP, ALGORITHM,
    "Your own method: a shell command that is given the instance's file and prints an answer",
    .value = "COMMAND")
OPTION(METHOD_NAME, "method-name", WordText, method_name, RUN, PICTURES | FOR_SWEEP, PICTURE,
    "What a sweep calls your method", .value = "NAME", .usual = "method")
OPTION(TIMEOUT, "timeout", double, timeout, RUN, TRIES | FOR_SWEEP, PICTURE,
    "Seconds that your method may take, and in a comparison each algorithm", FROM(0.001, 1e9),
    .value = "SECONDS", .usual = "300", .otherwise = "in a comparison, 60 and 5")
OPTION(ANSWER, "answer", PathText, answer, RUN, TRIES, INSTANCE,
    "Take this answer in place of running an algorithm", .value = "FILE")
OPTION(START, "start", PathText, start, RUN, TRIES, INSTANCE,
    "Start the algorithm from this order or these groups", .value = "FILE")
OPTION(START_VERTEX, "start-vertex", NameText, start_vertex, RUN, TRIES, ALGORITHM,
    "The first vertex of Algorithm 1", .value = "NAME", .otherwise = "the first in the input")
OPTION(EFFORT, "effort", double, effort, RUN, TRIES | FOR_SWEEP, ALGORITHM,
    "Multiplies the work that a search may do", FROM(0.01, 1000), .value = "E", .usual = "1",
    .sweepable = true)
OPTION(SWEEPS, "sweeps", uint64_t, sweeps, RUN, TRIES | FOR_SWEEP | FOR_GENERATE, ALGORITHM,
    "The length of a sampler's run, in visits to every vertex", FROM(1, 1e9), .value = "N",
    .sweepable = true)
OPTION(PLAIN_CHAIN, "plain-chain", bool, plain_chain, RUN, RUNS | FOR_SWEEP | FOR_GENERATE, ALGORITHM,
    "Ising chains make single flips only, so they can stick in an unlikely state")
OPTION(LEVEL, "level", double, level, RUN, TRIES | FOR_SWEEP, ALGORITHM,
    "The weight at which threshold cuts", FROM(-1e30, 1e30), .value = "W",
    .otherwise = "the paper's", .sweepable = true)
OPTION(CHANGE, "change", ChangeList, changes, RUN, RUNS, CHANGES,
    "An edit by hand, which may be repeated: 'swap U V', 'move U V', 'reverse U V', "
    "'carry U V W', 'aside U V', 'cut U', 'join U', 'flip U', "
    "'weight U V W', 'choose STEP U' or 'beta STEP B'", .value = "EDIT")
OPTION(STEP, "step", uint64_t, step, RUN, RUNS, PICTURE,
    "The state after N moves", FROM(0, ANY), .value = "N",
    .otherwise = "the end, but the start for a view of a model")

OPTION(VIEW, "view", ViewKind, view, PICTURE, PICTURES, PICTURE,
    "The view to open, or to export", WORDS("matrix", "graph", "algorithm", "theory", "explain", "compare",
    "phase"), .value = "NAME")
OPTION(PANE, "pane", uint64_t, pane, PICTURE, PICTURES, PICTURE,
    "Enlarge pane N of the view to the whole screen", FROM(0, 9), .value = "N")
OPTION(FIGURE, "figure", FigureKind, figure, PICTURE, FOR_EXPORT, PICTURE,
    "The figure to write", WORDS(FIGURES(FIGURE_WORD) NULL), .value = "NAME")
OPTION(SIZE, "size", PageSize, size, PICTURE, PICTURES | FOR_DEMO, PICTURE,
    "A figure's size in pixels, or as in 8.5x6cm or 4x3in", .value = "WxH", .lasting = true)
OPTION(DPI, "dpi", double, dpi, PICTURE, PICTURES | FOR_DEMO, PICTURE,
    "Pixels to an inch", FROM(10, 2400), .value = "N",
    .otherwise = "300 for a size in cm or in, else 72", .lasting = true)
OPTION(TITLE, "title", LongText, title, PICTURE, PICTURES | FOR_DEMO, PICTURE,
    "A figure's heading; '' leaves it out", .value = "TEXT", .may_be_empty = true)
OPTION(FONT, "font", WordText, font, PICTURE, PICTURES | FOR_DEMO, PICTURE,
    "The family of an installed font", .value = "NAME", .otherwise = "DejaVu Sans",
    .lasting = true)
OPTION(FONT_SIZE, "font-size", double, font_size, PICTURE, PICTURES | FOR_DEMO, PICTURE,
    "The size of a figure's type", FROM(2, 500), .value = "POINTS",
    .otherwise = "8 for a size in cm or in, else about 20", .lasting = true)
OPTION(COLOURS, "colours", ColourMap, colours, PICTURE, PICTURES | FOR_DEMO, PICTURE,
    "The colour map; diverging is white at zero", WORDS("auto", "viridis", "magma", "cividis",
    "greys", "diverging"), .value = "NAME", .lasting = true)
OPTION(FRAMES, "frames", Tuple, frames, PICTURE, FOR_EXPORT, PICTURE,
    "A figure a move, to a name with %04d, or to one PDF or GIF", FROM(0, ANY), .fewest = 2,
    .value = "FIRST:LAST[:EVERY]")
OPTION(FPS, "fps", double, fps, PICTURE, FOR_EXPORT | FOR_DEMO, PICTURE,
    "A GIF's frames a second", FROM(0.01, 50), .value = "F", .otherwise = "to suit its length",
    .lasting = true)
OPTION(SCALE, "scale", ScaleKind, scale, PICTURE, PICTURES, PICTURE,
    "The colour scale", WORDS("auto", "linear", "log", "clipped"), .value = "NAME")
OPTION(THEME, "theme", ThemeKind, theme, PICTURE, PICTURES | FOR_DEMO, PICTURE,
    "Colours", WORDS("auto", "dark", "light"), .value = "NAME",
    .otherwise = "dark on the screen, light in files", .lasting = true)
OPTION(HIDE_TRUTH, "hide-truth", bool, hide_truth, PICTURE, PICTURES | FOR_EXPLAIN, PICTURE,
    "Draw nothing that gives the truth away")
OPTION(ASK, "ask", bool, ask, PICTURE, PICTURES, PICTURE,
    "Show the move as a question, without its outcome")
OPTION(PRESENT, "present", bool, present, PICTURE, SCREEN | FOR_EXPORT, PICTURE,
    "Show only the main picture and its caption", .lasting = true)
OPTION(ZOOM, "zoom", Tuple, zoom, PICTURE, PICTURES, PICTURE,
    "Show this square of the heatmaps", FROM(1, LIMIT_VERTICES), .fewest = 3,
    .value = "ROW,COLUMN,SIDE")
OPTION(CURSOR, "cursor", Tuple, cursor, PICTURE, PICTURES, PICTURE,
    "Mark this cell of the reordered matrix", FROM(1, LIMIT_VERTICES), .fewest = 2,
    .value = "ROW,COLUMN")
OPTION(SELECT, "select", Tuple, select, PICTURE, PICTURES, PICTURE,
    "Mark this block of places in the reordered matrix", FROM(1, LIMIT_VERTICES), .fewest = 2,
    .value = "FIRST,LAST")
OPTION(DEFECT, "defect", uint64_t, defect, PICTURE, PICTURES | FOR_EXPLAIN, PICTURE,
    "Focus on the Nth defect, or weak join where there is no truth", FROM(0, EXACT), .value = "N")
OPTION(GRAPHICS, "graphics", GraphicsKind, graphics, PICTURE, SCREEN, PICTURE,
    "How pictures reach the terminal", WORDS("auto", "cells", "sixel", "kitty"), .value = "NAME",
    .lasting = true)

OPTION(VARY, "vary", AxisList, axes, SWEEP, PICTURES | FOR_SWEEP, PICTURE,
    "Vary a parameter, evenly or as a list such as k=2,4,8; twice for a map",
    .value = "NAME=LOW:HIGH:COUNT")
OPTION(TRIALS, "trials", uint64_t, trials, SWEEP, PICTURES | FOR_SWEEP, PICTURE,
    "Instances at each point", FROM(1, 999999), .value = "T", .usual = "20")
OPTION(SHARD, "shard", Tuple, shard, SWEEP, FOR_SWEEP, PICTURE,
    "Do only part I of N, counting from 1", FROM(1, 1e9), .fewest = 2, .value = "I/N")
OPTION(MEASURE, "measure", Measure, measure, SWEEP, PICTURES, PICTURE,
    "What a phase diagram shows", WORDS("exact", "missed"), .value = "NAME")

OPTION(OUTPUT, "output", PathText, output, OUTPUT, ALL & ~FOR_VIEW, PICTURE,
    "Write here in place of standard output", .letter = 'o', .value = "FILE")
OPTION(MATRIX, "matrix", PathText, matrix, OUTPUT, FOR_SOLVE, PICTURE,
    "Also write the reordered matrix, with its names", .value = "FILE")
OPTION(PIECES, "pieces", PathText, pieces, OUTPUT, FOR_SOLVE, PICTURE,
    "Also write each name, in order, with the number of its piece", .value = "FILE")
OPTION(TRACE, "trace", PathText, trace, OUTPUT, FOR_SOLVE | FOR_EXPLAIN | FOR_EXPORT, PICTURE,
    "Also write every move, as JSON Lines", .value = "FILE")
OPTION(JSON, "json", bool, json, OUTPUT, ALL & ~SCREEN, PICTURE,
    "Print one JSON object")
OPTION(LIST, "list", bool, list, OUTPUT, FOR_DEMO, PICTURE,
    "Print the names of the demos")
OPTION(THREADS, "threads", uint64_t, threads, OUTPUT, ALL, PICTURE,
    "Threads to use", FROM(1, LIMIT_THREADS), .value = "T", .otherwise = "all cores",
    .lasting = true)
OPTION(HELP, "help", bool, help, OUTPUT, ALL, PICTURE,
    "Show the options of a command", .letter = 'h')
OPTION(VERSION, "version", bool, version, OUTPUT, ALL, PICTURE,
    "Show the version")
// clang-format on
