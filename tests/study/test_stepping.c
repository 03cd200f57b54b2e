// One test over every algorithm: stepping gives what solving gives, and going back restores.
#include "study/run/algorithms.h"
#include "study/run/snapshot.h"
#include "support/instances.h"
#include "support/program.h"

static uint64_t mix_in(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t i = 0; bytes && i < size; i++) {
        hash = rng_mix(hash + ((const unsigned char *)bytes)[i] + 1);
    }
    return hash;
}

static uint64_t outcome_hash(const Stage *stage)
{
    const Answer *answer = &stage->answer;
    uint64_t hash = stage->moves * 4 + stage->status;
    hash = mix_in(hash, answer->order, answer->n * sizeof(Vertex));
    hash = mix_in(hash, answer->position, answer->n * sizeof(Vertex));
    hash = mix_in(hash, answer->linked, answer->n);
    hash = mix_in(hash, answer->sides, answer->n);
    hash = mix_in(hash, answer->edges, answer->edge_count * sizeof(Edge));
    return mix_in(hash, stage->samples.values, stage->samples.n * stage->samples.m);
}

static uint64_t state_hash(const Run *run)
{
    const Stage *stage = run_stage(run);
    uint64_t hash = mix_in(outcome_hash(stage) + stage->phase_start, stage->spins, stage->answer.n);
    hash = mix_in(hash, stage->alignment, stage->samples.m);
    return run_move(run) ? mix_in(hash, run_move(run)->sentence, strlen(run_move(run)->sentence))
                         : hash;
}

static void check_move(const Run *run)
{
    const Move *move = run_move(run);
    require(move);
    assert_true(strlen(move->sentence) > 10);
    assert_int_equal(move->sentence[strlen(move->sentence) - 1], '.');
    assert_in_range(move->rule, 0, run_algorithm(run)->rule_count - 1);
}

static void check_phases(Run *run, const uint64_t *hashes, uint64_t last)
{
    run_seek(run, 0, NULL);
    while (run_stage(run)->moves < last) {
        const uint64_t before = run_stage(run)->moves;
        run_next_phase(run, NULL);
        assert_true(run_stage(run)->moves > before);
        assert_int_equal(state_hash(run), hashes[run_stage(run)->moves]);
        run_previous_phase(run, NULL);
        assert_int_equal(run_stage(run)->moves, before);
        run_next_phase(run, NULL);
    }
}

static void check_algorithm(Loaded *subject)
{
    const Stage *solved = run_stage(loaded_run(subject, RUN_UNWATCHED));
    const uint64_t outcome = outcome_hash(solved);
    const uint64_t last = solved->moves;
    uint64_t *hashes = calloc(last + 1, sizeof *hashes);
    require(hashes && last > 0);

    Run *run = loaded_run(subject, RUN_TRACED);
    hashes[0] = state_hash(run);
    for (uint64_t step = 1; step <= last; step++) {
        assert_int_equal(run_stage(run)->status, RUN_GOING);
        run_seek(run, step, NULL);
        check_move(run);
        hashes[step] = state_hash(run);
    }
    assert_int_equal(outcome_hash(run_stage(run)), outcome);
    for (uint64_t step = last; step-- > 0;) {
        run_seek(run, step, NULL);
        assert_int_equal(state_hash(run), hashes[step]);
    }
    check_phases(run, hashes, last);

    run = loaded_run(subject, RUN_STEPPED);
    Rng rng = rng_make(1, STREAM_TRIAL, 0);
    for (int jump = 0; jump < 50; jump++) {
        const uint64_t step = jump ? rng_below(&rng, last + 1) : RUN_END;
        run_seek(run, step, NULL);
        assert_int_equal(state_hash(run), hashes[jump ? step : last]);
    }
    free(hashes);
}

static void every_algorithm_steps_as_it_solves_and_goes_back(void **state)
{
    (void)state;
    sandbox_enter();
    const char *const instances[] = {
        "--model gaussian -n 11 -k 2 --snr 0.8 --sweeps 20",
        "--model smallworld -n 60 -k 3 --eps 0.02 --seed 2 --sweeps 8",
        "--model poisson -n 70 -k 2 --mu 4 --missing 0.1 --shape line --sweeps 8",
        "--model sibm -n 100 -a 12 -b 2 -m 3 --sweeps 5",
        "docs/examples/karate.edges --model sibm -m 3 --sweeps 10",
        "--samples docs/examples/house84.csv --truth-column Class",
    };
    size_t checked[32] = {0};
    for (size_t i = 0; i < COUNT_OF(instances); i++) {
        Loaded *subject = loaded("%s", instances[i]);
        for (size_t j = 0; algorithm_at(j); j++) {
            if (algorithm_applies(algorithm_at(j), &subject->instance->problem, NULL)) {
                print_message("# %s on %s\n", algorithm_at(j)->name, instances[i]);
                assert_true(settings_set(&subject->settings, "algo", algorithm_at(j)->name, NULL));
                check_algorithm(subject);
                checked[j]++;
            }
        }
        loaded_free(subject);
    }
    for (size_t j = 0; algorithm_at(j); j++) {
        assert_true(checked[j] > 0);
    }
}

