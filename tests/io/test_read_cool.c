// cooler's files, against what `cooler dump --join` of cooler 0.9 printed for them.
#include "io/read.h"
#include "support/program.h"

#define MCOOL "docs/examples/yeast_small.mcool"

static Pool pool;

static WeightsFile read_map(const char *path, const char *region)
{
    WeightsFile file;
    Error error;
    sandbox_enter();
    if (!read_weights(&(ReadOptions){.path = path, .region = region}, &pool, &file, NULL, &error)) {
        fail_msg("%s", error.text);
    }
    return file;
}

static void assert_same_map(WeightsFile a, WeightsFile b, size_t bins)
{
    assert_int_equal(a.names.count, bins);
    assert_int_equal(b.names.count, bins);
    for (Vertex u = 0; u < bins; u++) {
        assert_string_equal(names_at(&a.names, u), names_at(&b.names, u));
        assert_true(a.diagonal[u] == b.diagonal[u]);
        for (Vertex v = 0; v < bins; v++) {
            assert_true(weights_at(&a.weights, u, v) == weights_at(&b.weights, u, v));
        }
    }
}

static void needs_hdf5(void)
{
#ifndef HAVE_HDF5
    assert_refused(shell("planted solve " MCOOL), "libhdf5");
    skip();
#endif
}

static void a_cooler_holds_what_its_dump_does(void **state)
{
    (void)state;
    needs_hdf5();
    shell("cp %s/* . && gzip < " MCOOL " > packed.gz", source_path("tests/data/cooler"));
    const WeightsFile dump = read_map("yeast_small_20000.bg2.gz", NULL);
    assert_same_map(read_map(MCOOL "::resolutions/20000", NULL), dump, 42);
    assert_same_map(read_map("packed.gz::/resolutions/20000", NULL), dump, 42);
    assert_same_map(read_map(MCOOL "::resolutions/10000", "chrIII:95,000-200,001"),
                    read_map("yeast_small_region.bg2", NULL), 12);
    assert_same_map(read_map(MCOOL "::resolutions/20000", "chrVI:0.1Mb-"),
                    read_map("yeast_small_20000.bg2.gz", "chrVI:100k-999999"), 9);
    pool_free(&pool);
}

static void a_wrong_name_is_answered_with_the_right_ones(void **state)
{
    (void)state;
    needs_hdf5();
    assert_refused(shell("planted solve " MCOOL), "resolutions (10000, 20000), as in");
    assert_refused(shell("planted solve " MCOOL "::resolutions/5000"), "(10000, 20000)");
    static const char *const regions[][2] = {{"III", "names such as 'chrVI'"},
                                             {"chrI:9M-10M", "no bin lies in"},
                                             {"chrI:5-2", "takes CHROM or"},
                                             {"chrI:1.5-20", "takes CHROM or"}};
    for (size_t i = 0; i < COUNT_OF(regions); i++) {
        assert_refused(
            shell("planted solve " MCOOL "::resolutions/10000 --region %s", regions[i][0]),
            regions[i][1]);
    }
    assert_refused(shell("planted solve docs/examples/psych24.csv --region 1"),
                   "needs genomic bins");
    assert_refused(
        shell("cp " MCOOL " a.mcool; planted solve a.mcool::resolutions/10000 -o a.mcool"),
        "is an input");
}

static void a_damaged_file_is_read_or_refused(void **state)
{
    (void)state;
    needs_hdf5();
    assert_refused(shell("head -c 30000 " MCOOL " > cut.cool; planted solve cut.cool"),
                   "truncated");
    size_t size = 0;
    const char *whole = file_read(MCOOL, &size);
    Rng rng = rng_make(1, STREAM_TRIAL, 0);
    size_t refused = 0;
    for (int trial = 0; trial < (test_thorough() ? 3000 : 40); trial++) {
        char *bytes = POOL_COPY(&pool, whole, size, char);
        for (int i = 0; i < 20; i++) {
            bytes[8 + rng_below(&rng, size - 8)] = (char)rng_below(&rng, 256);
        }
        file_write_bytes("bad.mcool", bytes, size);
        pool_free(&pool);
        const int status = shell("planted theory bad.mcool::resolutions/20000").status;
        assert_true(status == 0 || status == 2);
        refused += status == 2;
    }
    assert_true(refused > 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cooler_holds_what_its_dump_does),
        cmocka_unit_test(a_wrong_name_is_answered_with_the_right_ones),
        cmocka_unit_test(a_damaged_file_is_read_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
