#include "export/figure_file.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <string.h>
#include <strings.h>

#include "export/page_style.h"
#include "render/gif.h"
#include "render/paint.h"
#include "render/png.h"

typedef enum PictureFormat {
    PICTURE_PNG,
    PICTURE_PDF,
    PICTURE_SVG,
    PICTURE_GIF,
    PICTURE_UNKNOWN
} PictureFormat;

struct FigureFile {
    Pool pool;
    Output *output;
    PictureFormat format;
    ThemeKind theme;
    double dpi;
    char *command;
    cairo_surface_t *surface; // a PDF's or an SVG's, from its first page on
    Animation animation;
};

static PictureFormat format_of(const char *path)
{
    static const char *const endings[] = {".png", ".pdf", ".svg", ".gif"};
    const char *dot = strrchr(path, '.');
    PictureFormat format = PICTURE_PNG;
    while (format < PICTURE_UNKNOWN && (!dot || strcasecmp(dot, endings[format]) != 0)) {
        format++;
    }
    return format;
}

bool figure_file_check_text(const char *path, const char *advice, Error *error)
{
    return format_of(path) == PICTURE_UNKNOWN ||
           error_set(error, "%s is named as a picture, but would hold text; %s", path, advice);
}

bool figure_file_has_pages(const char *path)
{
    return format_of(path) == PICTURE_PDF || figure_file_is_animated(path);
}

bool figure_file_is_animated(const char *path)
{
    return format_of(path) == PICTURE_GIF;
}

bool figure_file_check(const Settings *settings, const char *path, Error *error)
{
    if (format_of(path) == PICTURE_UNKNOWN) {
        return error_set(error, "%s: a figure's name must end in .png, .pdf, .svg or .gif", path);
    }
    return page_check(settings, error) && settings_check_output(settings, path, error);
}

bool figure_file_compose(const Subject *subject, Scene *page, Error *error)
{
    const Settings *settings = subject->settings;
    *page = scene_make(page_medium(settings, figure_page_size(settings->figure, subject)));
    return figure_page(page, settings->figure, subject, error);
}

// A failed write shows when the output is committed, with its cause.
static cairo_status_t write_bytes(void *stream, const unsigned char *bytes, unsigned count)
{
    (void)fwrite(bytes, 1, count, stream);
    return CAIRO_STATUS_SUCCESS;
}

static void open_surface(FigureFile *file, const Medium *medium)
{
    FILE *stream = output_stream(file->output);
    const double points = POINTS_AN_INCH / file->dpi;
    const double width = points * medium->width, height = points * medium->height;
    if (file->format == PICTURE_PDF) {
        text_make_printable(file->command);
        file->surface = cairo_pdf_surface_create_for_stream(write_bytes, stream, width, height);
        cairo_pdf_surface_set_metadata(file->surface, CAIRO_PDF_METADATA_SUBJECT, file->command);
        cairo_pdf_surface_set_metadata(file->surface, CAIRO_PDF_METADATA_CREATOR,
                                       "planted " PACKAGE_VERSION);
    } else {
        file->surface = cairo_svg_surface_create_for_stream(write_bytes, stream, width, height);
        cairo_svg_surface_set_document_unit(
            file->surface, file->dpi == POINTS_AN_INCH ? CAIRO_SVG_UNIT_PX : CAIRO_SVG_UNIT_PT);
    }
    cairo_surface_set_device_scale(file->surface, points, points);
}

FigureFile *figure_file_open(const Settings *settings, const char *command, const char *path,
                             OutputMode mode, Error *error)
{
    Pool pool = {0};
    FigureFile *file = POOL_ARRAY(&pool, 1, FigureFile);
    char *line = settings_command_line(settings, command, &pool);
    Output *output = pool_ok(&pool, error) && figure_file_check(settings, path, error)
                         ? output_open(path, mode, error)
                         : NULL;
    if (!output) {
        pool_free(&pool);
        return NULL;
    }
    *file = (FigureFile){.pool = pool,
                         .output = output,
                         .format = format_of(path),
                         .theme = page_theme(settings),
                         .dpi = page_dpi(settings),
                         .command = line};
    return file;
}

static bool add_vector_page(FigureFile *file, const Scene *page, Error *error)
{
    if (!file->surface) {
        open_surface(file, &page->medium);
    }
    const bool added = paint_scene(page, file->theme, file->surface, error);
    cairo_surface_show_page(file->surface);
    return added;
}

bool figure_file_add(FigureFile *file, const Scene *page, double seconds, Error *error)
{
    if (file->format == PICTURE_PDF || file->format == PICTURE_SVG) {
        return add_vector_page(file, page, error);
    }
    FILE *stream = output_stream(file->output);
    Pool pool = {0};
    Raster raster;
    const bool added =
        render_raster(page, file->theme, &pool, &raster, error) &&
        (file->format == PICTURE_GIF
             ? animation_add(&file->animation, stream, &raster, seconds, file->command, error)
             : png_save(stream, &raster, file->dpi, file->command, error));
    pool_free(&pool);
    return added;
}

bool figure_file_close(FigureFile *file, bool keep, Error *error)
{
    if (file->surface) {
        keep = paint_finish(file->surface, keep ? error : NULL) && keep;
        cairo_surface_destroy(file->surface);
    }
    animation_end(&file->animation);
    if (keep) {
        keep = output_commit(file->output, error);
    } else {
        output_abandon(file->output);
    }
    Pool pool = file->pool;
    pool_free(&pool);
    return keep;
}

bool figure_file_write(const Settings *settings, const Scene *page, const char *path,
                       OutputMode mode, Error *error)
{
    FigureFile *file = figure_file_open(settings, "export", path, mode, error);
    return file && figure_file_close(file, figure_file_add(file, page, 0, error), error);
}
