// The solver's parts, each against a plain computation of the same thing.
#include "ring/grow/local/anneal.h"
#include "ring/grow/local/belief_propagation.h"
#include "ring/grow/local/crossover.h"
#include "ring/grow/local/prune.h"
#include "support/ring_case.h"
#include "support/test.h"

typedef struct Bench {
    RingCase *ring;
    PairScores scores;
    PaddedOrder padded, other;
    Answer answer;
    Rng rng;
} Bench;

static void open_bench(Bench *bench, RingModel model, uint64_t seed, bool tapered)
{
    bench->ring = ring_case_draw(model, seed);
    Pool *pool = &bench->ring->pool;
    if (tapered) {
        ring_case_taper(bench->ring);
    }
    require(scores_make(&bench->scores, pool, &bench->ring->problem.scoring, seed, NULL));
    require(padded_make(&bench->padded, pool, &bench->scores));
    require(padded_make(&bench->other, pool, &bench->scores));
    require(answer_clone(&bench->answer, pool, &bench->ring->truth));
    padded_set_order(&bench->padded, bench->answer.order);
    padded_set_order(&bench->other, bench->answer.order);
    bench->rng = rng_make(seed, STREAM_TRIAL, 0);
}

static void open_varied(Bench *bench, size_t n, size_t trial)
{
    const Shape shape = trial / 4 % 2 ? SHAPE_LINE : SHAPE_RING;
    open_bench(bench, varied_ring(n, 1 + trial % 4, shape, trial), trial, trial % 3 == 0);
}

// In the field's units, up to a constant.
static double score_of(Bench *bench, const PaddedOrder *padded)
{
    answer_set_order(&bench->answer, padded->at);
    for (size_t place = 0; place < bench->answer.n; place++) {
        assert_int_equal(bench->answer.position[padded->at[place]], place);
        assert_int_equal(padded->place[padded->at[place]], place);
    }
    return bench->scores.stretch * score_answer(&bench->ring->problem.scoring, &bench->answer);
}

static void scans_predict_the_change_in_score(void **state)
{
    (void)state;
    for (size_t trial = 0; trial < 48; trial++) {
        Bench bench;
        open_varied(&bench, 10 + trial, trial);
        const size_t n = bench.scores.n;
        const size_t from = rng_below(&bench.rng, n);
        const Vertex v = bench.padded.at[from];
        Scan home;
        Scan scan;
        padded_scan(&bench.padded, v, from, 0, &home);
        padded_scan(&bench.padded, v, rng_below(&bench.rng, n), 4, &scan);
        for (size_t i = 0; i < scan.count; i++) {
            const size_t after = scan.after[i];
            if (scan.gain[i] > -INFINITY) {
                padded_copy(&bench.other, &bench.padded);
                padded_shift(&bench.other, from, after >= n ? 0 : after + (after < from));
                assert_near(score_of(&bench, &bench.other) - score_of(&bench, &bench.padded),
                            scan.gain[i] - home.gain[0], 1e-4);
            }
        }
        ring_case_free(bench.ring);
    }
}

static void spoil(Bench *bench, PaddedOrder *padded, size_t changes)
{
    const size_t n = bench->scores.n;
    for (size_t i = 0; i < changes; i++) {
        const size_t length = 2 + rng_below(&bench->rng, i % 2 ? 4 : n - 2);
        const size_t first = rng_below(&bench->rng, n - length + 1);
        if (i % 3 == 0) {
            padded_shift(padded, first, first + length - 1);
        } else {
            padded_reverse(padded, first, length);
        }
    }
}

static void a_crossover_is_as_good_as_either_parent(void **state)
{
    (void)state;
    size_t better_than_both = 0;
    for (size_t trial = 0; trial < 400; trial++) {
        Bench bench;
        open_varied(&bench, 10 + trial % 70, trial);
        spoil(&bench, &bench.padded, trial % 7);
        spoil(&bench, &bench.other, trial % 11);
        const double before = score_of(&bench, &bench.padded);
        const double rival = score_of(&bench, &bench.other);
        Crossover crossover;
        require(crossover_into(&bench.padded, &bench.other, &crossover));
        const double after = score_of(&bench, &bench.padded);
        assert_near(after - before, crossover.gain, 1e-3);
        assert_true(after > fmax(before, rival) - 1e-3);
        better_than_both += after > fmax(before, rival) + 1e-3;
        ring_case_free(bench.ring);
    }
    assert_true(better_than_both > 20);
}

