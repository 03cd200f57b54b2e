// Difference graphs against brute force, and the facts that the paper proves about them.
#include "graph/difference.h"
#include "graph/score.h"
#include "support/test.h"

typedef struct Case {
    Pool pool;
    size_t n, k;
    Answer truth, answer;
    Difference difference;
} Case;

// The answer starts as the truth, which is in a random order.
static Case make(Rng *rng, size_t k, size_t n)
{
    Case c = {.n = n, .k = k};
    require(answer_make(&c.truth, &c.pool, ANSWER_ORDER, n));
    answer_shuffle(&c.truth, rng);
    answer_link_all(&c.truth, SHAPE_RING);
    require(answer_clone(&c.answer, &c.pool, &c.truth));
    return c;
}

static void compare(Case *c)
{
    require(
        difference_find(&c->difference, &c->pool, &c->truth, &c->answer, c->k, DIFFERENCE_FINAL));
}

static void damage(Case *c, Rng *rng)
{
    for (size_t left = 1 + rng_below(rng, 4); left > 0; left--) {
        const size_t p = rng_below(rng, c->n);
        const size_t q = rng_below(rng, c->n);
        const size_t kind = rng_below(rng, 3);
        if (kind == 0) {
            answer_reverse(&c->answer, p, q);
        } else if (kind == 1) {
            answer_shift(&c->answer, p, q);
        } else {
            answer_place(&c->answer, p, c->answer.order[q]);
        }
    }
}

static bool holds(const Edge *edges, size_t count, Vertex u, Vertex v)
{
    for (size_t i = 0; i < count; i++) {
        if ((edges[i].u == u && edges[i].v == v) || (edges[i].u == v && edges[i].v == u)) {
            return true;
        }
    }
    return false;
}

static bool walks_to(const Answer *order, size_t k, Vertex u, Vertex v)
{
    size_t place = order->position[u];
    for (size_t step = 0; step < k && order->linked[place]; step++) {
        place = (place + 1) % order->n;
        if (order->order[place] == v) {
            return true;
        }
    }
    return false;
}

static void figure_3_of_the_paper(void **state)
{
    (void)state;
    Case c = {.n = 8, .k = 2};
    require(answer_make(&c.truth, &c.pool, ANSWER_ORDER, 8));
    answer_link_all(&c.truth, SHAPE_RING);
    require(answer_clone(&c.answer, &c.pool, &c.truth));
    answer_set_order(&c.answer, (const Vertex[]){0, 3, 2, 4, 5, 7, 6, 1});
    compare(&c);
    const Pair red[] = {{1, 8}, {2, 3}, {4, 6}, {5, 7}};
    const Pair blue[] = {{1, 4}, {2, 7}, {3, 6}, {5, 8}};
    assert_int_equal(c.difference.missed, 4);
    assert_int_equal(c.difference.spurious, 4);
    for (size_t i = 0; i < 4; i++) {
        assert_true(holds(c.difference.red, 4, red[i].u - 1, red[i].v - 1));
        assert_true(holds(c.difference.blue, 4, blue[i].u - 1, blue[i].v - 1));
    }
    pool_free(&c.pool);
}

static void rings_lines_and_fragments_match_brute_force(void **state)
{
    (void)state;
    Rng rng = rng_make(1, STREAM_TRIAL, 0);
    for (int trial = 0; trial < 500; trial++) {
        const size_t k = 1 + rng_below(&rng, 5);
        Case c = make(&rng, k, 2 * k + 2 + rng_below(&rng, 20));
        c.truth.linked[c.n - 1] = trial % 2;
        for (int cuts = trial % 3; cuts > 0; cuts--) {
            c.answer.linked[rng_below(&rng, c.n)] = false;
        }
        damage(&c, &rng);
        compare(&c);
        size_t red = 0;
        size_t blue = 0;
        for (Vertex u = 0; u < c.n; u++) {
            for (Vertex v = 0; v < u; v++) {
                const bool planted = walks_to(&c.truth, k, u, v) || walks_to(&c.truth, k, v, u);
                const bool found = walks_to(&c.answer, k, u, v) || walks_to(&c.answer, k, v, u);
                assert_int_equal(holds(c.difference.red, c.difference.missed, u, v),
                                 planted && !found);
                assert_int_equal(holds(c.difference.blue, c.difference.spurious, u, v),
                                 found && !planted);
                red += planted && !found;
                blue += found && !planted;
            }
        }
        assert_int_equal(c.difference.missed, red);
        assert_int_equal(c.difference.spurious, blue);
        assert_int_equal(c.difference.exact, red + blue == 0);
        pool_free(&c.pool);
    }
}

static void each_vertex_has_as_many_red_edges_as_blue(void **state)
{
    (void)state;
    Rng rng = rng_make(2, STREAM_TRIAL, 0);
    for (int trial = 0; trial < 300; trial++) {
        Case c = make(&rng, 1 + trial % 6, 14 + rng_below(&rng, 50));
        damage(&c, &rng);
        compare(&c);
        int balance[64] = {0};
        assert_int_equal(c.difference.missed, c.difference.spurious);
        for (size_t i = 0; i < c.difference.missed; i++) {
            balance[c.difference.red[i].u]++;
            balance[c.difference.red[i].v]++;
            balance[c.difference.blue[i].u]--;
            balance[c.difference.blue[i].v]--;
        }
        assert_memory_equal(balance, (int[64]){0}, sizeof balance);
        pool_free(&c.pool);
    }
}

