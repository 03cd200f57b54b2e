// Edge lists, triplets, cooler's dumps and Matrix Market.
#include "support/reading.h"

#define NAMED "a|b|c|d: 5 0.5 0 7 0 3"
#define FROM_ONE "1|2|3|4: 5 0.5 0 7 0 3"
#define FROM_ZERO "0|1|2|3: 5 0.5 0 7 0 3"
#define BINNED "c:0-10|c:10-20|c:20-30|d:0-5: 5 0 2 0 0 0"
#define PATH "a|b|c: 1 0 1"

static void spellings(void **state)
{
    (void)state;
    static const ReadCase cases[] = {
        {"a,b,5\na,c,0.5\nb,c,7\nc,d,3\n", .result = NAMED,
         .message = "a weighted edge list (commas) with 4 vertices and 4 pairs"},
        {"1 2 5\n1 3 0.5\n2 3 7\n3 4 3\n", .result = FROM_ONE, .message = "ids count from 1"},
        {"0 1 5\n0 2 0.5\n1 2 7\n2 3 3\n", .result = FROM_ZERO, .message = "ids count from 0"},
        {"a b\nb c\n", .result = PATH, .message = "unweighted"},
        {"a b 2\n", .result = "a|b: 2"},
        {"a;b;5\na;c;0,5\nb;c;7\nc;d;3\n", .result = NAMED},
        {"a b 5\na c 0,5\nb c 7\nc d 3\n", .result = NAMED},
        {"1 2 5\n1 3 0,5\n2 3 7\n3 4 3\n", .result = FROM_ONE},
        {"\ufeffa,b,5,\r\n\r\na,c,0.5,\r\n\r\nb,c,7,\r\n\r\nc,d,3,\r\n\r\n", .result = NAMED},
        {"  1   2\t5\n1\t3 0.5\n2 3   7\n3 4 3", .result = FROM_ONE},
        {"1.0 2.0 5\n1 3.00 0.5\n2e+00 3.000000000000000000e+00 7\n3 4 3\n", .result = FROM_ONE},
        {"\"New York\",Paris,1\nParis,\"Rome, Italy\",1\n",
         .result = "New York|Paris|Rome, Italy: 1 0 1"},
        {"New York\tParis\nParis\tRome, Italy\n", .result = "New York|Paris|Rome, Italy: 1 0 1"},
        {"#a,#b,1\n#b,c,1\n# a comment\n", .result = "#a|#b|c: 1 0 1"},
        {"a;x,b,1\nb,c;,1\n", .result = "a;x|b|c;: 1 0 1"},
        {"a;,b\nb,c\nc,a;\n", .result = "a;|b|c: 1 1 1"},
        {"Smith, J.;Doe, A.;0,5\n", .result = "Smith, J.|Doe, A.: 0.5"},
        {"a b 433\nb c 13.548\n", .message = "line 2: in '13.548' the point could mark"},
        {"a b 433\nb c 13.548\n", .result = "a|b|c: 433 0 13548",
         .options = {.decimal = DECIMAL_COMMA}},
        {"a b 433\nb c 13.548\na c 0.5\n", .result = "a|b|c: 433 0.5 13.548"},
        {"999;1.000;0,5\n", .result = "999|1000: 0.5"},
        {"#a #b\n#b #c\n", .result = "#a|#b|#c: 1 0 1"},
        {"0 1 {'weight': 5, 'x': 1}\n0 2 {'weight': 0.5}\n1 2 {'weight': 7}\n2 3 {'x': 2, "
         "'weight': 3}\n",
         .result = FROM_ZERO},
        {"a b {}\nb c {}\n", .result = PATH},
    };
    CHECK_READS(describe_weights, cases);
}

