#include "tui/frame/view_page.h"

#include "export/page_style.h"
#include "figure/move/text_page.h"
#include "figure/subject/sentence.h"
#include "tui/app/state.h"
#include "tui/frame/canvas_print.h"
#include "tui/frame/frame.h"
#include "tui/frame/narration.h"
#include "tui/views/views.h"

// A cell's width for each unit of the font's size: a little over the mean width of a letter.
static const double cell_width = 0.585;

static Scene begin_page(const App *app, Box *box)
{
    Medium medium = page_medium(&app->settings, (Tuple){{1600, 900}});
    // The page is composed between two frames, so it samples large matrices as they do.
    const double font_size = medium_font_size(&medium, TEXT_NORMAL);
    medium.screen = true;
    medium_set_font_size(&medium, font_size);
    const Scene page = scene_make(medium);
    *box = box_inset(scene_bounds(&page), medium.line, 0.6 * medium.line);
    return page;
}

// The view draws on a canvas as usual, while its pictures go straight to the page.
static void print_view(App *app, Scene *page, Box box, bool narrated)
{
    enum { MOST_CELLS = 2000 };
    const Medium *medium = &page->medium;
    const Box cell = {box.x, box.y, cell_width * medium_font_size(medium, TEXT_NORMAL),
                      medium->line};
    Rect area = {0, 0, int_clamp((int)(box.width / cell.width), 1, MOST_CELLS),
                 int_clamp((int)(box.height / cell.height), 1, MOST_CELLS)};
    const Canvas screen = app->canvas;
    const Overlay *overlay = app->overlay;
    const Rect body = app->body;
    app->overlay = NULL;
    app->printing = (Printing){page, cell};
    app->canvas = (Canvas){0};
    canvas_begin(&app->canvas, area.width, area.height, (CellStyle){COLOURS_TRUE, false});
    app->canvas.printed = true;
    if (narrated) {
        narration_draw(app, &area, 0);
        rect_cut_bottom(&area, area.height > 16);
    }
    frame_draw_view(app, area);
    canvas_print(&app->canvas, cell, page);
    page->pool.failed = page->pool.failed || app->canvas.pool.failed;
    canvas_free(&app->canvas);
    app->canvas = screen;
    app->overlay = overlay;
    app->body = body;
    app->printing = (Printing){0};
}

static bool shows_moves(const App *app)
{
    return app->settings.view <= VIEW_ALGORITHM;
}

Scene view_page(App *app)
{
    Box box;
    Scene page = begin_page(app, &box);
    const Subject subject = app_subject(app);
    figure_title(&page, &box, views_at(app->settings.view)->title, &subject, shows_moves(app));
    print_view(app, &page, box, app->settings.view == VIEW_ALGORITHM && !app->settings.pane);
    return page;
}

static void draw_slide_number(Scene *page, const DemoPlayer *player)
{
    const double line = page->medium.line;
    scene_text(page, (Point){page->medium.width - line, page->medium.height - 0.4 * line},
               (Font){.ink = ROLE_MUTED, .align = ALIGN_RIGHT, .size = TEXT_SMALL, .scale = 0.85F},
               "%zu / %zu", player->slide + 1, player->demo->slide_count);
}

Scene slide_page(App *app)
{
    const DemoPlayer *player = &app->demo_player;
    const Slide *slide = &player->demo->slides[player->slide];
    Box box;
    Scene page = begin_page(app, &box);
    Subject subject = app_subject(app);
    subject.caption = slide->caption;
    if (slide->kind != SLIDE_VIEW) {
        figure_show(&page, scene_bounds(&page),
                    slide->kind == SLIDE_TITLE ? panel_title_page : panel_text_page, &subject);
    } else {
        const double line = page.medium.line;
        figure_title(&page, &box, player->demo->title, &subject, shows_moves(app));
        box_cut_bottom(&box, 0.2 * line);
        const Box band =
            box_cut_bottom(&box, *slide->caption ? fmax(3.3 * line, box.height / 8) : 0);
        scene_fill(&page, band, (Pen){.ink = ROLE_SELECTION});
        sentence_fill(&page, box_inset(band, line, 0.2 * line), (float)(0.43 * band.height / line),
                      &subject, slide->caption);
        print_view(app, &page, box, shows_moves(app) && !app->settings.present);
    }
    if (slide->kind != SLIDE_TITLE) {
        draw_slide_number(&page, player);
    }
    return page;
}
