#include "study/options/revise.h"

#include <string.h>

typedef bool ChangeTest(const Change *change);

static bool is_any(const Change *change)
{
    return change != NULL;
}

static bool is_weight(const Change *change)
{
    return change->kind == CHANGE_WEIGHT;
}

static bool is_edit(const Change *change)
{
    return change->kind != CHANGE_BETA;
}

static bool is_timed(const Change *change)
{
    return change->kind == CHANGE_CHOOSE || change->kind == CHANGE_BETA;
}

static uint64_t hash_changes(const Settings *settings, ChangeTest *counts)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < settings->change_count; i++) {
        char text[3 * NAME_BYTES] = "";
        if (counts(&settings->changes[i])) {
            option_format(settings, OPTION_CHANGE, i, text, sizeof text);
        }
        for (const char *at = text; *at; at++) {
            hash = rng_mix(hash + (unsigned char)*at);
        }
    }
    return hash;
}

uint64_t revise_edits_hash(const Settings *settings)
{
    return hash_changes(settings, is_edit);
}

static bool option_differs(const Settings *a, const Settings *b, OptionId id)
{
    if (a->given[id] != b->given[id] || !a->given[id]) {
        return a->given[id] != b->given[id];
    }
    char first[PATH_BYTES], second[PATH_BYTES];
    option_format(a, id, 0, first, sizeof first);
    option_format(b, id, 0, second, sizeof second);
    return strcmp(first, second) != 0;
}

Reach revise_reach(const Settings *before, const Settings *after)
{
    if (strcmp(before->file, after->file) != 0 ||
        hash_changes(before, is_weight) != hash_changes(after, is_weight)) {
        return REACH_INSTANCE;
    }
    Reach reach =
        hash_changes(before, is_any) == hash_changes(after, is_any) ? REACH_PICTURE : REACH_CHANGES;
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (options[id].reach > reach && option_differs(before, after, id)) {
            reach = options[id].reach;
        }
    }
    return reach;
}

bool revise_allows(OptionId id)
{
    return options[id].commands & (FOR_VIEW | FOR_EXPORT) && id != OPTION_FRAMES &&
           (options[id].group != GROUP_OUTPUT || id == OPTION_THREADS);
}

// Keeps the changes to weights, and the timed ones before `step`.
static void keep_changes_before(Settings *settings, uint64_t step)
{
    size_t kept = 0;
    for (size_t i = 0; i < settings->change_count; i++) {
        const Change *change = &settings->changes[i];
        // A beta is entered once its step is made, and so comes after a choice at that step.
        const uint64_t first_move = change->step + (change->kind == CHANGE_BETA);
        if (is_weight(change) || (is_timed(change) && first_move < step)) {
            settings->changes[kept++] = *change;
        }
    }
    settings->change_count = kept;
    settings->given[OPTION_CHANGE] = kept > 0;
}

void revise_forget_run(Settings *settings)
{
    keep_changes_before(settings, 0);
    settings_unset(settings, OPTION_DEFECT);
}

static void drop_other_models(Settings *settings)
{
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (options[id].models && !(options[id].models & IN_MODEL(settings->model))) {
            settings_unset(settings, id);
        }
    }
    settings_unset(settings, OPTION_ALGO);
    settings_unset(settings, OPTION_BETA);
    settings_unset(settings, OPTION_VARY);
}

static void drop_stale(Settings *settings, OptionId changed)
{
    if (options[changed].reach < REACH_ALGORITHM) {
        return;
    }
    revise_forget_run(settings);
    // An answer or a truth from a file belongs to the instance that was drawn for it.
    const bool redrawn =
        options[changed].group == GROUP_MODEL && !*settings->file && !*settings->samples;
    if (redrawn) {
        settings_unset(settings, OPTION_TRUTH);
    }
    if (redrawn || changed == OPTION_ALGO || changed == OPTION_METHOD) {
        settings_unset(settings, OPTION_ANSWER);
    }
    if (changed == OPTION_METHOD) {
        settings_unset(settings, OPTION_ALGO);
    }
    if (changed == OPTION_MODEL) {
        drop_other_models(settings);
    }
    if (changed == OPTION_MODEL || changed == OPTION_N || changed == OPTION_SAMPLES) {
        settings_unset(settings, OPTION_CHANGE);
        settings_unset(settings, OPTION_ZOOM);
        settings_unset(settings, OPTION_CURSOR);
        settings_unset(settings, OPTION_SELECT);
    }
}

bool revise_set(Settings *settings, OptionId id, const char *value, Error *error)
{
    const Settings before = *settings;
    if (!settings_set(settings, options[id].name, value, error)) {
        return false;
    }
    if (option_differs(&before, settings, id)) {
        drop_stale(settings, id);
    }
    // A size that suits a ring may be too small for the block model's edge probabilities.
    if (settings->model == MODEL_SIBM && before.model != MODEL_SIBM) {
        settings_unset(settings, OPTION_N);
    }
    return true;
}

void revise_unset(Settings *settings, OptionId id)
{
    if (settings->given[id]) {
        settings_unset(settings, id);
        drop_stale(settings, id);
    }
}

static void copy_option(Settings *to, const Settings *from, OptionId id)
{
    const Option *option = &options[id];
    memcpy((char *)to + option->offset, (const char *)from + option->offset, option->size);
    to->given[id] = from->given[id];
}

bool revise_open(Settings *settings, size_t count, const char *const *words, Error *error)
{
    Settings opened;
    settings_init(&opened);
    if (!settings_parse(&opened, count, words, error)) {
        return false;
    }
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (opened.given[id] && !revise_allows(id)) {
            return error_set(error, "the visualiser has no option '%s'", options[id].name);
        }
        if (options[id].lasting && !opened.given[id]) {
            copy_option(&opened, settings, id);
        }
    }
    *settings = opened;
    return true;
}

bool revise_add_change(Settings *settings, const Change *change, Error *error)
{
    Settings revised = *settings;
    if (is_timed(change)) {
        keep_changes_before(&revised, change->step + (change->kind == CHANGE_BETA));
    } else if (is_weight(change)) {
        keep_changes_before(&revised, 0);
    }
    if (revised.change_count == SETTINGS_CHANGES) {
        return error_set(error,
                         "a run holds at most %d edits: :write the answer, then :set start "
                         "to that file",
                         SETTINGS_CHANGES);
    }
    revised.changes[revised.change_count++] = *change;
    revised.given[OPTION_CHANGE] = true;
    settings_unset(&revised, OPTION_DEFECT);
    *settings = revised;
    return true;
}

void revise_copy_picture(Settings *to, const Settings *from)
{
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (options[id].reach == REACH_PICTURE) {
            copy_option(to, from, id);
        }
    }
    to->axis_count = from->axis_count;
}
