#include "ring/diagnosis/joins.h"
#include "support/ring_case.h"
#include "support/runs.h"
#include "support/test.h"

static Joins rank(RingCase *planted, const Answer *answer, bool may_cut)
{
    Joins joins;
    assert_true(
        joins_rank(&joins, &planted->pool, &planted->problem.scoring, answer, may_cut, NULL, NULL));
    return joins;
}

// Makes the change with the edits that people make by hand.
static Answer apply(RingCase *planted, Rival rival)
{
    Answer answer;
    assert_true(answer_clone(&answer, &planted->pool, &planted->truth));
    const size_t n = answer.n;
    if (rival.kind == RIVAL_CUT) {
        answer.linked[(rival.first + n - 1) % n] = false;
    }
    if (rival.kind == RIVAL_REVERSE || (rival.kind == RIVAL_MOVE && !rival.turned)) {
        answer_reverse(&answer, rival.first, rival.length);
    }
    if (rival.kind == RIVAL_MOVE && !answer.linked[n - 1] &&
        (rival.after + 1) % (n + 1) < rival.first) {
        const size_t to = (rival.after + 1) % (n + 1);
        answer_reverse(&answer, to, rival.first - to);
        answer_reverse(&answer, to, rival.first - to + rival.length);
    } else if (rival.kind == RIVAL_MOVE) {
        const size_t span = (rival.after + n - rival.first) % n + 1;
        answer_reverse(&answer, (rival.first + rival.length) % n, span - rival.length);
        answer_reverse(&answer, rival.first, span);
    }
    return answer;
}

static void margins_and_edges_match_a_full_rescoring(void **state)
{
    (void)state;
    for (uint64_t trial = 0; trial < 400; trial++) {
        Rng rng = rng_make(trial, STREAM_TRIAL, 0);
        const size_t k = 1 + trial % 5, n = 2 * k + 2 + rng_below(&rng, 25);
        RingCase *planted = ring_case_draw(gaussian_ring(n, k, (Shape)(trial % 2), 1), trial);
        Scoring *scoring = &planted->problem.scoring;
        for (size_t lag = 1; trial % 3 == 0 && lag <= k; lag++) {
            scoring->band.lag[lag] = 1.0F / (float)lag;
        }
        Track track;
        assert_true(track_make(&track, &planted->pool, scoring, &planted->truth));
        for (size_t i = 0; i < 50; i++) {
            const Rival rival = {(RivalKind)(i % 3),
                                 i % 6 == 2,
                                 (uint32_t)rng_below(&rng, n),
                                 (uint32_t)rng_below(&rng, n),
                                 (uint32_t)rng_below(&rng, track.size),
                                 0};
            if (rival.kind != RIVAL_CUT && !rival_is_valid(&track, rival)) {
                continue;
            }
            const Answer changed = apply(planted, rival);
            assert_true(fabs(score_answer(scoring, &planted->truth) -
                             score_answer(scoring, &changed) - rival_margin(&track, rival)) < 1e-3);
            const Difference difference = count_difference(&planted->truth, &changed, k);
            const EdgeChange edges = rival_edges(&track, rival, &planted->pool);
            assert_int_equal(edges.red_count, difference.missed);
            assert_int_equal(edges.blue_count, difference.spurious);
        }
        assert_true(rank(planted, &planted->truth, trial % 4 == 0).count > 0);
        ring_case_free(planted);
    }
}

static void the_ends_of_a_wrong_reversal_are_the_weakest_joins(void **state)
{
    (void)state;
    for (uint64_t trial = 0; trial < 24; trial++) {
        const Shape shape = (Shape)(trial % 2);
        RingCase *planted = ring_case_draw(gaussian_ring(150, 1 + trial % 3, shape, 7), trial);
        assert_int_equal(rank(planted, &planted->truth, false).beaten, 0);
        const size_t first = 5 + 3 * trial, last = first + 49;
        const Answer answer =
            apply(planted, (Rival){RIVAL_REVERSE, false, (uint32_t)first, 50, 0, 0});
        const Joins joins = rank(planted, &answer, trial % 4 < 2);
        const size_t earlier = joins.weak[1].place < joins.weak[0].place;
        assert_int_equal(joins.weak[earlier].place, first - 1);
        assert_int_equal(joins.weak[!earlier].place, last);
        assert_true(joins.weak[0].rival.kind == RIVAL_REVERSE && joins.weak[0].rival.margin < 0);
        ring_case_free(planted);
    }
}

static void confidence_is_the_chance_of_a_place_given_the_rest(void **state)
{
    (void)state;
    RingCase *planted = ring_case_draw(gaussian_ring(100, 3, SHAPE_RING, 2), 1);
    const Scoring *scoring = &planted->problem.scoring;
    const Joins joins = rank(planted, &planted->truth, false);
    const double score = score_places(scoring, &planted->truth, 0, 60);
    for (size_t place = 20; place < 40; place++) {
        double odds = 0;
        for (size_t to = place - RIVAL_NEAR; to <= place + RIVAL_NEAR; to++) {
            answer_shift(&planted->truth, place, to);
            odds += exp(score_places(scoring, &planted->truth, 0, 60) - score);
            answer_shift(&planted->truth, to, place);
        }
        assert_true(joins.confidence[planted->truth.order[place]] <= 1 / odds + 1e-4);
        assert_true(joins.confidence[planted->truth.order[place]] >= 0.9 / odds);
    }
    ring_case_free(planted);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(margins_and_edges_match_a_full_rescoring),
        cmocka_unit_test(the_ends_of_a_wrong_reversal_are_the_weakest_joins),
        cmocka_unit_test(confidence_is_the_chance_of_a_place_given_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
