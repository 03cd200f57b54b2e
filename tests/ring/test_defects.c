#include "ring/diagnosis/defects.h"
#include "support/ring_case.h"
#include "support/runs.h"
#include "support/test.h"

enum { MOST = 400, DAMAGES = 5 };

typedef struct Damage {
    DefectKind kind;
    bool turned;
    size_t count;
    Vertex vertices[MOST];
} Damage;

static RingCase *gaussian(size_t n, size_t k, Shape shape, uint64_t seed)
{
    return ring_case_draw(gaussian_ring(n, k, shape, 2), seed);
}

static Answer copy_truth(RingCase *planted)
{
    Answer answer;
    assert_true(answer_clone(&answer, &planted->pool, &planted->truth));
    return answer;
}

static void rotate(Answer *answer, size_t first, size_t length, size_t by)
{
    answer_reverse(answer, first, by);
    answer_reverse(answer, (first + by) % answer->n, length - by);
    answer_reverse(answer, first, length);
}

// Finds the defects, and checks that they share out the difference graph and the score.
static Defects split(RingCase *planted, const Answer *answer)
{
    const Scoring *scoring = &planted->problem.scoring;
    const Answer *truth = &planted->truth;
    const size_t k = scoring->band.k;
    Defects defects;
    assert_true(defects_of_order(&defects, &planted->pool, scoring, truth, answer));
    Difference difference = count_difference(truth, answer, k);
    for (size_t i = 0; i < defects.count; i++) {
        const EdgeChange *edges = &defects.at[i].edges;
        for (size_t j = 0; j < edge_change_count(edges); j++) {
            const Edge edge = edge_change_at(edges, j);
            assert_int_equal(answer_joins(truth, k, edge.u, edge.v), j < edges->red_count);
            assert_int_equal(answer_joins(answer, k, edge.u, edge.v), j >= edges->red_count);
        }
        difference.missed -= edges->red_count;
        difference.spurious -= edges->blue_count;
    }
    assert_true(difference.missed == 0 && difference.spurious == 0);
    assert_true(fabs(score_answer(scoring, answer) - score_answer(scoring, truth) -
                     defects.score_change) < 1e-6);
    return defects;
}

// Damages at most `room` places from `first`.
static Damage damage(Answer *answer, Rng *rng, size_t first, size_t room)
{
    const size_t n = answer->n, passed = 2 + rng_below(rng, room - 3);
    Damage made = {.kind = (DefectKind)rng_below(rng, DEFECT_OTHER), .count = 1};
    if (made.kind == DEFECT_SWAP) {
        const size_t other = (first + (rng_below(rng, 2) ? 1 : passed + 1)) % n;
        made = (Damage){DEFECT_SWAP, false, 2, {answer->order[first], answer->order[other]}};
        answer_place(answer, first, answer->order[other]);
        return made;
    }
    size_t span = passed + 1;
    if (made.kind == DEFECT_REVERSAL) {
        made.count = span;
    } else if (made.kind == DEFECT_MOVED_SEGMENT) {
        span = room - rng_below(rng, room / 2);
        made.count = 2 + rng_below(rng, (span - 1) / 2 - 1);
        made.turned = rng_below(rng, 2);
    }
    const bool onwards = rng_below(rng, 2);
    const size_t from = (first + (onwards ? 0 : span - made.count)) % n;
    for (size_t i = 0; i < made.count; i++) {
        made.vertices[i] = answer->order[(from + i) % n];
    }
    if (made.turned || made.kind == DEFECT_REVERSAL) {
        answer_reverse(answer, from, made.count);
    }
    if (made.kind != DEFECT_REVERSAL) {
        rotate(answer, first, span, onwards ? made.count : span - made.count);
    }
    return made;
}

static const Defect *find(const Defects *defects, const Damage *made)
{
    for (size_t i = 0; i < defects->count; i++) {
        const Defect *defect = &defects->at[i];
        const bool alike = defect->kind == made->kind && defect->turned == made->turned &&
                           defect->vertex_count == made->count;
        if (alike && (memcmp(defect->vertices, made->vertices, made->count * sizeof(Vertex)) == 0 ||
                      (made->kind == DEFECT_SWAP && defect->vertices[0] == made->vertices[1] &&
                       defect->vertices[1] == made->vertices[0]))) {
            return defect;
        }
    }
    return NULL;
}

static void known_damage_is_named_exactly(void **state)
{
    (void)state;
    const uint64_t trials = test_thorough() ? 2000 : 150;
    for (size_t k = 1; k <= 8; k++) {
        for (Shape shape = SHAPE_RING; shape <= SHAPE_LINE; shape++) {
            const size_t room = 12 + 2 * k, pitch = room + 2 * k + 2, n = DAMAGES * pitch;
            RingCase *planted = gaussian(n, k, shape, k);
            for (uint64_t trial = 0; trial < trials; trial++) {
                Rng rng = rng_make(trial, STREAM_TRIAL, k);
                Answer answer = copy_truth(planted);
                const size_t count = 1 + trial % DAMAGES;
                const size_t offset = rng_below(&rng, shape == SHAPE_RING ? n : pitch - room + 1);
                Damage made[DAMAGES];
                double changes[DAMAGES];
                for (size_t i = 0; i < count; i++) {
                    changes[i] = -score_answer(&planted->problem.scoring, &answer);
                    made[i] = damage(&answer, &rng, (offset + i * pitch) % n, room);
                    changes[i] += score_answer(&planted->problem.scoring, &answer);
                }
                rotate(&answer, 0, n, shape == SHAPE_RING ? rng_below(&rng, n) : 0);
                answer_reverse(&answer, 0, trial % 2 * n);
                const Defects defects = split(planted, &answer);
                assert_int_equal(defects.count, count);
                for (size_t i = 0; i < count; i++) {
                    const Defect *defect = find(&defects, &made[i]);
                    assert_true(defect && fabs(defect->score_change - changes[i]) < 1e-6);
                }
            }
            ring_case_free(planted);
        }
    }
}

