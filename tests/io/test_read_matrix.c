// Dense matrices in text, as people and programs write them.
#include "support/reading.h"

#define NAMED "a|b|c|d: 5 0.5 0 7 1 3"
#define BARE "1|2|3|4: 5 0.5 0 7 1 3"
#define FROM_ZERO "0|1|2|3: 5 0.5 0 7 1 3"

static void separators_and_line_endings(void **state)
{
    (void)state;
    static const ReadCase cases[] = {
        {",a,b,c,d\na,0,5,0.5,0\nb,5,0,7,1\nc,0.5,7,0,3\nd,0,1,3,0\n", .result = NAMED,
         .message = "read in.txt as a 4 x 4 matrix (commas, with names)"},
        {"0,5,0.5,0\n5,0,7,1\n0.5,7,0,3\n0,1,3,0\n", .result = BARE, .message = "no names"},
        {"\ta\tb\tc\td\na\t0\t5\t0.5\t0\nb\t5\t0\t7\t1\nc\t0.5\t7\t0\t3\nd\t0\t1\t3\t0\n",
         .result = NAMED, .message = "tabs"},
        {";a;b;c;d\na;0;5;0,5;0\nb;5;0;7;1\nc;0,5;7;0;3\nd;0;1;3;0\n", .result = NAMED,
         .message = "decimal commas"},
        {"0\t5\t0,5\t0\n5\t0\t7\t1\n0,5\t7\t0\t3\n0\t1\t3\t0\n", .result = BARE},
        {"0 5 0,5 0\n5 0 7 1\n0,5 7 0 3\n0 1 3 0\n", .result = BARE},
        {"   a   b    c  d\na  0   5  0.5  0\nb  5   0    7  1\nc  .5  7    0  3\nd  0 \t1    3  0 "
         " \n",
         .result = NAMED, .message = "spaces"},
        {", a, b, c, d\na, 0, 5, 0.5, 0\nb, 5, 0, 7, 1\nc, 0.5, 7, 0, 3\nd, 0, 1, 3, 0\n",
         .result = NAMED},
        {"\ufeff,a,b,c,d\r\na,0,5,0.5,0\r\nb,5,0,7,1\r\nc,0.5,7,0,3\r\nd,0,1,3,0", .result = NAMED},
        {"0,5,0.5,0\r5,0,7,1\r0.5,7,0,3\r0,1,3,0\r", .result = BARE},
        {",a,b,c,d,\na,0,5,0.5,0,\nb,5,0,7,1,\nc,0.5,7,0,3,\nd,0,1,3,0,\n", .result = NAMED},
        {"0,5,0.5,0,,\n5,0,7,1,,\n0.5,7,0,3,,\n0,1,3,0,,\n", .result = BARE},
        {"0\t5\t0.5\t0\t\n5\t0\t7\t1\t\n0.5\t7\t0\t3\t\n0\t1\t3\t0\t\n", .result = BARE},
        {",a,b,c,d\na,0,5,0.5,0,\nb,5,0,7,1,\nc,0.5,7,0,3,\nd,0,1,3,0,\n", .result = NAMED},
        {"\n\n,a,b,c,d\na,0,5,0.5,0\n\n,,,,\nb,5,0,7,1\nc,0.5,7,0,3\nd,0,1,3,0\n \n,,,,\n",
         .result = NAMED},
        {",,,\n0,5,0.5,0\n,,,\n5,0,7,1\n0.5,7,0,3\n0,1,3,0\n,,,\n", .result = BARE},
        {"\"0\",\"5\",\"0,5\",\"0\"\n\"5\",\"0\",\"7\",\"1\"\n\"0,5\",\"7\",\"0\",\"3\"\n\"0\","
         "\"1\",\"3\",\"0\"\n",
         .result = BARE},
    };
    CHECK_READS(describe_weights, cases);
}