static void a_billion_moves_can_be_crossed_both_ways(void **state)
{
    (void)state;
    // Above beta* few sites flip, so the moves are quick.
    const int sweeps = test_thorough() ? 1000000 : 20000;
    Loaded *chain = loaded("--model sibm -n 1000 --beta 0.09 --sweeps %d", sweeps);
    Run *run = loaded_run(chain, RUN_STEPPED);
    run_seek(run, 333 * (uint64_t)sweeps, NULL);
    const uint64_t middle = state_hash(run);
    run_seek(run, RUN_END, NULL);
    assert_true(run_stage(run)->moves > 1000 * (uint64_t)sweeps);
    run_seek(run, 333 * (uint64_t)sweeps, NULL);
    assert_int_equal(state_hash(run), middle);
    loaded_free(chain);
}

static void a_change_of_beta_acts_from_its_step_and_can_be_undone(void **state)
{
    (void)state;
    Loaded *chain = loaded("--model sibm -n 200 --beta 0.08 --sweeps 20");
    Run *run = loaded_run(chain, RUN_TRACED);
    run_seek(run, 1000, NULL);
    const uint64_t early = state_hash(run);
    run_seek(run, RUN_END, NULL);
    const uint64_t cold = state_hash(run);
    assert_true(loaded_missed(chain) < 5);

    assert_true(settings_set(&chain->settings, "change", "beta 1000 0", NULL));
    assert_true(run_update(run, &chain->settings, NULL, NULL));
    assert_true(loaded_missed(chain) > 50);
    const uint64_t hot = outcome_hash(run_stage(run));
    run_seek(run, 1000, NULL);
    assert_int_equal(state_hash(run), early);

    Run *fresh = run_open(chain->instance, &chain->settings, RUN_UNWATCHED, NULL, NULL);
    assert_int_equal(outcome_hash(run_stage(fresh)), hot);
    run_close(fresh);

    settings_unset(&chain->settings, OPTION_CHANGE);
    assert_true(run_update(run, &chain->settings, NULL, NULL));
    run_seek(run, RUN_END, NULL);
    assert_int_equal(state_hash(run), cold);
    loaded_free(chain);
}

static void edits_by_hand_are_moves_with_their_own_scores(void **state)
{
    (void)state;
    Loaded *ring = loaded("--model smallworld -n 3000 -k 3 --eps 0 --algo greedy");
    const Instance *instance = ring->instance;
    Run *run = loaded_run(ring, RUN_TRACED);
    run_seek(run, RUN_END, NULL);
    const uint64_t last = run_stage(run)->moves;
    const Vertex *order = run_stage(run)->answer.order;
    const struct {
        const char *verb;
        size_t from, to, missed;
    } edits[] = {{"swap", 1023, 1024, 2}, {"reverse", 2990, 20, 14}, {"move", 2047, 2500, 23}};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        char change[64];
        TEXT_FORMAT(change, "%s %s %s", edits[i].verb,
                    names_at(&instance->names, order[edits[i].from]),
                    names_at(&instance->names, order[edits[i].to]));
        assert_true(settings_set(&ring->settings, "change", change, NULL));
    }
    assert_true(run_update(run, &ring->settings, NULL, NULL));
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        run_seek(run, last + i + 1, NULL);
        assert_contains(run_move(run)->sentence, "By hand");
        assert_int_equal(loaded_missed(ring), edits[i].missed);
        Snapshot *snapshot = snapshot_take(run);
        assert_near(snapshot->score,
                    score_answer(&instance->problem.scoring, &snapshot->stage.answer), 1e-6);
        snapshot_free(snapshot);
    }
    run_seek(run, last, NULL);
    assert_int_equal(loaded_missed(ring), 0);
    loaded_free(ring);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_algorithm_steps_as_it_solves_and_goes_back),
        cmocka_unit_test(a_billion_moves_can_be_crossed_both_ways),
        cmocka_unit_test(a_change_of_beta_acts_from_its_step_and_can_be_undone),
        cmocka_unit_test(edits_by_hand_are_moves_with_their_own_scores),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