static void headers(void **state)
{
    (void)state;
    static const ReadCase cases[] = {
        {"source,target,weight\na,b,5\na,c,0.5\nb,c,7\nc,d,3\n", .result = NAMED,
         .message = "a header"},
        {"one,other,strength\na,b,5\na,c,0.5\nb,c,7\nc,d,3\n", .result = NAMED},
        {"Who met whom\n\nfrom,to,n\na,b,5\na,c,0.5\nb,c,7\nc,d,3\n", .result = NAMED,
         .message = "skipped 1 title line"},
        {"Who met whom\n1 2 5\n1 3 0.5\n2 3 7\n3 4 3\n", .result = FROM_ONE},
        {"Survey,,\na,b,5\na,c,0.5\nb,c,7\nc,d,3\n", .result = NAMED},
        {"# Nodes: 4\n#FromNodeId ToNodeId w\n1 2 5\n1 3 0.5\n2 3 7\n3 4 3\n", .result = FROM_ONE},
        {"a,b,distance\nx,y,1\n",
         .message = "line 1: the values are headed 'distance'; give --distance"},
        {"from,to,km\nx,y,1\n", .message = "the values are headed 'km'; give --distance"},
        {"CHR_A BP_A SNP_A CHR_B BP_B SNP_B R2\n1 10 a 1 25 b 0.5\n1 25 b 1 70 c 0.25\n",
         .result = "a|b|c: 0.5 0 0.25"},
        {"*Vertices 2\n1 \"a\"\n2 \"b\"\n*Edges\n1 2 1\n", .message = "this is a Pajek network"},
        {"graph [\n  node [\n    id 0\n  ]\n]\n", .message = "this is GML"},
        {"{\"order\": [\"a\", \"b\"]}\n", .message = "this is JSON"},
        {"sender,receiver\na,b\nb,c\n", .result = PATH},
        {"Source,Target,Timestamp\na,b,1200000000\nb,c,1200000005\n", .result = PATH,
         .message = "ignored column 'Timestamp'"},
        {"gene1,gene2,p,correlation\na,b,0.01,0.5\nb,c,0.2,0.25\n", .result = "a|b|c: 0.5 0 0.25",
         .message = "weights from 'correlation'"},
        {"from,to\na,b\nb,c\n", .result = PATH},
        {"gene1,gene2\na,b\nb,c\n", .result = PATH},
        {"n1,n2\nn2,n3\n", .result = "n1|n2|n3: 1 0 1"},
        {"left right\n1 2\n2 3\n1 3\n", .result = "1|2|3: 1 1 1"},
        {",source,target,weight\n0,a,b,5\n1,a,c,0.5\n2,b,c,7\n3,c,d,3\n", .result = NAMED},
        {",p,q,r\n0,1,2,5\n1,1,3,0.5\n2,2,3,7\n3,3,4,3\n", .result = FROM_ONE},
        {"\"p\" \"q\" \"r\"\n\"1\" 1 2 5\n\"2\" 1 3 0.5\n\"3\" 2 3 7\n\"4\" 3 4 3\n",
         .result = FROM_ONE},
        {"\"from\" \"to\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n", .result = PATH},
        {"weight,target,source\n5,b,a\n0.5,c,a\n7,c,b\n3,d,c\n", .result = NAMED},
        {"Source,Target,Type,Id\na,b,Undirected,0\nb,c,Undirected,1\n", .result = PATH},
        {"Source,Target,Type,Weight\na,b,u,5\na,c,u,0.5\nb,c,u,7\nc,d,u,3\n", .result = NAMED,
         .message = "ignored column 'Type'"},
        {"source,target,weight\n", .message = "no edge"},
    };
    CHECK_READS(describe_weights, cases);
}

