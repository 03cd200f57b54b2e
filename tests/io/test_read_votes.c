// Votes, wide and long.
#include "support/reading.h"

#define NAMED "ann:+-+ bob:--0 cy:++-"
#define BARE "1:+-+ 2:--0 3:++-"

static void codings(void **state)
{
    (void)state;
    static const ReadCase cases[] = {
        {"name,p,q,r\nann,1,-1,1\nbob,-1,-1,NA\ncy,1,1,-1\n", .result = NAMED,
         .message = "a table of votes by 3 voters in 3 polls; +1/-1; 1 absence"},
        {"name,p,q,r\nann,+1,-1,+1\nbob,-1,-1,0\ncy,+1,+1,-1\n", .result = NAMED},
        {"name,p,q,r\nann,1,0,1\nbob,0,0,?\ncy,1,1,0\n", .result = NAMED, .message = "1/0"},
        {"name,p,q,r\nann,1.0,0.0,1.0\nbob,0.0,0.0,\ncy,1.0,1.0,0.0\n", .result = NAMED},
        {"name,p,q,r\nann,y,N,y\nbob,N,N,nan\ncy,y,y,N\n", .result = NAMED, .message = "yes/no"},
        {"name,p,q,r\nann,Yea,nay,Yea\nbob,nay,nay,Not Voting\ncy,Yea,Yea,nay\n", .result = NAMED},
        {"name,p,q,r\nann,TRUE,FALSE,TRUE\nbob,FALSE,FALSE,NA\ncy,TRUE,TRUE,FALSE\n",
         .result = NAMED},
        {"name,p,q,r\nann,1,6,2\nbob,5,6,9\ncy,1,1,6\n", .result = NAMED,
         .message = "Voteview's codes"},
        {"name,p,q,r\nann,1,4,2\nbob,5,3,1\ncy,3,1,1\n", .message = "with --yes CODES"},
        {"name,p,q,r\nann,7,4,2\nbob,5,3,6\ncy,3,1,4\n", .message = "with --yes CODES"},
        {"ann,1,0,9\nbob,1,1,7\n", .message = "nobody ever votes no",
         .options = {.format = FORMAT_VOTEVIEW}},
        {"ann,1,0,9\nbob,4,1,7\n", .result = "ann:+00 bob:-+0",
         .options = {.format = FORMAT_VOTEVIEW}},
        {"name,p,q,r\nann,1,2,1\nbob,2,2,NA\ncy,1,1,2\n",
         .message = "line 2: '2' is not a vote among 1/0"},
        {"name,p,q,r\nann,1,0,1\nbob,0,0,9\ncy,1,1,0\n", .message = "line 3: '9' is not a vote"},
        {"name,p,q,r\nann,1,-1,1\nbob,-1,-1,5\ncy,1,1,-1\n",
         .message = "line 3: '5' is not a vote among +1/-1"},
        {"name,p,q,r\nann,y,n,y\nbob,n,n,0\ncy,y,y,n\n",
         .message = "line 3: '0' is not a vote among yes/no"},
        {"name,p,q,r\nann,y,n,y\nbob,n,n,maybe\ncy,y,y,n\n",
         .message = "line 3: 'maybe' is not a vote"},
        {"name,p,q,r\nann,1,-1,1\nbob,x,-1,NA\ncy,1,1,-1\n",
         .message = "line 3: 'x' is not a vote"},
        {"name,p,q,r\nann,0.5,0.2,0.5\nbob,0.2,0.2,1.5\ncy,0.5,0.5,0.2\n",
         .message = "in no known coding"},
    };
    CHECK_READS(describe_votes, cases);
}

