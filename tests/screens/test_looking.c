// The ways of looking: views, panes, the cursor, the mouse, the truth, themes and help.
#include "study/script/instruction.h"
#include "support/terminal.h"
#include "tui/widgets/keys.h"

#define RING "--model gaussian -n 96 -k 2 --mu 6 --step 100000"

// A ring of twelve, in which the weight of a pair tells its row and column.
static Terminal *view_named_ring(void)
{
    shell("awk 'BEGIN {for (i = 10; i < 22; i++) for (j = i + 1; j < 22; j++) "
          "print \"v\" i, \"v\" j, i * 100 + j}' > pairs.txt");
    return terminal_view(100, 30, "pairs.txt -k 1 --algo threshold --step 0");
}

static void every_view_keeps_the_status_line(void **state)
{
    (void)state;
    static const char *const headings[] = {"Observed", "Difference", "anchor"};
    Terminal *terminal = terminal_view(80, 24, "--model smallworld -n 24 -k 2 --step 5 --trials 1");
    for (size_t view = 0; view < 7; view++) {
        const char *screen = terminal_settle(terminal);
        assert_contains(screen, "step 5 ");
        assert_contains(screen, view < COUNT_OF(headings) ? headings[view] : "q quit");
        terminal_keys(terminal, "Tab");
    }
    terminal_click_on(terminal, "2 Graph");
    assert_contains(terminal_command_line(terminal), "--view graph");
    terminal_keys(terminal, "Shift-Tab 9");
    assert_null(strstr(terminal_command_line(terminal), "--view"));
    terminal_quit(terminal);
}

static void shows_the_most_serious_note_on_a_file(void **state)
{
    (void)state;
    shell("awk 'BEGIN {for (c = 0; c < 3; c++) for (i = 0; i < 30; i++) for (d = 1; d < 3; d++) "
          "print c \"v\" i, c \"v\" (i + d) %% 30}' > rings.txt");
    const char *const instances[] = {"rings.txt", "rings.txt --model sibm"};
    for (size_t i = 0; i < COUNT_OF(instances); i++) {
        Terminal *terminal = terminal_start(100, 30, "exec planted view %s", instances[i]);
        terminal_wait(terminal, "Note: the data falls into 3 separate components");
        terminal_quit(terminal);
    }
}

static void enlarges_each_pane_in_turn(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(80, 24, RING);
    terminal_keys(terminal, "f");
    assert_contains(terminal_wait_gone(terminal, "This instance"), "Observed");
    terminal_keys(terminal, "f");
    assert_contains(terminal_wait_gone(terminal, "Observed"), "Reordered");
    terminal_keys(terminal, "Esc");
    assert_contains(terminal_wait(terminal, "This instance"), "Observed");
    terminal_quit(terminal);
}

static void the_readout_follows_the_cursor(void **state)
{
    (void)state;
    Terminal *terminal = view_named_ring();
    terminal_command(terminal, "set cursor 1,1");
    terminal_keys(terminal, "l l l j");
    char first[8], second[8];
    const char *screen = terminal_settle(terminal);
    const char *readout = strstr(screen, ": weight ");
    require(readout);
    TEXT_FORMAT(first, "%.2s", readout - 7);
    TEXT_FORMAT(second, "%.2s", readout - 2);
    const bool rising = strcmp(first, second) < 0;
    terminal_wait(terminal, ": weight %s%s", rising ? first : second, rising ? second : first);
    assert_contains(terminal_command_line(terminal), "--cursor 2,4");
    terminal_keys(terminal, "k k k h h h h h");
    assert_contains(terminal_command_line(terminal), "--cursor 1,1");
    terminal_quit(terminal);
}

static void a_click_names_the_observed_cell(void **state)
{
    (void)state;
    Terminal *terminal = view_named_ring();
    int x, y;
    require(terminal_locate(terminal, "v13┤", &x, &y));
    terminal_click(terminal, x + 4, y);
    terminal_wait(terminal, "v13, v10: weight 1013");
    terminal_quit(terminal);
}

static void finds_a_vertex(void **state)
{
    (void)state;
    Terminal *terminal = view_named_ring();
    terminal_type(terminal, "/v17\r");
    terminal_wait(terminal, "v17: row");
    terminal_type(terminal, "/V21\r");
    terminal_wait(terminal, "v21: row");
    terminal_type(terminal, "/9\r");
    terminal_wait(terminal, "v19: row");
    terminal_type(terminal, "/zebra\r");
    terminal_wait(terminal, "no vertex has 'zebra'");
    terminal_quit(terminal);
}

static void zooms_and_pans_by_key(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(80, 24, RING " --cursor 49,49");
    const uint64_t whole = terminal_hash(terminal);
    terminal_keys(terminal, "z z");
    assert_contains(terminal_command_line(terminal), "--zoom 37,37,24");
    terminal_keys(terminal, "L K K K K K K K");
    assert_contains(terminal_command_line(terminal), "--zoom 1,43,24");
    terminal_keys(terminal, "Z Z");
    terminal_settle(terminal);
    assert_int_equal(terminal_hash(terminal), whole);
    terminal_quit(terminal);
}

