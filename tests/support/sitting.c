#include "support/sitting.h"

Sitting *sitting_open(const char *format, ...)
{
    char line[2048];
    TEXT_FROM_ARGUMENTS(line, sizeof line, format);

    Sitting *sitting = calloc(1, sizeof *sitting);
    require(sitting);
    sitting->loaded = loaded("%s", line);
    sitting->instance = sitting->loaded->instance;
    const Settings *settings = &sitting->loaded->settings;
    const bool stepped = settings->given[OPTION_STEP];
    Run *run = loaded_run(sitting->loaded, stepped ? RUN_TRACED : RUN_UNWATCHED);
    run_seek(run, stepped ? settings->step : RUN_END, NULL);
    sitting->snapshot = snapshot_take(run);
    sitting->subject = (Subject){.settings = settings,
                                 .snapshot = sitting->snapshot,
                                 .viewpoint = viewpoint_from_settings(settings),
                                 .cache = figure_cache_make()};
    return sitting;
}

void sitting_close(Sitting *sitting)
{
    figure_cache_free(sitting->subject.cache);
    snapshot_free(sitting->snapshot);
    loaded_free(sitting->loaded);
    free(sitting);
}

Scene sitting_draw(const Sitting *sitting, FigureFunction *function, Medium medium)
{
    Error error = {""};
    Scene scene = scene_make(medium);
    if (!function(&scene, scene_bounds(&scene), &sitting->subject, &error)) {
        fail_msg("%s", error.text);
    }
    return scene;
}

const Item *scene_find(const Scene *scene, ItemKind kind, size_t skipped)
{
    for (size_t i = 0; i < scene->count; i++) {
        if (scene->items[i].kind == kind && skipped-- == 0) {
            return &scene->items[i];
        }
    }
    return NULL;
}

const Item *scene_find_text(const Scene *scene, const char *part)
{
    for (size_t i = 0; i < scene->count; i++) {
        if (scene->items[i].kind == ITEM_TEXT && strstr(scene->items[i].text.string, part)) {
            return &scene->items[i];
        }
    }
    return NULL;
}