static void doubt_is_asked_about(void **state)
{
    (void)state;
    static const ReadCase cases[] = {
        {"a b 3 5\na c 3 0.5\nb c 4 7\nc d 3 3\nb d 2 0\n",
         .message = "The first rows are [1] a [2] b [3] 3 [4] 5  /  [1] a [2] c"},
        {"a b 3 5\na c 3 0.5\nb c 4 7\nc d 3 3\n", .result = NAMED, .message = "ignored column 3",
         .options = {.columns = "1,2,4"}},
        {"source,target,p,q\na,b,1,5\n", .message = "nothing says which column is the weight"},
        {"x,y,n,W\na,b,3,5\na,c,3,0.5\nb,c,4,7\nc,d,3,3\n", .result = NAMED,
         .options = {.columns = "x,y,w"}},
        {"x,y,n\na,b,3\n", .message = "asks for 'z'", .options = {.columns = "x,y,z"}},
        {"x,y,n\na,b,3\n", .message = "count from 1", .options = {.columns = "0,1"}},
        {"x,y,n\na,b,3\n", .message = "column 1 twice", .options = {.columns = "x,1"}},
        {"x,y,n\na,b,3\n", .message = "give --columns A,B,W", .options = {.columns = "x"}},
        {"9.5 a b\n9.7 b c\n9.9 c a\n", .message = "the third column holds no weights"},
        {"a b 1200000000\nb c 1200000005\nc d 1200000009\n", .message = "looks like times"},
        {"Person Friend\na b\nb c\nc a\nc d\nd a\nb d\n",
         .message = "give --skip 1 if they are a header"},
        {"Person Friend\na b\nb c\n", .result = PATH, .options = {.skip = 1, .skip_stated = true}},
        {"0,1,2\na,b,5\na,c,0.5\nb,c,7\nc,d,3\n", .result = NAMED},
        {"from,to\na,b\nfrom,to\nb,c\n", .result = PATH},
        {"4 5\n1 2\n2 3\n3 4\n4 1\n1 3\n", .result = "1|2|3|4: 1 1 1 1 0 1",
         .message = "numbers of vertices and edges"},
        {"4 4 9\n0 1 2\n1 2 2\n2 3 2\n0 2 1\n", .message = "promise 9 rows, but 4 follow"},
        {"4 1\n1 2\n2 3\n3 4\n", .result = "1|2|3|4: 1 0 1 1 0 1"},
        {"a b {'sim': 5}\nb c {}\n", .result = "a|b|c: 5 0 nan", .message = "weights from 'sim'"},
        {"a b {'weight': 5, 'n': 2}\n", .result = "a|b: 5",
         .message = "other attributes, such as 'n'"},
        {"#CHROM_A\tPOS_A\tID_A\tCHROM_B\tPOS_B\tID_B\tUNPHASED_R2\n1\t10\ta\t1\t25\tb\t0.5\n",
         .result = "a|b: 0.5"},
        {"CHR_A BP_A SNP_A CHR_B BP_B SNP_B R2\n1 10 . 1 25 . 0.5\n", .message = "'.' for a name"},
        {"CHR POS1 POS2 R^2\n1 10 25 0.5\n2 10 25 0.25\n",
         .result = "1:10|1:25|2:10|2:25: 0.5 0 0 0 0 0.25"},
        {"a,b,50%\nb,c,25%\n", .result = "a|b|c: 0.5 0 0.25", .message = "percentages"},
        {"a,b,5\nb,c,2\nc,d,1\nTotal,,8\n",
         .message = "line 4: 'Total,,8' is no row of the table; if it is a footer"},
        {"g h\nh i\ni j\n", .result = "g|h|i|j: 1 0 0 1 0 1"},
        {"a,b,Distance (km)\nx,y,1\n", .message = "give --distance"},
        {"read chr1 pos1 chr2 pos2\nr1 c 5 c 900\nr2 c 7 c 30\n", .message = "unbinned read pairs"},
        {"7 7 10 .9\n7 7 20 .5\n7 7 30 .2\n7 10 20 .9\n7 10 30 .5\n7 20 30 .9\n7 20 40 .4\n",
         .message = "--columns"},
        {"0 1 2\n0 2 2\n0 3 2\n0 4 2\n1 2 2\n1 3 2\n1 4 2\n2 3 2\nSource: survey 2020\n",
         .message = "if it is a footer"},
        {"Ann,b\nb,ann\n", .result = "Ann|b|ann: 1 0 1", .message = "'Ann' and 'ann' look alike"},
    };
    CHECK_READS(describe_weights, cases);
}

static void repeats_and_loops(void **state)
{
    (void)state;
    static const ReadCase cases[] = {
        {"a,b,5\na,c,0.5\nb,c,7\nc,d,3\nb,a,5\nc,a,0.5\nc,b,7\nd,c,3\n", .result = NAMED,
         .message = "counted once 4 pairs listed in both directions"},
        {"a b 1\nb a 3\n", .result = "a|b: 2", .message = "not symmetric"},
        {"a b 1\nb c 1\na b 2\n", .result = "a|b|c: 3 0 1", .message = "summed 1 repeated edge"},
        {"a b\nb c\na b\nb a\n", .result = PATH, .message = "dropped 1 repeated edge"},
        {"a,b,5\na,c,0.5\nb,c,7\nc,d,3\na,a,1e9\nb,b,inf\n", .result = NAMED,
         .message = "ignored 2 self-loops"},
        {"a b 1\nc c 0\n", .result = "a|b|c: 1 0 0"},
        {"a b -2\nb c NA\nc a 1\n", .result = "a|b|c: -2 1 nan", .message = "1 pair missing"},
        {"a b 1e-200\nb c 3e-200\n", .result = "a|b|c: 1 0 3"},
        {"a b 1\nb c inf\n", .message = "line 2: the weight of this pair is infinite"},
        {"a b 0\nb c 2\nb c 4\n", .result = "a|b|c: 6 0 3", .message = "averaged 1 repeated edge",
         .options = {.distance = true}},
    };
    CHECK_READS(describe_weights, cases);
}

