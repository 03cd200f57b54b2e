#include "support/program.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/pool.h"

static Pool kept;
static json_t *kept_json;
static char folder[4096];
static pid_t owner;

static int remove_entry(const char *path, const struct stat *status, int flag, struct FTW *place)
{
    (void)status, (void)flag, (void)place;
    return remove(path);
}

static void clean_up(void)
{
    if (getpid() == owner) {
        nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    }
    json_decref(kept_json);
    pool_free(&kept);
}

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    require(value);
    return value;
}

const char *source_path(const char *relative)
{
    sandbox_enter();
    char *path = POOL_ARRAY(&kept, 4096, char);
    text_format(path, 4096, "%s/%s", variable("PLANTED_SOURCE"), relative);
    return path;
}

const char *sandbox_enter(void)
{
    if (*folder) {
        return folder;
    }
    const char *temporary = getenv("TMPDIR");
    TEXT_FORMAT(folder, "%s/planted-test-XXXXXX", temporary ? temporary : "/tmp");
    require(mkdtemp(folder) && chdir(folder) == 0);
    owner = getpid();
    kept_json = json_array();
    atexit(clean_up);

    char path[8192];
    require(mkdir(".bin", 0700) == 0 && symlink(variable("PLANTED"), ".bin/planted") == 0);
    TEXT_FORMAT(path, "%s/.bin:%s", folder, variable("PATH"));
    setenv("PATH", path, 1);
    shell("mkdir docs && cp -R \"$PLANTED_SOURCE/docs/examples\" docs && chmod -R u+w docs");
    return folder;
}

void file_write_bytes(const char *path, const void *bytes, size_t size)
{
    sandbox_enter();
    FILE *stream = fopen(path, "wb");
    require(stream);
    assert_int_equal(fwrite(bytes, 1, size, stream), size);
    assert_int_equal(fclose(stream), 0);
}

void file_write(const char *path, const char *text)
{
    file_write_bytes(path, text, strlen(text));
}

const char *file_read(const char *path, size_t *size)
{
    sandbox_enter();
    struct stat status;
    FILE *file = stat(path, &status) == 0 ? fopen(path, "r") : NULL;
    if (!file) {
        return NULL;
    }
    char *text = POOL_ARRAY(&kept, status.st_size + 1, char);
    const size_t count = fread(text, 1, status.st_size, file);
    fclose(file);
    if (size) {
        *size = count;
    }
    return text;
}

static Outcome run_line(const char *line)
{
    sandbox_enter();
    char script[20000];
    TEXT_FORMAT(script, "{ %s\n} </dev/null >'%s/.out' 2>'%s/.err'", line, folder, folder);
    const int status = system(script);
    Outcome outcome = {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status)};
    TEXT_FORMAT(script, "%s/.out", folder);
    outcome.out = file_read(script, NULL);
    TEXT_FORMAT(script, "%s/.err", folder);
    outcome.err = file_read(script, NULL);
    require(outcome.out && outcome.err);
    if (strstr(outcome.err, "Sanitizer") || strstr(outcome.err, "runtime error:")) {
        fail_msg("%s\n%s", line, outcome.err);
    }
    return outcome;
}

Outcome shell(const char *format, ...)
{
    char line[16384];
    TEXT_FROM_ARGUMENTS(line, sizeof line, format);
    return run_line(line);
}

const json_t *shell_json(const char *format, ...)
{
    char line[16384];
    TEXT_FROM_ARGUMENTS(line, sizeof line, format);
    const Outcome outcome = run_line(line);
    json_t *object =
        outcome.status <= 1 ? json_loads(outcome.out, JSON_REJECT_DUPLICATES, NULL) : NULL;
    if (!object) {
        fail_msg("%s gave status %d and no JSON: %s", line, outcome.status, outcome.err);
    }
    json_array_append_new(kept_json, object);
    return object;
}

double json_number_at(const json_t *object, const char *key)
{
    if (!json_is_number(json_object_get(object, key))) {
        fail_msg("\"%s\" is no number", key);
    }
    return json_number_value(json_object_get(object, key));
}

const char *json_text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    require(text);
    return text;
}

void assert_refused(Outcome outcome, const char *part)
{
    const char *last = outcome.err;
    for (const char *end = strchr(last, '\n'); end && end[1]; end = strchr(last, '\n')) {
        last = end + 1;
    }
    assert_contains(last, part);
    assert_int_equal(outcome.status, 2);
    assert_string_equal(outcome.out, "");
}