static void zooms_pans_and_seeks_by_mouse(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(80, 24, RING);
    int x, y;
    require(terminal_locate(terminal, "Reordered", &x, &y));
    terminal_mouse(terminal, MOUSE_WHEEL_UP, x, y + 1);
    terminal_mouse(terminal, MOUSE_WHEEL_UP, x, y + 1);
    const char *zoom = strstr(terminal_command_line(terminal), "--zoom ");
    require(zoom);
    char *rest;
    const long row = strtol(zoom + 7, &rest, 10);
    const long column = strtol(rest + 1, &rest, 10);
    assert_true(row < 8 && column < 8 && strncmp(rest, ",24", 3) == 0);

    // At this zoom a cell is one column wide and two rows high.
    terminal_mouse(terminal, MOUSE_PRESS, x + 12, y + 8);
    terminal_mouse(terminal, MOUSE_DRAG, x + 10, y + 7);
    terminal_mouse(terminal, MOUSE_DRAG, x + 7, y + 5);
    terminal_mouse(terminal, MOUSE_RELEASE, x + 7, y + 5);
    char expected[32];
    TEXT_FORMAT(expected, "--zoom %ld,%ld,24", row + 6, column + 5);
    assert_contains(terminal_command_line(terminal), expected);
    terminal_mouse(terminal, MOUSE_WHEEL_DOWN, x, y + 1);
    assert_contains(terminal_command_line(terminal), ",48");

    terminal_click_on(terminal, "━");
    terminal_wait(terminal, "step 0 ");
    terminal_quit(terminal);
}

static void hides_the_truth(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(120, 30, RING " --view graph --cursor 1,2");
    assert_contains(terminal_text(terminal), "missed 0");
    assert_contains(terminal_text(terminal), ", planted");
    terminal_keys(terminal, "t");
    for (int view = 1; view <= 3; view++) {
        terminal_type(terminal, "%d", view);
        const char *screen = terminal_settle(terminal);
        assert_contains(screen, "truth hidden");
        assert_null(strstr(screen, "missed"));
        assert_null(strstr(screen, ", planted"));
    }
    terminal_keys(terminal, "t");
    terminal_wait(terminal, "missed 0");
    terminal_quit(terminal);
}

static void changes_the_theme_and_the_scale(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(80, 24, RING);
    assert_true(terminal_cell(terminal, 0, 10).background < 0x303030);
    terminal_keys(terminal, "T c c");
    assert_contains(terminal_settle(terminal), ", log");
    assert_int_equal(terminal_cell(terminal, 0, 10).background, 0xffffff);
    terminal_quit(terminal);
}

static void help_lists_every_key_and_command(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(80, 24, RING);
    char pages[32768] = "";
    for (int page = 0; page < 8 && !strstr(pages, verbs[VERB_COUNT - 1].help); page++) {
        terminal_keys(terminal, page ? "PgDn" : "?");
        assert_true(terminal_wait_frame(terminal, 60));
        assert_contains(terminal_text(terminal), "step ");
        TEXT_APPEND(pages, "%s", terminal_text(terminal));
    }
    for (size_t i = 0; i < key_row_count; i++) {
        char label[64];
        keys_label(&key_rows[i], label, sizeof label);
        assert_contains(pages, label);
        assert_contains(pages, key_rows[i].help);
    }
    for (size_t verb = 0; verb < VERB_COUNT; verb++) {
        assert_contains(pages, verbs[verb].help);
    }
    terminal_keys(terminal, "Esc");
    terminal_wait(terminal, "Observed");
    terminal_quit(terminal);
}

static void the_prompt_edits_completes_and_recalls(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(80, 24, RING);
    terminal_type(terminal, ":vie\tgr\t\r");
    terminal_wait(terminal, "Difference");
    terminal_keys(terminal, ": Up Ctrl-W t r i x Left Left Left Left m a x Backspace");
    terminal_wait(terminal, ":view matrix");
    terminal_keys(terminal, "Enter");
    terminal_wait_gone(terminal, "Difference");
    terminal_command(terminal, "frobnicate");
    terminal_wait(terminal, "there is no command 'frobnicate'");
    terminal_quit(terminal);
}

static void sends_only_what_changed(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(200, 55, RING " --cursor 9,9");
    size_t whole, part;
    terminal_forget_output(terminal);
    terminal_keys(terminal, "Ctrl-L");
    assert_true(terminal_wait_frame(terminal, 60));
    terminal_output(terminal, &whole);
    terminal_forget_output(terminal);
    terminal_keys(terminal, ":");
    assert_true(terminal_wait_frame(terminal, 60));
    terminal_output(terminal, &part);
    assert_true(part * 50 < whole);

    terminal_keys(terminal, "Esc");
    terminal_settle(terminal);
    terminal_forget_output(terminal);
    assert_false(terminal_wait_frame(terminal, 0.3));
    terminal_quit(terminal);
}

static void the_graph_view_of_votes_is_their_difference(void **state)
{
    (void)state;
    Terminal *terminal = terminal_view(100, 30,
                                       "--samples docs/examples/senate109.csv --truth "
                                       "docs/examples/senate109_party.tsv --view graph");
    assert_null(strstr(terminal_wait(terminal, "Difference"), "no graph"));
    terminal_keys(terminal, "t");
    terminal_wait(terminal, "see views 1 and 3");
    terminal_quit(terminal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_graph_view_of_votes_is_their_difference),
        cmocka_unit_test(every_view_keeps_the_status_line),
        cmocka_unit_test(shows_the_most_serious_note_on_a_file),
        cmocka_unit_test(enlarges_each_pane_in_turn),
        cmocka_unit_test(the_readout_follows_the_cursor),
        cmocka_unit_test(a_click_names_the_observed_cell),
        cmocka_unit_test(finds_a_vertex),
        cmocka_unit_test(zooms_and_pans_by_key),
        cmocka_unit_test(zooms_pans_and_seeks_by_mouse),
        cmocka_unit_test(hides_the_truth),
        cmocka_unit_test(changes_the_theme_and_the_scale),
        cmocka_unit_test(help_lists_every_key_and_command),
        cmocka_unit_test(the_prompt_edits_completes_and_recalls),
        cmocka_unit_test(sends_only_what_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
