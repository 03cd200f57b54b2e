#include "ising/belief/messages.h"

#include <gsl/gsl_randist.h>
#include <math.h>
#include <string.h>

#include "base/vector.h"
#include "ising/model/neighbours.h"

typedef int32_t QuadBits __attribute__((vector_size(sizeof(Quad)), aligned(4), may_alias));

// No belief falls below e^LEAST_LOG of the greatest, so no float is ever subnormal.
static const double LEAST_LOG = -30;

static const double EXTRA_ENDS = 0.5;

// How far ahead the places of replies are fetched.
enum { LOOK_AHEAD = 24 };

bool message_graph_make(MessageGraph *graph, Pool *pool, const Problem *problem, size_t capacity)
{
    const Weights *edges = problem->graph;
    const size_t n = problem->n;
    const size_t entries = weights_entries(edges);
    size_t top_degree = 0;
    for (Vertex v = 0; v < n; v++) {
        const size_t degree = neighbours_of(edges, v).count;
        top_degree = degree > top_degree ? degree : top_degree;
    }
    *graph = (MessageGraph){
        .n = n,
        .vertices = POOL_ARRAY(pool, n, Vertex),
        .row_start = POOL_ARRAY(pool, n + 1, size_t),
        .replies = POOL_ARRAY(pool, entries + LOOK_AHEAD, uint32_t),
        .classes = problem->weight_classes ? POOL_ARRAY(pool, entries, uint8_t) : NULL,
        .factors = POOL_ARRAY(pool, (top_degree + 3) * quads_for(capacity), Quad)};
    uint32_t *next = POOL_ARRAY(pool, n, uint32_t);
    if (pool->failed) {
        return false;
    }
    for (Vertex v = 0; v < n; v++) {
        graph->vertices[v] = v;
    }
    Rng rng = rng_make(problem->tuning.seed, STREAM_TIES, 0);
    const gsl_rng source = rng_as_gsl(&rng);
    gsl_ran_shuffle(&source, graph->vertices, n, sizeof(Vertex));
    for (size_t turn = 0; turn < n; turn++) {
        const Vertex v = graph->vertices[turn];
        next[v] = (uint32_t)graph->row_start[turn];
        graph->row_start[turn + 1] = graph->row_start[turn] + neighbours_of(edges, v).count;
    }
    for (Vertex v = 0; v < n; v++) {
        for (size_t i = edges->row_start[v]; i < edges->row_start[v + 1]; i++) {
            if (edges->columns[i] > v) {
                const uint32_t here = next[v]++;
                const uint32_t there = next[edges->columns[i]]++;
                graph->replies[here] = there;
                graph->replies[there] = here;
                if (problem->weight_classes) {
                    graph->classes[here] = graph->classes[there] = problem->weight_classes[i];
                }
            }
        }
    }
    pool_release(pool, next);
    return true;
}

bool messages_make(Messages *messages, Pool *pool, const MessageGraph *graph, size_t capacity)
{
    const size_t quads = quads_for(capacity);
    *messages =
        (Messages){.graph = graph,
                   .model.groups = POOL_ARRAY(pool, capacity, BlockGroup),
                   .beliefs = POOL_ARRAY(pool, graph->n * quads * QUAD, float),
                   .messages = POOL_ARRAY(pool, graph->row_start[graph->n] * quads * QUAD, float),
                   .terms = POOL_ARRAY(pool, capacity, GroupTerms),
                   .rates = POOL_ARRAY(pool, quads, Quad),
                   .outwards = POOL_ARRAY(pool, quads, Quad),
                   .insides = POOL_ARRAY(pool, quads, Quad)};
    return !pool->failed;
}

