// The commands as scripts see them: output, exit status and refusals.
#include "study/options/options.h"
#include "support/instances.h"
#include "support/program.h"

static size_t count_lines(const char *text)
{
    size_t count = 0;
    for (; *text; text++) {
        count += *text == '\n';
    }
    return count;
}

static void solve_prints_an_order_that_answer_reads_back(void **state)
{
    (void)state;
    const char *instance = "--model gaussian -n 50 -k 2 --snr 0.6 --seed 3";
    const json_t *solved = shell_json("planted solve %s --json", instance);
    const Outcome plain = shell("planted solve %s | tee order.txt", instance);
    assert_int_equal(count_lines(plain.out), 50);
    assert_contains(plain.err, "grow: ");
    assert_string_equal(json_text_at(solved, "status"), "done");
    assert_string_equal(json_text_at(solved, "shape"), "ring");
    assert_int_equal(json_array_size(json_object_get(solved, "order")), 50);
    assert_near(json_number_at(solved, "missed_fraction"), json_number_at(solved, "missed") / 100,
                1e-9);
    const json_t *again = shell_json("planted solve %s --answer order.txt --json", instance);
    assert_near(json_number_at(again, "score"), json_number_at(solved, "score"), 1e-6);
    assert_near(json_number_at(again, "missed"), json_number_at(solved, "missed"), 0);
}

