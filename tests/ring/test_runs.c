// Runs, jumps and the alignment of an order, against their definitions.
#include "graph/alignment.h"
#include "ring/diagnosis/runs.h"
#include "support/test.h"

typedef struct Orders {
    Pool pool;
    Answer truth, answer;
    Weights weights;
    Scoring scoring;
} Orders;

// The truth, with from none to many stretches reversed.
static void orders_make(Orders *orders, size_t trial)
{
    const size_t n = 5 + trial % 24;
    const Shape shape = (Shape)(trial / 24 % 2);
    Rng rng = rng_make(trial, STREAM_TRIAL, 0);
    *orders = (Orders){0};
    require(answer_make(&orders->truth, &orders->pool, ANSWER_ORDER, n) &&
            weights_make_dense(&orders->weights, &orders->pool, n, NULL));
    answer_shuffle(&orders->truth, &rng);
    require(answer_clone(&orders->answer, &orders->pool, &orders->truth));
    for (size_t i = 0; i < trial % 7; i++) {
        answer_reverse(&orders->answer, rng_below(&rng, n), 2 + rng_below(&rng, n - 2));
    }
    answer_link_all(&orders->truth, shape);
    answer_link_all(&orders->answer, shape);
    orders->scoring = (Scoring){.weights = &orders->weights,
                                .likelihood = likelihood_make(FAMILY_GAUSSIAN, 1, 0, 1),
                                .band = band_flat(1, shape)};
}

static void runs_cover_the_order_and_break_at_each_false_join(void **state)
{
    (void)state;
    for (size_t trial = 0; trial < 1000; trial++) {
        Orders orders;
        orders_make(&orders, trial);
        const Answer *truth = &orders.truth, *answer = &orders.answer;
        const size_t n = 5 + trial % 24;
        Runs runs;
        require(runs_find(&runs, &orders.pool, &orders.scoring, truth, answer));
        size_t false_joins = 0, covered = 0;
        for (size_t place = 0; place < n; place++) {
            false_joins +=
                answer->linked[place] && !answer_joins(truth, 1, answer->order[place],
                                                       answer->order[place_wrap(place + 1, n)]);
        }
        for (const RightRun *run = runs.at; run < runs.at + runs.count; run++) {
            covered += run->length;
            for (size_t place = run->first; place + 1 < run->first + run->length; place++) {
                assert_true(answer_joins(truth, 1, answer->order[place_wrap(place, n)],
                                         answer->order[place_wrap(place + 1, n)]));
            }
        }
        for (const RunJump *jump = runs.jumps; jump < runs.jumps + runs.jump_count; jump++) {
            assert_true(jump->distance > 1);
            assert_true(jump->due == NO_VERTEX ||
                        (answer_joins(truth, 1, jump->vertices[0], jump->due) &&
                         !answer_joins(answer, 1, jump->vertices[0], jump->due)));
        }
        assert_int_equal(covered, n);
        assert_int_equal(runs.jump_count, false_joins);
        assert_int_equal(runs.count, false_joins + (!truth->linked[n - 1] || false_joins == 0));
        pool_free(&orders.pool);
    }
}

static double mean_shift(const Orders *orders, Alignment alignment)
{
    double sum = 0;
    for (Vertex v = 0; v < alignment.n; v++) {
        sum += (double)places_apart(alignment_place(&alignment, orders->answer.position[v]),
                                    orders->truth.position[v], alignment.n, alignment.shape);
    }
    return sum / (double)alignment.n;
}

// Both coefficients are a normalised sum over pairs: of the gaps, or of the sines of the angles.
static double correlation(const Orders *orders, Shape shape)
{
    const size_t n = orders->truth.n;
    double product = 0, square = 0;
    for (size_t pair = 0; pair < n * n; pair++) {
        const size_t u = pair / n, v = pair % n;
        double x = (double)orders->truth.position[u] - orders->truth.position[v];
        double y = (double)orders->answer.position[u] - orders->answer.position[v];
        x = shape == SHAPE_RING ? sin(2 * M_PI * x / (double)n) : x;
        y = shape == SHAPE_RING ? sin(2 * M_PI * y / (double)n) : y;
        product += x * y;
        square += x * x;
    }
    return fabs(product / square);
}

static void the_alignment_is_the_best_of_all(void **state)
{
    (void)state;
    for (size_t trial = 0; trial < 1000; trial++) {
        Orders orders;
        orders_make(&orders, trial);
        const Shape shape = orders.scoring.band.shape;
        const size_t n = orders.truth.n;
        Alignment found;
        require(alignment_find(&found, &orders.truth, &orders.answer, shape));
        double least = INFINITY;
        for (size_t way = 0; way < (shape == SHAPE_RING ? 2 * n : 2); way++) {
            least = fmin(least, mean_shift(&orders, (Alignment){n, shape, way % 2, way / 2, 0, 0}));
        }
        assert_near(found.mean_shift, least, 1e-12);
        assert_near(mean_shift(&orders, found), least, 1e-12);
        assert_near(found.rank_correlation, correlation(&orders, shape), 1e-9);
        pool_free(&orders.pool);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_cover_the_order_and_break_at_each_false_join),
        cmocka_unit_test(the_alignment_is_the_best_of_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
