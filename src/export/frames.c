#include "export/frames.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_FRAMES = 10000 };

bool frames_plan(const Settings *settings, uint64_t end, Frames *frames, Error *error)
{
    const uint64_t *asked = settings->frames.at;
    *frames = (Frames){asked[0], end, asked[2] ? asked[2] : 1, 0};
    if (end < asked[0]) {
        return error_set(error,
                         "--frames starts at step %" PRIu64 ", but the run ends at step %" PRIu64,
                         asked[0], end);
    }
    const uint64_t span = end - frames->first;
    frames->count = span / frames->every + 1 + (end < asked[1] && span % frames->every != 0);
    return frames->count <= MOST_FRAMES ||
           error_set(error,
                     "that is %" PRIu64
                     " frames, and the limit is %d: skip some, with --frames FIRST:LAST:EVERY",
                     frames->count, MOST_FRAMES);
}

uint64_t frames_step(const Frames *frames, uint64_t index)
{
    const uint64_t offset = index * frames->every;
    return offset < frames->last - frames->first ? frames->first + offset : frames->last;
}

double frames_seconds(const Settings *settings, const Frames *frames, uint64_t index)
{
    enum { LOOP_SECONDS = 10, FASTEST = 25, FINAL_SECONDS = 2 };
    const double suited = fmin(FASTEST, fmax(1, (double)frames->count / LOOP_SECONDS));
    const double seconds = 1 / (settings->given[OPTION_FPS] ? settings->fps : suited);
    return index + 1 == frames->count ? fmax(seconds, FINAL_SECONDS) : seconds;
}
