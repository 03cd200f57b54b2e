// The samplers against exact enumeration, published figures, and themselves at any pace.

#include <gsl/gsl_cdf.h>
#include <omp.h>

#include "ising/chain/chain.h"
#include "ising/model/degree_corrected.h"
#include "support/communities.h"
#include "support/test.h"

enum { SMALL = 12, STATES = 1 << SMALL };

static const Algorithm *const SAMPLERS[] = {&ising_gibbs, &ising_metropolis};

// Straight from the definition, pair by pair. Weights count relative to their mean.
static double log_weight(const Problem *problem, const int8_t *spins)
{
    const Weights *graph = problem->graph;
    double mean = 0;
    for (size_t i = 0; i < weights_entries(graph); i++) {
        mean += graph->values[i] / (double)weights_entries(graph);
    }
    const double c = problem->sibm.alpha * log(SMALL) / SMALL;
    double sum = 0;
    for (Vertex u = 0; u < SMALL; u++) {
        for (Vertex v = 0; v < u; v++) {
            const double w = weights_at(graph, u, v) / mean;
            sum += (problem->beta * w - c * (1 - w)) * spins[u] * spins[v];
        }
    }
    return sum;
}

static void enumerate(const Problem *problem, double *chances)
{
    double total = 0;
    for (size_t state = 0; state < STATES; state++) {
        int8_t spins[SMALL];
        for (size_t v = 0; v < SMALL; v++) {
            spins[v] = state >> v & 1 ? 1 : -1;
        }
        assert_near(ising_energy(problem, spins), -log_weight(problem, spins), 1e-4);
        total += chances[state] = exp(log_weight(problem, spins));
    }
    for (size_t state = 0; state < STATES; state++) {
        chances[state] /= total;
    }
}

// Pearson's test, with the rare states pooled.
static double fit_to(const Votes *samples, const double *chances)
{
    size_t counts[STATES] = {0};
    for (size_t i = 0; i < samples->m; i++) {
        size_t state = 0;
        for (size_t v = 0; v < SMALL; v++) {
            state |= (size_t)(votes_poll(samples, i)[v] > 0) << v;
        }
        counts[state]++;
    }
    double chi = 0, cells = 0, seen = 0, expected = 0;
    for (size_t state = 0; state < STATES; state++) {
        seen += counts[state];
        expected += chances[state] * samples->m;
        if (expected >= 20) {
            chi += pow(seen - expected, 2) / expected;
            cells++;
            seen = expected = 0;
        }
    }
    assert_true(cells > 8);
    return gsl_cdf_chisq_Q(chi, cells);
}

static void check_against_enumeration(Community *community)
{
    double chances[STATES];
    enumerate(&community->problem, chances);
    community->problem.sibm.m = 30000;
    community->problem.tuning.sweeps = 30;
    for (size_t i = 0; i < COUNT_OF(SAMPLERS); i++) {
        assert_true(fit_to(&community_solve(community, SAMPLERS[i])->samples, chances) > 1e-3);
    }
    // The test has the power to see a beta that is a fifth too high.
    community->problem.beta *= 1.2;
    assert_true(fit_to(&community_solve(community, &ising_gibbs)->samples, chances) < 1e-6);
    community_free(community);
}

static void samples_match_enumeration(void **state)
{
    (void)state;
    check_against_enumeration(community_draw((Sibm){SMALL, 4, 1, 0.18, 0.5, 1}, 3));
}

static void weighted_samples_match_enumeration(void **state)
{
    (void)state;
    Edge edges[30];
    Rng rng = rng_make(1, STREAM_NOISE, 0);
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        edges[i] = (Edge){rng_below(&rng, SMALL), rng_below(&rng, SMALL), 1e-6 * rng_uniform(&rng)};
    }
    Community *community = community_from_edges(SMALL, edges, COUNT_OF(edges));
    community->problem.beta = 0.2;
    community->problem.sibm.alpha = 0.4;
    check_against_enumeration(community);
}

// Two cliques of six, joined by a few edges. The two modes weigh about the same, and single flips
// hardly ever pass between them.
static void samples_weigh_two_deep_modes(void **state)
{
    (void)state;
    Edge edges[SMALL * SMALL];
    size_t count = 0;
    for (Vertex u = 0; u < SMALL; u++) {
        for (Vertex v = 0; v < u; v++) {
            edges[count] = (Edge){u, v, 1};
            count += u / 6 == v / 6 || u - v == 6;
        }
    }
    Community *community = community_from_edges(SMALL, edges, count);
    Problem *problem = &community->problem;
    problem->beta = 0.6;
    problem->sibm.m = 20000;
    problem->tuning.sweeps = 12;
    for (int step = 0; step < 3; step++) {
        problem->sibm.alpha = 0.45 + 0.13 * step;
        double chances[STATES];
        enumerate(problem, chances);
        for (size_t i = 0; i < COUNT_OF(SAMPLERS); i++) {
            assert_true(fit_to(&community_solve(community, SAMPLERS[i])->samples, chances) > 1e-3);
        }
    }
    double chances[STATES];
    enumerate(problem, chances);
    problem->tuning.plain_chain = true;
    assert_true(fit_to(&community_solve(community, &ising_gibbs)->samples, chances) < 1e-9);
    community_free(community);
}

