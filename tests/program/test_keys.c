// The table of keys.
#include "support/test.h"
#include "tui/widgets/keys.h"

static void no_key_is_hidden_in_every_view(void **state)
{
    (void)state;
    for (const KeyRow *row = key_rows; row < key_rows + key_row_count; row++) {
        for (size_t i = 0; i < COUNT_OF(row->bindings) && row->bindings[i].keys; i++) {
            char keys[64], *rest = NULL;
            TEXT_FORMAT(keys, "%s", row->bindings[i].keys);
            for (char *key = strtok_r(keys, " ", &rest); key; key = strtok_r(NULL, " ", &rest)) {
                bool reached = false;
                for (ViewKind view = VIEW_MATRIX; view <= VIEW_PHASE; view++) {
                    uint64_t argument = 0;
                    reached |= keys_action(strcmp(key, "1-9") == 0 ? "1" : key, view, &argument) ==
                               row->bindings[i].action;
                }
                assert_true(reached);
            }
        }
    }
}

static void every_action_but_the_mouses_has_a_key(void **state)
{
    (void)state;
    for (Action action = ACTION_FORWARD; action < ACTION_COUNT; action++) {
        char key[32];
        keys_first(action, key, sizeof key);
        const bool mouse =
            action == ACTION_CANDIDATE || action == ACTION_PICK || action == ACTION_SEEK;
        assert_int_equal(*key == '\0', mouse);
    }
}

static void names_match_whole_and_ranges_count(void **state)
{
    (void)state;
    uint64_t argument = 0;
    assert_int_equal(keys_action("4", VIEW_MATRIX, &argument), ACTION_VIEW);
    assert_int_equal(argument, VIEW_THEORY);
    assert_int_equal(keys_action("-", VIEW_MATRIX, &argument), ACTION_SLOWER);
    assert_int_equal(keys_action("R", VIEW_MATRIX, &argument), ACTION_PREVIOUS_SEED);
    assert_int_equal(keys_action("Pg", VIEW_MATRIX, &argument), ACTION_NONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_key_is_hidden_in_every_view),
        cmocka_unit_test(every_action_but_the_mouses_has_a_key),
        cmocka_unit_test(names_match_whole_and_ranges_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