static void stated_codes(void **state)
{
    (void)state;
    static const char letters[] = "name,p,q,r\nann,A,B,A\nbob,B,B,H\ncy,A,A,B\n";
    static const ReadCase cases[] = {
        {letters, .message = "in no known coding"},
        {letters, .result = NAMED, .message = "for absences 'H'",
         .options = {.yes = "a", .no = "B"}},
        {letters, .message = "give both --yes and --no", .options = {.yes = "A"}},
        {letters, .message = "in both", .options = {.yes = "A,B", .no = "B"}},
        {letters, .message = "nobody ever votes no", .options = {.yes = "A", .no = "Z"}},
        {"ann,3.0,2,1\nbob,2,2.0,0\ncy,1,3,2\n", .result = NAMED,
         .options = {.yes = "1,3", .no = "2"}},
        {"name,p,q\nann,x,\nbob,,x\n", .result = "ann:+- bob:-+",
         .options = {.yes = "x", .no = "NA"}},
        {"name,p,q\nann,+,-\nbob,-,?\n", .result = "ann:+- bob:-0",
         .options = {.yes = "+", .no = "-"}},
        {"ann,p,1\nann,q,0\nbob,p,0\nbob,q,1\n", .message = "--columns VOTER,POLL,VOTE"},
        {"wer,was,wie\nann,p,ja\nann,q,nein\nbob,p,nein\nbob,q,ja\n", .result = "ann:+- bob:-+",
         .options = {.columns = "1,2,3", .yes = "ja", .no = "nein"}},
    };
    CHECK_READS(describe_votes, cases);
}

static void layouts(void **state)
{
    (void)state;
    static const ReadCase cases[] = {
        {"ann,1,-1,1\nbob,-1,-1,NA\ncy,1,1,-1\n", .result = NAMED},
        {"1,-1,1\n-1,-1,NA\n1,1,-1\n", .result = BARE},
        {"p,q,r\n1,-1,1\n-1,-1,NA\n1,1,-1\n", .result = BARE},
        {",0,1,2\n0,1,0,1\n1,0,0,NA\n2,1,1,0\n", .result = "0:+-+ 1:--0 2:++-"},
        {"0,1,2\n1,0,1\n0,0,NA\n1,1,0\n", .result = BARE},
        {"name,1,2,3\nann,1,0,1\nbob,0,0,NA\ncy,1,1,0\n", .result = NAMED},
        {"\"p\" \"q\" \"r\"\n\"ann\" y n y\n\"bob\" n n NA\n\"cy\" y y n\n", .result = NAMED},
        {"name;p;q;r\nann;1,0;-1,0;1,0\nbob;-1,0;-1,0;\ncy;1,0;1,0;-1,0\n", .result = NAMED},
        {"name\tp\tq\tr\nann\ty\tn\ty\nbob\tn\tn\t\ncy\ty\ty\tn\n", .result = NAMED},
        {"Votes of 2024\n\nname,p,q,r\nann,1,-1,1\nbob,-1,-1,NA\ncy,1,1,-1\n", .result = NAMED,
         .message = "skipped 1 title line"},
        {"Votes of the year 2024, by member\nname p q r\nann y n y\nbob n n NA\ncy y y n\n",
         .result = NAMED},
        {"\ufeffVotes,,,\r\nname,p,q,r,\r\nann,1,-1,1,\r\nbob,-1,-1,NA,\r\ncy,1,1,-1,\r\n,,,,\r\n",
         .result = NAMED},
        {"1,-1,1,\n-1,-1,NA,\n1,1,-1,\n", .result = BARE},
        {"icpsr,p,q,r\n14226.0,1,6,1\n7.0,6,6,9\n99.0,1,1,6\n", .result = "14226:+-+ 7:--0 99:++-"},
        {",name,state,p,q,r\n0,ann,NY,y,n,y\n1,bob,NY,n,n,\n2,cy,CA,y,y,n\n", .result = NAMED,
         .message = "ignored columns 1, 'state'"},
        {"name,s1\nann,1\nbob,-1\n", .result = "ann:+ bob:-"},
        {",0,1\n0,1,6\n1,6,9\n2,1,1\n", .result = "0:+- 1:-0 2:++"},
        {"1\n-1\n", .result = "1:+ 2:-"},
        {"poll,ann,bob,cy\np,y,n,y\nq,n,n,y\nr,y,,n\n", .result = NAMED,
         .options = {.transpose = true}},
        {"name,p,p,r\nann,1,-1,1\nbob,-1,-1,NA\ncy,1,1,-1\n", .result = NAMED},
        {"name,p,q,r\nann,1,-1,1\nbob,-1,-1,NA\nann,1,1,-1\n",
         .message = "line 4: the name 'ann' is repeated"},
        {"name,p,q,r\nann,1,-1,1\nbob,-1,-1,NA\ncy,1,1",
         .message = "line 4: the row has 3 fields where 4 are expected; the file may be truncated"},
        {"name,p,q\n", .message = "no votes"},
    };
    CHECK_READS(describe_votes, cases);
}

