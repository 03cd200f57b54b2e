// The close-ups: their marks are read back from the scene, and checked against the move and the
// graph.
#include "figure/subject/hit.h"
#include "ring/greedy/rules.h"
#include "support/sitting.h"

static Medium medium_at(size_t index)
{
    return index == 0   ? medium_cells(78, 18)
           : index == 1 ? medium_pixels(980, 480, 20)
                        : medium_pixels(1600, 900, 0);
}

enum { MEDIA = 3 };

static const char *name_of(const Sitting *sitting, Vertex v)
{
    return names_at(&sitting->instance->names, v);
}

// Where a vertex is drawn with its name: the highest place, or the lowest.
static Point find_vertex(const Scene *scene, const Sitting *sitting, Vertex v, bool highest)
{
    Point found = {NAN, NAN};
    for (const Item *item = scene->items; item < scene->items + scene->count; item++) {
        if (item->kind == ITEM_TEXT && strcmp(item->text.string, name_of(sitting, v)) == 0) {
            const Hit hit = scene_hit(scene, sitting->snapshot, item->text.at);
            if (hit.kind == HIT_VERTEX && sitting->snapshot->stage.answer.order[hit.row] == v &&
                (isnan(found.y) || (item->text.at.y < found.y) == highest)) {
                found = item->text.at;
            }
        }
    }
    require(!isnan(found.y));
    return found;
}

// The colour of the last disc or fill over a point.
static Ink ink_at(const Scene *scene, Point at)
{
    Ink ink = ROLE_BACKGROUND;
    for (const Item *item = scene->items; item < scene->items + scene->count; item++) {
        if ((item->kind == ITEM_FILL && box_holds(item->box, at)) ||
            (item->kind == ITEM_MARKER && item->marker.shape == MARKER_DISC &&
             !scene->medium.cells && point_distance(item->marker.at, at) < item->marker.size / 2)) {
            ink = item->pen.ink;
        }
    }
    return ink;
}

static const Item *find_text(const Scene *scene, const char *text, Point near, double reach)
{
    for (const Item *item = scene->items; item < scene->items + scene->count; item++) {
        if (item->kind == ITEM_TEXT && strcmp(item->text.string, text) == 0 &&
            fabs(item->text.at.y - near.y) <= reach && item->text.at.x > near.x) {
            return item;
        }
    }
    return NULL;
}

// The arc from the row that ends at a candidate.
static const Item *find_arc(const Scene *scene, Point from, Point to, double reach)
{
    for (const Item *item = scene->items; item < scene->items + scene->count; item++) {
        if (item->kind == ITEM_CURVE && point_distance(item->path.points[0], from) < 1e-6 &&
            point_distance(item->path.points[2], to) <= reach) {
            return item;
        }
    }
    return NULL;
}

static bool is_edge(const Sitting *sitting, Vertex u, Vertex v)
{
    return weights_at(&sitting->instance->observed, u, v) > 0;
}

static size_t unplaced_neighbours(const Sitting *sitting, Vertex v, size_t place)
{
    const Answer *answer = &sitting->snapshot->stage.answer;
    size_t count = 0;
    for (size_t later = place; later < answer->n; later++) {
        count += answer->order[later] != v && is_edge(sitting, v, answer->order[later]);
    }
    return count;
}

