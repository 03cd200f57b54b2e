#include "ising/chain/flip_filter.h"

#include <math.h>

// How far a drift of Q may move a field.
static const double DRIFT_FIELD = 0.02;

FlipFilter flip_filter_make(const Couplings *couplings, const Law *law)
{
    const double coupling = law->coupling * couplings->unit;
    const double top_charge = couplings->charges ? couplings->top_degree : 1;
    const double all_charge =
        couplings->charges ? couplings->total_degree : (double)couplings->graph->n;
    const double top_push = fabs(law->repulsion) * top_charge;
    const double top_field = fabs(coupling) * couplings->top_degree + top_push * all_charge +
                             fabs(law->bias) * top_charge;
    if (!(top_field < 1e20)) {
        return (FlipFilter){.limit = INFINITY};
    }
    // The filter rounds to floats, and leaves out a site's repulsion of itself.
    const double slack =
        DRIFT_FIELD + 1e-4 + 1e-6 * top_field + (law->repulsion < 0 ? top_push * top_charge : 0);
    return (FlipFilter){
        (float)(SUPPORT_BITS * coupling),     (float)(SUPPORT_BITS * law->repulsion),
        (float)(SUPPORT_BITS * law->bias),    (float)(log_bits(0x10000) + SUPPORT_BITS * slack),
        (float)(SUPPORT_BITS * 2 * top_push), (int64_t)(DRIFT_FIELD / fmax(top_push, 1e-18))};
}
