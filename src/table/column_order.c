#include "table/column_order.h"

#include "graph/top_k.h"

// Around a ring, the mean of places is that of points on a circle.
typedef struct Barycentre {
    double mass, x, y;
} Barycentre;

static double mean_place(Barycentre centre, bool ring)
{
    if (centre.mass == 0) {
        return INFINITY;
    }
    return ring ? atan2(-centre.y, -centre.x) : centre.x / centre.mass;
}

Vertex *columns_by_barycentre(const DataTable *table, const Answer *rows, Pool *pool)
{
    Barycentre *centres = POOL_ARRAY(pool, table->columns, Barycentre);
    RankedPair *ranked = POOL_ARRAY(pool, table->columns, RankedPair);
    Vertex *order = POOL_ARRAY(pool, table->columns, Vertex);
    if (!centres || !ranked || !order) {
        return NULL;
    }
    const bool ring = rows->kind == ANSWER_ORDER && rows->linked[rows->n - 1];
    for (size_t place = 0; place < rows->n; place++) {
        const double angle = 2 * M_PI * ((double)place + 0.5) / (double)rows->n;
        const double x = ring ? cos(angle) : (double)place;
        const double y = sin(angle);
        for (size_t column = 0; column < table->columns; column++) {
            const double amount = fabsf(*data_table_cell(table, rows->order[place], column));
            if (amount > 0) {
                centres[column].mass += amount;
                centres[column].x += amount * x;
                centres[column].y += amount * y;
            }
        }
    }
    for (Vertex column = 0; column < table->columns; column++) {
        ranked[column] =
            (RankedPair){-mean_place(centres[column], ring), ~(uint64_t)column, {column, 0}};
    }
    ranked_pairs_sort(ranked, table->columns);
    for (size_t i = 0; i < table->columns; i++) {
        order[i] = ranked[i].pair.u;
    }
    pool_release(pool, centres);
    pool_release(pool, ranked);
    return order;
}
