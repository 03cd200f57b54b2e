// Going through a run: moves, phases, playing, breakpoints, and keys during long work.
#include "support/terminal.h"

#define SMALL_WORLD "--model smallworld -n 24 -k 2 --eps 0.1 --seed 3"
#define CHAIN "--model sibm -n 100 --sweeps 5"
#define ENDLESS_CHAIN "--model sibm -n 200 --sweeps 1000000000 --threads 1"

static void assert_step(Terminal *terminal, const char *step)
{
    char words[64];
    TEXT_FORMAT(words, " step %s ", step);
    assert_contains(terminal_settle(terminal), words);
}

static void opens_on_the_built_in_instance(void **state)
{
    (void)state;
    Terminal *terminal = terminal_start(80, 24, "exec planted");
    terminal_wait(terminal, "1 Matrix");
    const char *screen = terminal_settle(terminal);
    assert_contains(screen, "small world");
    assert_contains(screen, "greedy (Algorithm 1)");
    assert_contains(screen, "step 0 ");
    assert_contains(screen, "d demos");
    terminal_keys(terminal, "End");
    assert_contains(terminal_wait(terminal, " done "), "missed 0");
    terminal_keys(terminal, "q");
    assert_int_equal(terminal_finish(terminal), 0);
    assert_true(terminal_is_restored(terminal));
}

static void steps_with_arrows_and_a_clicker(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(80, 24, SMALL_WORLD);
    const uint64_t start = terminal_hash(terminal);
    terminal_keys(terminal, "Right Right PgDn PgDn Right Left PgUp");
    assert_step(terminal, "3");
    const uint64_t third = terminal_hash(terminal);
    terminal_keys(terminal, "End Right Left");
    assert_step(terminal, "20");
    terminal_command(terminal, "step -17");
    assert_step(terminal, "3");
    assert_int_equal(terminal_hash(terminal), third);
    terminal_keys(terminal, "Home Left");
    assert_step(terminal, "0");
    assert_int_equal(terminal_hash(terminal), start);
    terminal_quit(terminal);
}

static void shows_each_moves_sentence(void **state)
{
    (void)state;
    shell("planted solve " SMALL_WORLD " --algo greedy --trace moves.jsonl");
    Terminal *terminal = terminal_view(400, 24, SMALL_WORLD);
    for (const char *line = file_read("moves.jsonl", NULL); *line; line = strchr(line, '\n') + 1) {
        json_t *move = json_loads(line, JSON_DISABLE_EOF_CHECK, NULL);
        terminal_keys(terminal, "Right");
        assert_contains(terminal_wait(terminal, "step %.0f ", json_number_at(move, "step")),
                        json_text_at(move, "sentence"));
        json_decref(move);
    }
    terminal_quit(terminal);
}

static void goes_by_sweeps(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(80, 24, CHAIN " --view algorithm");
    terminal_keys(terminal, "] ] ] Right [ [");
    const char *screen = terminal_settle(terminal);
    assert_contains(screen, "step 200 ");
    terminal_keys(terminal, "Right");
    screen = terminal_settle(terminal);
    static const char *const parts[] = {"field h", "chance to flip", "random draw",
                                        "neighbours at +1"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        assert_contains(screen, parts[i]);
    }
    terminal_quit(terminal);
}

static void plays_to_a_step_and_to_the_end(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(80, 24, CHAIN);
    terminal_command(terminal, "speed 2000");
    terminal_keys(terminal, "+");
    terminal_wait(terminal, "5000 moves a second");
    terminal_keys(terminal, "- -");
    terminal_wait(terminal, "1000 moves a second");
    terminal_command(terminal, "play 137");
    terminal_wait(terminal, "‖ step 137 ");
    terminal_keys(terminal, "Space");
    terminal_wait(terminal, " done ");
    terminal_quit(terminal);
}

static void ends_with_the_answer_of_solve(void **state)
{
    (void)state;
    static const char *const instances[] = {
        "--model gaussian -n 80 -k 2 --snr 0.8",
        "--model sibm -n 100 -m 3",
        "docs/examples/psych24.csv --shuffle -k 3 --model gaussian",
        "--samples docs/examples/senate109.csv --truth docs/examples/senate109_party.tsv",
        "docs/examples/karate.edges --model sibm --truth docs/examples/karate_labels.tsv",
    };
    for (size_t i = 0; i < COUNT_OF(instances); i++) {
        Terminal *terminal = terminal_view(100, 30, "%s", instances[i]);
        terminal_keys(terminal, "Home Right 2 Right 3 Right");
        assert_step(terminal, "3");
        terminal_keys(terminal, "End");
        terminal_command(terminal, "write seen%zu.txt", i);
        terminal_wait(terminal, "Wrote seen");
        terminal_quit(terminal);
        assert_int_equal(shell("planted solve %s | cmp - seen%zu.txt", instances[i], i).status, 0);
    }
}

