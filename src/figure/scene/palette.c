#include "figure/scene/palette.h"

#include <math.h>
#include <stdlib.h>

#include "base/text.h"

typedef struct RoleColours {
    uint32_t dark, light;
    int dark_ansi, light_ansi;
    float density;
} RoleColours;

enum { BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE };

// Colours that must be told apart differ in lightness or along the blue-yellow axis, which the
// common kinds of colour blindness keep.
static const RoleColours roles[ROLE_COUNT] = {
    [ROLE_BACKGROUND] = {0x0f1119, 0xffffff, BLACK, WHITE, 0}, // exact in sixel's percentages
    [ROLE_SURFACE] = {0x1b1e2b, 0xf2f4f8, BLACK, WHITE, 0},
    [ROLE_SELECTION] = {0x2e3654, 0xd9e4f7, BLUE, CYAN, 0.25F},
    [ROLE_GRID] = {0x2c3142, 0xe0e3ea, BLUE, CYAN, 0.25F},
    [ROLE_FRAME] = {0x555d75, 0x9aa1b0, BLUE, BLUE, 0.5F},
    [ROLE_MUTED] = {0x959db4, 0x5c6475, WHITE, BLACK, 0.5F},
    [ROLE_TEXT] = {0xd9dde9, 0x252a36, WHITE, BLACK, 1},
    [ROLE_TITLE] = {0xffffff, 0x0d1017, WHITE, BLACK, 1},
    [ROLE_ACCENT] = {0x5fd7d0, 0x00798a, CYAN, BLUE, 1},
    [ROLE_GOOD] = {0x62d890, 0x0a7d4b, GREEN, GREEN, 1},
    [ROLE_WARNING] = {0xffc14d, 0xa86200, YELLOW, MAGENTA, 1},
    [ROLE_BAD] = {0xff6b63, 0xc22a1c, RED, RED, 1},
    [ROLE_MISSED] = {0xff5c47, 0xd7301f, RED, RED, 1},
    [ROLE_SPURIOUS] = {0x56b4f5, 0x0b6fc2, CYAN, BLUE, 0.5F},
    [ROLE_EDGE] = {0x7f89a6, 0x566078, WHITE, BLACK, 0.5F},
    [ROLE_PLUS] = {0xf7bd48, 0xf0ab2e, YELLOW, YELLOW, 1},
    [ROLE_MINUS] = {0x3f7fe0, 0x2563b0, BLUE, BLUE, 0.25F},
    [ROLE_ON_PLUS] = {0x201500, 0x201500, BLACK, BLACK, 1},
    [ROLE_ON_MINUS] = {0xffffff, 0xffffff, WHITE, WHITE, 1},
    [ROLE_MISSING] = {0x6e6c6a, 0xbab7b3, WHITE, BLACK, 0},
    [ROLE_LOOKED] = {0xff7ad9, 0xd81b8c, MAGENTA, MAGENTA, 1},
    [ROLE_ANCHOR] = {0xffb347, 0xc26a00, YELLOW, YELLOW, 1},
    [ROLE_WITNESS] = {0xc39bff, 0x7d46b8, MAGENTA, MAGENTA, 0.75F},
    [ROLE_CURSOR] = {0xffffff, 0xf25c05, WHITE, RED, 1},
    [ROLE_SERIES_1] = {0x56b4f5, 0x0b6fc2, CYAN, BLUE, 1},
    [ROLE_SERIES_2] = {0xf7a93b, 0xe08600, YELLOW, RED, 0.5F},
    [ROLE_SERIES_3] = {0x3fd1a0, 0x009467, GREEN, GREEN, 0.75F},
    [ROLE_SERIES_4] = {0xe890c8, 0xbb5c9b, MAGENTA, MAGENTA, 0.25F},
    [ROLE_SERIES_5] = {0xff7a59, 0xc9480c, RED, CYAN, 1},
    [ROLE_SERIES_6] = {0xb0a0ff, 0x5b48b8, WHITE, BLACK, 0.5F},
};

enum { MOST_STOPS = 11 };

// Evenly spaced colours, and the ANSI colours of as many equal parts.
typedef struct Stops {
    size_t count;
    uint32_t rgb[MOST_STOPS];
    int ansi[MOST_STOPS];
} Stops;

