// The Explain view: its verdict, walking through the findings, and the first wrong move.
#include "support/terminal.h"

#define STOPPING "--model smallworld -n 60 -k 3 --eps 0.03 --algo greedy --seed 3"
#define DAMAGED "--model smallworld -n 90 -k 2 --eps 0 --change 'reverse 1 5' --change 'move 3 4'"

static void a_stop_leads_to_its_move(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(80, 24, STOPPING " --view explain");
    terminal_wait(terminal, "Press End for the verdict");
    terminal_keys(terminal, "End");
    assert_contains(terminal_wait(terminal, "rule-stop"), "Event B");
    terminal_keys(terminal, "w");
    terminal_wait(terminal, "Wrong edges");
    terminal_keys(terminal, "Esc");
    terminal_wait(terminal, "rule-stop");
    terminal_keys(terminal, "Enter");
    terminal_wait(terminal, "missing edge");
    assert_contains(terminal_command_line(terminal), "--view algorithm");
    terminal_quit(terminal);
}

static void defects_are_walked_and_exported(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(160, 48, DAMAGED " --view explain");
    terminal_keys(terminal, "End");
    terminal_wait(terminal, "search-failure");
    terminal_click_on(terminal, "displaced-vertex");
    terminal_wait(terminal, "3 has left its place");
    terminal_keys(terminal, "W");
    terminal_wait(terminal, "run backwards");
    terminal_keys(terminal, "e");
    terminal_wait(terminal, "Wrote planted-explain");
    assert_int_equal(
        shell("grep -a -e '--view explain' *.png | grep -a -q -e '--defect [12]'").status, 0);
    terminal_quit(terminal);
}

static void hiding_the_truth_shows_weak_joins(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(80, 24, DAMAGED " --view explain");
    terminal_keys(terminal, "End t");
    assert_null(strstr(terminal_wait(terminal, "no-truth"), "missed"));
    terminal_keys(terminal, "j");
    assert_contains(terminal_wait(terminal, "Weak join 1 of"), "would raise");
    terminal_quit(terminal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stop_leads_to_its_move),
        cmocka_unit_test(defects_are_walked_and_exported),
        cmocka_unit_test(hiding_the_truth_shows_weak_joins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
