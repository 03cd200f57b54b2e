// Files are written whole or not at all, and what is written reads back.
#include <math.h>
#include <signal.h>

#include <sys/wait.h>
#include <unistd.h>

#include "io/write/output.h"
#include "support/instances.h"
#include "support/reading.h"

static Output *begin(const char *path, OutputMode mode)
{
    sandbox_enter();
    Output *output = output_open(path, mode, NULL);
    require(output);
    for (int i = 0; i < 10000; i++) {
        fputs("new\n", output_stream(output));
    }
    return output;
}

static void an_unfinished_file_leaves_the_old_one(void **state)
{
    (void)state;
    shell("mkdir kept && echo old > kept/file");
    output_abandon(begin("kept/file", OUTPUT_REPLACE));
    output_abandon(begin("kept/other", OUTPUT_REPLACE));
    assert_string_equal(shell("ls -A kept; cat kept/file").out, "file\nold\n");

    const pid_t child = fork();
    if (child == 0) {
        fflush(output_stream(begin("kept/file", OUTPUT_REPLACE)));
        raise(SIGKILL);
    }
    int status = 0;
    assert_true(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
    assert_string_equal(shell("ls kept; cat kept/file").out, "file\nold\n");
}

static void a_failed_write_is_an_error_and_loses_nothing(void **state)
{
    (void)state;
    shell("mkdir full && echo old > full/file");
    const char *generate = "planted generate --model gaussian -n 200 -k 2 --mu 3";
    assert_refused(shell("ulimit -f 8; trap '' XFSZ; %s -o full/file", generate),
                   "cannot write full/file: File too large");
    assert_refused(shell("ulimit -f 8; trap '' XFSZ; %s -o full/new.gz", generate), "too large");
    assert_string_equal(shell("ls -A full; cat full/file").out, "file\nold\n");
    assert_refused(shell("%s -o /dev/full", generate), "No space left");
    assert_refused(shell("planted solve docs/examples/karate.edges > /dev/full"), "No space left");
    assert_refused(shell("%s -o no/such/file", generate), "No such file or directory");
    assert_refused(shell("%s -o full", generate), "Is a directory");
}

static void links_and_permissions_are_kept(void **state)
{
    (void)state;
    shell("mkdir a b && echo old > a/file && chmod 640 a/file && ln -s ../a/file b/link &&"
          "ln -s later b/dangling");
    assert_true(output_commit(begin("b/link", OUTPUT_REPLACE), NULL));
    assert_true(output_commit(begin("b/dangling", OUTPUT_REPLACE), NULL));
    assert_string_equal(shell("stat -c '%%a %%s' a/file; readlink b/link; stat -c %%s b/later").out,
                        "640 40000\n../a/file\n40000\n");
    assert_true(output_same_file("b/link", "a/../a/file"));
    assert_true(output_same_file("a/unborn", "b/../a/unborn"));
    assert_false(output_same_file("a/unborn", "b/unborn"));
    assert_false(output_same_file("/dev/null", "/dev/null"));
}

static void never_replace_holds_to_the_last_moment(void **state)
{
    (void)state;
    Output *output = begin("race", OUTPUT_NEVER_REPLACE);
    file_write("race", "theirs");
    Error error = {""};
    assert_false(output_commit(output, &error));
    assert_contains(error.text, "File exists");
    assert_null(output_open("race", OUTPUT_NEVER_REPLACE, NULL));
    assert_string_equal(file_read("race", NULL), "theirs");
}

static void outputs_never_replace_inputs(void **state)
{
    (void)state;
    shell("cp docs/examples/karate.edges g && ln -s g soft && ln g hard && seq 0 33 > t");
    static const char *const tails[] = {
        "g -o g",           "g -o soft",        "g --matrix hard",         "g --trace ./g",
        "g --truth t -o t", "g --start t -o t", "g -o same --matrix same", "- -o g < g"};
    for (size_t i = 0; i < COUNT_OF(tails); i++) {
        assert_refused(shell("planted solve %s", tails[i]), "");
    }
    assert_int_equal(shell("cmp g docs/examples/karate.edges && seq 0 33 | cmp t").status, 0);
    assert_string_equal(
        shell("echo first > log; planted solve g -o /dev/stdout >> log; head -n 1 log").out,
        "first\n");
}

static void a_closed_pipe_is_quiet(void **state)
{
    (void)state;
    const Outcome outcome =
        shell("planted generate --model gaussian -n 400 -k 2 --mu 3 -o - | head -c 1");
    assert_null(strstr(outcome.err, "pipe"));
    assert_string_equal(outcome.out, "0");
}

static void generated_files_read_back_exactly(void **state)
{
    (void)state;
    static const char *const models[] = {
        "gaussian -n 30 -k 2 --mu 3 --missing 0.1", "poisson -n 4 -k 1 --mu 9 --nu 2",
        "bernoulli -n 40 -k 1 -p 0.3 -q 0.001", "smallworld -n 50 -k 2 --eps 0.2 --missing 0.2",
        "sibm -n 40 -a 0.4 -b 0.1"};
    static const char *const paths[] = {"w.csv", "w.txt", "w.edges", "w.mtx.gz", "w.npy"};
    for (size_t m = 0; m < COUNT_OF(models); m++) {
        Loaded *drawn = loaded("--model %s", models[m]);
        const Instance *instance = drawn->instance;
        const size_t n = instance->names.count;
        for (size_t p = 0; p < COUNT_OF(paths); p++) {
            assert_int_equal(shell("planted generate --model %s -o %s", models[m], paths[p]).status,
                             0);
            Pool pool = {0};
            WeightsFile file;
            require(read_weights(&(ReadOptions){.path = paths[p]}, &pool, &file, NULL, NULL));
            assert_int_equal(file.weights.n, n);
            for (Vertex u = 0; u < n; u++) {
                assert_string_equal(names_at(&file.names, u), names_at(&instance->names, u));
                for (Vertex v = 0; v < n; v++) {
                    const float a = weights_at(&file.weights, u, v);
                    const float b = weights_at(&instance->observed, u, v);
                    assert_true(a == b || (isnan(a) && isnan(b)));
                }
            }
            pool_free(&pool);
        }
        loaded_free(drawn);
    }
}

static void names_cannot_become_formulas(void **state)
{
    (void)state;
    file_write("in.tsv", "=1+1\t@a\t3\n@a\t-5\t2\n-5\t+b;=c\t1\n+b;=c\t''=d\t4\n");
    assert_int_equal(shell("planted solve in.tsv -k 1 --matrix m.csv -o order.csv").status, 0);
    assert_string_equal(shell("LC_ALL=C sort order.csv").out, "\"'+b;=c\"\n''=d\n'=1+1\n'@a\n-5\n");
    assert_string_equal(shell("grep -cE '(^|,)\"?([=+@]|-[^0-9])' m.csv").out, "0\n");
    assert_string_equal(shell("planted solve m.csv -k 1 --answer order.csv | LC_ALL=C sort").out,
                        "'=d\n+b;=c\n-5\n=1+1\n@a\n");
}

static void the_reordered_matrix_has_the_file_s_own_values(void **state)
{
    (void)state;
    file_write("order", "c\na\nb\nd\n");
    file_write("in.csv", ",a,b,c,d\na,9,0.1,2.7,0\nb,0.1,8,NA,0\nc,2.7,NA,7,0\nd,0,0,0,6\n");
    assert_string_equal(
        shell("planted solve in.csv -k 1 --answer order -o o --matrix m.csv; cat m.csv").out,
        ",c,a,b,d\nc,7,2.7,NaN,0\na,2.7,9,0.1,0\nb,NaN,0.1,8,0\nd,0,0,0,6\n");
    file_write("in.csv", ",a,b,c,d\na,0,0.1,2.7,31.5\nb,0.1,0,3,1\nc,2.7,3,0,2\nd,31.5,1,2,0\n");
    assert_string_equal(
        shell("planted solve in.csv --distance -k 1 --answer order -o o --matrix m.csv; cat m.csv")
            .out,
        ",c,a,b,d\nc,0,2.7,3,2\na,2.7,0,0.1,31.5\nb,3,0.1,0,1\nd,2,31.5,1,0\n");
}

static void the_ending_of_any_output_chooses_its_form(void **state)
{
    (void)state;
    const char *sweep = "planted sweep --model gaussian -n 30 --vary snr=0.5,2 --trials 2";
    assert_string_equal(shell("%s -o s.csv.gz && gzip -dc s.csv.gz", sweep).out,
                        shell("%s", sweep).out);
    assert_int_equal(shell("planted export s.csv.gz --figure phase -o s.png").status, 0);

    const char *generate = "planted generate --model sibm -n 100 -m 3";
    shell("for e in csv tsv npy npy.gz; do %s --samples v.$e; done", generate);
    assert_memory_equal(file_read("v.npy", NULL), "\x93NUMPY", 6);
    assert_contains(file_read("v.tsv", NULL), "name\tsample1");
    assert_string_equal(shell("for e in tsv npy npy.gz; do planted solve --samples v.$e; done").out,
                        shell("for i in 1 2 3; do planted solve --samples v.csv; done").out);
}

// It is longer than the batch that is compressed at once.
static void gzip_holds_the_same_bytes(void **state)
{
    (void)state;
    const char *generate = "planted generate --model poisson -n 1500 -k 2 --mu 9 --nu 2";
    assert_int_equal(
        shell("%s -o w.npy && %s -o w.npy.gz && gzip -dc w.npy.gz | cmp w.npy", generate, generate)
            .status,
        0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unfinished_file_leaves_the_old_one),
        cmocka_unit_test(a_failed_write_is_an_error_and_loses_nothing),
        cmocka_unit_test(links_and_permissions_are_kept),
        cmocka_unit_test(never_replace_holds_to_the_last_moment),
        cmocka_unit_test(outputs_never_replace_inputs),
        cmocka_unit_test(a_closed_pipe_is_quiet),
        cmocka_unit_test(generated_files_read_back_exactly),
        cmocka_unit_test(the_ending_of_any_output_chooses_its_form),
        cmocka_unit_test(gzip_holds_the_same_bytes),
        cmocka_unit_test(names_cannot_become_formulas),
        cmocka_unit_test(the_reordered_matrix_has_the_file_s_own_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
