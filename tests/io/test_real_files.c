// Files in the forms that people really have: each is read rightly, or its message shows the way.
#include "support/program.h"

typedef struct RealFile {
    const char *arguments; // of solve, in tests/data
    const char *message;   // part of what it says
    const char *order;     // a command that prints the right order; NULL if it must be refused
} RealFile;

static Outcome solve(const char *arguments, const char *then)
{
    return shell("cd '%s' && planted solve %s %s", source_path("tests/data"), arguments, then);
}

static void check(const RealFile *files, size_t count)
{
    for (const RealFile *file = files; file < files + count; file++) {
        print_message("# %s\n", file->arguments);
        if (!file->order) {
            assert_refused(solve(file->arguments, ""), file->message);
            continue;
        }
        const Outcome outcome = solve(file->arguments, "");
        assert_int_equal(outcome.status, 0);
        assert_contains(outcome.err, file->message);
        if (strcmp(outcome.out, shell("%s | sed '1!G;h;$!d'", file->order).out) != 0) {
            assert_string_equal(outcome.out, shell("%s", file->order).out);
        }
    }
}

static void distances_are_asked_about(void **state)
{
    (void)state;
    static const RealFile files[] = {
        {"awkward/distances_9999.csv", "give --distance", NULL},
        {"awkward/distances_9999.csv --distance", "12 x 12", "seq -f s%02g 0 11"},
        {"awkward/four_distances.csv", "give --distance", NULL},
        {"awkward/networkx_distance.txt", "headed 'distance'; give --distance", NULL},
        {"awkward/laplacian_weighted.mtx", "all the weights are negative", NULL},
        {"awkward/laplacian_weighted.mtx --distance --algo spectral", "30 vertices", "seq 30"},
        {"awkward/count_line_spaces.txt", "give --distance", NULL},
        {"awkward/count_line_spaces.txt --distance", "12 vertices", "seq -f m%02g 0 11"},
        {"awkward/phylip_wrapped.phy --distance", "PHYLIP", "seq -f taxon%02g 0 11"},
        {"awkward/full_matrix.tsp", "TSPLIB", "seq 12"},
    };
    check(files, COUNT_OF(files));
}

static void columns_are_accounted_for(void **state)
{
    (void)state;
    static const RealFile files[] = {
        {"awkward/reads.pairs", "unbinned read pairs", NULL},
        {"awkward/time_first.txt", "share no name, but columns 2 and 3 do; give --columns 2,3",
         NULL},
        {"awkward/vcftools_ld.tsv", "weights from 'R^2'", "seq 1000 137 2507"},
        {"awkward/vcftools_ld.tsv --columns 2,3,5", "12 vertices", "seq 1000 137 2507"},
        {"awkward/positions.tsv", "12 vertices", "seq 0 40000 440000"},
        {"awkward/positions.tsv --columns pos1,pos2,count", "12 vertices", "seq 0 40000 440000"},
        {"awkward/plink_freqs.ld", "weights from 'R'", "seq -f rs%g 100 111"},
        {"awkward/stars.csv", "ignored the stars", "seq -f s%02g 0 11"},
        {"awkward/bed_plus_matrix.tsv", "12 x 12",
         "seq 0 40000 440000 | awk '{print \"chrQ:\" $1 \"-\" $1 + 40000}'"},
    };
    check(files, COUNT_OF(files));
}

static void rings_have_all_their_vertices_and_no_more(void **state)
{
    (void)state;
    static const char *const files[][2] = {
        {"awkward/size_line.txt", "seq 0 15"},
        {"awkward/time_first.txt --columns 2,3", "seq 101 116"},
        {"awkward/networkx_numpy2.txt --shape ring -k 2", "seq 0 39"},
        {"awkward/networkx_distance.txt --distance --shape ring -k 2", "seq 0 39"},
        {"tools/networkx_commas.txt", "seq 0 19"},
        {"tools/networkx_attributes.txt --columns 1,2,sim", "seq -f n%g 0 19"},
    };
    const char *truth = shell("echo $PWD/truth | tr -d '\\n'").out;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        print_message("# %s\n", files[i][0]);
        shell("%s > truth", files[i][1]);
        const json_t *result = shell_json("cd '%s' && planted solve %s --truth '%s' --json",
                                          source_path("tests/data"), files[i][0], truth);
        assert_near(json_number_at(result, "missed"), 0, 0);
        assert_string_equal(json_text_at(result, "shape"), "ring");
    }
}

