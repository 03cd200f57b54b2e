// Features used together, through the real program.
#include "support/instances.h"
#include "support/program.h"

static const char table[] = "id,a,b,c,kind\nx,1,2,3,p\ny,2,3,4,p\nz\xc2\xa0z,5,3,1,q\nw,4,4,1,q\n"
                            "u,1,1,1,p\nv,6,4,0,q\nt,0,2,5,p\n";

static void draw_three_groups(void)
{
    assert_int_equal(shell("planted generate --model sibm --communities 3 -n 60 -a 12 -b 1 "
                           "-o three.edges --truth three.tsv")
                         .status,
                     0);
}

static void a_method_may_find_many_communities(void **state)
{
    (void)state;
    const json_t *answer =
        shell_json("planted solve --model sibm --communities 3 -n 60 -a 12 -b 1 --json --method "
                   "'planted solve --model sibm --communities $PLANTED_K'");
    assert_int_equal(json_number_at(answer, "communities"), 3);
    assert_int_equal(json_number_at(answer, "missed"), 0);
}

static void the_theory_of_two_sides_is_not_given_for_more(void **state)
{
    (void)state;
    draw_three_groups();
    assert_refused(shell("planted theory three.edges --model sibm --communities 3"), "two sides");
    assert_int_equal(shell("planted theory three.edges --model sibm").status, 0);
    const Outcome solved = shell("planted solve three.edges --model sibm --communities auto");
    assert_int_equal(solved.status, 0);
    assert_null(strstr(solved.err, "estimated"));
}

static void a_sweep_records_a_plain_chain(void **state)
{
    (void)state;
    const char *sweep = "planted sweep --model sibm -n 60 -a 9 -b 2 --vary beta=0.1,1 --trials 2";
    assert_contains(shell("%s --plain-chain | tee plain.csv", sweep).out, ",plain-chain,");
    assert_null(strstr(shell("%s | tee usual.csv", sweep).out, "plain-chain"));
    // As one series, the two would be pooled.
    assert_int_equal(shell("cat plain.csv usual.csv > both.csv; planted export both.csv --figure "
                           "phase -o both.svg")
                         .status,
                     0);
}

static void options_that_contradict_the_data_are_refused(void **state)
{
    (void)state;
    file_write("table.csv", table);
    assert_refused(shell("planted solve table.csv --distance"), "table of objects");
    assert_refused(shell("planted solve table.csv --llr"), "--llr does not apply");
    assert_refused(shell("planted solve table.csv --distance --llr"), "not both");
    assert_refused(shell("planted export table.csv --figure phase -o t.png"), "sweep's CSV");
    assert_refused(shell("planted solve table.csv --truth-column kind"), "--truth");
    assert_int_equal(
        shell("planted solve table.csv --model sibm --truth table.csv --truth-column kind").status,
        0);
}

static void text_is_not_written_under_the_name_of_a_binary_format(void **state)
{
    (void)state;
    assert_refused(shell("planted generate --model gaussian -o drawn.cool"), ".npy");
    assert_refused(shell("planted solve --model gaussian -o order.txt --matrix m.png"), "export");
    assert_null(file_read("m.png", NULL));
}

static void a_plain_space_matches_a_no_break_space(void **state)
{
    (void)state;
    file_write("table.csv", table);
    file_write("given.txt", "t\ny\nx\nu\nw\nz z\nv\n");
    assert_string_equal(shell("planted solve table.csv --answer given.txt").out,
                        "t\ny\nx\nu\nw\nz\xc2\xa0z\nv\n");
}

static void a_blank_corner_does_not_turn_values_into_names(void **state)
{
    (void)state;
    const char *rest = ",5,1,0.5,0.2\n5,9,5,1,0.5\n1,5,9,5,1\n0.5,1,5,9,5\n0.2,0.5,1,5,9";
    assert_refused(shell("echo '%s' | planted solve -", rest), "blank corner");
    assert_int_equal(json_number_at(shell_json("echo '0%s' | planted solve - --json", rest), "n"),
                     5);
    assert_int_equal(
        json_number_at(shell_json("echo 'name%s' | planted solve - --json", rest), "n"), 4);
}