static void titles_and_comments(void **state)
{
    (void)state;
    static const ReadCase cases[] = {
        {"Contacts, spring 2024\n\n,a,b,c,d\na,0,5,0.5,0\nb,5,0,7,1\nc,0.5,7,0,3\nd,0,1,3,0\n",
         .result = NAMED, .message = "skipped 1 title line"},
        {"Contacts,,,,\nYear,2024,,,\n,,,,\n,a,b,c,d\na,0,5,0.5,0\nb,5,0,7,1\nc,0.5,7,0,3\nd,0,1,3,"
         "0\n",
         .result = NAMED, .message = "skipped 2 title lines"},
        {"Table 1\n0 5 0.5 0\n5 0 7 1\n0.5 7 0 3\n0 1 3 0\n", .result = BARE},
        {"Contacts between the four parts\n0 5 0.5 0\n5 0 7 1\n0.5 7 0 3\n0 1 3 0\n",
         .result = BARE},
        {"Contacts between four parts\n\n0 5 0.5 0\n5 0 7 1\n0.5 7 0 3\n0 1 3 0\n", .result = BARE,
         .message = "skipped 1 title line"},
        {"Contacts between four parts\n0 5 0.5 0\n5 0 7 1\n0.5 7 0 3\n0 1 3 0\n",
         .message = "give --skip 1 if it is a title, or --skip 0 if these are names"},
        {"Tabelle 3. Stile benachbarter\n0\n5 0\n0.5 7 0\n0 1 3 0\n", .message = "--skip 1"},
        {"Contacts between four parts\n0 5 0.5 0\n5 0 7 1\n0.5 7 0 3\n0 1 3 0\n", .result = BARE,
         .options = {.skip = 1, .skip_stated = true}},
        {"Ann bob cy di\n0 5 0.5 0\n5 0 7 1\n0.5 7 0 3\n0 1 3 0\n",
         .result = "Ann|bob|cy|di: 5 0.5 0 7 1 3", .options = {.skip_stated = true}},
        {"Contacts between four parts\na 0 5 0.5 0\nb 5 0 7 1\nc 0.5 7 0 3\nd 0 1 3 0\n",
         .message = "if this line is a title, give --skip 1"},
        {"IL IN OH MI\n0 5 0.5 0\n5 0 7 1\n0.5 7 0 3\n0 1 3 0\n",
         .result = "IL|IN|OH|MI: 5 0.5 0 7 1 3"},
        {"the of and in\n0 5 0.5 0\n5 0 7 1\n0.5 7 0 3\n0 1 3 0\n",
         .result = "the|of|and|in: 5 0.5 0 7 1 3"},
        {",a,b,c,All\na,0,5,1,6\nb,5,0,7,12\nc,1,7,0,8\nAll,6,12,8,26\n",
         .message = "the row and column 'All' hold totals"},
        {",a,b,ALL\na,0,5,1\nb,5,0,7\nALL,1,7,0\n", .result = "a|b|ALL: 5 1 7"},
        {"     [,1] [,2] [,3] [,4]\n[1,] 0 5 1 0\n[2,] 5 0 7 1\n[3,] 1 7 0 3\n[4,] 0 1 3 0\n",
         .message = "printed for reading"},
        {"Map\tRegions\ta\tb\tc\na\ta\t0\t5\t1\nb\tb\t5\t0\t7\nc\tc\t1\t7\t0\n",
         .result = "a|b|c: 5 1 7"},
        {"Contacts\n0,5,0.5,0\n5,0,7,1\n0.5,7,0,3\n0,1,3,0\n", .result = BARE},
        {"Contacts\na,0,5,0.5,0\nb,5,0,7,1\nc,0.5,7,0,3\nd,0,1,3,0\n", .result = NAMED},
        {"Contacts,,,,\na,0,5,0.5,0\nb,5,0,7,1\nc,0.5,7,0,3\nd,0,1,3,0\n", .result = NAMED},
        {"sep=;\n;a;b;c;d\na;0;5;0.5;0\nb;5;0;7;1\nc;0.5;7;0;3\nd;0;1;3;0\n", .result = NAMED},
        {"# made by \"hand\n#version 2\n% more\n,a,b,c,d\na,0,5,0.5,0\nb,5,0,7,1\n# half "
         "way\nc,0.5,7,0,3\nd,0,1,3,0\n",
         .result = NAMED},
        {"# my small test matrix\n0 5 0.5 0\n5 0 7 1\n0.5 7 0 3\n0 1 3 0\n", .result = BARE},
        {"4\na 0 5 0.5 0\nb 5 0 7 1\nc 0.5 7 0 3\nd 0 1 3 0\n", .result = NAMED},
    };
    CHECK_READS(describe_weights, cases);
}