// Everything is worked out afresh from the graph and the truth.
static void check_choice(const Sitting *sitting, const Scene *scene)
{
    const Snapshot *snapshot = sitting->snapshot;
    const Answer *answer = &snapshot->stage.answer;
    const size_t k = sitting->instance->problem.scoring.band.k,
                 place = snapshot->stage.moves + 2 * k - 2;
    const Vertex anchor = answer->order[place - k], witness = answer->order[place - k + 1];
    const size_t left = unplaced_neighbours(sitting, anchor, place);
    const Point at_anchor = find_vertex(scene, sitting, anchor, false);
    const Point at_witness = find_vertex(scene, sitting, witness, false);
    assert_int_equal(ink_at(scene, at_anchor), ROLE_ANCHOR);
    assert_int_equal(ink_at(scene, at_witness), left == 1 ? ROLE_EDGE : ROLE_WITNESS);
    assert_non_null(scene_find_text(scene, left == 1 ? "|U| = 1"
                                           : left ? (scene->medium.cells ? "|U| >= 2" : "|U| ≥ 2")
                                                  : "|U| = 0"));
    const double reach = scene->medium.cells ? 1.5 : 0.03 * scene->medium.height;
    for (size_t later = place; later < answer->n; later++) {
        const Vertex v = answer->order[later], source = left ? anchor : witness;
        if (!is_edge(sitting, source, v)) {
            continue;
        }
        const bool passes = left == 1 || (left ? is_edge(sitting, witness, v)
                                               : unplaced_neighbours(sitting, v, place) == k);
        const Point at = find_vertex(scene, sitting, v, true);
        assert_true(at.y < at_anchor.y);
        assert_non_null(find_text(scene, passes ? "✓" : "✗", at, reach));
        assert_null(find_text(scene, passes ? "✗" : "✓", at, reach));
        assert_int_equal(ink_at(scene, at) == ROLE_GOOD, v == snapshot->move.subject);

        const Item *arc = find_arc(scene, left ? at_anchor : at_witness, at, reach);
        require(arc && !arc->pen.dashed);
        const bool planted = answer_joins(&sitting->instance->truth, k, source, v);
        assert_int_equal(arc->pen.ink, !planted ? ROLE_SPURIOUS
                                       : left   ? ROLE_ANCHOR
                                                : ROLE_WITNESS);
        if (left > 1) {
            assert_int_equal(find_arc(scene, at_witness, at, reach)->pen.dashed, !passes);
        } else if (left == 0 && answer_joins(&sitting->instance->truth, k, anchor, v)) {
            assert_int_equal(find_arc(scene, at_anchor, at, reach)->pen.ink, ROLE_MISSED);
        }
    }
}

static bool has_ink(const Scene *scene, Ink ink)
{
    for (const Item *item = scene->items; item < scene->items + scene->count; item++) {
        if ((item->kind == ITEM_TEXT ? item->text.font.ink : item->pen.ink) == ink) {
            return true;
        }
    }
    return false;
}

static void check_greedy(Sitting *sitting, Medium medium)
{
    const Snapshot *snapshot = sitting->snapshot;
    const Move *move = &snapshot->move;
    const bool stopped = snapshot->stage.status == RUN_STOPPED;
    Scene scene = sitting_draw(sitting, figure_move, medium);
    assert_int_equal(scene_find_text(&scene, "Stop") != NULL, stopped);
    if (move->rule >= GREEDY_ONE) {
        check_choice(sitting, &scene);
    } else {
        assert_int_equal(ink_at(&scene, find_vertex(&scene, sitting, move->anchor, true)),
                         ROLE_ANCHOR);
        for (size_t i = 0; i < move->candidate_count; i++) {
            find_vertex(&scene, sitting, move->candidates[i].vertex, true);
        }
    }
    // Every stop has its cause: an edge to blame, or an earlier move.
    assert_true(!stopped || has_ink(&scene, ROLE_SPURIOUS) || has_ink(&scene, ROLE_MISSED) ||
                scene_find_text(&scene, "went wrong earlier"));
    scene_free(&scene);

    sitting->subject.viewpoint.hide_truth = true;
    scene = sitting_draw(sitting, figure_move, medium);
    assert_false(has_ink(&scene, ROLE_SPURIOUS) || has_ink(&scene, ROLE_MISSED));
    scene_free(&scene);
    sitting->subject.viewpoint = (Viewpoint){.asking = true};
    scene = sitting_draw(sitting, figure_move, medium);
    assert_false(has_ink(&scene, ROLE_GOOD) || has_ink(&scene, ROLE_BAD) ||
                 has_ink(&scene, ROLE_SPURIOUS));
    assert_null(scene_find_text(&scene, "✓"));
    assert_null(scene_find_text(&scene, "✗"));
    scene_free(&scene);
    sitting->subject.viewpoint.asking = false;
}

static void every_case_and_stop_of_algorithm_1_is_drawn_as_it_happened(void **state)
{
    (void)state;
    size_t seen[GREEDY_RULE_COUNT][2] = {{0}};
    for (unsigned seed = 1; seed <= (test_thorough() ? 1000 : 60); seed++) {
        for (unsigned step = 1, going = 1; going; step++) {
            Sitting *sitting = sitting_open(
                "--model smallworld -n 24 -k %u --eps 0.06 --algo greedy --seed %u --step %u",
                2 + seed % 2, seed, step);
            check_greedy(sitting, medium_at((seed + step) % MEDIA));
            going = sitting->snapshot->stage.status == RUN_GOING;
            seen[sitting->snapshot->move.rule][sitting->snapshot->stage.status == RUN_STOPPED]++;
            sitting_close(sitting);
        }
    }
    for (size_t rule = 0; rule < GREEDY_RULE_COUNT; rule++) {
        assert_true(seen[rule][0] > 0 && (seen[rule][1] > 0 || rule == GREEDY_ONE));
    }
}

