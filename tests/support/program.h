// Runs the real program as a user would. All happens in a temporary folder, which becomes the
// working directory on first use and is removed at exit. Results stay valid until then.
#pragma once

#include <jansson.h>

#include "base/text.h"
#include "support/test.h"

typedef struct Outcome {
    int status; // 128 + N after signal N
    const char *out, *err;
} Outcome;

// A line for sh, in which `planted` is the program under test and docs/examples/ is at hand.
Outcome shell(const char *format, ...) PRINTF_LIKE(1, 2);

// The same, for a command that must exit with 0 or 1 and print JSON.
const json_t *shell_json(const char *format, ...) PRINTF_LIKE(1, 2);
double json_number_at(const json_t *object, const char *key);
const char *json_text_at(const json_t *object, const char *key);

// Asserts exit status 2, nothing on standard output, and a last line of error that holds `part`.
void assert_refused(Outcome outcome, const char *part);

const char *sandbox_enter(void);
void file_write(const char *path, const char *text);
void file_write_bytes(const char *path, const void *bytes, size_t size);
const char *file_read(const char *path, size_t *size); // NULL if there is none; size may be NULL

// A path in the source tree.
const char *source_path(const char *relative);
