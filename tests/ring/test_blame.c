#include "ring/diagnosis/blame.h"
#include "support/bands.h"
#include "support/test.h"

enum { N = 40, K = 3, PLACE = 15, STEP = PLACE + 2 - 2 * K, ANCHOR = PLACE - K, WITNESS };

static Blame blame_run(RingCase *ring)
{
    const Stage *stage = planted_solve(ring);
    Blame blame;
    assert_true(blame_find(&blame, &ring->pool, &ring->problem.scoring, ring->problem.tuning.seed,
                           &ring->truth, &stage->answer, NULL, NULL));
    assert_int_equal(blame.stop_step, stage->status == RUN_STOPPED ? stage->moves : 0);
    assert_true(!blame.stop_step || blame.stop_rule == timeline_move(ring->timeline)->rule);
    return blame;
}

static void expect(const Blame *blame, size_t missing, size_t spurious, const char *events)
{
    assert_int_equal(blame->edges.red_count, missing);
    assert_int_equal(blame->edges.blue_count, spurious);
    for (int id = 0; id < EVENT_COUNT; id++) {
        assert_int_equal(blame->events[id].to_blame, strchr(events, 'A' + id) != NULL);
    }
}

static void each_event_is_named_when_it_causes_the_stop(void **state)
{
    (void)state;
    RingCase *ring = planted_clean(N, K, SHAPE_RING);
    planted_toggle(ring, K, 30);
    Blame blame = blame_run(ring);
    expect(&blame, 0, 1, "A");
    assert_int_equal(blame.events[EVENT_B].failures, 0);
    ring_case_free(ring);

    ring = planted_clean(N, K, SHAPE_RING);
    planted_toggle(ring, ANCHOR, PLACE);
    planted_toggle(ring, PLACE, 30);
    blame = blame_run(ring);
    expect(&blame, 1, 1, "B");
    assert_int_equal(blame.events[EVENT_B].failures, 2 * K + 1);
    ring_case_free(ring);

    ring = planted_clean(N, K, SHAPE_RING);
    planted_toggle(ring, ANCHOR, PLACE + 1);
    planted_toggle(ring, 0, 30);
    blame = blame_run(ring);
    expect(&blame, 0, 1, "C");
    assert_int_equal(blame.events[EVENT_A].failures, 1);
    assert_int_equal(blame.right, ring->truth.order[PLACE]);
    ring_case_free(ring);
}

static void an_earlier_mistake_is_pointed_to(void **state)
{
    (void)state;
    RingCase *ring = planted_clean(N, K, SHAPE_RING);
    planted_toggle(ring, ANCHOR, PLACE);
    planted_toggle(ring, ANCHOR, 30);
    const Blame blame = blame_run(ring);
    expect(&blame, 1, 1, "B");
    assert_int_equal(blame.mistake_step, STEP);
    assert_int_equal(blame.mistake_rule, GREEDY_ONE);
    assert_true(blame.stop_step > STEP);
    ring_case_free(ring);
}

static void some_stops_break_no_event(void **state)
{
    (void)state;
    RingCase *ring = planted_clean(N, K, SHAPE_RING);
    planted_toggle(ring, N - 2 - K, N - 2);
    Blame blame = blame_run(ring);
    expect(&blame, 1, 0, "");
    assert_true(blame.near_finish);
    ring_case_free(ring);

    ring = planted_clean(N, K, SHAPE_LINE);
    ring->problem.tuning.start_vertex = ring->truth.order[N / 2];
    blame = blame_run(ring);
    expect(&blame, 0, 0, "");
    assert_true(blame.past_line);
    ring_case_free(ring);
}

static void mending_the_blamed_edges_passes_the_stop(void **state)
{
    (void)state;
    const unsigned wanted = test_thorough() ? 20000 : 400;
    unsigned stops = 0, passed = 0, in_step_two = 0;
    size_t blamed = 0;
    for (uint64_t seed = 1; stops < wanted; seed++) {
        const size_t n = seed % 2 ? 60 : 300, k = 2 + seed % 5;
        const double eps = seed % 3 == 0 ? 0.1 : 0.02;
        RingCase *ring = ring_case_draw(small_world_ring(n, k, SHAPE_RING, eps), seed);
        if (planted_solve(ring)->status == RUN_STOPPED) {
            const Blame blame = blame_run(ring);
            for (size_t i = 0; i < edge_change_count(&blame.edges); i++) {
                const Edge edge = edge_change_at(&blame.edges, i);
                assert_int_equal(weights_at(&ring->weights, edge.u, edge.v),
                                 i >= blame.edges.red_count);
                assert_int_equal(answer_joins(&ring->truth, k, edge.u, edge.v),
                                 i < blame.edges.red_count);
                planted_toggle(ring, ring->truth.position[edge.u], ring->truth.position[edge.v]);
            }
            const Stage *stage = planted_solve(ring);
            passed += stage->status == RUN_DONE || stage->moves > blame.stop_step;
            blamed += edge_change_count(&blame.edges);
            in_step_two += blame.stop_step > 2;
            stops++;
        }
        ring_case_free(ring);
    }
    print_message("%u of %u stops passed (%u in Step 2), with %.2f edges blamed on average\n",
                  passed, stops, in_step_two, (double)blamed / stops);
    assert_true(passed >= 0.99 * stops && blamed < 4 * (size_t)stops && 4 * in_step_two > stops);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_event_is_named_when_it_causes_the_stop),
        cmocka_unit_test(an_earlier_mistake_is_pointed_to),
        cmocka_unit_test(some_stops_break_no_event),
        cmocka_unit_test(mending_the_blamed_edges_passes_the_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