static void ids(void **state)
{
    (void)state;
    static const ReadCase cases[] = {
        {"4 2\n2 1\n1 4\n", .result = "1|2|3|4: 1 0 1 0 1 0",
         .message = "kept 1 unlisted id as empty"},
        {"30 10\n10 200\n200 30\n", .result = "10|30|200: 1 1 1"},
        {"987654321987 55555555555\n7 55555555555\n7 7\n",
         .result = "7|55555555555|987654321987: 1 0 1"},
        {"1 2\n2 x\nx 1\n", .result = "1|2|x: 1 1 1"},
        {"1 2\n2 3\n3 4000000000\n", .message = "line 3: the id 4000000000 is past the limit"},
        {"1 2\n2 99999999999999999999999\n1 1\n", .message = "past the limit"},
        {"1 2\n2 4000000000\n", .result = "1|2|4000000000: 1 0 1",
         .options = {.format = FORMAT_EDGES}},
        {"1 2\n2 19999999\n1 1\n", .result = "1|2|19999999: 1 0 1"},
    };
    CHECK_READS(describe_weights, cases);
}

static void faults(void **state)
{
    (void)state;
    static const ReadCase cases[] = {
        {"1 2 5\n1 3 0.5\n2 3 7\n3 4 3\n4 1",
         .message = "line 5: the row has 2 fields where 3 are expected; the file may be truncated"},
        {"1 2 5\n1 3 0.5\n2 3 7\n3 4 3\n4", .message = "line 5"},
        {"1 2\n1 2 5\n1 3 0.5\n2 3 7\n3 4 3\n", .message = "line 1: the row has 2 fields"},
        {"a b\nb c\nc d\nd e 4\ne f\n", .message = "line 4: the row has 3 fields"},
        {"1 2 five\n1 3 0.5\n2 3 7\n3 4 3\n", .message = "line 1: 'five' is not a number"},
        {"a,b,5\na,c,0.5\nb,c,seven\nc,d,3\n", .message = "line 3: 'seven' is not a number"},
        {"a,b,five\na,b,5\na,c,0.5\nb,c,7\nc,d,3\n", .message = "line 1: 'five'"},
        {"a,b,5\na,c,0.5\n,c,7\nc,d,3\n", .message = "line 3: a name is empty"},
    };
    CHECK_READS(describe_weights, cases);
}

static void genomic_bins(void **state)
{
    (void)state;
    file_write("ids.bed", "c\t0\t10\t1\nc\t10\t20\t2\nc\t20\t30\t3\nd\t0\t5\t4\n");
    file_write(
        "table.tsv",
        "chrom\tstart\tend\tweight\nc\t0\t10\t0.5\nc\t10\t20\t\nc\t20\t30\t1\nd\t0\t5\t0.1\n");
    static const ReadCase cases[] = {
        {"1\t2\t5\n1\t4\t2\n", .result = BINNED, .message = "names from ids.bed",
         .options = {.bins = "ids.bed"}},
        {"0\t1\t5\n0\t3\t2\n", .result = BINNED, .options = {.bins = "table.tsv"}},
        {"bin1_id\tbin2_id\tcount\tbalanced\n0\t1\t5\t0.1\n0\t3\t2\t\n", .result = BINNED,
         .options = {.bins = "table.tsv"}},
        {"0 5 0 2\n5 0 0 0\n0 0 0 0\n2 0 0 0\n", .result = BINNED, .options = {.bins = "ids.bed"}},
        {"0\t1\t5\n0\t3\t2\n",
         .message = "0 is the id of no bin in ids.bed, whose 4 bins count from 1",
         .options = {.bins = "ids.bed"}},
        {"0,0.5\n0.5,0\n", .message = "it has 2 rows, but ids.bed has 4 bins",
         .options = {.bins = "ids.bed"}},
        {"chrom1\tstart1\tend1\tchrom2\tstart2\tend2\tcount\tbalanced\nc\t0\t10\tc\t0\t10\t9\t\nc\t"
         "0\t10\tc\t10\t20\t5\t0.1\nc\t0\t10\td\t0\t5\t2\t0.3\n",
         .result = BINNED, .options = {.bins = "table.tsv"}},
        {"chrom1\tstart1\tend1\tchrom2\tstart2\tend2\tcount\tbalanced\nc\t0\t10\tc\t0\t10\t9\t\nc\t"
         "0\t10\tc\t10\t20\t5\t0.1\nc\t0\t10\td\t0\t5\t2\t0.3\n",
         .result = "c:0-10|c:10-20|d:0-5: 5 2 0", .message = "a cooler dump of 2 chromosomes"},
        {"c\t0\t10\tc\t0\t10\t9\t\nc\t0\t10\tc\t10\t20\t5\t0.1\nc\t0\t10\td\t0\t5\t2\t0.3\n",
         .result = "c:0-10|c:10-20|d:0-5: 5 2 0"},
        {"c\t30\t35\tc\t10\t20\t4\n", .result = "c:10-20|c:20-30|c:30-35: 0 4 0",
         .message = "kept 1 unlisted bin"},
        {"c;0;10.000;c;10.000;20.000;4\n", .result = "c:0-10000|c:10000-20000: 4"},
        {"count,end2,start2,chrom2,end1,start1,chrom1\n4,20,10,c,10,0,c\n",
         .result = "c:0-10|c:10-20: 4"},
        {"c\t1\t10\tc\t21\t30\t4\n", .result = "c:1-10|c:11-20|c:21-30: 0 4 0"},
        {"c\t9000\t9010\tc\t9010\t9020\t4\n", .result = "c:9000-9010|c:9010-9020: 4"},
        {"c\t0\t10\tc\t90000000000\t90000000010\t4\n",
         .result = "c:0-10|c:90000000000-90000000010: 4"},
        {"chrom1\tstart1\tend1\tchrom2\tstart2\tend2\tcount\tbalanced\nc\t0\t10\tc\t0\t10\t9\t\nc\t"
         "0\t10\tc\t10\t20\t5\t0.1\nc\t0\t10\td\t0\t5\t2\t0.3\nc\t10\t20\td",
         .message = "line 5: the row has 4 fields"},
        {"0 0 1 .1\n0 1 5 .2\n0 2 2 .1\n1 1 1 .3\n1 2 4 .1\n2 2 1 .5\n", .result = "0|1|2: 5 2 4"},
    };
    CHECK_READS(describe_weights, cases);
}

