#include "base/progress.h"

#include <time.h>

bool progress_report(Progress *progress, const char *label, double done, double total)
{
    if (progress) {
        const float fraction = total > done ? (float)(done / total) : total > 0 ? 1.0F : 0.0F;
        atomic_store_explicit(&progress->label, label, memory_order_relaxed);
        atomic_store_explicit(&progress->fraction, fraction, memory_order_relaxed);
    }
    return !progress_cancelled(progress);
}

bool progress_cancelled(const Progress *progress)
{
    return progress && (progress->cancelled || progress_cancelled(progress->parent));
}

bool progress_ok(const Progress *progress, Error *error)
{
    return !progress_cancelled(progress) || error_set(error, "cancelled");
}

double progress_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
