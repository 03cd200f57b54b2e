// --method: other people's programs, well behaved and not.
#include "support/program.h"

#define RING "--model gaussian -n 30 -k 2 --snr 3"
#define SOLVER "'planted solve 2>/dev/null'"

// Each method's shell notes its id, and temporary files go to a folder that can be looked into.
static Outcome try_method(const char *options, const char *script)
{
    sandbox_enter();
    file_write("method.sh", script);
    return shell("mkdir -p tmp; rm -f ids; TMPDIR=$PWD/tmp planted %s --method 'sh method.sh'",
                 options);
}

// A process that is dead but not yet collected by the system counts as gone.
static void assert_nothing_is_left(void)
{
    const Outcome left = shell("for try in $(seq 100); do left=$(ls tmp; for id in $(cat ids); do "
                               "ps -o stat= -p $id | grep -v Z; done); [ -z \"$left\" ] && break; "
                               "sleep 0.1; done; printf %%s \"$left\"");
    assert_string_equal(left.out, "");
}

static void a_method_works_wherever_an_algorithm_does(void **state)
{
    (void)state;
    const json_t *solved = shell_json("planted solve " RING " --json --method " SOLVER);
    assert_string_equal(json_text_at(solved, "algorithm"), "method");
    assert_true(json_is_true(json_object_get(solved, "exact")));
    assert_contains(shell("planted explain " RING " --method " SOLVER).out, "exact:");
    const json_t *rows =
        json_object_get(shell_json("planted compare " RING " --json --method " SOLVER), "rows");
    assert_string_equal(json_text_at(json_array_get(rows, 0), "algorithm"), "method");
    assert_near(json_number_at(json_array_get(rows, 0), "missed"), 0, 0);
    assert_near(json_number_at(json_array_get(rows, 0), "score"), json_number_at(solved, "score"),
                0);
    const Outcome swept =
        shell("planted sweep --model gaussian -n 30 -k 2 --vary snr=4 --trials 3 "
              "--algo grow --method-name mine --method " SOLVER " | cut -d, -f3,10");
    assert_string_equal(swept.out, "exact_rate,algo\n1,grow\n1,mine\n");
    assert_contains(shell("planted solve " RING " --algo grow --method false").err,
                    "--method has no effect with grow");
}

static void each_kind_of_data_has_its_file_and_its_answer(void **state)
{
    (void)state;
    static const char *const cases[][4] = {
        {"--model smallworld -n 40 -k 3 --eps 0 --seed 5", "planted solve $1", "instance.edges 3 5",
         "; exact"},
        {RING, "planted solve --algo threshold --level 2.3 -k 2 $1", "instance.npy 2 1",
         "spurious"},
        {"--model sibm -n 100 -a 16 -b 1", "planted solve --model sibm $1", "instance.edges 2 1",
         "; exact"},
        {"--samples docs/examples/senate109.csv --truth docs/examples/senate109_party.tsv",
         "planted solve --samples $1", "instance.csv 2 1", "misplaced 2 of"},
        // Rows counted from 0, as Python does.
        {RING, "planted solve $1 | awk '{print $1 - 1}'", "instance.npy 2 1", "; exact"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char options[256], script[256];
        TEXT_FORMAT(options, "solve %s", cases[i][0]);
        TEXT_FORMAT(script, "%s; echo ${1##*/} $PLANTED_K $PLANTED_SEED >&2", cases[i][1]);
        const Outcome outcome = try_method(options, script);
        assert_int_equal(outcome.status, 0);
        assert_contains(outcome.err, cases[i][2]);
        assert_contains(outcome.err, cases[i][3]);
    }
}

static void a_method_cannot_read_the_truth_off_its_file(void **state)
{
    (void)state;
    // Both the names and the rows are in the true order.
    shell("seq 100 | awk '{print $1, $1 + 1; print $1, $1 + 2}' | sed '$d' > sorted.edges; "
          "seq 101 > sorted.txt; planted solve sorted.edges --matrix sorted.npy");
    static const char *const cases[][2] = {
        {"sorted.edges --truth sorted.txt", "seq 101"},
        {"sorted.edges --shuffle", "seq 101"},
        {"sorted.edges --truth sorted.txt",
         "cut -f 1,2 $1 | tr '\\t' '\\n' | awk '!seen[$1]++' | sort -n"},
        {"sorted.npy --shuffle", "seq 101"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char options[256];
        TEXT_FORMAT(options, "solve %s -k 2 --shape line --json", cases[i][0]);
        json_t *result = json_loads(try_method(options, cases[i][1]).out, 0, NULL);
        assert_true(json_number_at(result, "missed_fraction") > 0.8);
        json_decref(result);
    }
    const Outcome pried =
        try_method("solve sorted.edges --truth - 7< sorted.txt < sorted.txt",
                   "{ cat; cat <&7; ls ${1%/*}; env | grep sorted; } >&2 2>/dev/null");
    assert_refused(pried, "its last words: instance.edges\n");
}

static void a_method_that_fails_is_reported_and_cleared_away(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"echo 'index 30 is out of bounds' >&2; exit 3",
         "status 3; its last words: index 30 is out"},
        {"echo dying >&2; kill -s SEGV $$", "crashed with signal 11"},
        {"echo thinking >&2; trap '' TERM; sleep 600 & echo $! >> ids; wait",
         "no answer in 1 s (--timeout allows more); its last words: thinking"},
        {"yes 1", "far more than any answer takes"},
        {"seq 29; echo bob", "output, line 30: 'bob' is an unknown name"},
        {"seq 2 13 | paste - -", "may count from 0 or from 1"},
        {"seq 30; seq 3", "is repeated"},
        {"seq 2 30", "'1' is missing"},
        {"sleep 600 & echo $! >> ids", "printed no answer"},
        {"printf '\\033[2Jgone\\n' >&2; exit 1", "words: ?[2Jgone"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char script[256];
        TEXT_FORMAT(script, "echo $$ > ids; touch ${1%%/*}/litter; %s", cases[i][0]);
        assert_refused(try_method(i == 2 ? "solve --timeout 1 " RING : "solve " RING, script),
                       cases[i][1]);
        assert_nothing_is_left();
    }
    assert_refused(try_method("sweep " RING " --vary k=2,3", "echo no >&2; exit 1"),
                   "its last words: no");
    assert_contains(try_method("compare " RING, "echo no >&2; exit 1").out, "its last words: no");
}

static void nothing_is_left_however_the_program_ends(void **state)
{
    (void)state;
    sandbox_enter();
    file_write("hang.sh",
               "echo working >&2; sleep 600 & echo $$ $! > ids.new; mv ids.new ids; wait");
    static const char *const signals[] = {"INT", "TERM", "KILL"};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        const Outcome outcome = shell(
            "mkdir -p tmp; rm -f ids; TMPDIR=$PWD/tmp sh -c 'exec \"$@\"' sh planted solve " RING
            " --method 'sh hang.sh' & until [ -s ids ]; do sleep 0.05; done; sleep 0.1; kill -s %s "
            "$!; wait $!",
            signals[i]);
        assert_true(outcome.status > 128);
        if (i == 0) {
            assert_contains(outcome.err, "cancelled; its last words: working");
        }
        assert_nothing_is_left();
    }
}

