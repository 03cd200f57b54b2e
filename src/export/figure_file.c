#include "export/figure_file.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "render/paint.h"
#include "render/png.h"

typedef enum PictureFormat { PICTURE_PNG, PICTURE_PDF, PICTURE_SVG, PICTURE_UNKNOWN } PictureFormat;

enum { SMALLEST_SIDE = 64 };

struct FigureFile {
    Pool pool;
    Output *output;
    cairo_surface_t *surface; // NULL for a PNG
    FigureKind kind;
    ThemeKind theme;
    Medium medium;
    char *command;
};

static PictureFormat format_of(const char *path)
{
    static const char *const endings[] = {".png", ".pdf", ".svg"};
    const char *dot = strrchr(path, '.');
    PictureFormat format = PICTURE_PNG;
    while (format < PICTURE_UNKNOWN && (!dot || strcasecmp(dot, endings[format]) != 0)) {
        format++;
    }
    return format;
}

bool figure_file_has_pages(const char *path)
{
    return format_of(path) == PICTURE_PDF;
}

bool figure_file_check(const Settings *settings, const char *path, Error *error)
{
    const uint64_t width = settings->size.at[0];
    const uint64_t height = settings->size.at[1];
    if (format_of(path) == PICTURE_UNKNOWN) {
        return error_set(error, "%s: a figure's name must end in .png, .pdf or .svg", path);
    }
    if (settings->given[OPTION_SIZE] &&
        (width < SMALLEST_SIDE || height < SMALLEST_SIDE || width > LIMIT_PICTURE_SIDE ||
         height > LIMIT_PICTURE_SIDE)) {
        return error_set(error, "--size %" PRIu64 "x%" PRIu64 ": each side must be from %d to %d",
                         width, height, SMALLEST_SIDE, LIMIT_PICTURE_SIDE);
    }
    // The pixels, their compressed copy, and the heatmaps that they are drawn from.
    return limits_afford(9 * (double)width * (double)height, "a figure of this size", error) &&
           settings_check_output(settings, path, error);
}

// A failed write shows when the output is committed, with its cause.
static cairo_status_t write_bytes(void *stream, const unsigned char *bytes, unsigned count)
{
    (void)fwrite(bytes, 1, count, stream);
    return CAIRO_STATUS_SUCCESS;
}

static void open_surface(FigureFile *file, PictureFormat format)
{
    FILE *stream = output_stream(file->output);
    const Medium medium = file->medium;
    if (format == PICTURE_PDF) {
        text_make_printable(file->command);
        file->surface =
            cairo_pdf_surface_create_for_stream(write_bytes, stream, medium.width, medium.height);
        cairo_pdf_surface_set_metadata(file->surface, CAIRO_PDF_METADATA_SUBJECT, file->command);
        cairo_pdf_surface_set_metadata(file->surface, CAIRO_PDF_METADATA_CREATOR,
                                       "planted " PACKAGE_VERSION);
    } else if (format == PICTURE_SVG) {
        file->surface =
            cairo_svg_surface_create_for_stream(write_bytes, stream, medium.width, medium.height);
        cairo_svg_surface_set_document_unit(file->surface, CAIRO_SVG_UNIT_PX);
    }
}

FigureFile *figure_file_open(const Subject *subject, const char *path, OutputMode mode,
                             Error *error)
{
    const Settings *settings = subject->settings;
    Pool pool = {0};
    FigureFile *file = POOL_ARRAY(&pool, 1, FigureFile);
    char *command = settings_command_line(settings, "export", &pool);
    Output *output = pool_ok(&pool, error) && figure_file_check(settings, path, error)
                         ? output_open(path, mode, error)
                         : NULL;
    if (!output) {
        pool_free(&pool);
        return NULL;
    }
    const Tuple size =
        settings->given[OPTION_SIZE] ? settings->size : figure_page_size(settings->figure, subject);
    *file = (FigureFile){
        .pool = pool,
        .output = output,
        .kind = settings->figure,
        .theme = settings->theme == THEME_AUTO ? THEME_LIGHT : settings->theme,
        .medium = medium_pixels(size.at[0], size.at[1], 0),
        .command = command,
    };
    open_surface(file, format_of(path));
    return file;
}

bool figure_file_add(FigureFile *file, const Subject *subject, Error *error)
{
    Scene scene = scene_make(file->medium);
    bool added = figure_page(&scene, file->kind, subject, error);
    if (added && file->surface) {
        added = paint_scene(&scene, file->theme, file->surface, error);
        cairo_surface_show_page(file->surface);
    } else if (added) {
        Raster raster;
        added = render_raster(&scene, file->theme, &scene.pool, &raster, error) &&
                png_save(output_stream(file->output), &raster, file->command, error);
    }
    scene_free(&scene);
    return added;
}

bool figure_file_close(FigureFile *file, bool keep, Error *error)
{
    if (file->surface) {
        cairo_surface_finish(file->surface);
        keep = keep && paint_ok(cairo_surface_status(file->surface), error);
        cairo_surface_destroy(file->surface);
    }
    if (keep) {
        keep = output_commit(file->output, error);
    } else {
        output_abandon(file->output);
    }
    Pool pool = file->pool;
    pool_free(&pool);
    return keep;
}

bool figure_file_write(const Subject *subject, const char *path, OutputMode mode, Error *error)
{
    FigureFile *file = figure_file_open(subject, path, mode, error);
    return file && figure_file_close(file, figure_file_add(file, subject, error), error);
}
