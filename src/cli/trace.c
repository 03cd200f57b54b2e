#include "cli/trace.h"

#include "cli/json.h"
#include "cli/outputs.h"

static json_t *vertex_json(const Names *names, Vertex v)
{
    return v == NO_VERTEX ? json_null() : command_json_text(names_at(names, v));
}

static json_t *move_json(const Run *run)
{
    const Names *names = &run_instance(run)->names;
    const Move *move = run_move(run);
    json_t *candidates = json_array();
    for (size_t i = 0; i < move->candidate_count; i++) {
        const Candidate *candidate = &move->candidates[i];
        json_array_append_new(
            candidates, json_pack("{so so sb so}", "vertex", vertex_json(names, candidate->vertex),
                                  "score", command_json_number(candidate->score), "chosen",
                                  candidate->chosen, "note", command_json_text(candidate->note)));
    }
    json_t *facts = json_object();
    for (size_t i = 0; i < move->fact_count; i++) {
        json_object_set_new(facts, move->facts[i].label, command_json_text(move->facts[i].value));
    }
    return json_pack("{sI sI so so so so so}", "step", (json_int_t)run_stage(run)->moves, "rule",
                     (json_int_t)move->rule + 1, "sentence", command_json_text(move->sentence),
                     "vertex", vertex_json(names, move->subject), "anchor",
                     vertex_json(names, move->anchor), "candidates", candidates, "facts", facts);
}

bool trace_write(Run *run, uint64_t last, const char *path, Progress *progress, Error *error)
{
    FILE *stream = outputs_open(path, error);
    if (!stream) {
        return false;
    }
    for (uint64_t step = 1; step <= last && !ferror(stream); step++) {
        run_seek(run, step, NULL);
        if (run_stage(run)->moves < step) {
            break;
        }
        json_t *line = move_json(run);
        if (!line || !progress_report(progress, "writing the trace", (double)step,
                                      (double)run_stage(run)->planned)) {
            json_decref(line);
            return progress_ok(progress, error) && error_out_of_memory(error);
        }
        json_dumpf(line, stream, JSON_ENSURE_ASCII | JSON_REAL_PRECISION(7));
        fputc('\n', stream);
        json_decref(line);
    }
    return true;
}
