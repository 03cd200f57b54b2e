#include "io/write/writer.h"

#include <math.h>
#include <string.h>

#include "io/text/format.h"

Vertex writer_vertex(const Writer *writer, size_t place)
{
    return writer->output->order ? writer->output->order[place] : (Vertex)place;
}

const char *writer_name(const Writer *writer, size_t place)
{
    return place < writer->n ? names_at(writer->output->names, writer_vertex(writer, place))
                             : names_at(writer->output->aside, (Vertex)(place - writer->n));
}

bool writer_may_go_on(const Writer *writer, size_t place)
{
    return progress_report(writer->progress, "writing", (double)place, (double)writer->total) &&
           !ferror(writer->stream);
}

float writer_distance(float far, float weight)
{
    const double distance = (double)far - weight;
    for (size_t places = 0; places < EXACT_POWERS && !isnan(weight); places++) {
        const float guess = (float)(rint(distance * powers_of_ten[places]) / powers_of_ten[places]);
        if (far - guess == weight) {
            return guess;
        }
    }
    return (float)distance;
}

float writer_diagonal(const Writer *writer, size_t place)
{
    const float *diagonal = writer->output->diagonal;
    return diagonal ? diagonal[place < writer->n ? writer_vertex(writer, place) : place] : 0;
}

void writer_gather(const Writer *writer, Vertex u, float *values)
{
    const Weights *weights = writer->output->weights;
    const Row row = weights_row(weights, u);
    if (weights->dense && !writer->output->order) {
        memcpy(values, row.values, row.count * sizeof *values);
        return;
    }
    for (Vertex v = 0; !weights->dense && weights->hidden_below && v < writer->n; v++) {
        values[writer->position[v]] = weights_hides(weights, u, v) ? NAN : 0;
    }
    for (size_t i = 0; i < row.count; i++) {
        values[writer->position[row_column(row, i)]] = row.values[i];
    }
}