static void what_programs_write(void **state)
{
    (void)state;
    static const ReadCase cases[] = {
        // R: write.csv, without names, and write.table
        {"\"\",\"a\",\"b\",\"c\",\"d\"\n\"a\",0,5,0.5,0\n\"b\",5,0,7,1\n\"c\",0.5,7,0,3\n\"d\",0,1,"
         "3,0\n",
         .result = NAMED},
        {"\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",0,5,0.5,0\n\"2\",5,0,7,1\n\"3\",0.5,7,0,3\n\"4\","
         "0,1,3,0\n",
         .result = BARE},
        {"\"a\" \"b\" \"c\" \"d\"\n\"a\" 0 5 0.5 0\n\"b\" 5 0 7 1\n\"c\" 0.5 7 0 3\n\"d\" 0 1 3 "
         "0\n",
         .result = NAMED},
        {"\"V1\" \"V2\" \"V3\" \"V4\"\n\"1\" 0 5 0.5 0\n\"2\" 5 0 7 1\n\"3\" 0.5 7 0 3\n\"4\" 0 1 "
         "3 0\n",
         .result = BARE},
        {"a\tb\tc\td\na\t0\t5\t0.5\t0\nb\t5\t0\t7\t1\nc\t0.5\t7\t0\t3\nd\t0\t1\t3\t0\n",
         .result = NAMED},
        {"\"\",\"X1a\",\"b.b\",\"c\",\"d\"\n1a,0,5,0.5,0\nb b,5,0,7,1\nc,0.5,7,0,3\nd,0,1,3,0\n",
         .result = "1a|b b|c|d: 5 0.5 0 7 1 3"},
        // pandas
        {",0,1,2,3\n0,0,5,0.5,0\n1,5,0,7,1\n2,0.5,7,0,3\n3,0,1,3,0\n", .result = FROM_ZERO},
        {"0,1,2,3\n0,5,0.5,0\n5,0,7,1\n0.5,7,0,3\n0,1,3,0\n", .result = FROM_ZERO},
        {"0,0,5,0.5,0\n1,5,0,7,1\n2,0.5,7,0,3\n3,0,1,3,0\n", .result = FROM_ZERO},
        {"a,b,c,d\n0,5,0.5,0\n5,0,7,1\n0.5,7,0,3\n0,1,3,0\n", .result = NAMED},
        {",a,b,c,d\n0,0,5,0.5,0\n1,5,0,7,1\n2,0.5,7,0,3\n3,0,1,3,0\n", .result = NAMED},
        {",0,1,2,3\na,0,5,0.5,0\nb,5,0,7,1\nc,0.5,7,0,3\nd,0,1,3,0\n", .result = NAMED},
        {"gene,a,b,c,d\na,0,5,0.5,0\nb,5,0,7,1\nc,0.5,7,0,3\nd,0,1,3,0\n", .result = NAMED},
        // NumPy
        {"0.000000000000000000e+00 5.000000000000000000e+00\n5.000000000000000000e+00 "
         "0.000000000000000000e+00\n",
         .result = "1|2: 5", .options = {.format = FORMAT_MATRIX}},
        {"# a,b,c,d\n0,5,0.5,0\n5,0,7,1\n0.5,7,0,3\n0,1,3,0\n", .result = NAMED},
        {"# a b c d\n0 5 0.5 0\n5 0 7 1\n0.5 7 0 3\n0 1 3 0\n", .result = NAMED},
    };
    CHECK_READS(describe_weights, cases);
}