static void take_parameters(Messages *messages)
{
    BlockModel *model = &messages->model;
    block_model_fit(model, EXTRA_ENDS);
    for (size_t r = 0; r < QUAD * quads_for(model->group_count); r++) {
        const bool real = r < model->group_count;
        messages->rates[r / QUAD][r % QUAD] = real ? (float)model->groups[r].rate : 1;
        messages->outwards[r / QUAD][r % QUAD] = real ? (float)model->groups[r].outward : 1;
        if (real) {
            messages->terms[r].log_share = log(model->groups[r].share);
        }
    }
}

void messages_begin(Messages *messages)
{
    const MessageGraph *graph = messages->graph;
    const size_t count = messages->model.group_count;
    const size_t quads = quads_for(count);
    memset(messages->terms, 0, count * sizeof *messages->terms);
    for (size_t turn = 0; turn < graph->n; turn++) {
        const float *belief = messages_belief(messages, turn);
        for (size_t i = graph->row_start[turn]; i < graph->row_start[turn + 1]; i++) {
            for (size_t q = 0; q < quads; q++) {
                ((Quad *)messages->messages)[graph->replies[i] * quads + q] =
                    ((const Quad *)belief)[q];
            }
        }
        for (size_t r = 0; r < count; r++) {
            messages->terms[r].degree +=
                belief[r] * (double)(graph->row_start[turn + 1] - graph->row_start[turn]);
        }
    }
    messages->multiplicity = block_model_multiplicity(&messages->model);
    take_parameters(messages);
}

INLINED float quad_sum(Quad x)
{
    return (x[0] + x[2]) + (x[1] + x[3]);
}

// How likely a message makes its edge, for each group of the receiver.
INLINED void find_factors(const Messages *messages, size_t slot, size_t quads, bool weighted,
                          Quad *restrict factors)
{
    const Quad *message = (const Quad *)messages->messages + slot * quads;
    Quad sum = messages->outwards[0] * message[0];
    for (size_t q = 1; q < quads; q++) {
        sum += messages->outwards[q] * message[q];
    }
    const float outward = quad_sum(sum);
    const BlockClass *counts =
        weighted ? &messages->model.classes[messages->graph->classes[slot]] : NULL;
    for (size_t q = 0; q < quads; q++) {
        const Quad inside = messages->rates[q] * message[q];
        const Quad across = messages->outwards[q] * (outward - messages->outwards[q] * message[q]);
        factors[q] =
            weighted ? (float)counts->inside_ratio * inside + (float)counts->across_ratio * across
                     : inside + across;
    }
}

// The scratch holds the product of a row's factors, as mantissas and exponents, and then the row.
INLINED void multiply_factors(const Messages *messages, size_t turn, size_t quads, bool weighted)
{
    const MessageGraph *graph = messages->graph;
    Quad *restrict mantissas = graph->factors;
    QuadBits *restrict exponents = (QuadBits *)(graph->factors + quads);
    Quad *factors = graph->factors + 2 * quads;
    const size_t first = graph->row_start[turn];
    const size_t end = graph->row_start[turn + 1];
    for (size_t slot = first; slot < end; slot++) {
        __builtin_prefetch((Quad *)messages->messages + graph->replies[slot + LOOK_AHEAD] * quads,
                           1);
        find_factors(messages, slot, quads, weighted, factors + (slot - first) * quads);
    }
    for (size_t q = 0; q < quads; q++) {
        Quad mantissa = {1, 1, 1, 1};
        QuadBits exponent = {0};
        factors[(end - first) * quads + q] = mantissa;
        for (size_t i = 0; i < end - first; i += 2) {
            const Quad pair = factors[i * quads + q] * factors[(i + 1) * quads + q];
            const QuadBits bits = (QuadBits)(mantissa * pair);
            exponent += (bits >> 23) - 127;
            mantissa = (Quad)((bits & 0x7fffff) | 0x3f800000);
        }
        mantissas[q] = mantissa;
        exponents[q] = exponent;
    }
}

