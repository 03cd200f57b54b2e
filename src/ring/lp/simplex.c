#include "ring/lp/simplex.h"

#ifdef HAVE_GLPK

#include <glpk.h>
#include <setjmp.h>

#include "base/pool.h"

struct Simplex {
    glp_prob *programme;
    jmp_buf escape;
    Pool pool;
    int *indices; // GLPK's lists count from 1, and start at item 1
    double *ones;
    size_t index_capacity, one_capacity;
};

bool simplex_available(const char *algorithm, Error *error)
{
    // Without thread-local storage, every thread of a sweep would share GLPK's one environment.
    return glp_config("TLS") ||
           error_set(error, "%s needs a GLPK that was built to be re-entrant", algorithm);
}

static int say_nothing(void *unused, const char *text)
{
    (void)unused;
    (void)text;
    return 1;
}

// GLPK aborts if this returns.
_Noreturn static void escape(void *simplex)
{
    longjmp(((Simplex *)simplex)->escape, 1);
}

static bool guard(Simplex *simplex, bool (*work)(Simplex *, void *), void *context, Error *error)
{
    if (setjmp(simplex->escape)) {
        return error_set(error, "GLPK failed, most likely for want of memory");
    }
    glp_term_hook(say_nothing, NULL);
    glp_error_hook(escape, simplex);
    simplex->programme = glp_create_prob();
    glp_set_obj_dir(simplex->programme, GLP_MAX);
    return work(simplex, context);
}

bool simplex_with(bool (*work)(Simplex *simplex, void *context), void *context, Error *error)
{
    if (glp_init_env() > 1) {
        return error_out_of_memory(error);
    }
    Simplex simplex = {0};
    const bool ok = guard(&simplex, work, context, error);
    glp_free_env();
    pool_free(&simplex.pool);
    return ok;
}

static int load_list(Simplex *simplex, const size_t *items, size_t count)
{
    if (!POOL_RESERVE(&simplex->pool, simplex->indices, simplex->index_capacity, count + 1) ||
        !POOL_RESERVE(&simplex->pool, simplex->ones, simplex->one_capacity, count + 1)) {
        escape(simplex);
    }
    for (size_t i = 0; i < count; i++) {
        simplex->indices[i + 1] = (int)items[i] + 1;
        simplex->ones[i + 1] = 1;
    }
    return (int)count;
}

void simplex_add_row(Simplex *simplex, double bound, bool equal, const size_t *columns,
                     size_t count)
{
    const int length = load_list(simplex, columns, count);
    const int row = glp_add_rows(simplex->programme, 1);
    glp_set_row_bnds(simplex->programme, row, equal ? GLP_FX : GLP_UP, bound, bound);
    glp_set_mat_row(simplex->programme, row, length, simplex->indices, simplex->ones);
}

void simplex_add_column(Simplex *simplex, double gain, double most, bool raised, const size_t *rows,
                        size_t count)
{
    const int length = load_list(simplex, rows, count);
    const int column = glp_add_cols(simplex->programme, 1);
    glp_set_col_bnds(simplex->programme, column, GLP_DB, 0, most);
    glp_set_obj_coef(simplex->programme, column, gain);
    glp_set_col_stat(simplex->programme, column, raised ? GLP_NU : GLP_NL);
    glp_set_mat_col(simplex->programme, column, length, simplex->indices, simplex->ones);
}

void simplex_set_gain(Simplex *simplex, size_t column, double gain)
{
    glp_set_obj_coef(simplex->programme, (int)column + 1, gain);
}

SimplexResult simplex_solve(Simplex *simplex, SimplexMethod method, size_t pivots)
{
    glp_smcp parameters;
    glp_init_smcp(&parameters);
    parameters.msg_lev = GLP_MSG_OFF;
    parameters.meth = method == SIMPLEX_DUAL ? GLP_DUALP : GLP_PRIMAL;
    parameters.r_test = method == SIMPLEX_DUAL ? GLP_RT_FLIP : GLP_RT_HAR;
    parameters.it_lim = (int)pivots;
    const int outcome = glp_simplex(simplex->programme, &parameters);
    if (outcome == GLP_EITLIM) {
        return SIMPLEX_UNFINISHED;
    }
    const bool optimal = outcome == 0 && glp_get_status(simplex->programme) == GLP_OPT;
    return optimal ? SIMPLEX_OPTIMAL : SIMPLEX_FAILED;
}

size_t simplex_pivots(Simplex *simplex)
{
    return (size_t)glp_get_it_cnt(simplex->programme);
}

double simplex_value(Simplex *simplex, size_t column)
{
    return glp_get_col_prim(simplex->programme, (int)column + 1);
}

double simplex_profit(Simplex *simplex, size_t column)
{
    return glp_get_col_dual(simplex->programme, (int)column + 1);
}

double simplex_price(Simplex *simplex, size_t row)
{
    return glp_get_row_dual(simplex->programme, (int)row + 1);
}

#else

bool simplex_available(const char *algorithm, Error *error)
{
    return error_set(error, "%s needs GLPK: install libglpk-dev and build again", algorithm);
}

#endif
