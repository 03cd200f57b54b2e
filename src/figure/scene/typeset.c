#include "figure/scene/typeset.h"

#include <pango/pangocairo.h>

#include "base/text.h"

// Lines are shaped at one size, without hinting, and scaled: so a width holds at every size.
enum { SHAPED_SIZE = 32, MOST_REMEMBERED = 4096, KEY_BYTES = 2048 };

typedef struct Typesetter {
    PangoContext *context;
    GHashTable *layouts; // by weight, family and text
} Typesetter;

static void typesetter_free(void *data)
{
    Typesetter *typesetter = data;
    g_hash_table_unref(typesetter->layouts);
    g_object_unref(typesetter->context);
    g_free(typesetter);
}

static Typesetter *own_typesetter(void)
{
    static GPrivate of_thread = G_PRIVATE_INIT(typesetter_free);
    Typesetter *typesetter = g_private_get(&of_thread);
    if (typesetter) {
        return typesetter;
    }
    typesetter = g_new(Typesetter, 1);
    typesetter->context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    typesetter->layouts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
    // Whatever the desktop's settings, every format gets the same shapes and widths.
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(typesetter->context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(typesetter->context, FALSE);
    g_private_set(&of_thread, typesetter);
    return typesetter;
}

static PangoLayout *layout_of(TextLine line)
{
    const Typesetter *typesetter = own_typesetter();
    char key[KEY_BYTES];
    TEXT_FORMAT(key, "%d%s\n%s", line.bold, line.family, line.text);
    PangoLayout *layout = g_hash_table_lookup(typesetter->layouts, key);
    if (layout) {
        return layout;
    }
    if (g_hash_table_size(typesetter->layouts) == MOST_REMEMBERED) {
        g_hash_table_remove_all(typesetter->layouts);
    }
    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_family(font, *line.family ? line.family : "DejaVu Sans,sans-serif");
    pango_font_description_set_weight(font, line.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(font, SHAPED_SIZE * PANGO_SCALE);
    layout = pango_layout_new(typesetter->context);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_text(layout, line.text, -1);
    pango_font_description_free(font);
    g_hash_table_insert(typesetter->layouts, g_strdup(key), layout);
    return layout;
}

double typeset_width(TextLine line)
{
    int width = 0;
    pango_layout_get_size(layout_of(line), &width, NULL);
    return pango_units_to_double(width) / SHAPED_SIZE;
}

void typeset_draw(TextLine line, double size, cairo_t *cairo)
{
    cairo_save(cairo);
    cairo_scale(cairo, size / SHAPED_SIZE, size / SHAPED_SIZE);
    cairo_move_to(cairo, 0, 0);
    pango_cairo_show_layout_line(cairo, pango_layout_get_line_readonly(layout_of(line), 0));
    cairo_new_path(cairo);
    cairo_restore(cairo);
}

bool typeset_is_complete(TextLine line)
{
    return pango_layout_get_unknown_glyphs_count(layout_of(line)) == 0;
}

void typeset_find_family(const char *family, char *found, size_t size)
{
    PangoLayout *layout = layout_of((TextLine){family, false, ""});
    PangoFont *font = pango_context_load_font(own_typesetter()->context,
                                              pango_layout_get_font_description(layout));
    PangoFontDescription *description = font ? pango_font_describe(font) : NULL;
    text_format(found, size, "%s", font ? pango_font_description_get_family(description) : "");
    pango_font_description_free(description);
    g_clear_object(&font);
}