static void cooling_undoes_a_chain_of_swaps(void **state)
{
    (void)state;
    Bench bench;
    open_bench(&bench, gaussian_ring(200, 4, SHAPE_LINE, 4), 1, false);
    const double truth = score_of(&bench, &bench.padded);
    for (size_t place = 20; place < 100; place += 5) {
        padded_reverse(&bench.padded, place, 2);
    }
    require(anneal_padded(&bench.padded, (Cooling){2, 0.2, 60}, &bench.rng, NULL));
    assert_true(score_of(&bench, &bench.padded) > truth - 1e-6);
    ring_case_free(bench.ring);
}

static void pruning_cuts_at_a_false_join(void **state)
{
    (void)state;
    Bench bench;
    open_bench(&bench, small_world_ring(100, 3, SHAPE_RING, 0), 1, false);
    padded_reverse(&bench.padded, 30, 40);
    Paths paths;
    require(paths_make(&paths, &bench.ring->pool, 100));
    require(prune_padded(&bench.padded, (PruneLimits){.price = 5}, &bench.rng, &paths));
    assert_int_equal(paths.count, 2);
    assert_int_equal(paths.loose, 0);
    assert_int_equal(paths.nodes[bench.padded.at[30]].far_end, bench.padded.at[69]);
    ring_case_free(bench.ring);
}

static void buckets_hold_every_weight(void **state)
{
    (void)state;
    enum { N = 400 };
    Pool pool = {0};
    Rng rng = rng_make(1, STREAM_TRIAL, 0);
    Edge edges[3 * N];
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        const Vertex u = i < N ? 0 : (Vertex)rng_below(&rng, N); // a hub overflows its buckets
        edges[i] = (Edge){u, (Vertex)rng_below(&rng, N), i % 50 ? (float)i - 99.5F : NAN};
    }
    Weights weights;
    HashedWeights buckets;
    require(weights_from_edges(&weights, &pool, N, edges, COUNT_OF(edges), NULL));
    weights.hidden_below = UINT64_MAX / 4;
    require(buckets_make(&buckets, &pool, &weights));
    for (Vertex cell = 0; cell < N * N; cell++) {
        const float read = buckets_read(&buckets, &weights, cell / N, cell % N);
        const float stored = weights_at(&weights, cell / N, cell % N);
        assert_true(read == stored || (isnan(read) && isnan(stored)));
    }
    pool_free(&pool);
}

// Of the pairs given a chance near p, a share near p should be edges.
static void beliefs_are_calibrated_for_a_cycle(void **state)
{
    (void)state;
    enum { N = 1000 };
    Bench bench;
    open_bench(&bench, gaussian_ring(N, 1, SHAPE_RING, 4.2), 1, false);
    Beliefs beliefs;
    float scratch[N] = {0};
    require(beliefs_make(&beliefs, &bench.ring->pool, &bench.scores));
    for (int round = 0; round < 15; round++) {
        beliefs_sharpen(&beliefs, &bench.scores, scratch);
    }
    double pairs[4] = {0};
    double surplus[4] = {0};
    for (Vertex u = 0; u < N; u++) {
        for (size_t pair = beliefs.row_start[u]; pair < beliefs.row_start[u + 1]; pair++) {
            const size_t bin = size_min((size_t)(4 * beliefs.chance[pair]), 3);
            pairs[bin]++;
            surplus[bin] += beliefs.chance[pair] -
                            (double)answer_joins(&bench.ring->truth, 1, u, beliefs.columns[pair]);
        }
    }
    for (size_t bin = 0; bin < 4; bin++) {
        assert_true(pairs[bin] > 50);
        assert_near(surplus[bin] / pairs[bin], 0, 0.02 + 2 / sqrt(pairs[bin]));
    }
    ring_case_free(bench.ring);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scans_predict_the_change_in_score),
        cmocka_unit_test(a_crossover_is_as_good_as_either_parent),
        cmocka_unit_test(cooling_undoes_a_chain_of_swaps),
        cmocka_unit_test(pruning_cuts_at_a_false_join),
        cmocka_unit_test(buckets_hold_every_weight),
        cmocka_unit_test(beliefs_are_calibrated_for_a_cycle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