static void samples_are_in_the_right_phase_on_both_sides_of_b_beta(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= (test_thorough() ? 200 : 12); seed++) {
        Community *community = community_draw((Sibm){1000, 16, 4, seed % 2 ? 1 : 0.1, 0, 3}, seed);
        for (int above = 0; above < 2; above++) {
            community->problem.sibm.alpha = community->problem.beta * (above ? 4.5 : 3.5);
            const Votes *samples = &community_solve(community, &ising_gibbs)->samples;
            for (size_t i = 0; i < samples->m; i++) {
                assert_int_equal(community_wrong(community, votes_poll(samples, i)) < 20, above);
            }
        }
        community_free(community);
    }
}

// The references are means over 300 graphs, with a = 16, b = 4 and alpha = 4.
static void mean_distances_match_the_reference(void **state)
{
    (void)state;
    const double betas[] = {0.03, 0.05, 0.08, 0.10};
    const double distances[] = {49.3, 9.78, 1.18, 0.348};
    const size_t graphs = test_thorough() ? 300 : 30;
    double means[COUNT_OF(SAMPLERS)][COUNT_OF(betas)] = {0};
    for (size_t seed = 1; seed <= graphs; seed++) {
        Community *community = community_draw((Sibm){2000, 16, 4, 0, 4, 4}, seed);
        for (size_t i = 0; i < COUNT_OF(SAMPLERS) * COUNT_OF(betas); i++) {
            community->problem.beta = betas[i / 2];
            const Votes *samples = &community_solve(community, SAMPLERS[i % 2])->samples;
            for (size_t j = 0; j < samples->m; j++) {
                means[i % 2][i / 2] += community_wrong(community, votes_poll(samples, j)) /
                                       (double)(graphs * samples->m);
            }
        }
        community_free(community);
    }
    for (size_t i = 0; i < COUNT_OF(SAMPLERS) * COUNT_OF(betas); i++) {
        const double wanted = distances[i / 2];
        const double error = sqrt(wanted * (0.5 / graphs + 1.0 / 300)) + 0.005 * wanted;
        print_message("%s at beta %.2f: %.3f\n", SAMPLERS[i % 2]->name, betas[i / 2],
                      means[i % 2][i / 2]);
        assert_near(means[i % 2][i / 2], wanted, 3.5 * error);
    }
}

static void fast_loop_equals_single_steps(void **state)
{
    (void)state;
    const double betas[] = {0, 0.02, 0.1, 0.5, 5, -0.1, 1e6, 1e300};
    for (uint64_t seed = 0; seed < 192; seed++) {
        Rng rng = rng_make(seed, STREAM_TRIAL, 0);
        const size_t n = 20 + rng_below(&rng, 400);
        Community *community = community_two_blocks(n, n / 3, 0.4 * rng_uniform(&rng), 0.03, seed);
        Weights *graph = &community->graph;
        for (Vertex v = 0; v < n && seed / 24 % 2; v++) {
            for (size_t i = graph->row_start[v]; i < graph->row_start[v + 1]; i++) {
                graph->values[i] = exp(8 * rng_unit(pair_hash(seed, v, graph->columns[i])));
            }
        }
        Couplings couplings;
        Chain fast, slow;
        assert_true(couplings_make(&couplings, &community->pool, graph, seed / 48 % 2));
        assert_true(chain_make(&fast, &community->pool, &couplings));
        assert_true(chain_make(&slow, &community->pool, &couplings));
        const double beta = betas[seed % COUNT_OF(betas)];
        const double repulsion = couplings.charges ? beta * couplings.unit / couplings.total_degree
                                                   : beta * pow(rng_uniform(&rng), 3);
        const Law law = {(UpdateRule)(seed % 3), beta, repulsion,
                         repulsion * (seed % 5) * couplings.top_degree};
        chain_begin(&fast, seed, 0, NULL);
        chain_begin(&slow, seed, 0, NULL);
        for (size_t cut = 0; cut < 10; cut++) {
            const size_t count = 1 + rng_below(&rng, 3000);
            assert_int_equal(chain_run(&fast, &law, count, NULL), count);
            for (size_t i = 0; i < count; i++) {
                chain_step(&slow, &law);
            }
            assert_int_equal(fast.flips, slow.flips);
            assert_memory_equal(fast.spins, slow.spins, n);
        }
        chain_run(&fast, &law, n - fast.site, NULL);
        assert_near(couplings.unit * chain_agreement(&fast),
                    blocks_count(graph, fast.spins).agreement, 0.01);
        community_free(community);
    }
}

