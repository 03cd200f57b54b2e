// Truths, starts and answers.
#include "support/reading.h"

static bool describe(const ReadOptions *options, const char *const *list, bool sides, char *result,
                     char *message)
{
    Pool pool = {0};
    Names names = {0};
    Names aside = {0};
    for (size_t i = 0; i < 5; i++) {
        names_intern(i < 4 ? &names : &aside, &pool, list[i], strlen(list[i]));
    }
    Answer answer;
    Error error = {""};
    const bool ok =
        read_answer(options, &(KnownNames){&names, &aside, sides, false}, &pool, &answer, &error);
    text_format(message, DESCRIPTION_BYTES, "%s", error.text);
    *result = '\0';
    for (size_t i = 0; ok && i < answer.edge_count; i++) {
        const Edge edge = answer.edges[i];
        text_append(result, DESCRIPTION_BYTES, "%c%c=%g ", 'A' + edge.u, 'A' + edge.v, edge.value);
    }
    for (size_t i = 0; ok && answer.kind != ANSWER_EDGES && i < answer.n; i++) {
        text_append(result, DESCRIPTION_BYTES, "%c",
                    sides ? describe_label(&answer, i) : (char)('A' + answer.order[i]));
    }
    pool_free(&pool);
    return ok;
}

// Results call the first four A, B, C and D. The fifth is set aside.
static const char *const numbers[] = {"1", "2", "3", "4", "5"};
static const char *const words[] = {"ann", "Smith, J.", "#tag", "=x y", "empty"};

static bool numbered_ring(const ReadOptions *options, char *result, char *message)
{
    return describe(options, numbers, false, result, message);
}

static bool named_ring(const ReadOptions *options, char *result, char *message)
{
    return describe(options, words, false, result, message);
}

static bool numbered_sides(const ReadOptions *options, char *result, char *message)
{
    return describe(options, numbers, true, result, message);
}

static bool named_sides(const ReadOptions *options, char *result, char *message)
{
    return describe(options, words, true, result, message);
}

static void orders_of_numbers(void **state)
{
    (void)state;
    static const ReadCase cases[] = {
        {"2\n4\n1\n3\n", .result = "BDAC"},
        {"2\n5\n4\n1\n3\n", .result = "BDAC"},
        {"\ufeff2.0\r\n\r\n4.0\r\n1.0\r\n3.000000000000000000e+00", .result = "BDAC"},
        {"# best\norder\n2\n4\n1\n3\n", .result = "BDAC"},
        {"2 4 1 3\n", .result = "BDAC"},
        {"2,\n4,\n1,\n3,\n", .result = "BDAC"},
        {"2\n4\n1\n3\n2\n", .result = "BDAC"},
        {"\"\",\"x\"\n\"1\",2\n\"2\",4\n\"3\",1\n\"4\",3\n", .result = "BDAC"},
        {"\"x\"\n\"1\" 2\n\"2\" 4\n\"3\" 1\n\"4\" 3\n", .result = "BDAC"},
        {",0\n0,2\n1,4\n2,1\n3,3\n", .result = "BDAC"},
        {"1\n3\n0\n2\n", .message = "line 3: '0' is not a vertex: this file seems to count from 0, "
                                    "but the data's vertices count from 1"},
        {"name,position\n1,3\n2,1\n3,4\n4,2\n", .result = "BDAC"},
        {"rank\tvertex\n1\t2\n2\t4\n3\t1\n4\t3\n", .result = "BDAC"},
        {",id,pos\n0,1,2\n1,2,0\n2,3,3\n3,4,1\n", .result = "BDAC"},
        {"1,3\n2,1\n3,4\n4,2\n", .message = "could be edges, or vertices and their positions"},
        {"source,target\n1,3\n2,1\n3,4\n4,2\n", .result = "AB=1 AC=1 BD=1 CD=1 "},
        {"2\n4\n1\n", .message = "the name '3' is missing"},
        {"2\n4\n", .message = "2 of the 4 names are missing, starting with '1'"},
        {"2\n4\n4\n3\n", .message = "line 3: the name '4' is repeated from line 2"},
        {"2\n4\n9\n3\n", .message = "line 3: '9' is an unknown name"},
        {"", .message = "empty"},
    };
    CHECK_READS(numbered_ring, cases);
}

