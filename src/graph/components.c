#include "graph/components.h"

// Marks all that can be reached from `first`, and returns how many they are.
static size_t flood(const Weights *weights, Vertex first, bool *seen, Vertex *queue)
{
    size_t size = 0;
    queue[size++] = first;
    seen[first] = true;
    for (size_t next = 0; next < size && size < weights->n; next++) {
        const Row row = weights_row(weights, queue[next]);
        for (size_t i = 0; i < row.count; i++) {
            const Vertex v = row_column(row, i);
            if (!seen[v] && (row.values[i] < 0 || row.values[i] > 0)) {
                seen[v] = true;
                queue[size++] = v;
            }
        }
    }
    return size;
}

bool components_find(Components *components, const Weights *weights)
{
    *components = (Components){0};
    Pool scratch = {0};
    bool *seen = POOL_ARRAY(&scratch, weights->n, bool);
    Vertex *queue = POOL_ARRAY(&scratch, weights->n, Vertex);
    const bool ok = seen && queue;
    for (Vertex v = 0; ok && v < weights->n; v++) {
        const size_t size = seen[v] ? 0 : flood(weights, v, seen, queue);
        if (size > 1) {
            components->count++;
            components->largest = size > components->largest ? size : components->largest;
        }
    }
    pool_free(&scratch);
    return ok;
}