static void no_file_can_start_a_method(void **state)
{
    (void)state;
    static const char *const lines[] = {
        "open " RING " --method 'touch started'",
        "open " RING " --method='touch started'",
        "open " RING "\nset method 'touch started'",
        "open " RING "\n:method 'touch started'\nunset method",
    };
    sandbox_enter();
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        file_write("sly.demo", lines[i]);
        assert_refused(shell("planted demo sly.demo"), "a demo cannot use --method");
    }
    file_write("sly.csv",
               "snr,trials,exact_rate,model,algo,method\n1,5,1,gaussian,method,touch started\n");
    assert_int_equal(shell("planted export sly.csv --figure phase -o sly.svg").status, 0);
    assert_null(file_read("started", NULL));
}

static void an_outside_order_is_stepped_to_its_first_wrong_move(void **state)
{
    (void)state;
    shell("planted generate " RING
          " -o ring.csv --truth truth.txt; sed '10{h;d};20G' truth.txt > moved.txt");
    const json_t *report = shell_json("planted explain " RING " --answer moved.txt --json");
    const json_t *move = json_object_get(report, "wrong_move");
    assert_near(json_number_at(report, "first_wrong_move"), 10, 0);
    assert_int_equal(atoi(json_text_at(move, "right")), atoi(shell("sed -n 10p truth.txt").out));
    assert_near(json_number_at(move, "rank"), 1, 0);
    assert_string_equal(shell("planted solve " RING " --answer moved.txt --step 7").out,
                        shell("sed 7q truth.txt").out);
    // As the first release saved a screen.
    assert_string_equal(shell("planted solve " RING " --answer moved.txt --step 0").out,
                        file_read("moved.txt", NULL));
    assert_contains(
        shell("planted solve " RING " --answer truth.txt --change 'swap 1 2' --step 1").err,
        "31 moves");
    assert_refused(shell("planted export " RING " --answer moved.txt --figure phase -o phase.svg"),
                   "belongs to one instance");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_method_works_wherever_an_algorithm_does),
        cmocka_unit_test(each_kind_of_data_has_its_file_and_its_answer),
        cmocka_unit_test(a_method_cannot_read_the_truth_off_its_file),
        cmocka_unit_test(a_method_that_fails_is_reported_and_cleared_away),
        cmocka_unit_test(nothing_is_left_however_the_program_ends),
        cmocka_unit_test(no_file_can_start_a_method),
        cmocka_unit_test(an_outside_order_is_stepped_to_its_first_wrong_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
