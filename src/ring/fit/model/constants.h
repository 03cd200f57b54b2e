// Every constant of the learned model and of its search, with its reason.
#pragma once

// Preparing the weights

// Normal scores are raised by this much, so that a factor for each row acts as a term added to it
// and the model of counts serves for them too. It is well above any normal score.
static const float SCORE_OFFSET = 16;
// Quantiles from this many cells place a rank to within a few parts in a thousand.
enum { RANK_SAMPLE = 1 << 16 };
// The greatest of them is about 4.3 deviations above their median if they are normal.
static const double HEAVY_TAIL = 8;
// A row this many times heavier than the usual one has another scale, not more news.
static const double ROW_SCALE_LIMIT = 3;
// A count this many times the second largest of both its rows is a slip, such as a code.
static const float WILD_FACTOR = 4;
// Below this share of non-zero cells, a list of them is quicker to read than the whole matrix.
static const double SPARSE_DENSITY = 0.2;
// Up to this many vertices the whole matrix fits the second cache, and is quicker still.
enum { ALWAYS_DENSE = 500 };

// The profile

// Lags are pooled in this many bins to a doubling, so each of the first 15 has its own.
enum { BINS_PER_OCTAVE = 8, MOST_OCTAVES = 26, MOST_BINS = BINS_PER_OCTAVE * MOST_OCTAVES };
// In chi-square, for each parameter of a piece of the curve: about ln of the number of bins.
static const double PARAMETER_PENALTY = 4;
// The noise at a scale is measured on at least this many blocks, or it would itself be noise.
enum { LEAST_BLOCKS = 16 };
// One scale's noise differs from the last one's only by what exceeds this many standard errors.
static const double NOISE_ERRORS = 1.5;
// No data is taken to be cleaner than this share of its variance, which keeps scores finite.
static const double LEAST_NOISE = 1e-4;
// The farthest lags are dropped while together they hold less than this, in nats for each vertex.
static const double NEGLIGIBLE_TAIL = 0.02;
// The function of the weight may bend by about this much over a quarter of a normal score.
static const double LINK_WANDER = 0.25;
// On sparse input the score reaches at most this many pairs, so time grows only as n does.
static const double SPARSE_PAIRS = 3e8;
enum { LEAST_SPARSE_REACH = 256 };
// It also stops where the pairs across a join hold this many nats, which leaves no join in doubt.
static const double AMPLE_JOIN = 100;
// The same for the pairs on which rival orders of counts are compared cell by cell.
static const double PREDICTED_PAIRS = 2e6;

// The search

// Places in a block of the sampler: its weights then fit the processor's first cache.
enum { BLOCK = 64 };
// A vertex is not slid on past places this many nats worse than its best: e^-9 is never drawn.
static const float HOPELESS_NATS = 9;
// A smaller gain, in nats, is rounding.
static const double LEAST_GAIN = 1e-3;
// The ends that each end of a piece is tried against, as in Lin and Kernighan's search.
enum { PARTNERS = 6 };
// At each width the weakest joins are tried: this many, and one in so many of the rest. The first
// few are also tried as the ends of a line.
enum { TRIED_JOINS = 80, TRIED_SHARE = 8, ENDING_JOINS = 12 };
// The likeness of wider ends of a dense matrix is sampled. It only proposes moves.
enum { LIKENESS_SAMPLE = 32 };
// Joins are examined at widths that grow by this factor.
enum { WIDTH_FACTOR = 3 };
// A width is skipped if the score falls by less than this share over twice that many lags.
static const double TELLING_FALL = 0.1;
// Steps of Lanczos's method: enough for a band so wide that local search could miss it.
enum { LANCZOS_STEPS = 32 };
// Moves and starts that use `grow` give it this much of its usual effort: about one attempt.
static const double QUICK_EFFORT = 0.03;
// Rivals go on to the next heat unless they trail by this many nats for each vertex. A search that
// fits noise gains about half as much.
static const double LOST_NATS = 8;
// A start is not improved at all if it also lacks this share of what the best one has explained.
static const double LOST_SHARE = 0.15;
// The winner goes on for up to this many rounds while it still gains.
enum { EXTRA_ROUNDS = 6 };
// Equally good orders differ in likelihood by about this many nats for each vertex, and this share
// of what the cells tell of one another. The user's start, and the simpler model, win such calls.
static const double CLOSE_NATS = 0.2;
static const double CLOSE_SHARE = 0.05;
// An order that was fitted to the likelihood gains about this much on one that was not.
static const double CHOSEN_NATS = 2;
// Matching gets an order right over about this many lags, which is all that its first round trusts.
enum { MATCHED_REACH = 24 };
// The posterior is sampled in this many passes, unless that would score more than this many pairs.
enum { POSTERIOR_PASSES = 48, PASS_SWEEPS = 4 };
static const double POSTERIOR_PAIRS = 1e8;

