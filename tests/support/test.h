// cmocka, with what it needs before it and a few assertions that it lacks.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

// assert_true(), but a static analyser can tell that it does not return.
#define require(condition) \
    do { \
        if (!(condition)) { \
            fail_msg("%s", #condition); \
            abort(); \
        } \
    } while (0)

#define assert_near(value, expected, tolerance) \
    test_near((value), (expected), (tolerance), #value, __FILE__, __LINE__)
#define assert_contains(text, part) test_contains((text), (part), __FILE__, __LINE__)

void test_near(double value, double expected, double tolerance, const char *what, const char *file,
               int line);
void test_contains(const char *text, const char *part, const char *file, int line);

// Whether PLANTED_THOROUGH asks for the long version of each measurement.
bool test_thorough(void);
