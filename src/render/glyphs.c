#include "render/glyphs.h"

#include "render/ascii.h"

enum { BRAILLE = 0x2800 };

uint8_t glyph_dot(unsigned across, unsigned down)
{
    static const uint8_t bits[2][4] = {{0x01, 0x02, 0x04, 0x40}, {0x08, 0x10, 0x20, 0x80}};
    return bits[across][down];
}

uint32_t glyph_marker(MarkerShape shape)
{
    static const uint32_t markers[] = {
        [MARKER_DOT] = U'·',    [MARKER_DISC] = U'●',    [MARKER_RING] = U'○',
        [MARKER_SQUARE] = U'■', [MARKER_DIAMOND] = U'◆', [MARKER_TRIANGLE] = U'▲',
        [MARKER_CROSS] = U'×',
    };
    return markers[shape];
}

// In text a disc is a bullet, but a picture must tell it from a diamond.
uint32_t glyph_in_ascii(uint32_t code)
{
    return code == U'●' ? 'O' : ascii_for(code);
}

static uint32_t rule_glyph(const Layers *layers, bool ascii)
{
    const bool across = !(layers->arms & (ARM_UP | ARM_DOWN));
    const bool down = !(layers->arms & (ARM_LEFT | ARM_RIGHT));
    if (layers->dashed && (across || down)) {
        return ascii ? (across ? '.' : ':') : (across ? U'┄' : U'┆');
    }
    return ascii ? (across ? '-' : down ? '|' : '+') : U" ───│┘└┴│┐┌┬│┤├┼"[layers->arms];
}

static bool shows_as_colour(Ink ink, CellStyle style)
{
    return style.depth >= COLOURS_256 ||
           (style.depth == COLOURS_8 && ink < RAMP_LEVELS && ink != ROLE_MISSING);
}

// The character for a mark that shading alone would lose, or 0.
static uint32_t mark_glyph(Ink ink)
{
    if (ink == ROLE_LOOKED || ink / RAMP_LEVELS == ink_ramp(RAMP_LOOKED, 0) / RAMP_LEVELS) {
        return U'●';
    }
    return ink == ROLE_MISSED ? U'×' : ink == ROLE_CURSOR ? '+' : 0;
}

static double prominence(Ink ink)
{
    return ink == ROLE_BACKGROUND ? -1 : palette_density(ink) + (mark_glyph(ink) != 0);
}

static Ink denser(const Ink *halves)
{
    return halves[prominence(halves[1]) > prominence(halves[0])];
}

Ink glyph_background(const Layers *layers, CellStyle style)
{
    const Ink ink = layers->halves[0];
    return shows_as_colour(ink, style) ? ink : ROLE_BACKGROUND;
}

static Cell shaded(const Ink *halves, CellStyle style)
{
    const bool ascii = style.ascii;
    const double top = palette_density(halves[0]);
    const double bottom = palette_density(halves[1]);
    const double density = fmax(top, bottom);
    Cell cell = {.foreground = denser(halves)};
    if (style.depth == COLOURS_NONE && mark_glyph(cell.foreground)) {
        cell.code =
            ascii ? glyph_in_ascii(mark_glyph(cell.foreground)) : mark_glyph(cell.foreground);
    } else if (density < 0.125 && (halves[0] == ROLE_MISSING || halves[1] == ROLE_MISSING)) {
        cell = (Cell){.code = ascii ? '?' : U'·', .foreground = ROLE_MISSING};
    } else if (density > 0.7 && fmin(top, bottom) < 0.3) {
        cell.code = ascii ? (top > bottom ? '"' : 'o') : (top > bottom ? U'▀' : U'▄');
    } else if (ascii) {
        cell.code = (uint32_t) "  .:=+*##"[lround(density * 8)];
    } else {
        cell.code = U" ░▒▓█"[lround(density * 4)];
    }
    return cell;
}

static Cell halves_glyph(const Ink *halves, CellStyle style)
{
    if (!shows_as_colour(halves[0], style) || !shows_as_colour(halves[1], style)) {
        return shaded(halves, style);
    }
    if (halves[0] == halves[1] || style.ascii) {
        return (Cell){.code = ' ', .foreground = ROLE_TEXT, .background = denser(halves)};
    }
    // A font's blocks may fall short of the cell's edge, so the quieter colour goes behind.
    if (denser(halves) == halves[1]) {
        return (Cell){.code = U'▄', .foreground = halves[1], .background = halves[0]};
    }
    return (Cell){.code = U'▀', .foreground = halves[0], .background = halves[1]};
}

Cell glyph_for(const Layers *layers, CellStyle style)
{
    if (layers->dots) {
        const uint32_t code =
            style.ascii ? (uint32_t)layers->slant : BRAILLE + (uint32_t)layers->dots;
        return (Cell){.code = code,
                      .foreground = layers->dot_ink,
                      .background = glyph_background(layers, style)};
    }
    if (layers->arms) {
        return (Cell){.code = rule_glyph(layers, style.ascii),
                      .foreground = layers->arm_ink,
                      .background = glyph_background(layers, style)};
    }
    return halves_glyph(layers->halves, style);
}