static void names(void **state)
{
    (void)state;
    static const ReadCase cases[] = {
        {",\"Smith, J.\",\"Zoë \"\"Z\"\"\",東京,Αθήνα\n\"Smith, J.\",0,5,0.5,0\n\"Zoë "
         "\"\"Z\"\"\",5,0,7,1\n東京,0.5,7,0,3\nΑθήνα,0,1,3,0\n",
         .result = "Smith, J.|Zoë \"Z\"|東京|Αθήνα: 5 0.5 0 7 1 3"},
        {"a, x\t0\t5\t0.5\t0\n5\" b\t5\t0\t7\t1\nc;\t0.5\t7\t0\t3\nd\t0\t1\t3\t0\n",
         .result = "a, x|5\" b|c;|d: 5 0.5 0 7 1 3"},
        {"\"a\nz\",0,5,0.5,0\nb,5,0,7,1\nNA,0.5,7,0,3\nd,0,1,3,0\n",
         .result = "a\nz|b|NA|d: 5 0.5 0 7 1 3"},
        {",40,10,30,20\n40.0,0,5,0.5,0\n10.0,5,0,7,1\n30.0,0.5,7,0,3\n20.0,0,1,3,0\n",
         .result = "40|10|30|20: 5 0.5 0 7 1 3"},
        {"id,40,10,30,20\n40,0,5,0.5,0\n10,5,0,7,1\n30,0.5,7,0,3\n20,0,1,3,0\n",
         .result = "40|10|30|20: 5 0.5 0 7 1 3"},
        {"40 10 30 20\n40 0 5 0.5 0\n10 5 0 7 1\n30 0.5 7 0 3\n20 0 1 3 0\n",
         .result = "40|10|30|20: 5 0.5 0 7 1 3"},
        {"40,10,30,20\n0,5,0.5,0\n5,0,7,1\n0.5,7,0,3\n0,1,3,0\n",
         .result = "40|10|30|20: 5 0.5 0 7 1 3"},
        {",007,7,1E5,1.10\n007,0,5,0.5,0\n7,5,0,7,1\n1E5,0.5,7,0,3\n1.10,0,1,3,0\n",
         .result = "007|7|1E5|1.10: 5 0.5 0 7 1 3"},
        {",1,2,X,Y\n1,0,5,0.5,0\n2,5,0,7,1\nX,0.5,7,0,3\nY,0,1,3,0\n",
         .result = "1|2|X|Y: 5 0.5 0 7 1 3"},
        {",d,a,c,b\na,0,0,0.5,5\nb,1,5,7,0\nc,3,0.5,0,7\nd,0,0,3,1\n", .result = NAMED,
         .message = "put the columns in the order of the rows"},
        {"d,c,b,a,name\n0,0.5,5,0,a\n1,7,0,5,b\n3,0,7,0.5,c\n0,3,1,0,d\n", .result = NAMED},
        {",kind,a,b,c,d,note\na,x,0,5,0.5,0,p\nb,x,5,0,7,1,q\nc,y,0.5,7,0,3,r\nd,y,0,1,3,0,s\n",
         .result = NAMED, .message = "ignored columns 'kind', 'note'"},
        {",a,b,c,d\na,0,5,0.5,0\nb,5,0,7,1\nc,0.5,7,0,3\nd,0,1,3,0\n** p < .01,,,,\n",
         .message = "if it is a footer"},
        {"id,name,a,b,c,d\n1,a,0,5,0.5,0\n2,b,5,0,7,1\n3,c,0.5,7,0,3\n4,d,0,1,3,0\n",
         .result = NAMED},
        {"4\na 0 5 0.5\n0\nb 5 0 7\n1\nc 0.5 7 0\n3\nd 0 1 3\n0\n", .result = NAMED},
        {"3\nChimpanzee0.00 5.00 1.00\nHomo sap  5.00 0.00 9.00\nOrang-utan1.00 9.00 0.00\n",
         .result = "Chimpanzee|Homo sap|Orang-utan: 5 1 9"},
        {",a,b,c,e\na,0,5,0.5,0\nb,5,0,7,1\nc,0.5,7,0,3\nd,0,1,3,0\n",
         .message = "line 1: the column 'e' has no row"},
        {",a,b,c,d\na,0,5,0.5,0\nb,5,0,7,1\na,0.5,7,0,3\nd,0,1,3,0\n",
         .message = "line 4: the name 'a' is repeated"},
        {"a,b,a,d\n0,5,0.5,0\n5,0,7,1\n0.5,7,0,3\n0,1,3,0\n",
         .message = "line 1: the name 'a' is repeated"},
        {",a,b,c,d\na,0,5,0.5,0\nb,5,0,7,1\n,0.5,7,0,3\nd,0,1,3,0\n",
         .message = "line 4: a name is empty"},
    };
    CHECK_READS(describe_weights, cases);
}

