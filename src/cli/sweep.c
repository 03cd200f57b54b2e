// `planted sweep`: success rates as CSV. Unlike other output, it reaches its file row by row.
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/outputs.h"
#include "io/text/path.h"
#include "io/write/gzip.h"
#include "study/sweep/csv.h"

typedef struct SweepWriter {
    const Settings *settings;
    SweepTable *table;
    size_t next; // the first row that is still to be written, counted through each series in turn
    size_t rows;
    json_t *json; // under --json, the rows gather here

    // The rows go to `path` as they come. If -o names an old file, that is another name, and the
    // old file is replaced only when the sweep is whole.
    char path[PATH_BYTES + 32];
    int file;
    bool created;
    FILE *whole; // takes the rows in place of the file, or NULL
} SweepWriter;

static bool write_failed(const SweepWriter *writer, Error *error)
{
    return error_set(error, "%s: %s",
                     writer->file == STDOUT_FILENO ? "standard output" : writer->path,
                     strerror(errno));
}

static bool open_file(SweepWriter *writer, Error *error)
{
    const char *output = writer->settings->output;
    struct stat status;
    TEXT_FORMAT(writer->path, "%s", output);
    if (outputs_is_file(output) && stat(output, &status) == 0 && status.st_size > 0) {
        outputs_name_interrupted(output, NULL, writer->path, sizeof writer->path);
    }
    writer->file = STDOUT_FILENO;
    if (!writer->json && !path_is_standard(output)) {
        writer->created = access(writer->path, F_OK) != 0;
        writer->file = open(writer->path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    }
    return writer->file >= 0 || write_failed(writer, error);
}

static bool write_text(SweepWriter *writer, const char *text, Error *error)
{
    if (writer->whole) {
        return fputs(text, writer->whole) >= 0 || write_failed(writer, error);
    }
    console_clear();
    const off_t length = lseek(writer->file, 0, SEEK_CUR);
    if ((errno = gzip_write(writer->file, path_is_gzip(writer->path), text, strlen(text))) == 0) {
        return true;
    }
    write_failed(writer, error);
    // Only whole rows stay.
    if (outputs_is_file(writer->path) && ftruncate(writer->file, length) != 0) {
        write_failed(writer, error);
    }
    return false;
}

static json_t *row_json(const SweepTable *table, size_t series, size_t cell)
{
    char header[SWEEP_LINE_BYTES];
    char line[SWEEP_LINE_BYTES];
    sweep_line(table, series, cell, true, header);
    sweep_line(table, series, cell, false, line);
    json_t *row = json_object();
    char *names = header;
    char *values = line;
    for (const char *name = strsep(&names, ",\n"); *name; name = strsep(&names, ",\n")) {
        const char *value = strsep(&values, ",\n");
        json_t *number = json_loads(value, JSON_DECODE_ANY, NULL);
        json_object_set_new(row, name, number ? number : *value ? json_string(value) : json_null());
    }
    return row;
}

static bool write_row(SweepWriter *writer, size_t series, size_t cell, Error *error)
{
    if (writer->json) {
        writer->rows++;
        return json_array_append_new(writer->json, row_json(writer->table, series, cell)) == 0 ||
               error_out_of_memory(error);
    }
    // Only the first shard has the header, so that the parts concatenate into one plain table.
    char text[2 * SWEEP_LINE_BYTES] = "";
    if (writer->rows == 0 && sweep_in_shard(writer->settings, 0)) {
        sweep_line(writer->table, series, cell, true, text);
    }
    sweep_line(writer->table, series, cell, false, text + strlen(text));
    const bool written = write_text(writer, text, error);
    writer->rows += written;
    return written;
}

// Rows keep the grid's order, so the file is the same for any number of threads. A row waits only
// for trials that other threads have already begun.
static bool write_finished(SweepWriter *writer, bool past_gaps, Error *error)
{
    const SweepTable *table = writer->table;
    const size_t cells = sweep_cell_count(table);
    for (; writer->next < table->series_count * cells; writer->next++) {
        const size_t series = writer->next / cells, cell = writer->next % cells;
        if (table->series[series].rows[cell].trials == writer->settings->trials) {
            if (!write_row(writer, series, cell, error)) {
                writer->next = SIZE_MAX;
                return false;
            }
        } else if (!past_gaps && sweep_in_shard(writer->settings, cell)) {
            break;
        }
    }
    return true;
}

static bool take_row(void *context, size_t series, size_t cell, const SweepRow *row, Error *error)
{
    SweepWriter *writer = context;
    writer->table->series[series].rows[cell] = *row;
    return write_finished(writer, false, error);
}

static bool write_sweep(SweepWriter *writer, Progress *progress, Error *error)
{
    const bool ran = sweep_run(writer->table, SWEEP_BY_CELL, take_row, writer, progress, error);
    bool done = write_finished(writer, true, error) && ran;
    if (writer->file != STDOUT_FILENO && close(writer->file) != 0) {
        done = write_failed(writer, error);
    }
    const bool aside = strcmp(writer->path, writer->settings->output) != 0;
    if (writer->json && (done || writer->rows > 0)) {
        Settings target = *writer->settings;
        TEXT_FORMAT(target.output, "%s", done ? writer->settings->output : writer->path);
        done = command_write_json(&target, json_pack("{sO}", "rows", writer->json), error) &&
               outputs_commit(error) && done;
    } else if (done && aside) {
        SweepWriter again = {.settings = writer->settings,
                             .table = writer->table,
                             .whole = outputs_open(writer->settings->output, error)};
        done = again.whole && write_finished(&again, true, error) && outputs_commit(error);
    }
    if (writer->created && (done ? aside : writer->rows == 0)) {
        unlink(writer->path);
    }
    if (!done && writer->rows > 0 && outputs_is_file(writer->path)) {
        console_say("%s has the %zu finished row%s", writer->path, writer->rows,
                    text_plural(writer->rows));
    }
    return done;
}

ExitStatus command_sweep(Settings *settings, Progress *progress, Error *error)
{
    SweepWriter writer = {
        .settings = settings,
        .table = sweep_plan(settings, error),
        .json = settings->json ? json_array() : NULL,
    };
    const bool done =
        writer.table && open_file(&writer, error) && write_sweep(&writer, progress, error);
    json_decref(writer.json);
    sweep_free(writer.table);
    return done ? EXIT_DONE : EXIT_BAD;
}