static void a_generated_file_is_the_drawn_instance(void **state)
{
    (void)state;
    const char *const cases[][3] = {
        {"gaussian -k 2 --mu 3.5", "--missing 0.1", "w.csv"},
        {"poisson -k 3 --mu 5 --nu 1", "", "w.npy"},
        {"smallworld -k 3 --eps 0.2", "", "w.edges"},
        {"bernoulli -k 2 -p 0.7 -q 0.01", "--missing 0.2", "w.mtx"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *const *c = cases[i];
        assert_int_equal(
            shell("planted generate --model %s -n 60 %s -o %s --truth t.txt", c[0], c[1], c[2])
                .status,
            0);
        const json_t *drawn =
            shell_json("planted solve --model %s -n 60 %s --answer t.txt --json", c[0], c[1]);
        const json_t *read = shell_json(
            "planted solve %s --model %s --shape ring --truth t.txt --answer t.txt --json", c[2],
            c[0]);
        assert_true(json_is_true(json_object_get(drawn, "exact")));
        assert_near(json_number_at(read, "score"), json_number_at(drawn, "score"), 1e-6);
    }
}

static void generated_samples_vote_as_the_pipeline_does(void **state)
{
    (void)state;
    const char *model = "--model sibm -n 300 --beta 0.02 -m 5";
    assert_int_equal(
        shell("planted generate %s -o g.edges --truth t.tsv --samples s.csv", model).status, 0);
    const json_t *drawn = shell_json("planted solve %s --json", model);
    const json_t *read =
        shell_json("planted solve --samples s.csv --truth t.tsv --algo vote --json");
    assert_true(json_equal(json_object_get(drawn, "labels"), json_object_get(read, "labels")));
    assert_near(json_number_at(read, "missed"), json_number_at(drawn, "missed"), 0);
    assert_near(
        json_number_at(shell_json("planted solve g.edges --model sibm --truth t.tsv --json"),
                       "missed"),
        0, 0);
}

static void a_stop_exits_with_1_and_lists_only_what_was_placed(void **state)
{
    (void)state;
    const Outcome stopped =
        shell("planted solve --model smallworld -n 30 -k 4 --eps 0.2 --algo greedy");
    assert_int_equal(stopped.status, 1);
    assert_contains(stopped.err, "stopped: ");
    assert_true(count_lines(stopped.out) < 30);
}

static void the_trace_has_a_line_for_each_move(void **state)
{
    (void)state;
    const json_t *solved = shell_json(
        "planted solve --model smallworld --eps 0 --algo greedy --step 20 --trace t.jsonl --json");
    assert_near(json_number_at(solved, "moves"), 20, 0);
    assert_int_equal(count_lines(file_read("t.jsonl", NULL)), 20);
    const json_t *last = shell_json("tail -n 1 t.jsonl");
    assert_near(json_number_at(last, "step"), 20, 0);
    assert_contains(json_text_at(last, "sentence"), json_text_at(last, "vertex"));
}

static void one_seed_gives_one_answer_for_any_thread_count(void **state)
{
    (void)state;
    const char *const instances[] = {"gaussian -n 600 -k 4 --snr 0.4",
                                     "smallworld -n 3000 -k 3 --eps 0.3",
                                     "sibm -n 3000 --beta 0.02 -m 5"};
    for (size_t i = 0; i < COUNT_OF(instances); i++) {
        const Outcome one = shell("planted solve --model %s --threads 1", instances[i]);
        assert_int_equal(one.status, 0);
        assert_string_equal(shell("planted solve --model %s --threads 3", instances[i]).out,
                            one.out);
        assert_string_not_equal(shell("planted solve --model %s --seed 2", instances[i]).out,
                                one.out);
    }
}

static void a_sweep_gives_its_rows_as_json_too(void **state)
{
    (void)state;
    const json_t *sweep =
        shell_json("planted sweep --model smallworld -n 40 --vary eps=0,1 --trials 3 --json");
    const json_t *first = json_array_get(json_object_get(sweep, "rows"), 0);
    assert_near(json_number_at(first, "exact_rate"), 1, 0);
    assert_true(json_is_null(json_object_get(first, "failed_seed")));
    assert_string_equal(json_text_at(first, "algo"), "grow");
    assert_near(json_number_at(json_array_get(json_object_get(sweep, "rows"), 1), "exact_rate"), 0,
                0);
}

static void bad_usage_names_its_cause(void **state)
{
    (void)state;
    const char *const cases[][2] = {
        {"solve", "give an instance"},
        {"slove", "neither a command nor a file"},
        {"solve --modle gaussian", "no option '--modle'"},
        {"solve --model", "needs a value"},
        {"solve --model normal", "gaussian, poisson, bernoulli, smallworld or sibm"},
        {"solve --model gaussian -n 5.5", "whole number"},
        {"solve --model gaussian -n -3", "whole number"},
        {"solve --model gaussian -n 0", "whole number from 1"},
        {"solve --model gaussian -n 7 -k 3", "n >= 2k + 2"},
        {"solve --model gaussian --mu nan", "takes a number"},
        {"solve --model gaussian --mu 1,5", "takes a number"},
        {"solve --model gaussian --mu 3 --snr 1", "give one of them"},
        {"solve --model gaussian --eps 0.1", "no parameter of the gaussian model"},
        {"solve --model bernoulli -p 1.5", "probability from 0 to 1"},
        {"solve --model poisson --nu -1", "cannot be negative"},
        {"solve --model sibm -n 201", "even n"},
        {"solve --model gaussian -n 10^9", "past the limit"},
        {"solve --model gaussian -n 1e6", "dense matrix"},
        {"solve --model bernoulli -n 1e7 -q 0.1", "GB of memory"},
        {"solve --model gaussian --algo anneal", "is for a graph"},
        {"solve --model gaussian --algo best", "choose from grow"},
        {"solve --model gaussian --figure diff", "solve does not take --figure"},
        {"solve --model gaussian --change 'swap 1 x'", "no vertex named 'x'"},
        {"solve --model gaussian --change 'swap 1'", "swap U V"},
        {"solve --model gaussian --shuffle", "needs a file"},
        {"solve a.csv b.csv", "one file is enough"},
        {"solve absent.csv", "absent.csv"},
        {"solve - --truth -", "only one file"},
        {"solve docs/examples/karate.edges -o docs/examples/karate.edges", "is an input"},
        {"solve --model gaussian -o x --trace x", "two outputs"},
        {"generate --model gaussian -o x --samples y", "only --model sibm"},
        {"generate --model gaussian --truth -", "mixed on standard output"},
        {"generate --model gaussian --json", "mixed on standard output"},
        {"solve --model gaussian --matrix -", "mixed on standard output"},
        {"explain --model gaussian --trace - --json", "mixed on standard output"},
        {"export --model gaussian --frames 0:1 -o x.pdf --trace x", "--trace or --frames"},
        {"generate --model gaussian -o x --truth /dev/full", "No space left"},
        {"solve --model gaussian --trace x -o absent/order.txt", "cannot write absent/order.txt"},
        {"solve --model gaussian --matrix x -o docs", "Is a directory"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(shell("planted %s", cases[i][0]), cases[i][1]);
    }
    assert_null(file_read("x", NULL));
}

static void no_option_is_passed_over_in_silence(void **state)
{
    (void)state;
    const char *model = "--model gaussian -n 8 -k 1";
    assert_non_null(strstr(shell("planted solve %s --start-vertex 3 -o order", model).err,
                           "--start-vertex has no effect with grow"));
    assert_non_null(strstr(shell("planted solve %s --answer order --algo exact", model).err,
                           "--algo has no effect with --answer"));
    const Outcome tuned = shell("planted solve %s --algo spectral --effort 5 --sweeps 3", model);
    assert_int_equal(tuned.status, 0);
    assert_non_null(strstr(tuned.err, "--effort has no effect with spectral"));
    assert_non_null(strstr(tuned.err, "--sweeps has no effect with spectral"));
    assert_null(strstr(shell("planted solve %s --algo gibbs --effort 5 --sweeps 3", model).err,
                       "no effect"));
    const json_t *summary = shell_json("planted export %s --figure diff -o f.svg --json", model);
    assert_string_equal(json_text_at(summary, "figure"), "diff");
    assert_string_equal(json_text_at(summary, "output"), "f.svg");
}

static void help_shows_every_option_of_a_command_within_80_columns(void **state)
{
    (void)state;
    assert_string_equal(shell("planted --version").out, "planted " PACKAGE_VERSION "\n");
    for (size_t command = 0; command < COMMAND_COUNT; command++) {
        const Outcome help = shell("planted %s --help", command_infos[command].name);
        assert_contains(shell("planted --help").out, command_infos[command].summary);
        for (OptionId id = 0; id < OPTION_COUNT; id++) {
            char word[64];
            TEXT_FORMAT(word, " %s%s", option_dashes(&options[id]), options[id].name);
            assert_true(!(options[id].commands >> command & 1U) || strstr(help.out, word));
        }
        assert_string_equal(
            shell("planted %s --help | sed '$d' | grep '.\\{81\\}'", command_infos[command].name)
                .out,
            "");
    }
}

static void a_command_line_reads_back_as_the_same_settings(void **state)
{
    (void)state;
    static Settings first;
    static Settings second;
    const char *const words[] = {"--", "-odd 'name'.csv"};
    const char *const values[][2] = {
        {"model", "gaussian"},
        {"mu", "0.30000000000000004"},
        {"seed", "18446744073709551615"},
        {"zoom", "3,4,20"},
        {"size", "800x600"},
        {"vary", "k=2,4,8"},
        {"vary", "snr=0.1:2:5"},
        {"hide-truth", NULL},
        {"change", "weight \"O'Neill (R $X)\" 'b c' -2.5"},
    };
    settings_init(&first);
    settings_init(&second);
    assert_true(settings_parse(&first, 2, words, NULL));
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        assert_true(settings_set(&first, values[i][0], values[i][1], NULL));
    }
    Pool pool = {0};
    const char *line = settings_command_line(&first, "view", &pool);
    const Outcome split = shell("printf '%%s\\n' %s", line);
    const char *parts[64];
    size_t count = 0;
    for (char *word = strtok((char *)split.out, "\n"); word; word = strtok(NULL, "\n")) {
        parts[count++] = word;
    }
    require(count > 2);
    assert_true(settings_parse(&second, count - 2, parts + 2, NULL));
    assert_string_equal(second.file, "./-odd 'name'.csv");
    assert_string_equal(second.changes[0].u, "O'Neill (R $X)");
    assert_true(second.mu == 0.1 + 0.2 && second.seed == UINT64_MAX);
    assert_string_equal(settings_command_line(&second, "view", &pool), line);
    pool_free(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solve_prints_an_order_that_answer_reads_back),
        cmocka_unit_test(a_generated_file_is_the_drawn_instance),
        cmocka_unit_test(generated_samples_vote_as_the_pipeline_does),
        cmocka_unit_test(a_stop_exits_with_1_and_lists_only_what_was_placed),
        cmocka_unit_test(the_trace_has_a_line_for_each_move),
        cmocka_unit_test(one_seed_gives_one_answer_for_any_thread_count),
        cmocka_unit_test(a_sweep_gives_its_rows_as_json_too),
        cmocka_unit_test(bad_usage_names_its_cause),
        cmocka_unit_test(no_option_is_passed_over_in_silence),
        cmocka_unit_test(help_shows_every_option_of_a_command_within_80_columns),
        cmocka_unit_test(a_command_line_reads_back_as_the_same_settings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
