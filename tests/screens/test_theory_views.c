// The Theory and Phase views, in a terminal.
#include "support/terminal.h"

static void theory_follows_the_parameters(void **state)
{
    (void)state;
    Terminal *terminal =
        terminal_view(120, 36, "--model gaussian -n 100 -k 2 --snr 1.5 --view theory");
    assert_contains(terminal_wait(terminal, "1.50"), "asymptotic");
    terminal_command(terminal, "set snr 2.75");
    assert_contains(terminal_wait(terminal, "2.75 "), "s > 1");
    terminal_wait(terminal, "s=2.75");
    terminal_command(terminal, "export screen.svg");
    terminal_wait(terminal, "Wrote");
    terminal_quit(terminal);
    assert_int_equal(
        shell("planted export --model gaussian -n 100 -k 2 --snr 2.75 --step 0 --figure theory "
              "-o shell.svg && cmp screen.svg shell.svg && rm screen.svg")
            .status,
        0);
}

static void a_cell_opens_a_failure_and_the_sweep_stays(void **state)
{
    (void)state;
    Terminal *terminal =
        terminal_view(80, 24, "--model sibm -n 100 --beta 0.2 --trials 2 --view phase");
    terminal_wait(terminal, "exact in 2 of 2");
    terminal_keys(terminal, "h h h h h h h h h h k");
    terminal_wait(terminal, "beta=0.024 m=3   exact in 0 of 2");
    terminal_keys(terminal, "Enter");
    terminal_wait(terminal, "Misplaced vertices");
    const char *line = terminal_command_line(terminal);
    assert_contains(line, "--beta 0.024 -m 3 --seed 1000001");

    // The same picture comes from the screen and from a sweep of the seed that it began with.
    terminal_keys(terminal, "7 c");
    terminal_wait(terminal, "vertices misplaced");
    terminal_wait_gone(terminal, "sweeping");
    terminal_command(terminal, "export screen.svg");
    terminal_wait(terminal, "Wrote");
    terminal_quit(terminal);
    assert_int_equal(
        shell("planted export --model sibm -n 100 --trials 2 --figure phase --measure missed "
              "-o shell.svg && cmp screen.svg shell.svg")
            .status,
        0);
}

static void a_long_sweep_stops_on_escape(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(
        80, 24,
        "--model gaussian -n 40 --algo threshold --vary snr=1:3:5 --trials 999999 --view phase");
    terminal_wait(terminal, "sweeping");
    terminal_wait(terminal, "exact in");
    terminal_keys(terminal, "Esc");
    terminal_wait_gone(terminal, "sweeping");
    terminal_keys(terminal, "g");
    terminal_wait(terminal, "sweeping");
    terminal_quit(terminal);
}

static void a_given_answer_is_no_part_of_the_sweep(void **state)
{
    (void)state;
    shell("seq 30 > order.txt");
    Terminal *terminal = terminal_view(
        80, 24, "--model gaussian -n 30 --answer order.txt --vary snr=4,5 --trials 3 --view phase");
    terminal_wait(terminal, "belongs to one");
    terminal_command(terminal, "algo grow");
    terminal_wait(terminal, "exact in 3 of 3");
    terminal_keys(terminal, "Enter");
    terminal_wait(terminal, "No trial failed");
    assert_null(strstr(terminal_command_line(terminal), "--answer"));
    terminal_quit(terminal);
}

static void votes_are_told_why_they_have_neither(void **state)
{
    (void)state;
    Terminal *terminal =
        terminal_view(80, 24, "--samples docs/examples/senate109.csv --view theory");
    terminal_wait(terminal, "thresholds depend on a, b and beta");
    terminal_keys(terminal, "7 Enter k");
    terminal_wait(terminal, "A phase diagram draws many instances");
    terminal_quit(terminal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(theory_follows_the_parameters),
        cmocka_unit_test(a_cell_opens_a_failure_and_the_sweep_stays),
        cmocka_unit_test(a_long_sweep_stops_on_escape),
        cmocka_unit_test(a_given_answer_is_no_part_of_the_sweep),
        cmocka_unit_test(votes_are_told_why_they_have_neither),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
