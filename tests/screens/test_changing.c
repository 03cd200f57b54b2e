// Changing things: edits by hand with undo, parameters, the algorithm and the temperature.
#include "support/terminal.h"

#define RING "--model gaussian -n 40 -k 2 --mu 7"
#define SOLVED RING " --step 100000"
#define SMALL_WORLD "--model smallworld -n 24 -k 2 --eps 0.1 --seed 3"
#define CHAIN "--model sibm -n 100 --sweeps 5"

// The screen's score is the one that `solve` gives for the screen's command line.
static void assert_score_of_solve(Terminal *terminal, const char *instance)
{
    const char *changes = strstr(terminal_command_line(terminal), " --change");
    const char *end = changes ? strstr(changes, " --step") : NULL;
    const json_t *answer = shell_json("planted solve %s %.*s --json", instance,
                                      (int)(end - changes), end ? changes : "");
    terminal_wait(terminal, "score %.1f", json_number_at(answer, "score"));
}

static void edits_at_the_cursor_with_undo_and_redo(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(100, 30, SOLVED " --cursor 5,5");
    const uint64_t untouched = terminal_hash(terminal);
    terminal_keys(terminal, "s");
    terminal_wait(terminal, "missed 2 ");
    assert_score_of_solve(terminal, RING);
    const uint64_t swapped = terminal_hash(terminal);

    terminal_command(terminal, "set cursor 15,28");
    terminal_keys(terminal, "v");
    terminal_wait(terminal, "missed 8 ");
    terminal_command(terminal, "set cursor 32,38");
    terminal_keys(terminal, "m");
    assert_score_of_solve(terminal, RING);
    assert_contains(terminal_command_line(terminal), "--change 'move ");

    terminal_command(terminal, "set cursor 5,5");
    terminal_keys(terminal, "u u u u");
    terminal_wait(terminal, "nothing to undo");
    terminal_settle(terminal);
    assert_int_equal(terminal_hash(terminal), untouched);
    terminal_keys(terminal, "U Ctrl-R u");
    terminal_settle(terminal);
    assert_int_equal(terminal_hash(terminal), swapped);
    terminal_quit(terminal);
}

static void a_bad_edit_changes_nothing(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(100, 30, SMALL_WORLD " --step 4");
    const uint64_t before = terminal_hash(terminal);
    static const char *const cases[][2] = {
        {"swap 1 nobody", "nobody"},       {"set k 20", "too large"},
        {"choose 24", "cannot take 24"},   {"set algo none", "none"},
        {"open absent.csv", "absent.csv"}, {"open -", "standard input"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        terminal_command(terminal, "%s", cases[i][0]);
        terminal_wait(terminal, "%s", cases[i][1]);
        terminal_wait_gone(terminal, cases[i][0]);
        terminal_wait(terminal, "%s", cases[i][1]);
        terminal_settle(terminal);
        assert_int_equal(terminal_hash(terminal), before);
    }
    terminal_keys(terminal, "q");
    assert_int_equal(terminal_finish(terminal), 0);
}

static void forces_a_candidate_by_key_and_by_click(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(120, 30, SMALL_WORLD " --step 4");
    terminal_keys(terminal, "n");
    assert_contains(terminal_command_line(terminal), "--change 'choose 4 3' --step 4");
    terminal_click_on(terminal, "  8   not joined");
    assert_contains(terminal_command_line(terminal), "greedy --change 'choose 4 8' --step 4");
    terminal_keys(terminal, "End");
    terminal_wait(terminal, " stopped ");
    terminal_keys(terminal, "u u End");
    assert_contains(terminal_wait(terminal, " done "), "missed 0");
    terminal_quit(terminal);
}

static void changes_a_weight_and_runs_again(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(100, 30, SOLVED " --cursor 3,4");
    char score[32];
    TEXT_FORMAT(score, "%.11s", strstr(terminal_text(terminal), "missed 0  score") + 10);
    terminal_type(terminal, "=-9\r");
    terminal_wait(terminal, "edited");
    assert_score_of_solve(terminal, RING);
    assert_null(strstr(terminal_text(terminal), score));
    terminal_keys(terminal, "u");
    terminal_wait(terminal, "%s", score);
    terminal_quit(terminal);
}

static void flips_a_side(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(100, 30, CHAIN " --beta 0.3 --sweeps 20 --step 100000");
    terminal_wait(terminal, "misplaced 0");
    terminal_type(terminal, "/7\rx");
    terminal_wait(terminal, "misplaced 1");
    terminal_quit(terminal);
}

static void asks_before_losing_edits(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(80, 24, SOLVED);
    terminal_command(terminal, "swap 1 2");
    terminal_wait(terminal, "edited");
    terminal_keys(terminal, "q q");
    terminal_wait(terminal, "Quit anyway?");
    terminal_keys(terminal, "n");
    terminal_wait_gone(terminal, "Quit anyway?");
    terminal_keys(terminal, "Ctrl-C");
    terminal_wait(terminal, "Quit anyway?");
    terminal_keys(terminal, "Esc r");
    terminal_wait(terminal, "Press u to go back");
    terminal_keys(terminal, "q");
    terminal_wait(terminal, "(u brings them back). Quit anyway?");
    terminal_keys(terminal, "n u");
    assert_contains(terminal_wait(terminal, "edited"), "seed=1");
    terminal_command(terminal, "write edited.txt");
    terminal_keys(terminal, "q");
    assert_int_equal(terminal_finish(terminal), 0);
    assert_int_equal(shell("planted solve " RING " --change 'swap 1 2' | cmp - edited.txt").status,
                     0);

    terminal = terminal_view(80, 24, RING " --start edited.txt");
    terminal_keys(terminal, "End");
    terminal_wait(terminal, " done ");
    terminal_command(terminal, "swap 3 4");
    terminal_wait(terminal, "edited");
    terminal_keys(terminal, "q y");
    assert_int_equal(terminal_finish(terminal), 0);
}

static void parameters_keep_the_run_at_its_end(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(80, 24, "--model gaussian -n 40 -k 2 --snr 1.2");
    terminal_keys(terminal, "End p");
    const char *screen = terminal_wait(terminal, "Thresholds");
    assert_null(strstr(screen, "almost exact"));
    terminal_keys(terminal, "Left Left Left Left Left");
    screen = terminal_settle(terminal);
    assert_contains(screen, "almost exact");
    assert_contains(screen, " done ");
    terminal_keys(terminal, "Esc");
    assert_contains(terminal_command_line(terminal), "--snr 0.7 ");
    assert_score_of_solve(terminal, "--model gaussian -n 40 -k 2 --snr 0.7");

    terminal_command(terminal, "step 9");
    terminal_keys(terminal, "p Up Up Up Up Right Down Enter 3 Enter");
    assert_contains(terminal_wait(terminal, "n=50 k=3"), "step 9 ");
    terminal_quit(terminal);
}

static void the_pane_goes_through_every_model(void **state)
{
    (void)state;
    static const char *const titles[] = {"block model", "snr", "poisson", "bernoulli", "greedy"};
    Terminal *terminal = terminal_view(80, 24, SMALL_WORLD);
    terminal_keys(terminal, "p");
    terminal_click_on(terminal, " model ");
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        terminal_keys(terminal, "Right");
        assert_contains(terminal_settle(terminal), titles[i]);
    }
    terminal_quit(terminal);
}

