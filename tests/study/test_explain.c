#include "study/explain/diagnosis.h"
#include "support/program.h"
#include "support/sitting.h"

#define CLEAN "--model gaussian -n 40 -k 2 --mu 9"
#define STOPPING "--model smallworld -n 60 -k 3 --eps 0.03 --algo greedy --seed 3"
#define YEAST "docs/examples/yeast_chrIV.bg2"

static const json_t *item(const json_t *object, const char *key, size_t index)
{
    const json_t *found = json_array_get(json_object_get(object, key), index);
    require(found);
    return found;
}

static size_t length(const json_t *object, const char *key)
{
    require(json_is_array(json_object_get(object, key)));
    return json_array_size(json_object_get(object, key));
}

static void an_exact_answer_has_every_key_and_no_findings(void **state)
{
    (void)state;
    const json_t *report = shell_json("planted explain " CLEAN " --json");
    assert_string_equal(json_text_at(report, "verdict"), "exact");
    assert_true(json_is_null(json_object_get(report, "first_wrong_move")));
    assert_near(json_number_at(report, "score"), json_number_at(report, "truth_score"), 0);
    assert_int_equal(length(report, "defects") + length(report, "weak_joins"), 0);
    assert_refused(shell("planted explain " CLEAN " --defect 1"), "0 findings");
    assert_refused(shell("planted export " CLEAN " --figure defect -o none.png"),
                   "nothing to enlarge");
    assert_contains(shell("planted explain " CLEAN " --step 3").out, "unfinished: ");
}

static void another_tools_answer_is_explained(void **state)
{
    (void)state;
    shell("planted generate " CLEAN
          " -o ring.csv --truth truth.txt; sed '5{h;d};6G' truth.txt > swapped.txt");
    const json_t *report = shell_json("planted explain " CLEAN " --answer swapped.txt --json");
    const json_t *swap = item(report, "defects", 0);
    assert_string_equal(json_text_at(report, "verdict"), "search-failure");
    assert_string_equal(json_text_at(swap, "kind"), "swap");
    assert_true(length(report, "defects") == 1 && length(swap, "vertices") == 2);
    double change = 0;
    for (size_t i = 0; i < 2; i++) {
        change += 9 * (json_number_value(json_array_get(item(swap, "blue", i), 2)) -
                       json_number_value(json_array_get(item(swap, "red", i), 2)));
    }
    assert_near(json_number_at(swap, "score_change"), change, 1e-6);
    const Outcome text = shell("planted explain ring.csv --truth truth.txt --answer swapped.txt");
    assert_int_equal(strncmp(text.out, "search-failure: The answer misses 2 of 80", 41), 0);
    assert_contains(text.out, "are swapped");
}

static void a_poor_score_is_not_blamed_on_the_data(void **state)
{
    (void)state;
    shell("planted generate --model gaussian -n 80 -k 4 --snr 0.8 -o wide.csv --truth wide.txt");
    const json_t *report =
        shell_json("planted explain wide.csv --truth wide.txt --model gaussian -k 1 --json");
    assert_string_equal(json_text_at(report, "verdict"), "wrong-score");
    assert_true(json_number_at(report, "score") > json_number_at(report, "truth_score"));
    assert_true(json_number_at(report, "added") > 10 * json_number_at(report, "unavoidable"));
    // Each piece of advice gives, when followed, what was quoted.
    assert_int_equal(length(report, "tried"), 3);
    for (size_t i = 0; i < 3; i++) {
        const json_t *tried = item(report, "tried", i);
        const json_t *solved =
            shell_json("planted solve wide.csv --truth wide.txt %s %s --json",
                       i == 0 ? "--model gaussian -k 1" : "", json_text_at(tried, "options"));
        assert_near(json_number_at(solved, "missed"), json_number_at(tried, "missed"), 0);
    }
}

static void an_answer_that_outscores_the_truth_may_still_be_a_poor_search(void **state)
{
    (void)state;
    // One weight makes a swap worth more than a long reversal costs.
    shell("planted generate " CLEAN
          " -o ring.csv --truth truth.txt; (sed -n '5{h;d};6G;1,15p' truth.txt; "
          "sed -n 16,28p truth.txt | tac; sed 1,28d truth.txt) > both.txt");
    const char *bait = "--change \"weight $(sed -n '3p;6p' truth.txt | xargs) 500\"";
    const json_t *report =
        shell_json("planted explain " CLEAN " %s --answer both.txt --json", bait);
    assert_true(json_number_at(report, "score") > json_number_at(report, "truth_score"));
    assert_string_equal(json_text_at(report, "verdict"), "search-failure");
    assert_true(json_number_at(report, "unavoidable") == 2 && json_number_at(report, "added") == 6);
    assert_int_equal(length(report, "runs"), 4);
    assert_contains(shell("planted explain " CLEAN " %s", bait).out, "information-limit");
}