// With fewer vertices, a model estimated along a sampled order is mostly chance.
enum { LEAST_SAMPLED = 16 };
// A vertex leaves its mean place only for this many more near pairs expected to be right. Less
// could be the sampler's own noise.
static const double CLEAR_PAIRS = 0.3;
// The ends meet if the weight between them is at least this share of the way from that of any pair
// to that of the usual join. Real rings have a widest gap, so it is less than half.
static const double CLOSING_SHARE = 0.25;

// A line is also tried as a ring unless joining its ends costs this many times ln n.
static const double DOUBTFUL_JOIN = 5;

// Noise in the objects

// Rows two apart differ this many times as much as neighbours in a random walk with no noise, and
// just as much in pure noise. Below the second figure the walk cannot be told from the noise.
static const double NOISELESS_RATIO = 2;
static const double WALKING_RATIO = 1.08;
// Whole rows average out some of the noise that single distances have: about this much.
static const double ROW_SMOOTHING = 1.3;
// Past this, half of the difference between neighbouring rows is the walk's.
static const double CLEAR_WALK_RATIO = 1.5;
// One wrong step of a path can turn half of it round, so that search is given more effort.
static const double WALK_EFFORT = 0.3;
// Rows are compared with those up to this many places away.
enum { ROW_WINDOW = 24 };

// The flat band

// Past this many vertices, beam search is too slow to be tried on the off chance.
enum { FEW_SEARCHES = 5000 };
// A step at k describes a profile if what it leaves unexplained is worth less than this many of its
// lags. The wrong k leaves up to the second figure, and a nearly exact order the third.
static const double FLAT_MISFIT = 0.25;
static const double POSSIBLE_MISFIT = 1;
static const double CLEAN_MISFIT = 0.05;
// Up to this k, beam search is quick and nothing else finds a faint band, so it goes first.
enum { NARROW_K = 8 };
// The score of a vertex in units of ln n, of which noise can reach 1. Rival k are tried below the
// first figure, and with more effort below the second.
static const double SETTLED_EVIDENCE = 1.6;
static const double FAINT_EVIDENCE = 1.25;
// A histogram shows a band if that makes it this many nats likelier, which noise all but never
// does.
static const double CLEAR_SUPPORT = 12;
// Their searches need this much effort for their scores to be comparable, up to 1,000
// vertices. With more, chance differences between searches average out.
static const double COMPARING_EFFORT = 0.25;
// The histogram says nothing of wider bands, which the spectral starts find.
enum { WIDEST_GUESS = 32 };
// In a larger order some link always looks weak, and a search would only find that one.
enum { SEARCHED_FOR_SHAPE = 20000 };
// Where the profile has no step, the answer's edges are the pairs up to this far apart.
enum { USUAL_K = 3 };
// Other algorithms get a pair's weight over the product of its biases, taken as at least this.
static const float LEAST_BIASES = 0.3F;
// Other algorithms get the learned score up to this lag, since their time grows with it.
enum { SHARED_REACH = 48 };
