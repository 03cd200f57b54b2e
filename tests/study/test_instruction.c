// The `:` commands, and what they do to settings.
#include "study/options/revise.h"
#include "study/run/run.h"
#include "study/script/instruction.h"
#include "support/test.h"

static Instruction instruction;
static Settings settings, before;
static Error error;

static const Instruction *parsed(const char *line)
{
    if (!instruction_parse(line, &instruction, &error)) {
        fail_msg("%s: %s", line, error.text);
    }
    return &instruction;
}

// Returns how much must be done again.
static Reach apply(const char *line, uint64_t step)
{
    before = settings;
    assert_true(instruction_is_setting(parsed(line)));
    if (!instruction_apply(&instruction, step, &settings, &error)) {
        fail_msg("%s: %s", line, error.text);
    }
    return revise_reach(&before, &settings);
}

static void assert_line(const char *expected)
{
    Pool pool = {0};
    assert_string_equal(settings_command_line(&settings, "view", &pool) + strlen("planted view "),
                        expected);
    pool_free(&pool);
}

static void reads_steps(void **state)
{
    (void)state;
    assert_int_equal(parsed(":step 120")->step, 120);
    assert_int_equal(parsed("120")->step, 120);
    assert_int_equal(parsed("step end")->step, RUN_END);
    assert_int_equal(parsed("step -3")->distance, -3);
    assert_int_equal(parsed("step +3")->distance, 3);
    assert_int_equal(parsed("phase")->distance, 1);
    assert_int_equal(parsed("play")->step, RUN_END);
    assert_int_equal(parsed("step 5000000000")->step, 5000000000);
}

static void reads_breaks_and_short_forms(void **state)
{
    (void)state;
    assert_int_equal(parsed("break wrong")->stop, BREAK_WRONG);
    assert_int_equal(parsed("break phase")->stop, BREAK_PHASE);
    assert_int_equal(parsed("break off")->stop, BREAK_OFF);
    assert_string_equal(parsed("break 'Ann Lee'")->text, "Ann Lee");
    assert_int_equal(parsed("break vertex wrong")->stop, BREAK_VERTEX);
    assert_int_equal(parsed("q")->count, 0);
    assert_int_equal(parsed("q!")->count, 1);
    assert_int_equal(parsed("w order.txt")->verb, VERB_WRITE);
    assert_int_equal(parsed("mu 3")->option, OPTION_MU);
    assert_int_equal(parsed("set --mu 3")->option, OPTION_MU);
    assert_string_equal(parsed("set mu=3")->text, "3");
    assert_string_equal(parsed("set vary k=1,2")->text, "k=1,2");
}

static void refuses_with_the_right_use(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "type a command"},
        {"fly", "no command 'fly'"},
        {"step", "use :step"},
        {"step 1.5", "use :step"},
        {"step 99999999999999999999", "use :step"},
        {"speed 0", "use :speed"},
        {"speed nan", "use :speed"},
        {"swap a", "use :swap U V"},
        {"weight a b heavy", "use :weight"},
        {"choose 0 a", "use :choose"},
        {"set mu", "use :set mu M"},
        {"set colour red", "no option 'colour'"},
        {"set output x", "no option 'output'"},
        {"find 'a", "quot"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(instruction_parse(cases[i][0], &instruction, &error));
        assert_contains(error.text, cases[i][1]);
    }
}

static void redoes_only_what_a_change_affects(void **state)
{
    (void)state;
    settings_init(&settings);
    assert_int_equal(apply("open --model gaussian --mu 3", 0), REACH_INSTANCE);
    assert_int_equal(apply("theme light", 0), REACH_PICTURE);
    assert_int_equal(apply("algo lp", 0), REACH_ALGORITHM);
    assert_int_equal(apply("effort 4", 0), REACH_ALGORITHM);
    assert_int_equal(apply("unset effort", 0), REACH_ALGORITHM);
    assert_int_equal(apply("swap 1 2", 0), REACH_CHANGES);
    assert_int_equal(apply("mu 3", 0), REACH_PICTURE);
    assert_int_equal(settings.change_count, 1);
    assert_int_equal(apply("weight 1 2 5", 0), REACH_INSTANCE);
    assert_int_equal(apply("unset mu", 0), REACH_INSTANCE);
    apply("open a.csv", 0);
    assert_line("a.csv --theme light");
}

static void drops_what_a_change_leaves_stale(void **state)
{
    (void)state;
    settings_init(&settings);
    apply("open --model smallworld --eps 0.1 --algo greedy", 0);
    apply("weight 1 2 0", 0);
    apply("choose a", 3);
    apply("choose b", 9);
    apply("swap c d", 0);
    apply("choose 5 e", 20);
    assert_line("--model smallworld --eps 0.1 --algo greedy --change 'weight 1 2 0' "
                "--change 'choose 3 a' --change 'choose 5 e'");
    apply("algo grow", 0);
    assert_line("--model smallworld --eps 0.1 --algo grow --change 'weight 1 2 0'");
    apply("model poisson", 0);
    assert_line("--model poisson");
}

static void a_full_list_of_edits_refuses_one_more(void **state)
{
    (void)state;
    settings_init(&settings);
    for (size_t i = 0; i < SETTINGS_CHANGES; i++) {
        apply("flip a", 0);
    }
    assert_false(instruction_apply(parsed("flip a"), 0, &settings, &error));
    assert_contains(error.text, ":write");
    assert_int_equal(settings.change_count, SETTINGS_CHANGES);
}

static void completes_commands_options_and_choices(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"exp", "export ", "export"},
        {"re", "re", "reverse redo"},
        {"set hi", "set hide-truth ", "hide-truth"},
        {"set view g", "set view graph ", "graph"},
        {"algo gi", "algo gibbs ", "gibbs"},
        {"export a.pdf he", "export a.pdf heatmaps ", "heatmaps"},
        {"zzz", "zzz", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char line[64], offers[256];
        TEXT_FORMAT(line, "%s", cases[i][0]);
        instruction_complete(line, sizeof line, offers, sizeof offers);
        assert_string_equal(line, cases[i][1]);
        assert_string_equal(offers, cases[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_steps),
        cmocka_unit_test(reads_breaks_and_short_forms),
        cmocka_unit_test(refuses_with_the_right_use),
        cmocka_unit_test(redoes_only_what_a_change_affects),
        cmocka_unit_test(drops_what_a_change_leaves_stale),
        cmocka_unit_test(a_full_list_of_edits_refuses_one_more),
        cmocka_unit_test(completes_commands_options_and_choices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