static void a_swap_of_neighbours_gives_two_edges_of_each_colour(void **state)
{
    (void)state;
    Rng rng = rng_make(3, STREAM_TRIAL, 0);
    for (size_t trial = 0; trial < 200; trial++) {
        const size_t k = 1 + trial % 6;
        Case c = make(&rng, k, 2 * k + 3 + rng_below(&rng, 30));
        const size_t i = c.n + rng_below(&rng, c.n);
        const Vertex *at = c.truth.order;
        answer_reverse(&c.answer, i % c.n, 2);
        compare(&c);
        assert_int_equal(c.difference.missed, 2);
        assert_true(holds(c.difference.red, 2, at[(i - k) % c.n], at[i % c.n]));
        assert_true(holds(c.difference.red, 2, at[(i + 1) % c.n], at[(i + k + 1) % c.n]));
        assert_true(holds(c.difference.blue, 2, at[(i - k) % c.n], at[(i + 1) % c.n]));
        assert_true(holds(c.difference.blue, 2, at[i % c.n], at[(i + k + 1) % c.n]));
        pool_free(&c.pool);
    }
}

static void a_long_reversal_gives_k_times_k_plus_one_red_edges(void **state)
{
    (void)state;
    Rng rng = rng_make(4, STREAM_TRIAL, 0);
    for (size_t trial = 0; trial < 200; trial++) {
        const size_t k = 1 + trial % 8;
        Case c = make(&rng, k, 60);
        answer_reverse(&c.answer, rng_below(&rng, 60), 2 * k + rng_below(&rng, 60 - 4 * k));
        compare(&c);
        assert_int_equal(c.difference.missed, k * (k + 1));
        pool_free(&c.pool);
    }
}

static size_t ring_distance(const Case *c, Vertex u, Vertex v)
{
    const size_t lag = (c->truth.position[u] + c->n - c->truth.position[v]) % c->n;
    return lag < c->n - lag ? lag : c->n - lag;
}

static void every_red_edge_has_another_within_2k(void **state)
{
    (void)state;
    Rng rng = rng_make(5, STREAM_TRIAL, 0);
    for (size_t trial = 0; trial < 500; trial++) {
        Case c = make(&rng, 2 + trial % 4, 100);
        damage(&c, &rng);
        compare(&c);
        const Edge *red = c.difference.red;
        for (size_t i = 0; i < c.difference.missed; i++) {
            bool near = false;
            for (size_t j = 0; j < 4 * c.difference.missed; j++) {
                const Vertex u = j % 2 ? red[i].u : red[i].v;
                const Vertex v = j % 4 < 2 ? red[j / 4].u : red[j / 4].v;
                near = near || (j / 4 != i && ring_distance(&c, u, v) <= 2 * c.k);
            }
            assert_true(near);
        }
        pool_free(&c.pool);
    }
}

static void rotation_and_reversal_do_not_count(void **state)
{
    (void)state;
    Rng rng = rng_make(6, STREAM_TRIAL, 0);
    Case c = make(&rng, 3, 20);
    answer_shift(&c.answer, 0, 19);
    answer_reverse(&c.answer, 0, 20);
    compare(&c);
    assert_true(c.difference.exact);
    pool_free(&c.pool);
}

static void sides_are_compared_up_to_sign_and_unknown_ones_left_out(void **state)
{
    (void)state;
    const Answer truth = {.kind = ANSWER_LABELS, .n = 6, .sides = (int8_t[]){1, 1, 1, -1, -1, 0}};
    const Answer answer = {.kind = ANSWER_LABELS, .n = 6, .sides = (int8_t[]){-1, -1, 1, 1, 0, 1}};
    Pool pool = {0};
    Difference difference;
    require(difference_find(&difference, &pool, &truth, &answer, 0, DIFFERENCE_SO_FAR));
    assert_int_equal(difference.missed, 1);
    assert_int_equal(difference.misplaced[0], 2);
    require(difference_find(&difference, &pool, &truth, &answer, 0, DIFFERENCE_FINAL));
    assert_int_equal(difference.missed, 2);
    assert_int_equal(difference.total, 5);
    assert_int_equal(difference.counterpart[1], 2);
    pool_free(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(figure_3_of_the_paper),
        cmocka_unit_test(rings_lines_and_fragments_match_brute_force),
        cmocka_unit_test(each_vertex_has_as_many_red_edges_as_blue),
        cmocka_unit_test(a_swap_of_neighbours_gives_two_edges_of_each_colour),
        cmocka_unit_test(a_long_reversal_gives_k_times_k_plus_one_red_edges),
        cmocka_unit_test(every_red_edge_has_another_within_2k),
        cmocka_unit_test(rotation_and_reversal_do_not_count),
        cmocka_unit_test(sides_are_compared_up_to_sign_and_unknown_ones_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
