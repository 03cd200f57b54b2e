#include "study/script/demo.h"

#include <stdlib.h>
#include <string.h>

#include "io/text/path.h"
#include "io/text/source.h"
#include "study/options/options.h"
#include "study/script/instruction.h"

#define BLANKS " \t"

typedef struct DemoReader {
    Demo *demo;
    const char *path;
    Error *error;
    size_t command_capacity, slide_capacity;
    Slide slide; // the one being read
    char caption[DEMO_CAPTION_BYTES];
    bool captioned;
    Settings settings; // as the commands so far leave them
    Instruction instruction;
} DemoReader;

static bool end_slide(DemoReader *reader)
{
    Demo *demo = reader->demo;
    Slide *slide = &reader->slide;
    slide->end = demo->command_count;
    slide->caption = pool_copy_text(&demo->pool, reader->caption);
    if (POOL_RESERVE(&demo->pool, demo->slides, reader->slide_capacity, demo->slide_count + 1)) {
        demo->slides[demo->slide_count++] = *slide;
    }
    slide->first = slide->end;
    slide->kind = SLIDE_VIEW;
    reader->caption[0] = '\0';
    reader->captioned = false;
    return pool_ok(&demo->pool, reader->error);
}

static bool add_words(char *text, size_t size, const char *words, Error *error)
{
    words += strspn(words, BLANKS);
    if (strlen(text) + 1 + strlen(words) >= size) {
        return error_set(error, "this text is longer than %zu bytes", size - 2);
    }
    text_append(text, size, "%s%s", *text && *words && text[strlen(text) - 1] != '\n' ? " " : "",
                words);
    return true;
}

// A demo names its files from its own folder.
static void resolve(const DemoReader *reader, char *path)
{
    if (*path && *path != '/') {
        char whole[PATH_BYTES];
        TEXT_FORMAT(whole, "%.*s%s", (int)(path_base(reader->path) - reader->path), reader->path,
                    path);
        text_format(path, PATH_BYTES, "%s", whole);
    }
}

static const char *resolved_open(DemoReader *reader)
{
    Settings *settings = &reader->settings;
    resolve(reader, settings->file);
    for (const Option *option = options; option < options + OPTION_COUNT; option++) {
        if (option->type == TYPE_PATH) {
            resolve(reader, (char *)settings + option->offset);
        }
    }
    char *line = settings_command_line(settings, "view", &reader->demo->pool);
    char *command = line ? strstr(line, "view") : NULL;
    return command ? memcpy(command, "open", sizeof "open" - 1) : NULL;
}

static const char *resolved_set(DemoReader *reader)
{
    char path[PATH_BYTES], line[4 * PATH_BYTES];
    TEXT_FORMAT(path, "%s", reader->instruction.text);
    resolve(reader, path);
    TEXT_FORMAT(line, "set %s", options[reader->instruction.option].name);
    words_append(line, sizeof line, path);
    return pool_copy_text(&reader->demo->pool, line);
}

static bool check_command(DemoReader *reader, const char *line)
{
    Instruction *instruction = &reader->instruction;
    if (!instruction_parse(line, instruction, reader->error)) {
        return false;
    }
    // Other people's demos must be safe to play, and each slide must be one state.
    const Verb verb = instruction->verb;
    if (verb == VERB_WRITE || verb == VERB_UNDO || verb == VERB_REDO) {
        return error_set(reader->error, "a demo cannot use :%s", verbs[verb].name);
    }
    if (verb == VERB_OPEN) {
        settings_init(&reader->settings);
        reader->slide.scene = reader->demo->command_count;
    }
    if (reader->demo->command_count - reader->slide.scene >= DEMO_SCENE_COMMANDS) {
        return error_set(reader->error, "at most %d commands may follow one `open`",
                         DEMO_SCENE_COMMANDS - 1);
    }
    if (instruction_is_setting(instruction) &&
        !instruction_apply(instruction, 1, &reader->settings, reader->error)) {
        return false;
    }
    return !reader->settings.given[OPTION_METHOD] ||
           error_set(reader->error, "a demo cannot use --method, which runs a program: only you "
                                    "can, on the command line or at the prompt");
}

static bool add_command(DemoReader *reader, const char *line)
{
    Demo *demo = reader->demo;
    const Instruction *instruction = &reader->instruction;
    if (!check_command(reader, line)) {
        return false;
    }
    const bool sets_path =
        instruction->verb == VERB_SET && options[instruction->option].type == TYPE_PATH;
    const char *command = instruction->verb == VERB_OPEN ? resolved_open(reader)
                          : sets_path                    ? resolved_set(reader)
                                                         : pool_copy_text(&demo->pool, line);
    if (POOL_RESERVE(&demo->pool, demo->commands, reader->command_capacity,
                     demo->command_count + 1)) {
        demo->commands[demo->command_count++] = command;
    }
    return pool_ok(&demo->pool, reader->error) &&
           instruction_parse(command, &reader->instruction, reader->error);
}