// Each flip has a chance of 2^-19, far below the 16 bits that most draws need.
static void tiny_chances_are_not_rounded(void **state)
{
    (void)state;
    enum { N = 4096, SWEEPS = 40000 };
    Edge edges[N];
    for (Vertex v = 0; v < N; v++) {
        edges[v] = (Edge){v, (v + 1) % N, 1};
    }
    Community *community = community_from_edges(N, edges, N);
    memset(community->truth.sides, 1, N);
    Couplings couplings;
    Chain chain;
    assert_true(couplings_make(&couplings, &community->pool, &community->graph, false));
    assert_true(chain_make(&chain, &community->pool, &couplings));
    const Law law = {UPDATE_GIBBS, 19 * M_LN2 / 4, 0, 0};
    size_t quiet_sweeps = 0;
    chain_begin(&chain, 1, 0, &community->truth);
    for (size_t sweep = 0; sweep < SWEEPS; sweep++) {
        chain_run(&chain, &law, N, NULL);
        quiet_sweeps += chain.flips == 0;
        if (chain.flips > 0) {
            chain_begin(&chain, 1, sweep + 1, &community->truth);
        }
    }
    const double expected = SWEEPS * -expm1(-N * 0x1p-19);
    assert_near(SWEEPS - quiet_sweeps, expected, 4 * sqrt(expected));
    community_free(community);
}

static void assert_same_stage(const Stage *a, const Stage *b)
{
    const size_t n = a->answer.n;
    assert_int_equal(a->moves, b->moves);
    assert_int_equal(a->planned, b->planned);
    assert_int_equal(a->phase_start, b->phase_start);
    assert_int_equal(a->samples_done, b->samples_done);
    assert_string_equal(a->reason, b->reason);
    assert_memory_equal(a->answer.sides, b->answer.sides, n);
    assert_memory_equal(a->answer.order, b->answer.order, n * sizeof(Vertex));
    assert_memory_equal(a->spins, b->spins, a->spins ? n : 0);
    assert_memory_equal(a->samples.values, b->samples.values, a->samples.n * a->samples.m);
    assert_memory_equal(a->alignment, b->alignment, a->samples.m);
}

// One run goes by described steps; others jump straight to some of those steps.
static void check_paces(Community *community, const Algorithm *algorithm, uint64_t every)
{
    const Stage *stepped = community_open(community, algorithm);
    while (stepped->status == RUN_GOING) {
        timeline_seek(community->timeline, stepped->moves + 1, NULL);
        const Move *move = timeline_move(community->timeline);
        assert_true(move->rule < algorithm->rule_count);
        assert_int_equal(move->sentence[strlen(move->sentence) - 1], '.');
        if (stepped->moves % every == 0 || stepped->status != RUN_GOING) {
            omp_set_num_threads(1 + (int)(stepped->moves / every % 3));
            Timeline *jumped = timeline_open(algorithm, &community->problem, false,
                                             (Interventions){0}, NULL, NULL);
            timeline_seek(jumped, stepped->moves, NULL);
            assert_same_stage(stepped, timeline_stage(jumped));
            timeline_close(jumped);
        }
    }
    assert_int_equal(stepped->planned, stepped->moves);
    community_free(community);
}

static void any_pace_and_thread_count_give_one_run(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(SAMPLERS); i++) {
        check_paces(community_draw((Sibm){500, 3, 0.5, 0.2, 0, 4}, 5), SAMPLERS[i], 2500);
    }
    check_paces(community_two_blocks(30, 12, 0.4, 0.1, 2), &ising_anneal, 997);
    check_paces(community_polls(40, 15, 9, 0.7, 3), &ising_vote, 1);
    check_paces(community_polls(40, 15, 9, 0.7, 3), &ising_revote, 1);
}

static void a_sweep_is_a_phase(void **state)
{
    (void)state;
    Community *community = community_draw((Sibm){50, 8, 1, 0.1, 0, 3}, 1);
    community->problem.tuning.sweeps = 2;
    const Stage *stage = community_open(community, &ising_gibbs);
    const uint64_t ends[] = {50, 100, 150, 200, 250, 300, 303, 304};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        timeline_next_phase(community->timeline, NULL);
        assert_int_equal(stage->moves, ends[i]);
        assert_int_equal(stage->samples_done, ends[i] / 100);
    }
    assert_int_equal(stage->status, RUN_DONE);
    community_free(community);
}