static void a_stop_is_blamed_and_the_blame_can_be_acted_on(void **state)
{
    (void)state;
    assert_int_equal(shell("planted explain " STOPPING).status, 1);
    const json_t *report = shell_json("planted explain " STOPPING " --json");
    const json_t *blame = json_object_get(report, "blame");
    assert_string_equal(json_text_at(report, "verdict"), "rule-stop");
    char changes[512] = "";
    for (int missing = 0; missing < 2; missing++) {
        const char *key = missing ? "missing" : "spurious";
        for (size_t i = 0; i < length(blame, key); i++) {
            TEXT_APPEND(changes, " --change 'weight %s %s %d'",
                        json_string_value(json_array_get(item(blame, key, i), 0)),
                        json_string_value(json_array_get(item(blame, key, i), 1)), missing);
        }
    }
    assert_true(json_number_at(shell_json("planted solve " STOPPING "%s --json", changes),
                               "moves") > json_number_at(blame, "stop_step"));
    assert_contains(shell("planted explain " STOPPING " --hide-truth").out,
                    "rule-stop: Algorithm 1 stopped at step");
}

static void a_reversal_in_real_data_has_the_two_weakest_joins(void **state)
{
    (void)state;
    shell(
        "planted solve " YEAST " | sort -t : -k 2n > true.txt;"
        "(sed -n 1,40p true.txt; sed -n 41,100p true.txt | tac; sed 1,100d true.txt) > wrong.txt");
    const json_t *report = shell_json("planted explain " YEAST " --answer wrong.txt --json");
    assert_string_equal(json_text_at(report, "verdict"), "no-truth");
    assert_true(json_is_null(json_object_get(report, "truth_score")));
    const char *ends = shell("sed -n '40p;100p' wrong.txt").out;
    for (size_t i = 0; i < 2; i++) {
        const json_t *join = item(report, "weak_joins", i);
        assert_contains(ends, json_string_value(item(join, "between", 0)));
        assert_true(json_number_at(join, "margin") < 0);
    }
    assert_true(json_object_size(json_object_get(report, "confidence")) > 150);
}

static void noise_in_a_file_is_called_noise_whatever_is_stated(void **state)
{
    (void)state;
    static const char *const claims[] = {"", "--model gaussian --mu 2 --nu 0 -k 2 --shape ring"};
    shell("planted generate --model gaussian -n 60 -k 2 --mu 5.01 --nu 5 -o noise.csv");
    for (size_t i = 0; i < COUNT_OF(claims); i++) {
        const json_t *report = shell_json("planted explain noise.csv %s --json", claims[i]);
        assert_true(json_is_true(json_object_get(report, "could_be_noise")));
        assert_int_equal(length(report, "weak_joins"), 0);
    }
}

static void misplaced_vertices_show_their_neighbours_and_votes(void **state)
{
    (void)state;
    const json_t *report =
        shell_json("planted explain --model sibm -n 300 -a 16 -b 4 --beta 0.03 -m 3 --json");
    const json_t *vertex = item(report, "vertices", 0);
    assert_true(json_number_at(vertex, "votes_for") < json_number_at(vertex, "votes_against"));
    assert_true(json_number_at(vertex, "own_side") + json_number_at(vertex, "other_side") > 20);
    assert_true(json_number_at(report, "first_wrong_move") > 0);
}

static void names_cannot_act_on_the_terminal(void **state)
{
    (void)state;
    shell(
        "planted generate " CLEAN
        " -o plain.edges; sed 's/^\\([0-9]*\\)\\s\\([0-9]*\\)/a\\x1b\\1\\ta\\x1b\\2/' plain.edges "
        "> odd.edges");
    const Outcome outcome = shell("planted explain odd.edges");
    assert_contains(outcome.out, " meets a?");
    assert_null(strchr(outcome.out, '\x1b'));
}

