#include "study/instance/upright.h"

#include <math.h>
#include <stdlib.h>

// Spearman's correlation of an order with the file's, whose places are a picture's names.
static double agreement(const Names *names, const Vertex *order)
{
    const double n = (double)names->count;
    double sum = 0;
    for (size_t place = 0; place < names->count; place++) {
        sum += ((double)place - (n - 1) / 2) * strtod(names_at(names, order[place]), NULL);
    }
    return n > 1 ? 12 * sum / (n * (n * n - 1)) : 1;
}

static bool is_upside_down(const Instance *instance, const double *brightness, const Vertex *order)
{
    const size_t n = instance->names.count;
    const double correlation = agreement(&instance->names, order);
    double tilt = 0;
    for (size_t place = 0; place < n; place++) {
        tilt += ((double)place - (double)(n - 1) / 2) * brightness[order[place]];
    }
    return fabs(correlation) > 0.5 ? correlation < 0 : tilt > 0;
}

static const Vertex *reversed(const Vertex *order, size_t count, Pool *pool)
{
    Vertex *copy = POOL_ARRAY(pool, count, Vertex);
    for (size_t i = 0; copy && i < count; i++) {
        copy[i] = order[count - 1 - i];
    }
    return copy;
}

bool picture_set_upright(Instance *instance)
{
    InstanceTable *table = &instance->table;
    Pool *pool = &instance->pool;
    const size_t n = instance->names.count;
    double *brightness = POOL_ARRAY(pool, n, double);
    for (size_t v = 0; brightness && v < n; v++) {
        const float *values = data_table_cell(&table->data, v, 0);
        for (size_t i = 0; i < data_table_width(&table->data); i++) {
            brightness[v] += isnan(values[i]) ? 0 : values[i];
        }
    }
    if (table->column_order && agreement(&table->column_names, table->column_order) < 0) {
        table->column_order = reversed(table->column_order, table->data.columns, pool);
    }
    const Learning *learning = &instance->problem.learning;
    for (LearningStep *step = learning->steps;
         brightness && step < learning->steps + learning->count; step++) {
        if (is_upside_down(instance, brightness, step->order)) {
            step->order = reversed(step->order, n, pool);
        }
    }
    return !pool->failed;
}
