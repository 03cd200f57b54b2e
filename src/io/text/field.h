// One cell of a table, and what it may mean: nothing, a number, an index or a name.
#pragma once

#include "graph/names.h"
#include "io/text/number.h"
#include "io/text/source.h"

// Trimmed and unquoted. Like a Line, it is followed by a byte that ends a number, and by slack.
typedef struct Field {
    const char *text;
    size_t length;
} Field;

// For "%.*s". source_fail() makes the result printable.
#define FIELD_SHOWN(field) (int)((field).length < 60 ? (field).length : 60), (field).text

typedef struct Number {
    double value;
    char mark;     // the decimal mark that its spelling shows, or 0
    bool doubtful; // as in 1,234: the mark might instead group thousands
    char suffix;   // * for stars of significance, % for a percentage, or 0
} Number;

Field field_trim(const char *text, size_t length);
bool field_equal(Field a, Field b);

// `words` are in lower case, with a bar between them. The field's letter case does not matter.
bool field_among(Field field, const char *words);

bool field_is_missing(Field field);

// Reads either decimal mark, grouped thousands and infinities. `mark`, unless 0, settles doubt.
bool field_number(Field field, char mark, Number *number);
bool field_is_number(Field field);

// Neither a number nor missing.
bool field_is_text(Field field);

// A whole number from 0, however a program spelled it: 14226, 14226.0, 1e+05. Not 007 or 1E5,
// which are names.
bool field_index(Field field, uint64_t *index);
bool field_is_index(Field field);

// The same where only a whole number can be meant, so that 10,000 and 10.000 group thousands.
bool field_whole(Field field, uint64_t *whole);

typedef struct Name {
    char text[LIMIT_NAME_BYTES + 1];
    size_t length;
} Name;

// The name that a field gives: an index in its plain form, and a guarded formula without its
// guard. False if it is empty or too long.
bool field_name(Field field, Name *name);

// Adds the name if it is new. NO_VERTEX after a failure.
Vertex field_intern(Source *source, size_t line, Field field, Names *names, Pool *pool);

// Adds a name that must be new. `what` is "row", "column" or the like.
bool field_add_name(Source *source, size_t line, Field field, const char *what, Names *names,
                    Pool *pool);

// Where each name is written many times, one slip makes a second vertex.
void field_note_lookalikes(Source *source, const Names *names);
