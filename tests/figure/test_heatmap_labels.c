// What heatmaps say: known groups, marked rows, colour bars, names and the user's own values.
#include "figure/matrix/group_runs.h"
#include "step/mention.h"
#include "support/program.h"
#include "support/sitting.h"

static const Item *find_exactly(const Scene *scene, const char *text)
{
    const Item *item;
    for (size_t i = 0; (item = scene_find(scene, ITEM_TEXT, i)); i++) {
        if (strcmp(item->text.string, text) == 0) {
            break;
        }
    }
    return item;
}

static void assert_strip_follows_groups(const Sitting *sitting, const Scene *scene)
{
    const Answer *answer = &sitting->snapshot->stage.answer;
    const Item *strip = scene_find(scene, ITEM_IMAGE, 1);
    assert_int_equal(strip->image.rows, answer->n);
    for (size_t place = 0; place < answer->n; place++) {
        assert_int_equal(strip->image.inks[place],
                         ink_label(sitting->instance->groups.labels[answer->order[place]]));
    }
}

static void known_groups_stand_beside_their_rows(void **state)
{
    (void)state;
    sandbox_enter();
    static const char *const cases[][3] = {
        {"docs/examples/zoo.csv --shuffle", "class:", "mammal"},
        {"docs/examples/yeast_genome.tsv.gz --shuffle", "chromosome:", "XV"},
        {"docs/examples/polbooks.edges --model sibm --groups docs/examples/polbooks_labels.tsv",
         "group:", "group:"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Sitting *sitting = sitting_open("%s", cases[i][0]);
        Scene scene = sitting_draw(sitting, figure_matrix, medium_pixels(900, 900, 20));
        assert_strip_follows_groups(sitting, &scene);
        assert_non_null(find_exactly(&scene, cases[i][1]));
        assert_non_null(find_exactly(&scene, cases[i][2]));
        scene_free(&scene);
        sitting_close(sitting);
    }
}

static void groups_may_leave_out_and_add_names(void **state)
{
    (void)state;
    file_write("groups.csv", "id,size,kind\nC,1,town\nnowhere,2,town\nA,2,village\nH,9,town\n");
    Loaded *towns =
        loaded("docs/examples/townships.csv --shuffle --groups groups.csv --groups-column kind");
    const Instance *instance = towns->instance;
    assert_string_equal(groups_name_of(&instance->groups, names_find(&instance->names, "A")),
                        "village");
    assert_null(groups_name_of(&instance->groups, names_find(&instance->names, "B")));
    assert_contains(instance_warning(instance), "no group for 13 of the 16 rows");
    loaded_free(towns);
    Loaded *house = loaded("--samples docs/examples/house84.csv --groups-column Class --shuffle");
    assert_string_equal(
        groups_name_of(&house->instance->groups, names_find(&house->instance->names, "1")),
        "republican");
    loaded_free(house);
    assert_refused(shell("planted solve docs/examples/zoo.csv --groups groups.csv"), "names none");
    assert_refused(shell("planted solve docs/examples/zoo.csv --groups-column kind"),
                   "text are class");
    assert_refused(
        shell("planted solve docs/examples/townships.csv --groups groups.csv --groups-column x"),
        "no column is named 'x'");
}

static void only_groups_that_lie_together_name_an_axis(void **state)
{
    (void)state;
    Label sorted[] = {2, 2, 2, 2, 1, 2, 2, 1, 1, 1, 0, 0};
    Label mixed[] = {1, 2, 3, 1, 2, 3, 1, 2, 3, 1, 2, 3};
    GroupRun runs[MOST_GROUP_RUNS];
    assert_int_equal(group_runs_find(&(Groups){.labels = sorted}, NULL, 0, 12, runs), 2);
    assert_true(runs[0].label == 2 && runs[0].middle == 3 && runs[1].middle == 8);
    assert_int_equal(group_runs_find(&(Groups){.labels = mixed}, NULL, 0, 12, runs), 0);
}

static void the_rows_of_a_move_are_named(void **state)
{
    (void)state;
    Sitting *sitting =
        sitting_open("--model smallworld --eps 0 -n 200 -k 2 --algo greedy --step 40");
    const Move *move = &sitting->snapshot->move;
    const Medium media[] = {medium_cells(50, 22), medium_pixels(600, 600, 20)};
    for (size_t i = 0; i < COUNT_OF(media); i++) {
        Scene scene = sitting_draw(sitting, panel_reordered, media[i]);
        const Item *anchor =
            find_exactly(&scene, mention(&sitting->instance->names, move->anchor).text);
        require(anchor);
        assert_int_equal(anchor->text.font.ink, ROLE_ANCHOR);
        assert_non_null(
            find_exactly(&scene, mention(&sitting->instance->names, move->subject).text));
        scene_free(&scene);
    }
    sitting_close(sitting);
}

static void distances_are_shown_as_they_were_given(void **state)
{
    (void)state;
    shell("awk 'BEGIN {for (i = 0; i < 9; i++) for (j = 0; j < i; j++) print \"p\" i, \"p\" j, "
          "100 * (i - j)}' > roads.txt");
    Sitting *sitting = sitting_open("roads.txt --distance --scale linear --cursor 1,4");
    char text[256];
    figure_readout(&sitting->subject, text, sizeof text);
    assert_contains(text, "distance 300");
    Scene scene = sitting_draw(sitting, figure_matrix, medium_pixels(900, 900, 20));
    const Item *bar = scene_find(&scene, ITEM_IMAGE, 3);
    const Item *tick = find_exactly(&scene, "400");
    require(bar && tick && find_exactly(&scene, "distance"));
    assert_near(tick->text.at.x, bar->box.x + bar->box.width * 3 / 7, 1);
    assert_int_equal(bar->image.inks[0], ink_ramp(RAMP_WEIGHT, 1));
    scene_free(&scene);
    sitting_close(sitting);
}

static void correlations_centre_on_zero_and_keep_their_names(void **state)
{
    (void)state;
    Sitting *sitting = sitting_open("docs/examples/psych24.csv");
    Scene scene = sitting_draw(sitting, figure_heatmaps, medium_pixels(1600, 800, 26));
    const Item *bar = scene_find(&scene, ITEM_IMAGE, 4);
    const Item *zero = find_exactly(&scene, "0");
    require(bar && zero && find_exactly(&scene, "correlation"));
    assert_near(zero->text.at.x, box_centre(bar->box).x, 1);
    assert_null(scene_find_text(&scene, "…"));
    scene_free(&scene);
    sitting_close(sitting);
}

static void a_photograph_keeps_its_greys(void **state)
{
    (void)state;
    Sitting *sitting = sitting_open("docs/examples/camera.png --step 0 --cursor 1,999");
    Scene scene = sitting_draw(sitting, panel_observed, medium_pixels(700, 400, 20));
    const Item *image = scene_find(&scene, ITEM_IMAGE, 0);
    assert_near(image->box.width, image->box.height, 0);
    for (size_t i = 0; i < (size_t)256 * 256; i++) {
        assert_int_equal(palette_rgb(THEME_LIGHT, image->image.inks[i]),
                         0x010101 * (uint32_t)sitting->instance->table.data.values[i]);
    }
    scene_free(&scene);
    sitting_close(sitting);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_groups_stand_beside_their_rows),
        cmocka_unit_test(groups_may_leave_out_and_add_names),
        cmocka_unit_test(only_groups_that_lie_together_name_an_axis),
        cmocka_unit_test(the_rows_of_a_move_are_named),
        cmocka_unit_test(distances_are_shown_as_they_were_given),
        cmocka_unit_test(correlations_centre_on_zero_and_keep_their_names),
        cmocka_unit_test(a_photograph_keeps_its_greys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