static void stops_at_breakpoints(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(80, 24, CHAIN);
    terminal_command(terminal, "break 7");
    terminal_keys(terminal, "End");
    assert_contains(terminal_wait(terminal, "Stopped at a move of 7"), "step 7 ");
    terminal_command(terminal, "speed 1e6");
    terminal_keys(terminal, "Space");
    terminal_wait(terminal, "‖ step 107 ");
    terminal_command(terminal, "break phase");
    terminal_keys(terminal, "End");
    assert_step(terminal, "200");
    terminal_command(terminal, "break nobody");
    terminal_wait(terminal, "there is no vertex 'nobody'");
    terminal_command(terminal, "break off");
    terminal_keys(terminal, "End");
    terminal_wait(terminal, " done ");
    terminal_quit(terminal);
}

static void finds_a_wrong_move_in_every_view(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(160, 24, SMALL_WORLD " --step 4");
    terminal_command(terminal, "choose 4 8");
    terminal_keys(terminal, "Home");
    terminal_command(terminal, "break wrong");
    terminal_keys(terminal, "End");
    assert_contains(terminal_wait(terminal, "Stopped at a wrong move"), "step 4 ");
    static const char *const walks[] = {"1 Home w", "2 Home w", "3 Home w", "4 Home w"};
    for (size_t i = 0; i < COUNT_OF(walks); i++) {
        terminal_keys(terminal, walks[i]);
        assert_step(terminal, "4");
    }
    terminal_keys(terminal, "W");
    terminal_wait(terminal, "no wrong move");
    terminal_quit(terminal);
}

static void walks_through_defects(void **state)
{
    (void)state;
    shell("planted generate --model gaussian -n 90 -k 2 --mu 6 -o ring.csv --truth ring.txt && "
          "awk '{v[NR]=$0} END {for (i=1;i<=NR;i++) print v[i==20||i==60 ? i+1 : "
          "i==21||i==61 ? i-1 : i]}' ring.txt > damaged.txt");
    Terminal *terminal =
        terminal_view(120, 30, "ring.csv -k 2 --truth ring.txt --answer damaged.txt");
    terminal_keys(terminal, "w");
    terminal_wait(terminal, " 1 of 2");
    terminal_keys(terminal, "2 w");
    terminal_wait(terminal, " 2 of 2");
    terminal_keys(terminal, "W");
    terminal_wait(terminal, " 1 of 2");
    assert_contains(terminal_command_line(terminal), "--zoom");
    terminal_quit(terminal);
}

static void answers_keys_during_an_endless_run(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(80, 24, ENDLESS_CHAIN);
    terminal_keys(terminal, "End");
    terminal_wait(terminal, "Esc cancels");
    terminal_keys(terminal, "3");
    terminal_wait(terminal, "field h");
    terminal_keys(terminal, "Esc");
    assert_null(strstr(terminal_settle(terminal), "step 0 "));
    terminal_keys(terminal, "End");
    terminal_wait(terminal, "Esc cancels");
    terminal_keys(terminal, "Home");
    assert_step(terminal, "0");
    terminal_keys(terminal, "End q");
    assert_int_equal(terminal_finish(terminal), 0);
}

static void a_cancelled_search_keeps_its_best(void **state)
{
    (void)state;
    Terminal *terminal = terminal_start(
        80, 24,
        "exec planted view --model gaussian -n 400 -k 2 --snr 0.3 --effort 1000 --threads 1");
    terminal_wait(terminal, "Esc cancels");
    terminal_wait_gone(terminal, "drawing");
    terminal_keys(terminal, "?");
    terminal_wait(terminal, "Keys and commands");
    terminal_keys(terminal, "? Esc");
    terminal_wait(terminal, "best answer so far");
    terminal_command(terminal, "write best.txt");
    terminal_wait(terminal, "Wrote best.txt");
    assert_string_equal(shell("sort -u best.txt | wc -l | tr -d ' '").out, "400\n");
    terminal_quit(terminal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opens_on_the_built_in_instance),
        cmocka_unit_test(steps_with_arrows_and_a_clicker),
        cmocka_unit_test(shows_each_moves_sentence),
        cmocka_unit_test(goes_by_sweeps),
        cmocka_unit_test(plays_to_a_step_and_to_the_end),
        cmocka_unit_test(ends_with_the_answer_of_solve),
        cmocka_unit_test(stops_at_breakpoints),
        cmocka_unit_test(finds_a_wrong_move_in_every_view),
        cmocka_unit_test(walks_through_defects),
        cmocka_unit_test(answers_keys_during_an_endless_run),
        cmocka_unit_test(a_cancelled_search_keeps_its_best),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
