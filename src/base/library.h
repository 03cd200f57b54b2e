// A large library that is loaded when it is first needed, so that other commands start without it.
//
// List its symbols in a macro, FUNCTIONS(X). Then `struct { FUNCTIONS(LIBRARY_POINTER) }` holds a
// typed pointer to each, and `{FUNCTIONS(LIBRARY_NAME) NULL}` names them.
#pragma once

#include "base/error.h"

#define LIBRARY_POINTER(name) __typeof__(name) *name; // NOLINT(bugprone-macro-parentheses)
#define LIBRARY_NAME(name) #name,

// Fills that struct. `file` is the library's name on ELF systems, whose linkers leave out what is
// not called. On macOS the library stays linked, and its symbols are found in the program.
bool library_load(const char *file, const char *const *names, void *pointers, Error *error);
