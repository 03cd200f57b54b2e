// Colours, named by what they mean. A theme and a terminal's depth turn them into real ones.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "study/options/settings.h"

typedef enum Role {
    ROLE_BACKGROUND,
    ROLE_SURFACE,   // bars, dialogs and the inside of charts
    ROLE_SELECTION, // behind the chosen row or tab
    ROLE_GRID,      // grid lines and faint guides
    ROLE_FRAME,     // borders and axes
    ROLE_MUTED,     // labels and hints
    ROLE_TEXT,
    ROLE_TITLE,
    ROLE_ACCENT, // keys, the current rule, progress
    ROLE_GOOD,
    ROLE_WARNING,
    ROLE_BAD,
    ROLE_MISSED,   // the paper's red
    ROLE_SPURIOUS, // the paper's blue
    ROLE_EDGE,     // an observed edge that is neither
    ROLE_PLUS,     // the side +1
    ROLE_MINUS,    // the side -1
    ROLE_ON_PLUS,  // text on each of them
    ROLE_ON_MINUS,
    ROLE_MISSING, // unobserved, absent or undecided
    ROLE_LOOKED,  // what the move looked at
    ROLE_ANCHOR,  // the vertex that it worked from
    ROLE_WITNESS, // the one that Algorithm 1 asks next
    ROLE_CURSOR,
    ROLE_SERIES_1, // curves of a chart: ink_series()
    ROLE_SERIES_2,
    ROLE_SERIES_3,
    ROLE_SERIES_4,
    ROLE_SERIES_5,
    ROLE_SERIES_6,
    ROLE_COUNT,
} Role;

typedef enum Ramp {
    RAMP_WEIGHT, // from little to much: weights, rates
    RAMP_FADED,  // the same, for what is not yet placed
    RAMP_LOOKED, // the same, for what the move looked at
    RAMP_MISSED, // from a few errors to nothing else
    RAMP_SIDES,  // from -1 through undecided to +1
    RAMP_CYCLE,  // a place on a ring: its ends meet
    RAMP_GROUPS, // no scale, but a few shades of each group's colour: ink_group_shade()
    RAMP_GREY,   // a photograph's, from black to white in either theme
    RAMP_COUNT,
} Ramp;

// A Role, or a level of a Ramp.
typedef uint16_t Ink;

enum { RAMP_LEVELS = 256, INK_COUNT = RAMP_LEVELS * (1 + RAMP_COUNT) };

// `level` is clamped to [0, 1]. NaN gives ROLE_MISSING.
static inline Ink ink_ramp(Ramp ramp, double level)
{
    if (level != level) {
        return ROLE_MISSING;
    }
    const double clamped = level < 0 ? 0 : level > 1 ? 1 : level;
    return (Ink)(RAMP_LEVELS * (1 + ramp) + (unsigned)(clamped * (RAMP_LEVELS - 1) + 0.5));
}

// The upper half of the inks are a photograph's own colours, with five bits for each channel.
enum { INK_FIRST_COLOUR = 0x8000, COLOUR_LEVELS = 32 };

// Each is from 0 to 1.
static inline Ink ink_colour(double red, double green, double blue)
{
    const double top = COLOUR_LEVELS - 1;
    return (Ink)(INK_FIRST_COLOUR | (unsigned)(red * top + 0.5) << 10 |
                 (unsigned)(green * top + 0.5) << 5 | (unsigned)(blue * top + 0.5));
}

// The inverse, for an ink of any ramp.
static inline double ink_level(Ink ink)
{
    return (double)(ink % RAMP_LEVELS) / (RAMP_LEVELS - 1);
}

static inline Ink ink_series(size_t index)
{
    return (Ink)(ROLE_SERIES_1 + index % (ROLE_COUNT - ROLE_SERIES_1));
}

static inline Ink ink_side(int side)
{
    return side > 0 ? ROLE_PLUS : side < 0 ? ROLE_MINUS : ROLE_MISSING;
}

enum { GROUP_COLOURS = 24, GROUP_SHADES = 8 };

// The colour of group `index`, from 0, faded towards grey as `strength` falls from 1 to 0. The
// first two are those of sides +1 and -1, and they repeat after GROUP_COLOURS.
static inline Ink ink_group_shade(size_t index, double strength)
{
    const double clamped = strength < 0 ? 0 : strength < 1 ? strength : 1;
    return (Ink)(RAMP_LEVELS * (1 + RAMP_GROUPS) + index % GROUP_COLOURS * GROUP_SHADES +
                 (size_t)(clamped * (GROUP_SHADES - 1) + 0.5));
}

static inline Ink ink_group(size_t index)
{
    return index < 2 ? ink_side(index ? -1 : 1) : ink_group_shade(index, 1);
}

static inline Ink ink_label(Label label)
{
    return label ? ink_group(label - 1) : ROLE_MISSING;
}

// For text on that colour.
Ink ink_on_group(size_t index);

// For text on any bright colour.
Ink ink_on(Ink ink);

// What the renderers show for an ink under the user's colour map, which replaces RAMP_WEIGHT.
// A figure may draw images in it, to ask for a map itself.
Ink ink_mapped(ColourMap map, Ink ink);

typedef enum ColourDepth { COLOURS_NONE, COLOURS_8, COLOURS_256, COLOURS_TRUE } ColourDepth;

// 0xRRGGBB. THEME_AUTO counts as dark in all three.
uint32_t palette_rgb(ThemeKind theme, Ink ink);

// An index of xterm's 256 colours, from 16 up. A ramp takes at most 16 of them.
int palette_256(ThemeKind theme, Ink ink);

// An ANSI colour, 0 to 7.
int palette_8(ThemeKind theme, Ink ink);

// How much of a cell the ink should cover where there is no colour to show it, from 0 to 1.
double palette_density(Ink ink);
