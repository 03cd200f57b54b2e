#pragma once
#ifdef TUNE
#include <stdio.h>
#include <stdlib.h>
#define KNOB(name, value) \
    (__extension__({ \
        static double v_; \
        static int s_; \
        if (!s_) { \
            const char *e_ = getenv(#name); \
            v_ = e_ ? atof(e_) : (value); \
            s_ = 1; \
        } \
        v_; \
    }))
#define TRACE(...) \
    do { \
        if (KNOB(V, 0)) \
            fprintf(stderr, __VA_ARGS__); \
    } while (0)
struct Strip;
void tune_report(const char *what, const struct Strip *strip);
#else
#define KNOB(name, value) ((double)(value))
#define TRACE(...) ((void)0)
#define tune_report(a, b) ((void)0)
#endif