static void votes_in_any_coding_give_the_same_sides(void **state)
{
    (void)state;
    static const char *const files[][3] = {
        {"votes_9.csv", "'1', '0', '9'", "--yes 1 --no 0"},
        {"votes_half.csv", "'1', '0', '0.5'", "--yes 1 --no 0"},
        {"votes_YNA.csv", "'Y', 'N', 'A'", "--yes Y --no N"},
        {"votes_long.csv", NULL, ""},
        {"votes_long.csv", NULL, "--columns country,rcid,vote"},
        {"votes_long.csv", NULL, "--columns 2,1,3"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char arguments[128];
        TEXT_FORMAT(arguments, "--samples awkward/%s", files[i][0]);
        if (files[i][1]) {
            assert_refused(solve(arguments, ""), files[i][1]);
        }
        TEXT_APPEND(arguments, " %s", files[i][2]);
        assert_string_equal(solve(arguments, "| sort | cut -f 2 | uniq -c | awk '{print $1}'").out,
                            "5\n5\n");
    }
    assert_refused(solve("--samples awkward/votes_9.csv --format voteview", ""),
                   "nobody ever votes no");
}

static void what_real_tools_write(void **state)
{
    (void)state;
    static const char species[] =
        "printf '%s\\n' 'Homo sap' 'Pan trog' Gorilla 'Pongo abel' Hylobates1 "
        "'Mus mus 2' Rattus 'Bos t' Ovis 'Sus scrofa' 10 'Equus c. 7'";
    static const RealFile files[] = {
        {"tools/dnadist_square.phy --distance", "PHYLIP", species},
        {"tools/dnadist_lower.phy --distance", "PHYLIP", species},
        {"tools/plink1_dprime.ld", "weights from 'R2'", "seq -f rs%g 100 113"},
        {"tools/plink1_triangle.ld", "lower triangle", "seq 14"},
        {"tools/vcftools.geno.ld", "weights from 'R^2'", "seq 1000 1000 14000"},
        {"tools/plink2.kin0", "[2] IID1 [3] FID2 [4] IID2", NULL},
        {"tools/networkx_attributes.txt", "no attribute is called 'weight'", NULL},
    };
    check(files, COUNT_OF(files));
    assert_contains(solve("tools/plink2.kin0 --columns IID1,IID2,KINSHIP --weights", "").err,
                    "5 vertices and 10 pairs; weights from 'KINSHIP'");
    static const char *const dumps[][2] = {
        {"tools/cooler_balanced.tsv", "147\n"},
        {"tools/cooler_region.tsv", "33\n"},
        {"tools/cooler_joined_region.tsv", "chrIV:100000-110000\n"}};
    for (size_t i = 0; i < COUNT_OF(dumps); i++) {
        const Outcome outcome = solve(dumps[i][0], "| sort -n | head -n 1");
        assert_contains(outcome.err, "with 12 vertices");
        assert_string_equal(outcome.out, dumps[i][1]);
    }
}

static void binary_files_are_named(void **state)
{
    (void)state;
    static const char *const files[][2] = {{"HIC\\0\\10\\0\\0\\0", ".hic"},
                                           {"X\\n\\0\\0\\0\\3\\0\\4", ".rds"},
                                           {"BZh11AY&SY\\377", "bzip2"},
                                           {"\\1\\2\\0\\0\\377\\n", "binary"}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const Outcome outcome = shell("printf '%s' | gzip | planted solve -", files[i][0]);
        assert_refused(outcome, files[i][1]);
        assert_null(strstr(outcome.err, "--encoding"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distances_are_asked_about),
        cmocka_unit_test(columns_are_accounted_for),
        cmocka_unit_test(rings_have_all_their_vertices_and_no_more),
        cmocka_unit_test(votes_in_any_coding_give_the_same_sides),
        cmocka_unit_test(what_real_tools_write),
        cmocka_unit_test(binary_files_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