static void matrix_market(void **state)
{
    (void)state;
    static const ReadCase cases[] = {
        {"%%MatrixMarket matrix coordinate real symmetric\n%comment\n4 4 4\n2 1 5\n3 1 .5\n3 2 "
         "7\n4 3 3\n",
         .result = FROM_ONE, .message = "Matrix Market"},
        {"%%MatrixMarket matrix coordinate pattern general\n3 3 2\n1 2\n2 1\n",
         .result = "1|2|3: 1 0 0", .message = "counted once"},
        {"%%MatrixMarket matrix array real symmetric\n3 3\n9\n1\n2\n9\n3\n9\n",
         .result = "1|2|3: 1 2 3"},
        {"%%MatrixMarket matrix array integer general\r\n2 2\r\n0\r\n4\r\n4\r\n0",
         .result = "1|2: 4"},
        {"%%MatrixMarket matrix coordinate real general\n3 3 2\n1 2 1\n",
         .message = "ends after 1 of 2 entries"},
        {"%%MatrixMarket matrix coordinate real general\n3 3 1\n1 2 1\n1 3 1\n",
         .message = "line 4: there are more entries"},
        {"%%MatrixMarket matrix coordinate real general\n3 3 1\n0 2 1\n",
         .message = "line 3: the index '0' is not from 1 to 3"},
        {"%%MatrixMarket matrix coordinate real general\n3 4 0\n", .message = "not square"},
        {"%%MatrixMarket matrix coordinate complex general\n1 1 0\n", .message = "'complex'"},
        {"%%MatrixMarket matrix coordinate real general\n0 0 0\n", .message = "no vertices"},
        {"%%MatrixMarket matrix coordinate real general\n4000000000 4000000000 1\n1 2 1\n",
         .message = "line 2: 4000000000 vertices are past the limit"},
        {"%%MatrixMarket matrix coordinate real general\n9 9 900000000000000\n",
         .message = "memory"},
        {"%%MatrixMarket matrix array real general\n1000000 1000000\n",
         .message = "past the limit"},
    };
    CHECK_READS(describe_weights, cases);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings),
        cmocka_unit_test(headers),
        cmocka_unit_test(repeats_and_loops),
        cmocka_unit_test(doubt_is_asked_about),
        cmocka_unit_test(ids),
        cmocka_unit_test(faults),
        cmocka_unit_test(genomic_bins),
        cmocka_unit_test(matrix_market),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