static void triangles(void **state)
{
    (void)state;
    static const ReadCase cases[] = {
        {"0\n5 0\n0.5 7 0\n0 1 3 0\n", .result = BARE,
         .message = "lower triangle of a 4 x 4 matrix, with its diagonal"},
        {"1,5,0.5,0\n1,7,1\n1,3\n1\n", .result = BARE, .message = "upper triangle"},
        {"a 9\nb 5 8\nc 0.5 7 2\nd 0 1 3 4\n", .result = NAMED},
        {"4\na\nb 5\nc 0.5 7\nd 0 1 3\n", .result = NAMED, .message = "without its diagonal"},
        {"Title\na 0\nb 5 0\nc 0.5 7 0\nd 0 1 3 0\n", .result = NAMED},
        {"a,5,0.5,0\nb,7,1\nc,3\nd\n", .result = NAMED},
        {"a,b,c,d\n5\n0.5,7\n0,1,3\n", .result = NAMED},
        {",a,b,c,d\na,,,,\nb,5,,,\nc,0.5,7,,\nd,0,1,3,\n", .result = NAMED,
         .message = "mirrored the lower"},
        {"a,,,,\nb,5,,,\nc,0.5,7,,\nd,0,1,3,\n", .result = NAMED},
        {"0,,,\n5,0,,\n0.5,7,0,\n0,1,3,0\n", .result = BARE},
        {",5,0.5,0\n,,7,1\n,,,3\n,,,\n", .result = BARE},
        {"0 5 0.5 0\n0 0 7 1\n0 0 0 3\n0 0 0 0\n", .result = BARE, .message = "mirrored the upper"},
        {"1 NA NA NA\n5 1 NA NA\n0.5 7 1 NA\n0 1 3 1\n", .result = BARE},
        {"NA\n5 NA\n0.5 7 NA\n0 1 3 NA\n", .result = BARE},
        {"5\n0.5 7\n0 1 3\n", .message = "give --diagonal yes or --diagonal no"},
        {"5\n0.5 7\n0 1 3\n", .result = BARE, .options = {.diagonal = DIAGONAL_NO}},
        {"9\n5 8\n0.5 7 2\n0 1 3 4\n", .result = BARE, .options = {.diagonal = DIAGONAL_YES}},
        {"0 5 0.5 0\n0 7 1\n0 3\n", .message = "truncated"},
    };
    CHECK_READS(describe_weights, cases);
}