// Dark, then light. Dark weights follow viridis, by van der Walt and Smith, from a quieter start.
static const Stops ramps[RAMP_COUNT][2] = {
    [RAMP_WEIGHT] = {{9,
                      {0x1a1840, 0x2f3174, 0x33548d, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962,
                       0xaddc30, 0xfde725},
                      {BLUE, BLUE, BLUE, CYAN, CYAN, GREEN, GREEN, YELLOW, YELLOW}},
                     {7,
                      {0xfcfbf0, 0xdcefd3, 0x9bd6c3, 0x4fb0c0, 0x2a7fb8, 0x24499c, 0x101c56},
                      {CYAN, CYAN, CYAN, CYAN, BLUE, BLUE, BLUE}}},
    [RAMP_FADED] = {{3, {0x191b26, 0x37436b, 0x7388c4}, {BLUE, BLUE, BLUE}},
                    {3, {0xf5f6f8, 0xc9d7e8, 0x8ea3d0}, {CYAN, CYAN, CYAN}}},
    [RAMP_LOOKED] = {{2, {0x9c2480, 0xff8fe0}, {MAGENTA, MAGENTA}},
                     {2, {0xffb0dc, 0xb8006e}, {MAGENTA, MAGENTA}}},
    [RAMP_MISSED] = {{2, {0x7a2f2c, 0xff5c47}, {RED, RED}}, {2, {0xf3b5ac, 0xd7301f}, {RED, RED}}},
    [RAMP_SIDES] = {{3, {0x3f7fe0, 0x3a3d4a, 0xf7bd48}, {BLUE, WHITE, YELLOW}},
                    {3, {0x2563b0, 0xeeeeee, 0xf0ab2e}, {BLUE, BLACK, YELLOW}}},
    [RAMP_GREY] = {{2, {0x000000, 0xffffff}, {WHITE, WHITE}},
                   {2, {0x000000, 0xffffff}, {WHITE, WHITE}}},
    // It keeps clear of the red and the blue of missed and spurious edges.
    [RAMP_CYCLE] = {{7,
                     {0xf5a97a, 0xe6cf4a, 0x7fd66f, 0x3cd0b8, 0xb0a0f5, 0xe08ad8, 0xf5a97a},
                     {RED, YELLOW, GREEN, CYAN, BLUE, MAGENTA, RED}},
                    {7,
                     {0xcf7a2e, 0xb09a00, 0x4a9d3f, 0x009585, 0x8062cc, 0xb04fba, 0xcf7a2e},
                     {RED, YELLOW, GREEN, CYAN, BLUE, MAGENTA, RED}}},
};

// Dark, then light. Neighbours differ in lightness too, and none is the red of an error.
static const uint32_t groups[GROUP_COLOURS][2] = {
    {0xf7bd48, 0xf0ab2e}, {0x3f7fe0, 0x2563b0}, {0x4fd6a0, 0x3cb98a}, {0x9a5fd8, 0x7d46b8},
    {0x9be3f7, 0x7fcdea}, {0xb06a35, 0x94552a}, {0xf5b3d2, 0xeea2c4}, {0x1b8f8f, 0x0f7478},
    {0xc8e35a, 0xb3cc44}, {0xb8477f, 0x9e2f68}, {0xc3b6ff, 0xb3a4f0}, {0x4f8f35, 0x437a28},
    {0xffe9b0, 0xf3dc92}, {0x4a50b0, 0x262c78}, {0xb5f2cf, 0xa5e2bf}, {0x7d4f8f, 0x5a2f6b},
    {0x2bb5d9, 0x1aa3c9}, {0x8a7a28, 0x75661a}, {0xf79a6b, 0xee8a52}, {0x4f7590, 0x41637d},
    {0x7fd957, 0x6cc24a}, {0x9c5560, 0x7d3b45}, {0xd9dde9, 0xc5ccdb}, {0x2f7a55, 0x1c5238},
};

Ink ink_on_group(size_t index)
{
    return index % 2 ? ROLE_ON_MINUS : ROLE_ON_PLUS;
}

static size_t group_of(Ink ink)
{
    return ink % RAMP_LEVELS / GROUP_SHADES % GROUP_COLOURS;
}