static void every_kind_of_finding_is_drawn_at_any_size(void **state)
{
    (void)state;
    static const char *const runs[] = {
        STOPPING,
        "--model gaussian -n 120 -k 3 --snr 0.5",
        "--model gaussian -n 6 -k 2 --mu 5 --hide-truth",
        "--model gaussian -n 200 -k 12 --snr 0.3 --algo spectral --shape line",
        "--model poisson -n 50 -k 2 --mu 5 --nu 1 --missing 0.2 --algo threshold",
        "--model gaussian -n 80 -k 1 --snr 2 --hide-truth",
        "--model sibm -n 300 --beta 0.03"};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        Sitting *sitting = sitting_open("%s", runs[i]);
        Diagnosis *diagnosis =
            diagnosis_make(sitting->snapshot, &sitting->loaded->settings, NULL, NULL);
        require(diagnosis && diagnosis_count(diagnosis) > 0);
        sitting->subject.diagnosis = diagnosis;
        for (size_t size = 0; size < 60; size++) {
            const size_t index = size % diagnosis_count(diagnosis);
            sitting->subject.viewpoint.defect = index + 1;
            Scene scene =
                sitting_draw(sitting, figure_defect,
                             size % 2 ? medium_cells(1 + size * size / 16, 1 + size * 7 % 60)
                                      : medium_pixels(1 + 30 * size, 1 + 17 * size, 0));
            assert_true(size < 50 || size % 2 ||
                        scene_find_text(&scene, diagnosis_finding(diagnosis, index).title));
            scene_free(&scene);
        }
        diagnosis_free(diagnosis);
        sitting_close(sitting);
    }
}

static void a_long_reversal_shows_both_ends_and_all_its_edges(void **state)
{
    (void)state;
    Sitting *sitting =
        sitting_open("--model smallworld -n 2000 -k 3 --eps 0 --change 'reverse 1 2'");
    Diagnosis *diagnosis =
        diagnosis_make(sitting->snapshot, &sitting->loaded->settings, NULL, NULL);
    require(diagnosis);
    sitting->subject.diagnosis = diagnosis;
    Scene scene = sitting_draw(sitting, figure_defect, medium_pixels(1600, 900, 0));
    assert_true(scene_find(&scene, ITEM_CURVE, 23) && !scene_find(&scene, ITEM_CURVE, 24));
    assert_non_null(scene_find_text(&scene, "run backwards"));
    scene_free(&scene);
    diagnosis_free(diagnosis);
    sitting_close(sitting);
}

static void the_words_suit_a_sample_and_a_missing_truth(void **state)
{
    (void)state;
    assert_contains(json_text_at(shell_json("planted explain --model gaussian -n 30 -k 2 --mu 9 "
                                            "--algo gibbs --beta 0 --sweeps 1 --json"),
                                 "sentence"),
                    "it is a sample");
    const char *stop =
        json_text_at(shell_json("planted explain " STOPPING " --hide-truth --json"), "sentence");
    assert_contains(stop, "so Algorithm 1 stops");
    assert_refused(shell("planted export --model gaussian -n 30 -k 2 --mu 1 --algo threshold "
                         "--hide-truth --figure defect -o none.png"),
                   "need the truth");
    assert_refused(
        shell("planted export --samples docs/examples/senate109.csv --figure diff -o none.png"),
        "--truth FILE or --truth-column NAME");
    assert_refused(shell("echo 5 | planted solve - --algo gibbs"), "1 vertex is too few");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_words_suit_a_sample_and_a_missing_truth),
        cmocka_unit_test(an_exact_answer_has_every_key_and_no_findings),
        cmocka_unit_test(another_tools_answer_is_explained),
        cmocka_unit_test(a_poor_score_is_not_blamed_on_the_data),
        cmocka_unit_test(an_answer_that_outscores_the_truth_may_still_be_a_poor_search),
        cmocka_unit_test(a_stop_is_blamed_and_the_blame_can_be_acted_on),
        cmocka_unit_test(a_reversal_in_real_data_has_the_two_weakest_joins),
        cmocka_unit_test(noise_in_a_file_is_called_noise_whatever_is_stated),
        cmocka_unit_test(misplaced_vertices_show_their_neighbours_and_votes),
        cmocka_unit_test(names_cannot_act_on_the_terminal),
        cmocka_unit_test(every_kind_of_finding_is_drawn_at_any_size),
        cmocka_unit_test(a_long_reversal_shows_both_ends_and_all_its_edges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