static void values(void **state)
{
    (void)state;
    static const ReadCase cases[] = {
        {",a,b,c\na,0,NA,nan\nb,NA,0,?\nc,nan,?,0\n", .result = "a|b|c: nan nan nan",
         .message = "3 pairs missing"},
        {",a,b,c\na,0,,NaN\nb,,0,na\nc,NaN,na,0\n", .result = "a|b|c: nan nan nan"},
        {",a,b,c\na,0,#N/A,0\nb,#N/A,0,N/A\nc,0,N/A,0\n", .result = "a|b|c: nan 0 nan"},
        {"0,1,2\n,,\n,1,0.5\n,0.5,1\n", .result = "0|1|2: nan nan 0.5",
         .options = {.format = FORMAT_MATRIX}},
        {"a,b,c,d\n1,0.5,3,\n0.5,1,9,\n3,9,1,\n,,,\n", .result = "a|b|c|d: 0.5 3 nan 9 nan nan"},
        {",70,30,50\n70,,1.5,2.0\n30,1.5,,9.0\n50,2.0,9.0,\n", .result = "70|30|50: 1.5 2 9"},
        {",1,,2\n1,,,4\n,,,\n2,4,,\n", .result = "1|2|3|4: 1 nan 2 nan 4 nan"},
        {",a,b,c\na,0,-1.5,+2E3\nb,-1.5,0,−4\nc,+2E3,−4,0\n", .result = "a|b|c: -1.5 2000 -4"},
        {",a,b,c\na,0,1e-20,3e20\nb,1e-20,0,1e-80\nc,3e20,1e-80,0\n",
         .result = "a|b|c: 1e-20 3e+20 0", .message = "2 values too small"},
        {",a,b,c\na,0,1e-300,2e-300\nb,1e-300,0,4e-300\nc,2e-300,4e-300,0\n",
         .result = "a|b|c: 1 2 4", .message = "multiplied the values by 1e+300"},
        {",a,b,c\na,0,1e300,2e300\nb,1e300,0,4e300\nc,2e300,4e300,0\n", .result = "a|b|c: 1 2 4"},
        {",a,b,c\na,0,1e300,1\nb,1e300,0,2\nc,1,2,0\n",
         .message = "line 2: the weight in row 1, column 2 is infinite, or too large"},
        {",a,b,c\na,0,1,2\nb,1,0,inf\nc,2,inf,0\n",
         .message = "line 3: the weight in row 2, column 3 is infinite"},
        {",a,b,c\na,0,-Infinity,1\nb,-Infinity,0,2\nc,1,2,0\n", .message = "infinite"},
        {"inf,1\n1,1e300\n", .result = "1|2: 1", .message = "ignored the diagonal"},
        {",a,b,c\na,0,0x10,1\nb,0x10,0,2\nc,1,2,0\n", .message = "line 2: '0x10' is not a number"},
        {",a,b,c\na,0,1,2\nb,1,0,1.2.3\nc,2,1.2.3,0\n",
         .message = "line 3: '1.2.3' is not a number"},
        {",a,b,c\na,0,1,NA\nb,3,0,2\nc,5,2,0\n", .result = "a|b|c: 2 5 2",
         .message = "not symmetric: averaged the two values of 1 pair"},
    };
    CHECK_READS(describe_weights, cases);
}

