#include "support/test.h"

#include <math.h>

void test_near(double value, double expected, double tolerance, const char *what, const char *file,
               int line)
{
    if (!(fabs(value - expected) <= tolerance)) {
        fail_msg("%s:%d: %s is %.9g, not within %g of %.9g", file, line, what, value, tolerance,
                 expected);
    }
}

void test_contains(const char *text, const char *part, const char *file, int line)
{
    if (!text || !strstr(text, part)) {
        fail_msg("%s:%d: \"%s\" is not in \"%s\"", file, line, part, text ? text : "(null)");
    }
}

bool test_thorough(void)
{
    return getenv("PLANTED_THOROUGH") != NULL;
}
