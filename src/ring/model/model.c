#include "ring/model/model.h"

#include "graph/edge_list.h"
#include "graph/places.h"

#include <gsl/gsl_randist.h>

// Below this mean, the pairs of a discrete model are drawn as arrivals and stored sparsely.
static const double sparse_mean = 0.3;

// A discrete law as a table. One uniform gives a weight under any law, so the noise stays the
// same as the parameters change.
typedef struct Quantiles {
    size_t first, count;
    double *cumulative; // of the values first, first + 1, ...
} Quantiles;

typedef struct Drawing {
    const RingModel *model;
    uint64_t seed;
    const Answer *truth;
    Quantiles planted, other;
    Weights mask; // only its hidden pairs
    Pool scratch;
    Progress *progress;
} Drawing;

Likelihood ring_small_world(size_t n, size_t k, double eps)
{
    const double q = 2 * eps * (double)k / (double)(n - 1);
    return likelihood_make(FAMILY_BERNOULLI, 1 - eps + q, q, 1);
}

static Quantiles tabulate(Pool *pool, Family family, double mean)
{
    const bool poisson = family == FAMILY_POISSON && mean > 0;
    const double spread = 9 * sqrt(mean) + 20;
    Quantiles table = {.first = poisson ? (size_t)fmax(0, mean - spread) : 0,
                       .count = poisson ? (size_t)(2 * spread) : 2};
    table.cumulative = POOL_ARRAY(pool, table.count, double);
    double sum = 0;
    for (size_t i = 0; table.cumulative && i < table.count; i++) {
        const unsigned value = (unsigned)(table.first + i);
        sum += poisson ? gsl_ran_poisson_pdf(value, mean) : gsl_ran_bernoulli_pdf(value, mean);
        table.cumulative[i] = i + 1 < table.count ? sum : 1;
    }
    return table;
}

static float quantile(const Quantiles *table, double uniform)
{
    size_t at = 0;
    for (size_t count = table->count; count > 1; count -= count / 2) {
        at += table->cumulative[at + count / 2 - 1] <= uniform ? count / 2 : 0;
    }
    return (float)(table->first + at);
}

static bool is_planted(const Drawing *drawing, Vertex u, Vertex v)
{
    const RingModel *model = drawing->model;
    const size_t p = drawing->truth->position[u];
    const size_t q = drawing->truth->position[v];
    return places_apart(p, q, model->n, model->shape) <= model->k;
}

static void draw_dense_row(const Drawing *drawing, Vertex u, float *row)
{
    const Likelihood *laws = &drawing->model->likelihood;
    Rng rng = rng_make(drawing->seed, STREAM_NOISE, u);
    const gsl_rng source = rng_as_gsl(&rng);
    for (Vertex v = u + 1; v < drawing->model->n; v++) {
        const bool planted = is_planted(drawing, u, v);
        if (laws->family == FAMILY_GAUSSIAN) {
            row[v] = (float)((planted ? laws->planted : laws->other) +
                             gsl_ran_gaussian_ziggurat(&source, laws->sigma));
        } else {
            row[v] = quantile(planted ? &drawing->planted : &drawing->other, rng_uniform(&rng));
        }
        if (weights_hides(&drawing->mask, u, v)) {
            row[v] = NAN;
        }
    }
}

static bool draw_dense(const Drawing *drawing, Weights *weights, Error *error)
{
    const size_t n = weights->n;
#pragma omp parallel for schedule(dynamic, 16) if (n > 500)
    for (size_t u = 0; u < n; u++) {
        const double left = (double)(n - u) / (double)n;
        if (progress_report(drawing->progress, "drawing", 1 - left * left, 1)) {
            draw_dense_row(drawing, (Vertex)u, weights->dense + u * n);
        }
    }
    if (!progress_ok(drawing->progress, error)) {
        return false;
    }
    weights_mirror(weights);
    return true;
}

static void add_observed(Drawing *drawing, EdgeList *list, Edge edge)
{
    if (!weights_hides(&drawing->mask, edge.u, edge.v)) {
        edge_list_add(list, &drawing->scratch, edge);
    }
}