static void decimal_marks(void **state)
{
    (void)state;
    static const ReadCase cases[] = {
        {"\ta\tb\tc\na\t0\t1,234\t1\nb\t1,234\t0\t2\nc\t1\t2\t0\n",
         .message =
             "line 2: in '1,234' the comma could mark decimals or thousands; give --decimal"},
        {"\ta\tb\tc\na\t0\t1,234\t1\nb\t1,234\t0\t2\nc\t1\t2\t0\n", .result = "a|b|c: 1234 1 2",
         .options = {.decimal = DECIMAL_POINT}},
        {"\ta\tb\tc\na\t0\t1,234\t1\nb\t1,234\t0\t2\nc\t1\t2\t0\n", .result = "a|b|c: 1.234 1 2",
         .options = {.decimal = DECIMAL_COMMA, .weights = true}},
        {"\ta\tb\tc\na\t0\t1,234\t0,5\nb\t1,234\t0\t2\nc\t0,5\t2\t0\n",
         .result = "a|b|c: 1.234 0.5 2"},
        {";a;b;c\na;0;1,234;1\nb;1,234;0;2\nc;1;2;0\n", .result = "a|b|c: 1.234 1 2",
         .options = {.weights = true}},
        {";a;b;c\na;0;1.234;1\nb;1.234;0;2\nc;1;2;0\n", .message = "--decimal"},
        {";a;b;c\na;0;1.234,5;2.000\nb;1.234,5;0;2\nc;2.000;2;0\n",
         .result = "a|b|c: 1234.5 2000 2"},
        {",a,b,c\na,0,\"1,234.5\",\"2,000\"\nb,\"1,234.5\",0,2\nc,\"2,000\",2,0\n",
         .result = "a|b|c: 1234.5 2000 2"},
        {";a;b;c\na;0;0.5;0,25\nb;0.5;0;2\nc;0,25;2;0\n",
         .message = "'0,25' has a decimal comma, but earlier values have a decimal point"},
    };
    CHECK_READS(describe_weights, cases);
}

static void shapes(void **state)
{
    (void)state;
    static const ReadCase cases[] = {
        {"", .message = "in.txt: the file is empty"},
        {"# nothing\n\n", .message = "there is no data"},
        {",a,b,c,d\n", .message = "no data"},
        {"0\n", .result = "1:"},
        {",a\na,1\n", .result = "a:"},
        {"0,0.5\n0.5,0\n", .result = "1|2: 0.5"},
        {",1,2\n1,0,5\n2,5,0\n", .result = "1|2: 5"},
        {"0 1 2\n1 0 3\n2 3 0\n",
         .message = "line 1: these 3 rows could be a 3 x 3 matrix or an edge list; give --format"},
        {"0 1 2\n1 0 3\n2 3 0\n", .result = "1|2|3: 1 2 3",
         .options = {.format = FORMAT_MATRIX, .weights = true}},
        {"0 1 2\n1 0 3\n2 3 0\n", .result = "0|1|2|3: 2.5 0 0 0 0 0",
         .options = {.format = FORMAT_EDGES}},
        {"1 0.5 2\n0.5 1 3\n2 3 1\n", .result = "1|2|3: 0.5 2 3"},
        {"1 2 3 4 5\n6 7 8 9 1\n", .message = "not square: it has 2 rows of 5 values"},
        {"1 2 3 4\n5 6 7 8\n9 1 2 3\n4 5 6 7\n8 9 1 2\n", .message = "the table is not square"},
        {"0.1 0.2 0.3\n0.4 0.5 0.6\n0.7 0.8 0.9\n0.1 0.2 0.3\n", .message = "not square"},
        {",a,b,c,d\na,0,5,0.5,0\nb,5,0,7,1\nc,0.5,7,0,3\n", .message = "truncated"},
        {"0,5,0.5,0\n5,0,7,1\n0.5,7,0,3\n", .message = "truncated"},
        {",a,b,c,d\na,0,5,0.5,0\nb,5,0,7,1\nc,0.5,7,0,3\nd,0,1",
         .message = "line 5: the row has 3 fields where 5 are expected; the file may be truncated"},
        {"0,5,0.5,0\n5,0,7\n0.5,7,0,3\n0,1,3,0\n", .message = "line 2: the row has 3 fields"},
        {"0,5,0.5,0\n5,0,7,1,1\n0.5,7,0,3\n0,1,3,0\n", .message = "line 2: the row has 5 fields"},
        {"0,x,0.5,0\n5,0,7,1\n0.5,7,0,3\n0,1,3,0\n", .message = "line 1: 'x' is not a number"},
        {",a,b,c,d\na,0,5,0.5,0\n\"b,5,0,7,1\nc,0.5,7,0,3\nd,0,1,3,0\n",
         .message = "line 3: a quote is never closed"},
        {"name,p,q,r\nann,y,n,y\nbob,n,n,y\n", .message = "--samples"},
    };
    CHECK_READS(describe_weights, cases);
}