static void orders_of_names(void **state)
{
    (void)state;
    static const ReadCase cases[] = {
        {"#tag\nann\n=x y\nSmith, J.\n", .result = "CADB"},
        {"name\n\"#tag\"\nann\n'=x y\n\"Smith, J.\"\n", .result = "CADB"},
        {"My order, by hand\n# comment\n#tag\nann\n=x y\nSmith, J.\n", .result = "CADB"},
        {"Ann\n#tag\n=x y\nSmith, J.\n",
         .message = "line 1: 'Ann' is an unknown name; the data has instead 'ann'"},
        {"marker,position\nann,1200.5\n\"#tag\",-3\n=x y,1e4\n\"Smith, J.\",20000\nempty,NA\n",
         .result = "CADB"},
        {"name,rank\nann,1\n\"#tag\",2\n=x y,2\n\"Smith, J.\",4\n",
         .message = "has the same position as"},
        {"ann\nZo\u00eb\n", .message = "--encoding applies to this file too",
         .options = {.encoding = "latin1"}},
        {"ann\tR\n#tag\tD\n=x y\tR\nSmith, J.\tD\n", .message = "sides go with"},
        {"ann\nSmith, J.\n#tag\n=x y\n", .result = "ABCD",
         .options = {.encoding = "utf-16", .own_output = true}},
        {"Zo\xeb\n", .message = "convert this file with iconv",
         .options = {.encoding = "latin1", .own_output = true}},
    };
    CHECK_READS(named_ring, cases);
}

static void edges(void **state)
{
    (void)state;
    static const ReadCase cases[] = {
        {"1\t2\n4\t3\n2\t1\n", .result = "AB=1 CD=1 "},
        {"source,target,weight\n1,2,0.5\n3,2,1\n3,4,0\n", .result = "AB=0.5 BC=1 "},
        {"1 3\n1 4\n2 3\n2 4\n", .result = "AC=1 AD=1 BC=1 BD=1 "},
        {"1 1\n2 1\n3 2\n4 2\n", .message = "sides go with"},
        {"1 2\n2 3\n3 4\n", .result = "AB=1 BC=1 CD=1 "},
        {"1 2\n", .result = "AB=1 "},
        {"1 2\n1 3\n2 9\n", .message = "line 3: '9' is an unknown name"},
        {"1 2 7\n", .message = "from 0 to 1"},
    };
    CHECK_READS(numbered_ring, cases);
}

static void sides_of_numbers(void **state)
{
    (void)state;
    static const ReadCase cases[] = {
        {"1\t+1\n2\t-1\n3\t0\n4\t1\n", .result = "+-0+"},
        {"4,0\n3,1\n2,0\n1,1\n", .result = "+-+-"},
        {"1 1\n2 2\n3 2\n4 2\n", .result = "+---"},
        {"1.0\tR\n2.0\tD\n3.0\tna\n4.0\t\n5.0\tR\n", .result = "-+00"},
        {"1 Mr. Hi\n2 Officer\n3 Mr. Hi\n4 Mr. Hi\n", .result = "+-++"},
        {"id;club\n1;b\n2;a\n3;a\n4;b\n", .result = "-++-"},
        {",id,club\n0,1,b\n1,2,a\n2,3,a\n3,4,b\n", .result = "-++-"},
        {"congress,icpsr,state,party_code\n9,4,NY,100\n9,3,CA,200\n9,2,NY,200\n9,1,TX,100\n",
         .result = "+--+"},
        {"0\ta\n1\ta\n2\tb\n3\tb\n", .message = "seems to count from 0"},
        {"1\ta\n2\tb\n3\tc\n4\ta\n", .result = "1231"},
        {"1 g10\n2 g9\n3 G10\n4 a\n", .result = "3231"},
        {"1,0\n2,1\n3,2\n4,0\n", .result = "1231"},
        {"1,-1\n2,0\n3,2\n4,0\n", .result = "3121"},
        {"1 a\n2 b\n3 c\n4 d\n", .message = "no two vertices share a label"},
        {"congress,icpsr,party_code\n9,99910,200\n9,4,100\n9,3,328\n9,2,200\n9,1,100\n",
         .result = "1231"},
        {"1\ta\n2\tb\n4\ta\n", .message = "the name '3' is missing"},
        {"1\n2\n3\n4\n", .message = "line 1: expected a name and then its side"},
    };
    CHECK_READS(numbered_sides, cases);
}

static void sides_of_names(void **state)
{
    (void)state;
    static const ReadCase cases[] = {
        {"#tag\t+1\nann\t-1\nSmith, J.\t-1\n=x y\t+1\n", .result = "--++"},
        {"\"\",\"x\"\n\"ann\",\"R\"\n\"Smith, J.\",\"D\"\n\"#tag\",\"D\"\n\"=x y\",\"D\"\n",
         .result = "-+++"},
        {"\"x\"\n\"ann\" \"R\"\n\"Smith, J.\" \"D\"\n\"#tag\" \"D\"\n\"=x y\" \"D\"\n",
         .result = "-+++"},
    };
    CHECK_READS(named_sides, cases);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(orders_of_numbers),
        cmocka_unit_test(orders_of_names),
        cmocka_unit_test(edges),
        cmocka_unit_test(sides_of_numbers),
        cmocka_unit_test(sides_of_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
