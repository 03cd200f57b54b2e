// The solver as it is watched: its moves must be true to what happens on the screen.
#include "ring/grow/grow.h"
#include "ring/grow/narration.h"
#include "support/ring_case.h"
#include "support/test.h"

static Timeline *watch(RingCase *ring, Interventions interventions)
{
    Timeline *timeline =
        timeline_open(&grow_algorithm, &ring->problem, true, interventions, NULL, NULL);
    require(timeline);
    return timeline;
}

static const Move *step(Timeline *timeline)
{
    timeline_seek(timeline, timeline_stage(timeline)->moves + 1, NULL);
    const Move *move = timeline_move(timeline);
    require(move);
    return move;
}

static double gain_at(const Scoring *scoring, const Answer *answer, size_t place, Vertex v)
{
    double gain = 0;
    for (size_t lag = 1; lag <= scoring->band.reach && lag <= place; lag++) {
        gain += scoring->band.lag[lag] * score_pair(scoring, answer->order[place - lag], v);
    }
    return gain;
}

static void check_growing(const RingCase *ring, const Answer *answer, const Move *move,
                          size_t place)
{
    assert_int_equal(answer->order[place], move->subject);
    assert_true(move->can_choose);
    assert_contains(move->sentence, names_at(&ring->names, move->subject));
    size_t chosen = 0;
    for (size_t i = 0; i < move->candidate_count; i++) {
        const Candidate *candidate = &move->candidates[i];
        assert_true(answer->position[candidate->vertex] >= place);
        assert_int_equal(candidate->chosen, candidate->vertex == move->subject);
        chosen += candidate->chosen;
        if (place > 0) {
            assert_near(candidate->score,
                        gain_at(&ring->problem.scoring, answer, place, candidate->vertex), 1e-3);
        }
    }
    assert_int_equal(chosen, 1);
    assert_true(place == 0 || move->cell_count > 0);
    for (size_t later = place; later < answer->n; later++) {
        assert_false(answer->linked[later]);
    }
}

// Returns a bit for each rule that was used.
static unsigned check_run(RingCase *ring)
{
    Timeline *timeline = watch(ring, (Interventions){0});
    const Stage *stage = timeline_stage(timeline);
    unsigned rules = 0;
    size_t placed = 0;
    while (stage->status == RUN_GOING) {
        const double before = score_answer(&ring->problem.scoring, &stage->answer);
        const bool phase_ended = stage->phase_start == stage->moves;
        const Move *move = step(timeline);
        const unsigned rule = 1U << move->rule;
        assert_true(2 * rule > rules);
        assert_true((rules & rule) || phase_ended);
        rules |= rule;
        assert_int_equal(move->sentence[strlen(move->sentence) - 1], '.');
        const double change = score_answer(&ring->problem.scoring, &stage->answer) - before;
        if (move->rule == RULE_GROW) {
            check_growing(ring, &stage->answer, move, placed++);
        } else if (move->rule == RULE_POLISH || move->rule == RULE_REGROW) {
            assert_true(change > 0);
            assert_near(strtod(move->facts[0].value, NULL), change, 1e-3 * (1 + change));
        }
    }
    assert_int_equal(placed, ring->problem.tuning.start ? 0 : ring->weights.n);
    const uint64_t moves = stage->moves;
    timeline_close(timeline);
    assert_int_equal(ring_case_solve(ring, &grow_algorithm, false)->moves, moves);
    return rules;
}

static void every_move_says_what_it_does(void **state)
{
    (void)state;
    unsigned rules = 0;
    for (size_t trial = 0; trial < 12; trial++) {
        const Shape shape = trial % 2 ? SHAPE_LINE : SHAPE_RING;
        RingCase *ring = ring_case_draw(varied_ring(50, 1 + trial % 3, shape, trial), trial);
        Answer start;
        require(answer_make(&start, &ring->pool, ANSWER_ORDER, 50));
        ring->problem.tuning.start = trial % 4 == 3 || trial % 5 == 0 ? &start : NULL;
        rules |= check_run(ring);
        ring_case_free(ring);
    }
    RingCase *ring = ring_case_draw(small_world_ring(300, 4, SHAPE_RING, 0.35), 1);
    rules |= check_run(ring);
    ring_case_free(ring);
    assert_int_equal(rules, (1U << RULE_COUNT) - 1);
}

// Returns the choice of a vertex that is far from the one that the run places at `place`.
static Intervention choose_wrongly(RingCase *ring, Interventions earlier, size_t place)
{
    Timeline *timeline = watch(ring, earlier);
    const Stage *stage = timeline_stage(timeline);
    for (size_t placed = 0; placed <= place;) {
        placed += step(timeline)->rule == RULE_GROW;
    }
    const Intervention choice = {INTERVENE_CHOOSE, stage->moves - 1,
                                 stage->answer.order[stage->answer.n - 1], 0};
    timeline_close(timeline);
    return choice;
}

static void a_forced_vertex_is_placed_and_later_mended(void **state)
{
    (void)state;
    const size_t places[] = {0, 1, 20, 21, 58};
    for (size_t k = 1; k <= 4; k++) {
        const Shape shape = k % 2 ? SHAPE_RING : SHAPE_LINE;
        RingCase *ring = ring_case_draw(gaussian_ring(60, k, shape, 7), k);
        Intervention choices[COUNT_OF(places)];
        for (size_t i = 0; i < COUNT_OF(places); i++) {
            choices[i] = choose_wrongly(ring, (Interventions){choices, i}, places[i]);
            Timeline *timeline = watch(ring, (Interventions){choices, i + 1});
            const Answer *answer = &timeline_stage(timeline)->answer;
            for (size_t j = 0; j <= i; j++) {
                timeline_seek(timeline, choices[j].after, NULL);
                check_growing(ring, answer, step(timeline), places[j]);
                assert_int_equal(answer->order[places[j]], choices[j].vertex);
                assert_contains(timeline_move(timeline)->sentence, "you chose");
            }
            timeline_seek(timeline, UINT64_MAX, NULL);
            assert_near(score_answer(&ring->problem.scoring, answer),
                        score_answer(&ring->problem.scoring, &ring->truth), 1e-6);
            timeline_close(timeline);
        }
        ring_case_free(ring);
    }
}

static void a_large_run_takes_few_moves(void **state)
{
    (void)state;
    RingCase *ring = ring_case_draw(small_world_ring(21000, 3, SHAPE_RING, 0.02), 1);
    assert_in_range(ring_case_solve(ring, &grow_algorithm, true)->moves, 1000, 3000);
    ring_case_free(ring);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_move_says_what_it_does),
        cmocka_unit_test(a_forced_vertex_is_placed_and_later_mended),
        cmocka_unit_test(a_large_run_takes_few_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
