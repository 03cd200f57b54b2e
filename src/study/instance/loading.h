// What the parts of instance_load() share.
#pragma once

#include "study/instance/instance.h"

struct Loading {
    const Settings *settings;
    Instance *instance;
    Progress *progress;
    Error *error;
    const PreviewWatcher *watcher; // or NULL
};

// Each sets the names, the data, the truth, the title and its own part of the problem.
bool load_drawn_ring(const Loading *loading);
bool load_drawn_sibm(const Loading *loading);
bool load_ring_file(const Loading *loading);
bool load_graph_file(const Loading *loading);
bool load_votes_file(const Loading *loading);

// Takes over a file's names, weights or table, and groups. It scrambles the vertices under
// --shuffle, and may set aside those that have no data.
bool load_vertices(const Loading *loading, WeightsFile *file, bool set_aside);

// Part of that: `rows` lists the table's rows, of which the first `count` become the vertices.
bool load_table(const Loading *loading, WeightsFile *file, const Vertex *rows, size_t count,
                Pool *scratch);

// Once the names stand: reads --groups, or the column of the votes that --groups-column names.
bool load_groups(const Loading *loading);

// After the fit: finds the structure, says what it is, and ends the title with it.
bool load_structure(const Loading *loading, const FitHints *hints);

// Scrambles `vertices`, and returns where each went in `scramble->position`.
bool loading_scramble(const Loading *loading, Vertex *vertices, size_t count, Pool *scratch,
                      Answer *scramble);

void loading_note(const Loading *loading, Severity severity, const char *format, ...)
    PRINTF_LIKE(3, 4);
ReadOptions loading_read_options(const Loading *loading, const char *path);

// Once the names and weights stand: changes weights by hand, and reads --truth, --answer, --start.
bool loading_amend(const Loading *loading);