static size_t count_texts(const Scene *scene, const char *text)
{
    size_t count = 0;
    for (const Item *item = scene->items; item < scene->items + scene->count; item++) {
        count += item->kind == ITEM_TEXT && strcmp(item->text.string, text) == 0;
    }
    return count;
}

// The field is summed from the paper's energy: beta along edges, and the repulsion along the rest.
static void check_spin(const Sitting *sitting, Medium medium, bool gibbs)
{
    const Stage *stage = &sitting->snapshot->stage;
    const Sibm *model = &sitting->instance->problem.sibm;
    const Vertex v = sitting->snapshot->move.subject;
    const SpinDetail *spin = &sitting->snapshot->move.spin;
    size_t plus = 0, minus = 0;
    double field = 0;
    for (Vertex u = 0; u < model->n; u++) {
        const bool joined = u != v && is_edge(sitting, u, v);
        plus += joined && stage->spins[u] > 0;
        minus += joined && stage->spins[u] < 0;
        field += u == v ? 0
                        : stage->spins[u] *
                              (joined ? model->beta
                                      : -model->alpha * log((double)model->n) / (double)model->n);
    }
    Scene scene = sitting_draw(sitting, figure_move, medium);
    char text[64];
    TEXT_FORMAT(text, "%s%.2f", field < 0 ? "−" : "+", fabs(field));
    assert_non_null(find_text(&scene, text, scene_find_text(&scene, "sum: the field")->text.at, 0));
    TEXT_FORMAT(text, "%zu neighbour%s at +1", plus, text_plural(plus));
    assert_non_null(scene_find_text(&scene, text));
    if (count_texts(&scene, "+") > 0 && !scene_find_text(&scene, "a dot is")) {
        assert_int_equal(count_texts(&scene, "+"), plus);
        assert_int_equal(count_texts(&scene, "−"), minus);
    }
    assert_int_equal(ink_at(&scene, find_vertex(&scene, sitting, v, true)),
                     ink_side(stage->spins[v]));
    const double rise = 2 * spin->before * field;
    assert_near(spin->flip_chance, gibbs ? 1 / (1 + exp(rise)) : fmin(1, exp(-rise)), 1e-6);

    // The draw points at the part of the bar that has the new spin's colour.
    size_t arrows = 0;
    for (const Item *item = scene.items; item < scene.items + scene.count; item++) {
        if (item->kind == ITEM_MARKER && item->marker.shape == MARKER_TRIANGLE) {
            const Point above = {item->marker.at.x,
                                 item->marker.at.y - (medium.cells ? 2 : 1.6 * item->marker.size)};
            assert_true(fabs(spin->draw - spin->flip_chance) < 0.015 ||
                        ink_at(&scene, above) == ink_side(stage->spins[v]));
            arrows++;
        }
    }
    assert_int_equal(arrows, 1);
    scene_free(&scene);
}

static void a_spin_update_adds_up_and_its_draw_lands_on_the_outcome(void **state)
{
    (void)state;
    static const char *const graphs[] = {"-n 40 -a 4 -b 1 --beta 0.2", "-n 200 --beta 0.03",
                                         "-n 400 -a 26 -b 8 --beta 0.02"};
    for (unsigned i = 0; i < 72; i++) {
        Sitting *sitting = sitting_open("--model sibm %s --algo %s --step %u", graphs[i % 3],
                                        i % 2 ? "gibbs" : "metropolis", 1 + 7 * i);
        check_spin(sitting, medium_at(i / 3 % MEDIA), i % 2);
        sitting_close(sitting);
    }
}

static void grow_ticks_the_vertex_that_it_placed(void **state)
{
    (void)state;
    size_t checked = 0;
    for (unsigned step = 1; step <= 30; step++) {
        Sitting *sitting =
            sitting_open("--model gaussian -n 30 -k 2 --snr 0.7 --algo grow --step %u", step);
        const Move *move = &sitting->snapshot->move;
        Scene scene = sitting_draw(sitting, figure_move, medium_at(step % MEDIA));
        if (move->kind == MOVE_EXTEND && move->anchor != NO_VERTEX) {
            const Point at = find_vertex(&scene, sitting, move->subject, true);
            assert_int_equal(ink_at(&scene, at), ROLE_GOOD);
            assert_non_null(find_text(&scene, "✓", at, 0));
            assert_int_equal(count_texts(&scene, "✓"), 1);
            checked++;
        }
        scene_free(&scene);
        sitting_close(sitting);
    }
    assert_true(checked > 15);
}