// Sets each group's two logarithms, and returns their greatest sum.
INLINED double find_logarithms(Messages *messages, const float *belief, double degree, size_t quads)
{
    const MessageGraph *graph = messages->graph;
    const BlockGroup *groups = messages->model.groups;
    const size_t count = messages->model.group_count;
    const QuadBits *exponents = (const QuadBits *)(graph->factors + quads);
    GroupTerms *terms = messages->terms;
    double outward = 0;
    for (size_t r = 0; r < count; r++) {
        outward += groups[r].outward * (terms[r].degree - degree * belief[r]);
    }
    const double pairs =
        messages->multiplicity * degree / fmax(1, (double)graph->row_start[graph->n]);
    double top = -INFINITY;
    for (size_t r = 0; r < count; r++) {
        const double others = terms[r].degree - degree * belief[r];
        const double expected =
            groups[r].rate * others + groups[r].outward * (outward - groups[r].outward * others);
        terms[r].from_sizes = terms[r].log_share - pairs * expected;
        const int32_t exponent = exponents[r / QUAD][r % QUAD];
        const float mantissa = graph->factors[r / QUAD][r % QUAD];
        terms[r].from_neighbours = messages->multiplicity * (M_LN2 * exponent + logf(mantissa));
        const double sum = terms[r].from_sizes + terms[r].from_neighbours;
        top = sum > top ? sum : top;
    }
    return top;
}

// Turns the mantissas into the new belief, and returns the logarithm of what normalised it, in two
// parts.
INLINED double find_belief(Messages *messages, size_t turn, size_t quads, float *normaliser)
{
    const MessageGraph *graph = messages->graph;
    const size_t count = messages->model.group_count;
    const double degree = (double)(graph->row_start[turn + 1] - graph->row_start[turn]);
    const double top = find_logarithms(messages, messages_belief(messages, turn), degree, quads);
    float *fresh = (float *)graph->factors;
    float sum = 0;
    for (size_t r = 0; r < count; r++) {
        const double gap = messages->terms[r].from_sizes + messages->terms[r].from_neighbours - top;
        fresh[r] = gap > LEAST_LOG ? expf((float)gap) : (float)exp(LEAST_LOG);
        sum += fresh[r];
    }
    const float scale = 1 / sum;
    for (size_t r = 0; r < QUAD * quads; r++) {
        fresh[r] = r < count ? fresh[r] * scale : 0;
    }
    *normaliser = sum;
    return top;
}

// Sends the belief along each edge, with that edge's own factor taken out.
INLINED void reply(Messages *messages, size_t turn, size_t quads, bool weighted)
{
    const MessageGraph *graph = messages->graph;
    const Quad *belief = graph->factors;
    Quad *factors = graph->factors + 2 * quads;
    Quad *restrict insides = messages->insides;
    const size_t end = graph->row_start[turn + 1];
    for (size_t slot = graph->row_start[turn]; slot < end; slot++, factors += quads) {
        const Quad *message = (const Quad *)messages->messages + slot * quads;
        Quad *sent = (Quad *)messages->messages + graph->replies[slot] * quads;
        const size_t rank = weighted ? graph->classes[slot] : 0;
        const float ratio = weighted ? (float)messages->model.classes[rank].inside_ratio : 1;
        Quad sum = {0};
        Quad inside = {0};
        for (size_t q = 0; q < quads; q++) {
            factors[q] = belief[q] / factors[q];
            sum += factors[q];
            const Quad together = factors[q] * message[q] * messages->rates[q] * ratio;
            insides[q] += together;
            inside += together;
        }
        const float scale = 1 / quad_sum(sum);
        for (size_t q = 0; q < quads; q++) {
            sent[q] = factors[q] * scale;
        }
        if (weighted) {
            messages->class_insides[rank] += quad_sum(inside);
        }
    }
}