static void distances(void **state)
{
    (void)state;
    static const ReadCase cases[] = {
        {"1e-16 1 3 6\n1 -2e-16 2 5\n3 2 0 3\n6 5 3 0\n",
         .message = "looks like a distance matrix"},
        {"0 150 60 30\n150 0 150 60\n60 150 0 150\n30 60 150 0\n",
         .result = "1|2|3|4: 150 60 30 150 60 150"},
        {",a,b,c\na,0,3,7\nb,3,0,5\nc,7,5,0\n", .message = "give --distance"},
        {",a,b,c\na,999,3,7\nb,3,999,5\nc,7,5,999\n", .message = "give --distance"},
        {",a,b,c\na,8,3,7\nb,3,8,5\nc,7,5,8\n", .result = "a|b|c: 3 7 5"},
        {"0 1 3 6 10\n1 0 2 5 9\n3 2 0 3 7\n6 5 3 0 4\n10 9 7 4 0\n",
         .message = "looks like a distance matrix"},
        {"0 1 3 6 10\n1 0 2 5 9\n3 2 0 3 7\n6 5 3 0 4\n10 9 7 4 0\n",
         .result = "1|2|3|4|5: 9 7 4 0 8 5 1 7 3 6", .message = "the weight 10 - d",
         .options = {.distance = true}},
        {"0 1 3 6 10\n1 0 2 5 9\n3 2 0 3 7\n6 5 3 0 4\n10 9 7 4 0\n",
         .result = "1|2|3|4|5: 1 3 6 10 2 5 9 3 7 4", .options = {.weights = true}},
        {",a,b,c\na,0,1,inf\nb,1,0,NA\nc,inf,NA,0\n", .result = "a|b|c: 1 0 nan",
         .options = {.distance = true}},
        {",a,b,c\na,0,1,2\nb,1,0,1e30\nc,2,1e30,0\n", .result = "a|b|c: 1999 1998 0",
         .options = {.distance = true}},
    };
    CHECK_READS(describe_weights, cases);
}

static void encodings(void **state)
{
    (void)state;
    static const ReadCase cases[] = {
        {",a,\351,c\na,0,1,1\n\351,1,0,2\nc,1,2,0\n",
         .message = "line 1: byte 0xe9 is not UTF-8 text; name the encoding, as in --encoding"},
        {",a,\351,c\na,0,1,1\n\351,1,0,2\nc,1,2,0\n", .result = "a|é|c: 1 1 2",
         .options = {.encoding = "latin1", .weights = true}},
        {",a,b,c\na,0,1,1\n\351,1,0,2\nc,1,2,0\n", .message = "line 3: this is not ascii text",
         .options = {.encoding = "ascii"}},
        {",a,b,c\na,0,1,1\nb,1,0,2\nc,1,2,0\n", .message = "--encoding klingon is unknown",
         .options = {.encoding = "klingon"}},
        {"\211HDF\r\n", .message = "HDF5"},
        {"BZh31AY&SY", .message = "bzip2"},
        {"PK\003\004", .message = "save the table as CSV"},
    };
    CHECK_READS(describe_weights, cases);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(separators_and_line_endings),
        cmocka_unit_test(titles_and_comments),
        cmocka_unit_test(what_programs_write),
        cmocka_unit_test(names),
        cmocka_unit_test(triangles),
        cmocka_unit_test(values),
        cmocka_unit_test(decimal_marks),
        cmocka_unit_test(shapes),
        cmocka_unit_test(distances),
        cmocka_unit_test(encodings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