static void a_belief_has_the_colour_of_its_likeliest_group(void **state)
{
    (void)state;
    for (unsigned i = 0; i < 12; i++) {
        Sitting *sitting =
            sitting_open("--model sibm -n 120 -a 20 -b 3 --communities %u --algo belief --step %u",
                         2 + i % 4, 10 + 23 * i);
        const Move *move = &sitting->snapshot->move;
        require(move->kind == MOVE_BELIEF);
        Scene scene = sitting_draw(sitting, figure_move, medium_at(i % MEDIA));
        size_t best = 0;
        for (size_t group = 0; group < move->belief.groups; group++) {
            best = move->belief.after[group] > move->belief.after[best] ? group : best;
        }
        assert_int_equal(ink_at(&scene, find_vertex(&scene, sitting, move->subject, true)),
                         ink_group(best));
        scene_free(&scene);
        sitting_close(sitting);
    }
}

static void a_mention_is_never_a_count_or_a_word(void **state)
{
    (void)state;
    static const char *const spellings[][2] = {
        {"3", "v3"}, {"two", "“two”"}, {"v3", "“v3”"}, {"3 of 4", "“3 of 4”"}, {"007", "v007"}};
    Pool pool = {0};
    Names names = {0};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        const Vertex v = names_intern(&names, &pool, spellings[i][0], strlen(spellings[i][0]));
        const Mention written = mention(&names, v);
        size_t length;
        assert_string_equal(written.text, spellings[i][1]);
        assert_int_equal(mention_at(&names, written.text, written.text, &length), v);
        assert_int_equal(length, strlen(written.text));
        assert_int_equal(mention_at(&names, "3 vertices", "3 vertices", &length), NO_VERTEX);
    }
    pool_free(&pool);
}

static void every_algorithm_has_a_picture_and_mentions_its_vertices(void **state)
{
    (void)state;
    static const char *const runs[] = {"gaussian -n 30 -k 2 --algo grow",
                                       "gaussian -n 30 -k 2 --algo gibbs",
                                       "gaussian -n 30 -k 2 --algo spectral",
                                       "gaussian -n 9 -k 2 --algo exact",
                                       "gaussian -n 30 -k 2 --algo threshold",
                                       "smallworld -n 30 -k 2 --algo neighbours",
                                       "smallworld -n 90 -k 20 --algo greedy --eps 0",
                                       "smallworld -n 150 -k 40 --algo greedy --eps 0",
                                       "sibm -n 40 -a 8 -b 1 --algo anneal",
                                       "sibm -n 30 -a 8 -b 1 -m 3 --sweeps 1"};
    static const unsigned steps[] = {0, 1, 2, 5, 20, 33, 92, 100000};
    for (size_t i = 0; i < COUNT_OF(runs) * COUNT_OF(steps); i++) {
        Sitting *sitting = sitting_open("--model %s --step %u", runs[i / COUNT_OF(steps)],
                                        steps[i % COUNT_OF(steps)]);
        const char *sentence = sitting->snapshot->move.sentence;
        for (const char *at = sentence; (at = strstr(at, "ertex ")); at++) {
            assert_false(at[6] >= '0' && at[6] <= '9');
        }
        for (size_t size = 0; size < MEDIA + 4; size++) {
            const Medium tiny = size % 2 ? medium_cells(size * size - 8, size - 2)
                                         : medium_pixels(9 * size, 5 * size, 16);
            Scene scene = sitting_draw(sitting, figure_move, size < MEDIA ? medium_at(size) : tiny);
            assert_true(size >= MEDIA || scene.count > 4);
            scene_free(&scene);
        }
        sitting_close(sitting);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_case_and_stop_of_algorithm_1_is_drawn_as_it_happened),
        cmocka_unit_test(a_spin_update_adds_up_and_its_draw_lands_on_the_outcome),
        cmocka_unit_test(grow_ticks_the_vertex_that_it_placed),
        cmocka_unit_test(a_belief_has_the_colour_of_its_likeliest_group),
        cmocka_unit_test(a_mention_is_never_a_count_or_a_word),
        cmocka_unit_test(every_algorithm_has_a_picture_and_mentions_its_vertices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
