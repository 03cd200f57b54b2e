#include "figure/scene/typeset.h"

#include <pango/pangocairo.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/library.h"
#include "base/text.h"
#include "graph/names.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

// Fontconfig keeps its configuration behind offsets, which LeakSanitizer takes for lost pointers.
const char *__lsan_default_suppressions(void)
{
    return "leak:libfontconfig";
}

const char *__lsan_default_options(void)
{
    return "print_suppressions=0";
}
#endif

#ifdef __SANITIZE_THREAD__
// GLib's locks are its own, so ThreadSanitizer cannot see them.
const char *__tsan_default_suppressions(void);
const char *__tsan_default_suppressions(void)
{
    return "called_from_lib:libglib-2.0.so\ncalled_from_lib:libgobject-2.0.so\n"
           "mutex:libpango\nmutex:libgobject\nrace:libfontconfig\nrace:libpango\nrace:"
           "libharfbuzz\n";
}
#endif

// Lines are shaped at one size, without hinting, and scaled: so a width holds at every size.
enum { SHAPED_SIZE = 32, MOST_REMEMBERED = 4096, KEY_BYTES = 2048 };

// clang-format off
#define PANGO_FUNCTIONS(X) \
    X(g_object_unref) X(pango_cairo_context_set_font_options) \
    X(pango_cairo_font_map_get_default) X(pango_cairo_show_layout_line) \
    X(pango_context_set_round_glyph_positions) X(pango_font_describe) \
    X(pango_font_description_free) X(pango_font_description_get_family) \
    X(pango_font_description_new) X(pango_font_description_set_absolute_size) \
    X(pango_font_description_set_family) X(pango_font_description_set_weight) \
    X(pango_font_map_create_context) X(pango_layout_get_line_readonly) \
    X(pango_layout_get_size) X(pango_layout_get_unknown_glyphs_count) \
    X(pango_layout_new) X(pango_layout_set_font_description) \
    X(pango_layout_set_text)
// clang-format on

static struct {
    PANGO_FUNCTIONS(LIBRARY_POINTER)
} pango;
static Error load_failure;
static pthread_key_t of_thread;

typedef struct Typesetter {
    PangoContext *context;
    Pool pool;
    Names keys; // the weight, family and text of each layout
    PangoLayout *layouts[MOST_REMEMBERED];
} Typesetter;

static void forget_layouts(Typesetter *typesetter)
{
    for (size_t i = 0; i < typesetter->keys.count; i++) {
        pango.g_object_unref(typesetter->layouts[i]);
    }
    pool_free(&typesetter->pool);
    *typesetter = (Typesetter){.context = typesetter->context};
}

static void typesetter_free(void *data)
{
    Typesetter *typesetter = data;
    forget_layouts(typesetter);
    pango.g_object_unref(typesetter->context);
    free(typesetter);
}

static void load_pango(void)
{
    static const char *const names[] = {PANGO_FUNCTIONS(LIBRARY_NAME) NULL};
    if (library_load("libpangocairo-1.0.so.0", names, &pango, &load_failure) &&
        pthread_key_create(&of_thread, typesetter_free) != 0) {
        error_out_of_memory(&load_failure);
    }
}

bool typeset_is_ready(Error *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_pango);
    return !*load_failure.text || error_set(error, "%s", load_failure.text);
}

static Typesetter *own_typesetter(void)
{
    if (!typeset_is_ready(NULL)) {
        return NULL;
    }
    Typesetter *typesetter = pthread_getspecific(of_thread);
    if (typesetter || !(typesetter = calloc(1, sizeof *typesetter))) {
        return typesetter;
    }
    typesetter->context =
        pango.pango_font_map_create_context(pango.pango_cairo_font_map_get_default());
    // Whatever the desktop's settings, every format gets the same shapes and widths.
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango.pango_cairo_context_set_font_options(typesetter->context, options);
    cairo_font_options_destroy(options);
    pango.pango_context_set_round_glyph_positions(typesetter->context, FALSE);
    pthread_setspecific(of_thread, typesetter);
    return typesetter;
}

static PangoLayout *make_layout(const Typesetter *typesetter, TextLine line)
{
    PangoFontDescription *font = pango.pango_font_description_new();
    pango.pango_font_description_set_family(font,
                                            *line.family ? line.family : "DejaVu Sans,sans-serif");
    pango.pango_font_description_set_weight(font,
                                            line.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango.pango_font_description_set_absolute_size(font, SHAPED_SIZE * PANGO_SCALE);
    PangoLayout *layout = pango.pango_layout_new(typesetter->context);
    pango.pango_layout_set_font_description(layout, font);
    pango.pango_layout_set_text(layout, line.text, -1);
    pango.pango_font_description_free(font);
    return layout;
}

// NULL without Pango or without memory.
static PangoLayout *layout_of(TextLine line)
{
    Typesetter *typesetter = own_typesetter();
    if (!typesetter) {
        return NULL;
    }
    if (typesetter->keys.count == MOST_REMEMBERED) {
        forget_layouts(typesetter);
    }
    char key[KEY_BYTES];
    TEXT_FORMAT(key, "%d%s\n%s", line.bold, line.family, line.text);
    const Vertex slot = names_intern(&typesetter->keys, &typesetter->pool, key, strlen(key));
    if (slot != NO_VERTEX && !typesetter->layouts[slot]) {
        typesetter->layouts[slot] = make_layout(typesetter, line);
    }
    return slot != NO_VERTEX ? typesetter->layouts[slot] : NULL;
}

double typeset_width(TextLine line)
{
    PangoLayout *layout = layout_of(line);
    int width = 0;
    if (layout) {
        pango.pango_layout_get_size(layout, &width, NULL);
    }
    return (double)width / PANGO_SCALE / SHAPED_SIZE;
}

void typeset_draw(TextLine line, double size, cairo_t *cairo)
{
    PangoLayout *layout = layout_of(line);
    if (layout) {
        cairo_save(cairo);
        cairo_scale(cairo, size / SHAPED_SIZE, size / SHAPED_SIZE);
        cairo_move_to(cairo, 0, 0);
        pango.pango_cairo_show_layout_line(cairo, pango.pango_layout_get_line_readonly(layout, 0));
        cairo_new_path(cairo);
        cairo_restore(cairo);
    }
}

bool typeset_is_complete(TextLine line)
{
    PangoLayout *layout = layout_of(line);
    return layout && pango.pango_layout_get_unknown_glyphs_count(layout) == 0;
}

void typeset_find_family(const char *family, char *found, size_t size)
{
    PangoLayout *layout = layout_of((TextLine){family, false, "x"});
    const GSList *runs = layout ? pango.pango_layout_get_line_readonly(layout, 0)->runs : NULL;
    PangoFont *font = runs ? ((const PangoGlyphItem *)runs->data)->item->analysis.font : NULL;
    *found = '\0';
    if (font) {
        PangoFontDescription *description = pango.pango_font_describe(font);
        text_format(found, size, "%s", pango.pango_font_description_get_family(description));
        pango.pango_font_description_free(description);
    }
}
