// The table of options: defaults, and what may be repeated.
#include "study/options/options.h"
#include "support/test.h"

static Settings settings;
static Error error;

static bool parse(const char *name, const char *first, const char *second)
{
    const char *const words[] = {name, first, name, second};
    settings_init(&settings);
    return settings_parse(&settings, COUNT_OF(words), words, &error);
}

static void each_default_is_a_value_that_the_option_takes(void **state)
{
    (void)state;
    settings_init(&settings);
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        char text[PATH_BYTES];
        if (options[id].usual) {
            option_format(&settings, id, 0, text, sizeof text);
            assert_string_equal(text, options[id].usual);
        }
        // Any type that the table does not know is taken for an enum.
        assert_true((options[id].type == TYPE_CHOICE) == (options[id].choices != NULL));
        assert_true(options[id].type != TYPE_CHOICE || options[id].size == sizeof(int));
    }
}

static void help_and_the_model_have_the_same_default(void **state)
{
    (void)state;
    char text[256];
    option_describe(&options[OPTION_N], text, sizeof text);
    assert_string_equal(text, "Vertices (60; 200 for sibm)");
    settings_init(&settings);
    assert_near(settings_number(&settings, OPTION_N), 60, 0);
    assert_true(settings_set(&settings, "model", "sibm", NULL));
    assert_near(settings_number(&settings, OPTION_N), 200, 0);
}

static void a_second_path_is_refused_and_a_second_number_wins(void **state)
{
    (void)state;
    const char *const names[] = {"--answer", "--start", "--truth", "--samples", "--bins", "-o"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_false(parse(names[i], "a.txt", "b.txt"));
        assert_contains(error.text, "takes one file, but both 'a.txt' and 'b.txt'");
        assert_true(parse(names[i], "a.txt", "a.txt"));
    }
    assert_true(parse("--seed", "3", "4"));
    assert_int_equal(settings.seed, 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_default_is_a_value_that_the_option_takes),
        cmocka_unit_test(help_and_the_model_have_the_same_default),
        cmocka_unit_test(a_second_path_is_refused_and_a_second_number_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
