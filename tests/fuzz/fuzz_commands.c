// What people type. A line is a `:` command or a command line's options, and acts on the
// settings that the lines before it have left. The whole is also tried as a demo.
#include "fuzz/fuzz.h"
#include "study/script/demo.h"
#include "study/script/instruction.h"

static bool try_options(const char *line, Settings *settings)
{
    Words words;
    Error error = {""};
    if (!words_split(line, &words, &error)) {
        PROMISE(*error.text);
        return false;
    }
    // Quoting gives the same words back.
    char quoted[8 * sizeof words.storage] = "";
    for (size_t i = 0; i < words.count; i++) {
        words_append(quoted, sizeof quoted, words.at[i]);
    }
    Words again;
    PROMISE(words_split(quoted, &again, NULL) && again.count == words.count);
    for (size_t i = 0; i < words.count; i++) {
        PROMISE(strcmp(words.at[i], again.at[i]) == 0);
    }
    const bool accepted = settings_parse(settings, words.count, words.at, &error);
    PROMISE(accepted || *error.text);
    return accepted;
}

static bool try_command(char *line, size_t size, Settings *settings)
{
    Instruction instruction;
    Error error = {""};
    const bool accepted = instruction_parse(line, &instruction, &error) &&
                          (!instruction_is_setting(&instruction) ||
                           instruction_apply(&instruction, 7, settings, &error));
    PROMISE(accepted || *error.text);
    char offers[200];
    instruction_complete(line, size, offers, sizeof offers);
    return accepted;
}

static bool try_demo(const char *data, size_t size)
{
    const MemoryFile input = memory_file(data, size);
    Error error = {""};
    Demo *demo = demo_read(input.path, &error);
    fclose(input.stream);
    if (!demo) {
        PROMISE(*error.text);
        return false;
    }
    PROMISE(demo->slide_count > 0);
    for (const Slide *slide = demo->slides; slide < demo->slides + demo->slide_count; slide++) {
        PROMISE(slide->scene <= slide->end && slide->first <= slide->end &&
                slide->end <= demo->command_count);
    }
    for (size_t i = 0; i < demo->command_count; i++) {
        Instruction instruction;
        PROMISE(instruction_parse(demo->commands[i], &instruction, NULL));
    }
    demo_free(demo);
    return true;
}

bool fuzz_commands(const char *data, size_t size)
{
    Pool pool = {0};
    Settings *settings = POOL_ARRAY(&pool, 1, Settings);
    PROMISE(settings);
    settings_init(settings);
    bool accepted = true;
    for (size_t at = 0; at < size;) {
        const char *end = memchr(data + at, '\n', size - at);
        const size_t length = end ? (size_t)(end - data) - at : size - at;
        char line[1024];
        TEXT_FORMAT(line, "%.*s", (int)length, data + at);
        accepted &=
            *line == ':' ? try_command(line, sizeof line, settings) : try_options(line, settings);
        at += length + 1;
    }
    PROMISE(settings_command_line(settings, "view", &pool));
    pool_free(&pool);
    return try_demo(data, size) || accepted;
}