static void an_upper_triangle_may_have_spaces_in_its_names(void **state)
{
    (void)state;
    static const char *const files[] = {
        "4\nHomo sap 1.5 2.5 4.5\nPan trog 1.0 3.0\nGorilla 2.0\nPongo py\n",
        "4\nHomo sap 0.0 1.5 2.5 4.5\nPan trog 0.0 1.0 3.0\nGorilla 0.0 2.0\nPongo py 0.0\n"};
    file_write("given.txt", "Homo sap\nPan trog\nGorilla\nPongo py\n");
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        file_write("upper.phy", files[i]);
        shell("planted solve upper.phy --distance --answer given.txt --matrix upper%zu.csv", i);
        assert_contains(shell("cat upper%zu.csv", i).out, "py\",4.5,3,2,");
    }
}

static void a_weight_among_distances_is_told_as_a_distance(void **state)
{
    (void)state;
    file_write("far.csv", ",a,b,c,d\na,0,1,2,3\nb,1,0,1,2\nc,2,1,0,1\nd,3,2,1,0\n");
    assert_contains(shell("planted solve far.csv --distance --change 'weight a b 1'").err,
                    "is a distance of 2");
}

// On a file, grow shows a search that was made while the score was learned. Its time counts.
static void the_seconds_of_grow_include_the_learning(void **state)
{
    (void)state;
    Loaded *file = loaded("%s", source_path("docs/examples/munsingen.csv"));
    Run *run = loaded_run(file, RUN_UNWATCHED);
    assert_true(file->instance->learning_seconds > 0);
    assert_true(run_seconds(run) >= file->instance->learning_seconds);
    loaded_free(file);
}

static void an_answer_is_not_written_under_the_name_of_a_picture(void **state)
{
    (void)state;
    assert_refused(shell("planted solve --model gaussian -o order.png"), "--matrix");
    assert_null(file_read("order.png", NULL));
}

static void pieces_are_measured_each_on_its_own(void **state)
{
    (void)state;
    file_write("two.edges", "a b\nb c\nc d\ne f\nf g\ng h\n");
    file_write("two.tsv", "a\t1\nb\t1\nc\t1\nd\t1\ne\t2\nf\t2\ng\t2\nh\t2\n");
    const char *solve = "| tr ' ' '\\n' | planted solve two.edges --truth two.tsv --answer -";
    const json_t *turned = shell_json("echo e f g h d c b a %s --json", solve);
    assert_near(json_number_at(turned, "mean_shift"), 0, 1e-9);
    assert_near(json_number_at(turned, "rank_correlation"), 1, 1e-9);

    // Spearman's correlation for one swap of neighbours among four is 0.8.
    const json_t *swapped = shell_json("echo h g f e b a c d %s --json", solve);
    assert_near(json_number_at(swapped, "mean_shift"), 2.0 / 8, 1e-9);
    assert_near(json_number_at(swapped, "rank_correlation"), (1 + 0.8) / 2, 1e-9);
    assert_contains(shell("echo a b c d e f g h %s", solve).err, "the order of its lines");
}

static void a_table_may_repeat_the_names_of_its_columns(void **state)
{
    (void)state;
    file_write("twice.csv", ",a,b,c,a,b,c\nx,1,2,3,4,5,6\ny,2,3,4,5,6,8\nz,5,3,1,7,2,2\n"
                            "w,4,4,1,9,3,1\n");
    const json_t *answer = shell_json("planted solve twice.csv --json");
    assert_int_equal(json_array_size(json_object_get(answer, "column_order")), 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_method_may_find_many_communities),
        cmocka_unit_test(the_theory_of_two_sides_is_not_given_for_more),
        cmocka_unit_test(a_sweep_records_a_plain_chain),
        cmocka_unit_test(options_that_contradict_the_data_are_refused),
        cmocka_unit_test(text_is_not_written_under_the_name_of_a_binary_format),
        cmocka_unit_test(a_plain_space_matches_a_no_break_space),
        cmocka_unit_test(a_blank_corner_does_not_turn_values_into_names),
        cmocka_unit_test(an_upper_triangle_may_have_spaces_in_its_names),
        cmocka_unit_test(a_weight_among_distances_is_told_as_a_distance),
        cmocka_unit_test(the_seconds_of_grow_include_the_learning),
        cmocka_unit_test(an_answer_is_not_written_under_the_name_of_a_picture),
        cmocka_unit_test(pieces_are_measured_each_on_its_own),
        cmocka_unit_test(a_table_may_repeat_the_names_of_its_columns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