static void beta_can_change_during_a_run(void **state)
{
    (void)state;
    Community *community = community_draw((Sibm){400, 16, 4, 0.2, 1.5, 2}, 1);
    const Stage *stage = community_open(community, &ising_gibbs);
    const Intervention heat = {.kind = INTERVENE_BETA, .after = 400 * 45, .beta = 0};
    assert_true(timeline_intervene(community->timeline, (Interventions){&heat, 1}, NULL));
    timeline_seek(community->timeline, UINT64_MAX, NULL);
    assert_int_equal(community_wrong(community, votes_poll(&stage->samples, 0)), 0);
    assert_true(community_wrong(community, votes_poll(&stage->samples, 1)) > 120);
    community_free(community);
}

static void chains_begin_at_a_given_start(void **state)
{
    (void)state;
    Community *community = community_draw((Sibm){400, 16, 4, 0.5, 0, 5}, 1);
    community->problem.tuning.start = &community->truth;
    community->problem.tuning.sweeps = 1;
    const Stage *stage = community_solve(community, &ising_metropolis);
    for (size_t i = 0; i < stage->samples.m; i++) {
        assert_memory_equal(votes_poll(&stage->samples, i), community->truth.sides, 400);
    }
    community_free(community);
}

// The run is cancelled from the start of one pace over all of it, and then resumed.
static void cancelling_loses_nothing(void **state)
{
    (void)state;
    omp_set_num_threads(2);
    Community *community = community_draw((Sibm){1000, 16, 4, 0.03, 0, 3}, 1);
    community->problem.tuning.sweeps = 300;
    Pool moving = {0}, tables = {0};
    Progress progress = {.cancelled = true};
    Stage stage = {.beta = 0.03};
    assert_true(answer_make(&stage.answer, &moving, ANSWER_LABELS, 1000));
    void *chain =
        ising_gibbs.start(&(Workspace){&community->problem, &stage, &moving, &tables, NULL, NULL});
    size_t paces = 0;
    for (; stage.status == RUN_GOING; paces++) {
        const uint64_t before = stage.moves;
        ising_gibbs.advance(chain, &(Pace){.moves = UINT64_MAX, .progress = &progress});
        assert_true(stage.moves > before);
    }
    assert_true(paces > 10);
    assert_same_stage(&stage, community_solve(community, &ising_gibbs));
    pool_free(&moving);
    pool_free(&tables);
    community_free(community);
}

static void a_described_update_shows_its_field(void **state)
{
    (void)state;
    enum { N = 150 };
    Community *community = community_draw((Sibm){N, 4, 1, 0.1, 0.7, 1}, 2);
    const Stage *stage = community_open(community, &ising_gibbs);
    for (size_t step = 0; step < 6 * N; step++) {
        const Vertex v = step % N;
        timeline_seek(community->timeline, step + 1, NULL);
        const Move *move = timeline_move(community->timeline);
        double field = 0;
        for (Vertex u = 0; u < N; u++) {
            const double pull = weights_at(&community->graph, u, v) ? 0.1 : -0.7 * log(N) / N;
            field += u == v ? 0 : pull * stage->spins[u];
        }
        assert_int_equal(move->subject, v);
        assert_int_equal(move->candidates_weighed, neighbours_of(&community->graph, v).count);
        assert_string_equal(move->facts[0].label, "field");
        assert_near(strtod(move->facts[0].value, NULL), field, 0.0051);
        assert_near(strtod(move->facts[2].value, NULL), 1 / (1 + exp(-2 * field)), 0.00051);
        const double chance = strtod(move->facts[3].value, NULL);
        const double draw = strtod(move->facts[4].value, NULL);
        assert_true(strstr(move->sentence, "flips") ? draw <= chance : draw >= chance);
    }
    community_free(community);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_match_enumeration),
        cmocka_unit_test(samples_weigh_two_deep_modes),
        cmocka_unit_test(samples_are_in_the_right_phase_on_both_sides_of_b_beta),
        cmocka_unit_test(weighted_samples_match_enumeration),
        cmocka_unit_test(mean_distances_match_the_reference),
        cmocka_unit_test(fast_loop_equals_single_steps),
        cmocka_unit_test(tiny_chances_are_not_rounded),
        cmocka_unit_test(any_pace_and_thread_count_give_one_run),
        cmocka_unit_test(a_sweep_is_a_phase),
        cmocka_unit_test(beta_can_change_during_a_run),
        cmocka_unit_test(chains_begin_at_a_given_start),
        cmocka_unit_test(cancelling_loses_nothing),
        cmocka_unit_test(a_described_update_shows_its_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