INLINED void update_vertices(Messages *messages, size_t first, size_t end, size_t quads,
                             bool weighted)
{
    const MessageGraph *graph = messages->graph;
    const float *fresh = (const float *)graph->factors;
    for (size_t turn = first; turn < end; turn++) {
        float normaliser = 0;
        multiply_factors(messages, turn, quads, weighted);
        find_belief(messages, turn, quads, &normaliser);
        memset(messages->insides, 0, quads * sizeof(Quad));
        reply(messages, turn, quads, weighted);
        float *belief = messages_belief(messages, turn);
        const double degree = (double)(graph->row_start[turn + 1] - graph->row_start[turn]);
        double change = 0;
        for (size_t r = 0; r < messages->model.group_count; r++) {
            GroupTerms *terms = &messages->terms[r];
            const double step = (double)fresh[r] - belief[r];
            terms->degree += degree * step;
            terms->size += fresh[r];
            terms->inside += messages->insides[r / QUAD][r % QUAD];
            change += fabs(step);
            belief[r] = fresh[r];
        }
        messages->change += change;
    }
}

void messages_update(Messages *messages, size_t first, size_t end)
{
    const size_t quads = quads_for(messages->model.group_count);
    if (messages->model.weighted) {
        update_vertices(messages, first, end, quads, true);
    } else if (quads == 1) {
        update_vertices(messages, first, end, 1, false);
    } else if (quads == 2) {
        update_vertices(messages, first, end, 2, false);
    } else {
        update_vertices(messages, first, end, quads, false);
    }
}

double messages_end_sweep(Messages *messages)
{
    BlockModel *model = &messages->model;
    for (size_t r = 0; r < model->group_count; r++) {
        GroupTerms *terms = &messages->terms[r];
        model->groups[r].size = terms->size;
        model->groups[r].degree = fmax(0, terms->degree);
        model->groups[r].inside = terms->inside;
        terms->size = terms->inside = 0;
    }
    for (size_t c = 0; model->weighted && c < WEIGHT_CLASSES; c++) {
        model->classes[c].inside = messages->class_insides[c];
        messages->class_insides[c] = 0;
    }
    take_parameters(messages);
    const double change = messages->change / (2 * (double)messages->graph->n);
    messages->change = 0;
    return change;
}

// The vertex's term without its field, less half of each of its edges' terms.
static double vertex_likelihood(Messages *messages, size_t turn, size_t quads)
{
    const MessageGraph *graph = messages->graph;
    float normaliser = 0;
    multiply_factors(messages, turn, quads, messages->model.weighted);
    double sum = find_belief(messages, turn, quads, &normaliser);
    const float *belief = messages_belief(messages, turn);
    for (size_t r = 0; r < messages->model.group_count; r++) {
        sum -= belief[r] * (messages->terms[r].from_sizes - messages->terms[r].log_share) / 2;
    }
    const Quad *factors = graph->factors + 2 * quads;
    double product = 1;
    for (size_t slot = graph->row_start[turn]; slot < graph->row_start[turn + 1]; slot++) {
        const Quad *sent = (const Quad *)messages->messages + graph->replies[slot] * quads;
        Quad edge = {0};
        for (size_t q = 0; q < quads; q++) {
            edge += sent[q] * *factors++;
        }
        product /= quad_sum(edge);
        if (product < 1e-200 || product > 1e200) {
            sum += messages->multiplicity * log(product) / 2;
            product = 1;
        }
    }
    return sum + logf(normaliser) + messages->multiplicity * log(product) / 2;
}

double messages_likelihood(Messages *messages)
{
    const MessageGraph *graph = messages->graph;
    const double ends = fmax(1, (double)graph->row_start[graph->n]);
    double sum = 0;
    for (size_t turn = 0; turn < graph->n; turn++) {
        const double degree = (double)(graph->row_start[turn + 1] - graph->row_start[turn]);
        const double field_of_one_group = messages->multiplicity * degree * (ends - degree) / ends;
        sum += vertex_likelihood(messages, turn, quads_for(messages->model.group_count)) +
               field_of_one_group / 2;
    }
    return sum;
}
