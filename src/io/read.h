// Reading users' files. An error names the file, the line and the cause.
#pragma once

#include "base/progress.h"
#include "graph/answer.h"
#include "graph/data_table.h"
#include "graph/groups.h"
#include "graph/names.h"
#include "graph/votes.h"
#include "graph/weights.h"
#include "io/text/format.h"

// Each format of weights, by its word for --format. Its descriptor is WORD_format (see
// formats/weights_format.h). A file is tried against them from the last to the first.
#define WEIGHTS_FORMATS(FORMAT) \
    FORMAT(FORMAT_MATRIX, matrix) \
    FORMAT(FORMAT_TABLE, table) \
    FORMAT(FORMAT_EDGES, edges) \
    FORMAT(FORMAT_COOLER, cooler) \
    FORMAT(FORMAT_PHYLIP, phylip) \
    FORMAT(FORMAT_TSPLIB, tsplib) \
    FORMAT(FORMAT_MTX, mtx) \
    FORMAT(FORMAT_NPY, npy) \
    FORMAT(FORMAT_COOL, cool) \
    FORMAT(FORMAT_PNG, png)

#define FORMAT_ID(id, word) id,
#define FORMAT_WORD(id, word) #word,
typedef enum FileFormat {
    FORMAT_AUTO,
    WEIGHTS_FORMATS(FORMAT_ID) FORMAT_VOTES,
    FORMAT_VOTEVIEW,
} FileFormat;
#define FORMAT_WORDS "auto", WEIGHTS_FORMATS(FORMAT_WORD) "votes", "voteview"

// In the order of the words that --diagonal takes.
typedef enum DiagonalRule { DIAGONAL_AUTO, DIAGONAL_YES, DIAGONAL_NO } DiagonalRule;

// An empty or NULL string is an option that was not given.
typedef struct ReadOptions {
    const char *path; // "-" is standard input
    FileFormat format;
    const char *encoding;
    const char *bins;
    const char *region;
    const char *truth_column;
    const char *columns;  // of a list
    const char *yes, *no; // the codes of votes
    size_t skip;
    bool skip_stated;
    const char *groups_column; // of a table
    DecimalMark decimal;
    DiagonalRule diagonal; // whether a bare triangle includes it
    bool distance;
    bool weights; // they are weights, even if they look like distances
    bool transpose;
    bool own_output; // an answer or a start, which is UTF-8 as we write it, whatever the encoding
} ReadOptions;

typedef struct WeightsFile {
    Names names; // in the file's own order: ascending, where the names are indices
    Weights weights;
    float *diagonal; // what the file had there, or NULL if that was nothing or zeros
    bool converted;  // from distances: each weight is `far` less the distance
    float far;
    DataTable table; // in place of the weights, where it has rows; the names are theirs
    Names column_names;
    Groups groups;      // from one of a table's columns
    char summary[1024]; // how it was read, in one line
} WeightsFile;

typedef struct VotesFile {
    Names names, polls;
    Votes votes;
    Answer truth; // from the truth column; n is 0 without one
    char summary[1024];
} VotesFile;

// The vertices that a truth, a start or an answer may name.
typedef struct KnownNames {
    const Names *names;
    const Names *aside; // vertices with no data, which may be named or left out; or NULL
    bool sides;         // communities; otherwise an order or edges
    bool partial;       // groups to show: the file may name others, and leave some of these out
} KnownNames;

bool read_weights(const ReadOptions *options, Pool *pool, WeightsFile *file, Progress *progress,
                  Error *error);
bool read_votes(const ReadOptions *options, Pool *pool, VotesFile *file, Progress *progress,
                Error *error);

// Uses the path, the encoding and the truth column. An order comes back unlinked.
bool read_answer(const ReadOptions *options, const KnownNames *known, Pool *pool, Answer *answer,
                 Error *error);