static void beta_changes_while_the_chain_runs(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(100, 30, CHAIN " --step 150");
    terminal_keys(terminal, "B B ]");
    assert_contains(terminal_settle(terminal), "beta 0.07");
    terminal_command(terminal, "set beta 0.2");
    terminal_keys(terminal, "End");
    assert_contains(terminal_command_line(terminal),
                    "--change 'beta 150 0.07' --change 'beta 200 0.2'");
    assert_score_of_solve(terminal, CHAIN);
    terminal_command(terminal, "step 100");
    assert_contains(terminal_settle(terminal), "beta 0.05");
    terminal_quit(terminal);

    terminal = terminal_view(100, 30, RING " --algo gibbs --sweeps 100000");
    terminal_keys(terminal, "Space");
    terminal_wait_gone(terminal, "step 0 ");
    terminal_keys(terminal, "b");
    assert_contains(terminal_wait(terminal, "beta 0.99"), "▶ step");
    terminal_keys(terminal, "q");
    assert_int_equal(terminal_finish(terminal), 0);
}

static void chooses_an_algorithm_and_a_seed(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(80, 24, SMALL_WORLD " --step 4");
    terminal_keys(terminal, "a");
    terminal_click_on(terminal, "spectral");
    assert_contains(terminal_command_line(terminal), "--algo spectral --step 0");
    terminal_keys(terminal, "End r r R");
    const char *screen = terminal_settle(terminal);
    assert_contains(screen, "seed=4");
    assert_contains(screen, " done ");
    terminal_quit(terminal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edits_at_the_cursor_with_undo_and_redo),
        cmocka_unit_test(a_bad_edit_changes_nothing),
        cmocka_unit_test(forces_a_candidate_by_key_and_by_click),
        cmocka_unit_test(changes_a_weight_and_runs_again),
        cmocka_unit_test(flips_a_side),
        cmocka_unit_test(asks_before_losing_edits),
        cmocka_unit_test(parameters_keep_the_run_at_its_end),
        cmocka_unit_test(the_pane_goes_through_every_model),
        cmocka_unit_test(beta_changes_while_the_chain_runs),
        cmocka_unit_test(chooses_an_algorithm_and_a_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