// Viridis and magma are van der Walt and Smith's, cividis is Nunez, Anderton and Renslow's, and
// the diverging map is Brewer's RdBu. Each is the same in both themes.
static const Stops colour_maps[] = {
    [MAP_VIRIDIS] = {9,
                     {0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962,
                      0xaddc30, 0xfde725},
                     {BLUE, BLUE, BLUE, CYAN, CYAN, GREEN, GREEN, YELLOW, YELLOW}},
    [MAP_MAGMA] = {9,
                   {0x000004, 0x1d1147, 0x51127c, 0x832681, 0xb73779, 0xe75263, 0xfc8961, 0xfec488,
                    0xfcfdbf},
                   {BLUE, BLUE, BLUE, MAGENTA, MAGENTA, RED, RED, YELLOW, YELLOW}},
    [MAP_CIVIDIS] = {9,
                     {0x00224e, 0x1a386f, 0x434e6c, 0x61656f, 0x7d7c78, 0x9b9476, 0xbcae6c,
                      0xdec958, 0xfee838},
                     {BLUE, BLUE, BLUE, BLUE, CYAN, CYAN, YELLOW, YELLOW, YELLOW}},
    [MAP_GREYS] = {2, {0xffffff, 0x000000}, {BLUE, BLUE}},
    [MAP_DIVERGING] = {11,
                       {0x053061, 0x2166ac, 0x4393c3, 0x92c5de, 0xd1e5f0, 0xf7f7f7, 0xfddbc7,
                        0xf4a582, 0xd6604d, 0xb2182b, 0x67001f},
                       {BLUE, BLUE, BLUE, CYAN, CYAN, CYAN, MAGENTA, MAGENTA, RED, RED, RED}},
};

static Ramp ramp_of(Ink ink)
{
    return (Ramp)(ink / RAMP_LEVELS - 1);
}

Ink ink_on(Ink ink)
{
    if (ink == ROLE_PLUS || ink == ROLE_MINUS) {
        return ink_on_group(ink == ROLE_MINUS);
    }
    return ink >= RAMP_LEVELS && ramp_of(ink) == RAMP_GROUPS ? ink_on_group(group_of(ink))
                                                             : ROLE_BACKGROUND;
}

// The colour maps are numbered on from the ramps.
Ink ink_mapped(ColourMap map, Ink ink)
{
    const bool replaced = map != MAP_AUTO && ink >= RAMP_LEVELS && ramp_of(ink) == RAMP_WEIGHT;
    return replaced ? (Ink)(INK_COUNT + RAMP_LEVELS * map + ink % RAMP_LEVELS) : ink;
}

static const Stops *stops_of(Ink ink, bool light)
{
    return ink < INK_COUNT ? &ramps[ramp_of(ink)][light]
                           : &colour_maps[(ink - INK_COUNT) / RAMP_LEVELS];
}

static size_t part_of(Ink ink, size_t parts)
{
    return ink % RAMP_LEVELS * parts / RAMP_LEVELS;
}

static int channel(uint32_t rgb, unsigned index)
{
    return (int)(rgb >> (8 * index) & 0xff);
}

static uint32_t mix(uint32_t from, uint32_t to, double share)
{
    uint32_t rgb = 0;
    for (unsigned i = 0; i < 3; i++) {
        const int start = channel(from, i);
        rgb |= (uint32_t)(start + (channel(to, i) - start) * share + 0.5) << (8 * i);
    }
    return rgb;
}

uint32_t palette_rgb(ThemeKind theme, Ink ink)
{
    const bool light = theme == THEME_LIGHT;
    if (ink < RAMP_LEVELS) {
        const RoleColours *role = &roles[ink % ROLE_COUNT];
        return light ? role->light : role->dark;
    }
    if (ink >= INK_FIRST_COLOUR) {
        const uint32_t rgb = (ink & 0x7c00U) << 9 | (ink & 0x3e0U) << 6 | (ink & 0x1fU) << 3;
        return rgb | (rgb >> 5 & 0x070707);
    }
    if (ramp_of(ink) == RAMP_GROUPS) {
        return mix(ramps[RAMP_SIDES][light].rgb[1], groups[group_of(ink)][light],
                   (double)(ink % GROUP_SHADES) / (GROUP_SHADES - 1));
    }
    const Stops *stops = stops_of(ink, light);
    const double place = ink_level(ink) * (double)(stops->count - 1);
    const size_t stop = (size_t)fmin(place, (double)(stops->count - 2));
    return mix(stops->rgb[stop], stops->rgb[stop + 1], place - (double)stop);
}

