// What the parts of instance_load() share.
#pragma once

#include "study/instance/instance.h"

struct Loading {
    const Settings *settings;
    Instance *instance;
    Progress *progress;
    Error *error;
};

// Each sets the names, the data, the truth, the title and its own part of the problem.
bool load_drawn_ring(const Loading *loading);
bool load_drawn_sibm(const Loading *loading);
bool load_ring_file(const Loading *loading);
bool load_graph_file(const Loading *loading);
bool load_votes_file(const Loading *loading);

void loading_note(const Loading *loading, Severity severity, const char *format, ...)
    PRINTF_LIKE(3, 4);
ReadOptions loading_read_options(const Loading *loading, const char *path);

// Once the names and weights stand: changes weights by hand, and reads --truth, --answer, --start.
bool loading_amend(const Loading *loading);
