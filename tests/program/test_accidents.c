// Interruptions and failed writes lose nothing, and never look like success.
#include <signal.h>

#include "support/program.h"

#define ENDLESS "--model gaussian -n 400 -k 4 --snr 0.2 --effort 1000"
#define SWEEP "sweep --model sibm --vary n=100,20000 --trials 500"

// The shell starts background jobs with SIGINT ignored, so timeout sends it.
static Outcome interrupted(const char *signal_name, const char *arguments)
{
    return shell("timeout --preserve-status -s %s 1.5 planted %s", signal_name, arguments);
}

static void an_interrupted_solve_keeps_the_old_file_and_its_best_answer(void **state)
{
    (void)state;
    shell("mkdir a && echo old > a/order.csv && echo old > a/m.csv");
    const Outcome outcome = interrupted("INT", "solve " ENDLESS " -o a/order.csv --matrix a/m.csv");
    assert_int_equal(outcome.status, 128 + SIGINT);
    assert_contains(outcome.err, "--start a/order.interrupted.csv");
    assert_string_equal(shell("cat a/order.csv a/m.csv; ls -A a").out,
                        "old\nold\nm.csv\norder.csv\norder.interrupted.csv\n");
    assert_int_equal(shell("planted solve --model gaussian -n 400 -k 4 --snr 0.2 --effort 0.01 "
                           "--start a/order.interrupted.csv")
                         .status,
                     0);

    // A second one keeps the first one's answer too.
    assert_int_equal(interrupted("TERM", "solve " ENDLESS " -o a/order.csv").status, 128 + SIGTERM);
    assert_string_equal(shell("sort -u a/order.interrupted-2.csv | grep -c .").out, "400\n");
}

static void a_file_that_is_still_being_learned_leaves_an_answer_too(void **state)
{
    (void)state;
    shell("awk 'BEGIN { for (u = 0; u < 200; u++) for (v = 0; v < u; v++) "
          "print u * 77 %% 200, v * 77 %% 200, 2 / (1 + (u - v) / 9) + 3 * rand() }' > decay.txt");
    assert_int_equal(
        shell("timeout --preserve-status -s INT 3 planted solve decay.txt --effort 1000 -o d.txt")
            .status,
        128 + SIGINT);
    assert_null(file_read("d.txt", NULL));
    assert_int_equal(
        shell("planted solve decay.txt --effort 0.01 --start d.interrupted.txt").status, 0);
}

static void an_interrupted_chain_can_be_resumed_though_json_was_asked_for(void **state)
{
    (void)state;
    assert_int_equal(interrupted("INT", "solve --model sibm --sweeps 1e9 --json -o s.json").status,
                     128 + SIGINT);
    assert_null(file_read("s.json", NULL));
    assert_int_equal(shell("planted solve --model sibm --start s.interrupted.txt").status, 0);
}

static void standard_output_gets_the_best_answer_and_says_so(void **state)
{
    (void)state;
    const Outcome outcome = interrupted("INT", "solve " ENDLESS " --json");
    assert_int_equal(outcome.status, 128 + SIGINT);
    assert_contains(outcome.out, "\"status\": \"interrupted\"");
}

static void no_other_command_writes_after_an_interruption(void **state)
{
    (void)state;
    static const char *const commands[] = {
        "explain " ENDLESS " -o b/old.txt", "compare " ENDLESS " -o b/old.txt",
        "export " ENDLESS " --figure heatmaps -o b/old.png",
        "generate --model sibm --sweeps 1e9 -o b/old.txt --truth b/t --samples b/s"};
    shell("mkdir b && echo old > b/old.png && echo old > b/old.txt");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_int_equal(interrupted("INT", commands[i]).status, 128 + SIGINT);
        assert_string_equal(shell("ls -A b; cat b/*").out, "old.png\nold.txt\nold\nold\n");
    }
}

static void the_outputs_of_a_solve_are_all_written_or_none(void **state)
{
    (void)state;
    const char *solve = "planted solve --model gaussian -n 150 -k 2 --mu 5";
    shell("mkdir c && for f in m t o; do echo old > c/$f; done");
    assert_refused(shell("%s --matrix c/m --trace c/t -o /dev/full", solve), "No space");
    assert_refused(shell("%s --matrix c/m --trace c/t > /dev/full", solve), "No space");
    assert_refused(shell("%s --matrix /dev/full --trace c/t -o c/o", solve), "No space");
    assert_refused(shell("%s --matrix /dev/full", solve), "No space");
    assert_refused(shell("ulimit -f 8; %s --matrix c/m -o c/o", solve), "too large");
    assert_string_equal(shell("ls -A c; cat c/*").out, "m\no\nt\nold\nold\nold\n");

    // A reader that has seen enough is no failure.
    shell("(sleep 0.3; %s --matrix c/m) | true", solve);
    assert_string_equal(shell("grep -c . c/m").out, "151\n");
}

// Sends the signal once `watched` has a row.
static Outcome stop_sweep(const char *signal_name, const char *watched, const char *output)
{
    return shell("sh -c '(while kill -0 $$ && [ ! -s %s ]; do sleep 0.02; done; kill -%s $$) & "
                 "exec \"$PLANTED\" " SWEEP " -o %s'",
                 watched, signal_name, output);
}

static void a_stopped_sweep_keeps_its_rows_and_an_old_file(void **state)
{
    (void)state;
    assert_int_equal(stop_sweep("TERM", "new.csv.gz", "new.csv.gz").status, 128 + SIGTERM);
    assert_string_equal(shell("gzip -dc new.csv.gz | cut -d , -f 1,2").out, "n,trials\n100,500\n");

    file_write("old.csv", "old\n");
    assert_contains(stop_sweep("TERM", "old.interrupted.csv", "old.csv").err,
                    "old.interrupted.csv has the 1 finished row");
    assert_string_equal(file_read("old.csv", NULL), "old\n");

    const char *sweep = "planted sweep --model gaussian -n 30 --vary snr=0.5,2 --trials 2";
    assert_string_equal(shell("%s -o old.csv; cat old.csv", sweep).out, shell("%s", sweep).out);
    assert_null(file_read("old.interrupted-2.csv", NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_interrupted_solve_keeps_the_old_file_and_its_best_answer),
        cmocka_unit_test(a_file_that_is_still_being_learned_leaves_an_answer_too),
        cmocka_unit_test(an_interrupted_chain_can_be_resumed_though_json_was_asked_for),
        cmocka_unit_test(standard_output_gets_the_best_answer_and_says_so),
        cmocka_unit_test(no_other_command_writes_after_an_interruption),
        cmocka_unit_test(the_outputs_of_a_solve_are_all_written_or_none),
        cmocka_unit_test(a_stopped_sweep_keeps_its_rows_and_an_old_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