// The nearer of the closest colour in the 6 x 6 x 6 cube and the closest of the 24 greys.
static int nearest_256(uint32_t rgb)
{
    const int mean = (channel(rgb, 0) + channel(rgb, 1) + channel(rgb, 2)) / 3;
    const int grey = mean > 238 ? 23 : abs(mean - 3) / 10;
    int cube = 0;
    int cube_error = 0;
    int grey_error = 0;
    for (unsigned i = 3; i-- > 0;) {
        const int value = channel(rgb, i);
        const int step = value < 48 ? 0 : value < 115 ? 1 : (value - 35) / 40;
        const int off_cube = value - (step ? 55 + 40 * step : 0);
        const int off_grey = value - (8 + 10 * grey);
        cube = 6 * cube + step;
        cube_error += off_cube * off_cube;
        grey_error += off_grey * off_grey;
    }
    // The cube is so coarse that it would give a slightly tinted grey some other hue.
    const int tint = abs(channel(rgb, 0) - mean) + abs(channel(rgb, 2) - mean);
    return grey_error < cube_error || (tint < 34 && mean < 245) ? 232 + grey : 16 + cube;
}

int palette_256(ThemeKind theme, Ink ink)
{
    // The nearest colours would reverse in lightness and wander in hue.
    enum { WEIGHT_STEPS = 14, OTHER_STEPS = 9 };
    static const int weights[2][WEIGHT_STEPS] = {
        {17, 18, 19, 25, 30, 31, 36, 37, 41, 77, 113, 149, 185, 226},
        {230, 194, 158, 152, 116, 80, 74, 38, 32, 26, 25, 19, 18, 17},
    };
    static const int sides[2][OTHER_STEPS] = {{33, 32, 25, 24, 239, 94, 136, 178, 214},
                                              {25, 32, 74, 153, 255, 223, 222, 221, 214}};
    if (ink == ROLE_PLUS || ink == ROLE_MINUS) {
        ink = ink_ramp(RAMP_SIDES, ink == ROLE_PLUS);
    }
    if (ink < RAMP_LEVELS || ink >= INK_FIRST_COLOUR || ramp_of(ink) == RAMP_GROUPS ||
        ramp_of(ink) == RAMP_GREY) {
        return nearest_256(palette_rgb(theme, ink));
    }
    if (ramp_of(ink) == RAMP_SIDES) {
        return sides[theme == THEME_LIGHT][part_of(ink, OTHER_STEPS)];
    }
    if (ramp_of(ink) == RAMP_WEIGHT) {
        return weights[theme == THEME_LIGHT][part_of(ink, WEIGHT_STEPS)];
    }
    const size_t level = part_of(ink, OTHER_STEPS) * (RAMP_LEVELS - 1) / (OTHER_STEPS - 1);
    return nearest_256(palette_rgb(theme, (Ink)((size_t)(ink - ink % RAMP_LEVELS) + level)));
}

int palette_8(ThemeKind theme, Ink ink)
{
    const bool light = theme == THEME_LIGHT;
    if (ink < RAMP_LEVELS) {
        const RoleColours *role = &roles[ink % ROLE_COUNT];
        return light ? role->light_ansi : role->dark_ansi;
    }
    if (ink >= INK_FIRST_COLOUR || ramp_of(ink) == RAMP_GREY) {
        return WHITE;
    }
    if (ramp_of(ink) == RAMP_GROUPS) {
        static const int hues[] = {YELLOW, BLUE, GREEN, MAGENTA, CYAN};
        const int grey = light ? BLACK : WHITE;
        return ink % GROUP_SHADES < 2 ? grey : hues[group_of(ink) % COUNT_OF(hues)];
    }
    const Stops *stops = stops_of(ink, light);
    return stops->ansi[part_of(ink, stops->count)];
}

double palette_density(Ink ink)
{
    if (ink < RAMP_LEVELS) {
        return roles[ink % ROLE_COUNT].density;
    }
    if (ink >= INK_FIRST_COLOUR) {
        const uint32_t rgb = palette_rgb(THEME_DARK, ink);
        return (0.3 * channel(rgb, 2) + 0.59 * channel(rgb, 1) + 0.11 * channel(rgb, 0)) / 255;
    }
    switch (ramp_of(ink)) {
    case RAMP_FADED:
        return 0.5 * ink_level(ink);
    case RAMP_LOOKED:
    case RAMP_MISSED:
    case RAMP_SIDES:
        return 0.25 + 0.75 * ink_level(ink);
    case RAMP_GROUPS:
        return (const double[]){1, 0.25, 0.75, 0.5}[group_of(ink) % 4];
    case RAMP_CYCLE:
        return 1;
    default:
        return ink_level(ink);
    }
}
