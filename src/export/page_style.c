#include "export/page_style.h"

#include <strings.h>

#include "figure/scene/typeset.h"

enum { SMALLEST_SIDE = 64, PRINT_DPI = 300, PRINT_POINTS = 8 };

static const Tuple largest_usual = {{1600, 1200}};

static bool is_physical(const Settings *settings)
{
    return settings->size.unit != UNIT_PIXELS;
}

double page_dpi(const Settings *settings)
{
    return settings->given[OPTION_DPI] ? settings->dpi
           : is_physical(settings)     ? PRINT_DPI
                                       : POINTS_AN_INCH;
}

static Point pixels_of(const Settings *settings, Tuple usual)
{
    static const double inches[] = {[UNIT_CM] = 1 / 2.54, [UNIT_MM] = 1 / 25.4, [UNIT_INCHES] = 1};
    const double dpi = page_dpi(settings);
    if (!settings->given[OPTION_SIZE]) {
        return (Point){round((double)usual.at[0] * dpi / POINTS_AN_INCH),
                       round((double)usual.at[1] * dpi / POINTS_AN_INCH)};
    }
    const double scale = is_physical(settings) ? inches[settings->size.unit] * dpi : 1;
    return (Point){round(settings->size.width * scale), round(settings->size.height * scale)};
}

bool page_check(const Settings *settings, Error *error)
{
    const Point size = pixels_of(settings, largest_usual);
    if (fmin(size.x, size.y) < SMALLEST_SIDE || fmax(size.x, size.y) > LIMIT_PICTURE_SIDE) {
        return error_set(error,
                         "--size and --dpi give %.0fx%.0f pixels, but each side must be from %d to "
                         "%d%s",
                         size.x, size.y, SMALLEST_SIDE, LIMIT_PICTURE_SIDE,
                         is_physical(settings) ? "" : "; for a length, write 8.5x6cm or 4x3in");
    }
    const double line = page_medium(settings, largest_usual).line;
    if (line < 4 || 5 * line > fmin(size.x, size.y)) {
        return error_set(error,
                         "the type is too %s for this page: change --font-size, --size or "
                         "--dpi",
                         line < 4 ? "fine" : "large");
    }
    // The pixels, their compressed copy, and the heatmaps that they are drawn from.
    return limits_afford(9 * size.x * size.y, "a figure of this size", error);
}

Medium page_medium(const Settings *settings, Tuple usual)
{
    const Point size = pixels_of(settings, usual);
    const double pixels_a_point = page_dpi(settings) / POINTS_AN_INCH;
    Medium medium = medium_pixels((size_t)size.x, (size_t)size.y, 0);
    if (settings->given[OPTION_FONT_SIZE] || is_physical(settings)) {
        const double points = settings->font_size > 0 ? settings->font_size : PRINT_POINTS;
        medium_set_font_size(&medium, points * pixels_a_point);
    } else if (!settings->given[OPTION_SIZE]) {
        const Medium in_points = medium_pixels(usual.at[0], usual.at[1], 0);
        medium_set_font_size(&medium, medium_font_size(&in_points, TEXT_NORMAL) * pixels_a_point);
    }
    return medium_styled(medium, settings);
}

ThemeKind page_theme(const Settings *settings)
{
    return settings->theme == THEME_AUTO ? THEME_LIGHT : settings->theme;
}

bool page_font_note(const Scene *page, Error *note)
{
    const char *family = page->medium.font;
    for (const Item *item = page->items; item < page->items + page->count; item++) {
        if (item->kind == ITEM_TEXT &&
            !typeset_is_complete((TextLine){family, item->text.font.bold, item->text.string})) {
            return !error_set(note,
                              "no installed font has all the letters of '%.60s': the Noto "
                              "fonts have most scripts",
                              item->text.string);
        }
    }
    char found[WORD_BYTES] = "";
    if (*family) {
        typeset_find_family(family, found, sizeof found);
    }
    return strcasecmp(found, family) != 0 &&
           !error_set(note, "the installed font nearest to '%s' is %s", family, found);
}
