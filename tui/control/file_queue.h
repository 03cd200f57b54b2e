// Files are written in the background, one at a time and in the order asked for, so that no key
// waits for them.
#pragma once

#include "io/write/output.h"
#include "tui/app/types.h"

typedef enum FileContent {
    CONTENT_ANSWER,
    CONTENT_FIGURE, // `subject`, still to be drawn
    CONTENT_PAGE,   // `page`
} FileContent;

typedef struct FileRequest {
    FileContent content;
    char path[PATH_BYTES];
    OutputMode mode;
    Settings settings;
    Subject subject; // of the screen's moment; its marks are copied
    Scene page;      // the queue frees it
} FileRequest;

void file_queue_add(App *app, FileRequest *request);
bool file_queue_holds(const App *app, const char *path);

// Reports the file that has been written, if there is one, and starts the next.
void file_queue_report(App *app);

// Finishes the file that is being written, and forgets the others.
void file_queue_close(App *app);