static void silent_voters_and_unanimous_polls(void **state)
{
    (void)state;
    static const ReadCase cases[] = {
        {"name,p,q\nann,y,y\nbob,,\ncy,n,y\n", .result = "ann:++ bob:00 cy:-+",
         .message = "2 absences; 1 unanimous poll"},
        {"1,,1\n,,\n0,1,1\n", .result = "1:+0+ 2:000 3:-++"},
        {"name,p\nann,NA\nbob,NA\n", .message = "nobody voted"},
    };
    CHECK_READS(describe_votes, cases);
}

static void truth_columns(void **state)
{
    (void)state;
    static const ReadCase cases[] = {
        {"party,p,q\nR,y,n\nD,n,n\nNA,y,y\nR,y,n\n", .result = "1:+-/- 2:--/+ 3:++/0 4:+-/-",
         .options = {.truth_column = "party"}},
        {"name,p,party\nann,1,0\nbob,0,1\n", .result = "ann:+/- bob:-/+",
         .options = {.truth_column = "party"}},
        {"poll,ann,bob\nparty,D,R\np,y,n\nq,y,y\n", .result = "ann:++/+ bob:-+/-",
         .options = {.truth_column = "party", .transpose = true}},
        {"name,p,q,r\nann,1,-1,1\nbob,-1,-1,NA\ncy,1,1,-1\n",
         .message = "no column is named 'party'", .options = {.truth_column = "party"}},
        {"party,p\nR,y\nD,n\nI,y\n", .result = "1:+/3 2:-/1 3:+/2",
         .options = {.truth_column = "party"}},
    };
    CHECK_READS(describe_votes, cases);
}

static void long_form(void **state)
{
    (void)state;
    static const ReadCase cases[] = {
        {"congress,chamber,rollnumber,icpsr,cast_code,prob\n9,Senate,1,14226.0,1,99.1\n9,Senate,1,"
         "7,6,\n9,Senate,2,14226,9,\n10,Senate,1,7,2,50\n",
         .result = "14226:+00 7:-0+", .message = "Voteview's codes"},
        {"9,Senate,1,14226.0,1,99.1\n9,Senate,1,7,6,\n9,Senate,2,14226,9,\n10,Senate,1,7,2,50\n",
         .result = "14226:+00 7:-0+"},
        {"voter,poll,vote,party\nann,p,y,D\nbob,p,n,R\nann,q,n,D\n", .result = "ann:+-/+ bob:-0/-",
         .options = {.truth_column = "party"}},
        {"congress,chamber,rollnumber,icpsr,cast_code,prob\n9,Senate,1,14226.0,1,99.1\n9,Senate,1,"
         "7,6,\n9,Senate,2,14226,9,\n10,Senate,1,7,2,50\n9,Senate,1,7,1,\n",
         .message = "line 6: '7' has already voted otherwise in poll 9-Senate-1"},
        {"congress,chamber,rollnumber,icpsr,cast_code,prob\n9,Senate,1,14226.0,1,99.1\n9,Senate,1,"
         "7,6,\n9,Senate,2,14226,9,\n10,Senate,1,7,2,50\n9,Senate,3",
         .message = "truncated"},
        {"congress,chamber,rollnumber,icpsr,cast_code,prob\n", .message = "no votes"},
    };
    CHECK_READS(describe_votes, cases);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(codings),       cmocka_unit_test(stated_codes),
        cmocka_unit_test(layouts),       cmocka_unit_test(silent_voters_and_unanimous_polls),
        cmocka_unit_test(truth_columns), cmocka_unit_test(long_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