static void damage_within_a_reversal_is_told_apart(void **state)
{
    (void)state;
    for (uint64_t trial = 0; trial < 200; trial++) {
        RingCase *planted = gaussian(120, 1 + trial % 4, SHAPE_RING, trial);
        Rng rng = rng_make(trial, STREAM_TRIAL, 0);
        Answer answer = copy_truth(planted);
        const Damage inner = damage(&answer, &rng, 20, 16);
        answer_reverse(&answer, 10, 40);
        const Defects defects = split(planted, &answer);
        Damage outer = {DEFECT_REVERSAL, false, 40, {0}};
        memcpy(outer.vertices, planted->truth.order + 10, 40 * sizeof(Vertex));
        assert_true(defects.count == 2 && find(&defects, &inner) && find(&defects, &outer));
        ring_case_free(planted);
    }
}

// One untouched vertex between damages is enough, and one may be carried across the others.
static void close_and_interleaved_damage_is_still_named(void **state)
{
    (void)state;
    for (uint64_t trial = 0; trial < 2000; trial++) {
        RingCase *planted = ring_case_draw((RingModel){140, 1 + trial % 6, (Shape)(trial / 6 % 2),
                                                       ring_small_world(140, 3, 0.1), 0, NAN},
                                           1);
        Rng rng = rng_make(trial, STREAM_TRIAL, 0);
        Answer answer = copy_truth(planted);
        Damage made[4] = {[3] = {trial % 5 ? DEFECT_MOVED_SEGMENT : DEFECT_DISPLACED_VERTEX,
                                 false,
                                 1 + trial % 5,
                                 {0}}};
        for (size_t i = 0; i < 3; i++) {
            made[i] = damage(&answer, &rng, 20 + 13 * i, 12);
        }
        memcpy(made[3].vertices, answer.order + 10, made[3].count * sizeof(Vertex));
        rotate(&answer, 10, 50 + rng_below(&rng, 60), made[3].count);
        const Defects defects = split(planted, &answer);
        assert_int_equal(defects.count, 4);
        for (size_t i = 0; i < 4; i++) {
            assert_non_null(find(&defects, &made[i]));
        }
        ring_case_free(planted);
    }
}

static void expect_kinds(RingCase *planted, const Answer *answer, DefectKind kind, size_t count,
                         size_t red)
{
    const Defects defects = split(planted, answer);
    assert_int_equal(defects.count, count);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(defects.at[i].kind, kind);
        assert_true(red == 0 || defects.at[i].edges.red_count == red);
    }
}

static void touching_and_crossing_damage(void **state)
{
    (void)state;
    RingCase *planted = gaussian(100, 4, SHAPE_RING, 1);
    for (size_t gap = 0; gap < 6; gap++) {
        Answer answer = copy_truth(planted);
        answer_reverse(&answer, 10, 2);
        answer_reverse(&answer, 12 + gap, 2);
        expect_kinds(planted, &answer, DEFECT_SWAP, 2, gap < 2 || gap > 3 ? 2 : 0);
    }
    Answer answer = copy_truth(planted);
    answer_reverse(&answer, 10, 30);
    answer_reverse(&answer, 25, 30);
    expect_kinds(planted, &answer, DEFECT_REVERSAL, 2, 20);
    answer = copy_truth(planted);
    for (size_t place = 10; place < 18; place += 2) {
        answer_reverse(&answer, place, 2);
    }
    expect_kinds(planted, &answer, DEFECT_OTHER, 1, 0);
    ring_case_free(planted);

    planted = gaussian(50, 3, SHAPE_LINE, 1);
    answer = copy_truth(planted);
    rotate(&answer, 0, 50, 1);
    expect_kinds(planted, &answer, DEFECT_DISPLACED_VERTEX, 1, 3);
    rotate(&answer, 0, 50, 9);
    expect_kinds(planted, &answer, DEFECT_MOVED_SEGMENT, 1, 6);
    ring_case_free(planted);
}

static void any_order_is_split_without_loss(void **state)
{
    (void)state;
    for (uint64_t trial = 0; trial < 3000; trial++) {
        Rng rng = rng_make(trial, STREAM_TRIAL, 0);
        const size_t k = 1 + trial % 4, n = 2 * k + 2 + rng_below(&rng, 20);
        RingCase *planted = gaussian(n, k, (Shape)rng_below(&rng, 2), trial);
        Band *band = &planted->problem.scoring.band;
        band->reach = trial % 3 ? k : 1 + rng_below(&rng, (n - 1) / 2);
        for (size_t lag = 1; trial % 3 == 0 && lag <= band->reach; lag++) {
            band->lag[lag] = 1.0F / (float)lag;
        }
        Answer answer = copy_truth(planted);
        for (size_t i = rng_below(&rng, 8); i > 0; i--) {
            answer_reverse(&answer, rng_below(&rng, n), rng_below(&rng, n));
        }
        answer_link_all(&answer, band->shape);
        split(planted, &answer);
        ring_case_free(planted);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_damage_is_named_exactly),
        cmocka_unit_test(damage_within_a_reversal_is_told_apart),
        cmocka_unit_test(close_and_interleaved_damage_is_still_named),
        cmocka_unit_test(touching_and_crossing_damage),
        cmocka_unit_test(any_order_is_split_without_loss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