static bool add_caption(DemoReader *reader, const char *words)
{
    char *caption = reader->caption;
    words += strspn(words, BLANKS);
    const bool parts =
        reader->slide.kind != SLIDE_VIEW && (!*words || strncmp(words, "- ", 2) == 0);
    if (parts && *caption && caption[strlen(caption) - 1] != '\n') {
        TEXT_APPEND(reader->caption, "\n");
    }
    reader->captioned = true;
    return add_words(caption, sizeof reader->caption, words, reader->error);
}

// A title page with no heading of its own has the demo's title.
static bool begin_text_page(DemoReader *reader, SlideKind kind, const char *heading)
{
    reader->slide.kind = kind;
    if (!*heading && kind == SLIDE_TITLE) {
        heading = reader->demo->title;
    }
    return *heading ? add_caption(reader, heading) && add_caption(reader, "")
                    : error_set(reader->error, "this page needs a heading after its first word");
}

static bool starts_with_word(const char *line, const char *word)
{
    return strcspn(line, BLANKS) == strlen(word) && strncmp(line, word, strlen(word)) == 0;
}

static bool read_line(DemoReader *reader, const char *line)
{
    Demo *demo = reader->demo;
    if (*line == '>') {
        return add_caption(reader, line + 1);
    }
    if (*line == '#') {
        return true;
    }
    if (reader->captioned && !end_slide(reader)) {
        return false;
    }
    const struct {
        const char *word;
        char *text;
        size_t size;
    } headings[] = {{"title", demo->title, sizeof demo->title},
                    {"topic", demo->topic, sizeof demo->topic},
                    {"about", demo->about, sizeof demo->about}};
    const size_t length = strcspn(line, BLANKS);
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        if (starts_with_word(line, headings[i].word)) {
            return add_words(headings[i].text, headings[i].size, line + length, reader->error);
        }
    }
    if (starts_with_word(line, "titlepage") || starts_with_word(line, "page")) {
        return begin_text_page(reader, *line == 't' ? SLIDE_TITLE : SLIDE_TEXT, line + length);
    }
    return !*line || add_command(reader, line);
}

static bool read_lines(DemoReader *reader, Source *source)
{
    Line line;
    while (source_peek(source, &line, 1) == 1) {
        char text[PATH_BYTES];
        if (line.number > DEMO_LINES || line.length >= sizeof text) {
            return source_fail(source, line.number, "a demo has at most %d lines, of %zu bytes",
                               DEMO_LINES, sizeof text - 1);
        }
        while (line.length > 0 && strchr(BLANKS, line.text[line.length - 1])) {
            line.length--;
        }
        TEXT_FORMAT(text, "%.*s", (int)line.length, line.text);
        if (!read_line(reader, text + strspn(text, BLANKS))) {
            return source_blame(source, line.number);
        }
        source_pass(source, line);
    }
    return !source->failed;
}

static bool read_source(DemoReader *reader, Source *source)
{
    Demo *demo = reader->demo;
    settings_init(&reader->settings);
    if (!read_lines(reader, source)) {
        return false;
    }
    if (demo->command_count == 0) {
        return source_fail(source, 0, "a demo needs a command, such as `open --model gaussian`");
    }
    const bool unfinished = reader->captioned || reader->slide.first < demo->command_count;
    if (unfinished && !end_slide(reader)) {
        return false;
    }
    // Captions that come before any command introduce the first instance.
    for (size_t i = 0; i < demo->slide_count; i++) {
        demo->slides[i].end += demo->slides[i].end == 0;
    }
    if (!*demo->title) {
        TEXT_FORMAT(demo->title, "%s", path_base(reader->path));
    }
    return true;
}

Demo *demo_read(const char *path, Error *error)
{
    Source source;
    Demo *demo = NULL;
    bool read = source_open(&source, path, NULL, NULL, error);
    if (read) {
        demo = calloc(1, sizeof *demo);
        DemoReader *reader = POOL_ARRAY(&source.scratch, 1, DemoReader);
        if (demo && reader) {
            reader->demo = demo;
            reader->path = path;
            reader->error = error;
        }
        read = demo && reader ? read_source(reader, &source) : source_out_of_memory(&source);
    }
    source_close(&source);
    if (!read) {
        demo_free(demo);
    }
    return read ? demo : NULL;
}

void demo_free(Demo *demo)
{
    if (demo) {
        pool_free(&demo->pool);
        free(demo);
    }
}