// Each pair has a Poisson clock of rate 1. Its ticks up to `time` are a Poisson count, and more
// time only adds ticks, so the earlier ones stay as the noise grows.
static void add_arrivals(Drawing *drawing, EdgeList *list, Vertex u, double time)
{
    const size_t later = drawing->model->n - 1 - u;
    Rng rng = rng_make(drawing->seed, STREAM_NOISE, u);
    const gsl_rng source = rng_as_gsl(&rng);
    double left = time * (double)later;
    while ((left -= gsl_ran_exponential(&source, 1)) > 0) {
        const Vertex v = u + 1 + (Vertex)rng_below(&rng, later);
        if (!is_planted(drawing, u, v)) {
            add_observed(drawing, list, (Edge){u, v, 1});
        }
    }
}

static void add_planted(Drawing *drawing, EdgeList *list, size_t place, uint64_t key)
{
    const Answer *truth = drawing->truth;
    const Vertex u = truth->order[place];
    const size_t reach = answer_reach(truth, place, drawing->model->k);
    for (size_t lag = 1; lag <= reach; lag++) {
        const Vertex v = truth->order[(place + lag) % truth->n];
        const float weight = quantile(&drawing->planted, rng_unit(pair_hash(key, u, v)));
        add_observed(drawing, list, (Edge){u, v, weight});
    }
}

static bool draw_sparse(Drawing *drawing, Pool *pool, Weights *weights, Error *error)
{
    const RingModel *model = drawing->model;
    const bool binary = model->likelihood.family == FAMILY_BERNOULLI;
    const double time = binary ? -log1p(-model->likelihood.other) : model->likelihood.other;
    const uint64_t key = rng_make(drawing->seed, STREAM_SIGNAL, 0).state[0];
    EdgeList list = {0};
    for (Vertex u = 0; u < model->n && !drawing->scratch.failed; u++) {
        if (!progress_report(drawing->progress, "drawing", u, (double)model->n)) {
            return progress_ok(drawing->progress, error);
        }
        add_arrivals(drawing, &list, u, time);
        add_planted(drawing, &list, u, key);
    }
    if (!pool_ok(&drawing->scratch, error) ||
        !weights_from_edges(weights, pool, model->n, list.edges, list.count, error)) {
        return false;
    }
    for (size_t i = 0; binary && i < weights_entries(weights); i++) {
        weights->values[i] = 1;
    }
    weights->hidden_key = drawing->mask.hidden_key;
    weights->hidden_below = drawing->mask.hidden_below;
    return true;
}

static bool afford_sparse(const RingModel *model, Error *error)
{
    const double n = (double)model->n;
    const double edges = n * ((double)model->k + model->likelihood.other * n / 2);
    char what[64];
    TEXT_FORMAT(what, "a graph of about %.3g edges", edges);
    return limits_afford(50 * edges + 50 * n, what, error);
}

bool ring_is_sparse(const RingModel *model)
{
    return model->likelihood.family != FAMILY_GAUSSIAN && model->likelihood.other < sparse_mean;
}

bool ring_draw(const RingModel *model, uint64_t seed, Pool *pool, Weights *weights, Answer *truth,
               Progress *progress, Error *error)
{
    const Likelihood *laws = &model->likelihood;
    const bool sparse = ring_is_sparse(model);
    if (!(sparse ? afford_sparse(model, error)
                 : weights_make_dense(weights, pool, model->n, error))) {
        return false;
    }
    if (!answer_make(truth, pool, ANSWER_ORDER, model->n)) {
        return error_out_of_memory(error);
    }
    Rng rng = rng_make(seed, STREAM_TRUTH, 0);
    answer_shuffle(truth, &rng);
    answer_link_all(truth, model->shape);

    Drawing drawing = {.model = model, .seed = seed, .truth = truth, .progress = progress};
    drawing.mask.hidden_key = rng_make(seed, STREAM_MISSING, 0).state[0];
    drawing.mask.hidden_below =
        model->missing < 1 ? (uint64_t)ldexp(model->missing, 64) : UINT64_MAX;
    if (laws->family != FAMILY_GAUSSIAN) {
        drawing.planted = tabulate(&drawing.scratch, laws->family, laws->planted);
        drawing.other = tabulate(&drawing.scratch, laws->family, laws->other);
    }
    const bool ok =
        pool_ok(&drawing.scratch, error) && (sparse ? draw_sparse(&drawing, pool, weights, error)
                                                    : draw_dense(&drawing, weights, error));
    pool_free(&drawing.scratch);
    return ok;
}
