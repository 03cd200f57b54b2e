#include "study/theory/report.h"

#include "ising/model/model.h"
#include "ising/model/theory.h"
#include "ring/model/theory.h"

typedef struct ShortText {
    char text[96];
} ShortText;

static const Condition goals[GOAL_COUNT] = {
    {GOAL_ALMOST_EXACT, "almost_exact_margin", "almost exact", "k D / ln n", 0, 0, ""},
    {GOAL_EXACT, "exact_margin", "exact", "2 alpha / ln n", 0, 0, ""},
    {GOAL_LP, "lp_margin", "exact by LP", "alpha / ln n", 0, 0, ""},
    {GOAL_GREEDY, "greedy_margin", "exact by Algorithm 1", "-2 ln eps / ln n", 0, 0, ""},
    {GOAL_THRESHOLD, "threshold_margin", "almost, by threshold", "D / ln n", 0, 0, ""},
    {GOAL_NEIGHBOURS, "neighbours_margin", "almost, by neighbours", "(1 - eps) / noise", 0, 0, ""},
    {GOAL_SPECTRAL, "spectral_margin", "spectral is safe", "eigengap / noise", 0, 0, ""},
    {GOAL_GRAPH, "graph_margin", "exact from the graph", "(sqrt a - sqrt b) / sqrt 2", 0, 0, ""},
    {GOAL_PHASE, "phase_margin", "samples take sides", "alpha / (b beta)", 0, 0, ""},
    {GOAL_SAMPLES, "sample_margin", "exact from m samples", "ceil(m / 2) beta / beta*", 0, 0, ""},
    {GOAL_ONE_SAMPLE, "one_sample_margin", "exact from one sample", "beta / beta*", 0, 0, ""},
};

const char *regime_name(Regime regime)
{
    static const char *const names[REGIME_COUNT] = {
        "no recovery",    "almost exact", "exact",           "even by LP",
        "graph too weak", "wrong phase",  "too few samples", "exact",
    };
    return names[regime];
}

static void add_quantity(TheoryReport *report, const char *key, const char *symbol,
                         const char *meaning, double value)
{
    report->quantities[report->quantity_count++] = (Quantity){key, symbol, meaning, value};
}

static ShortText exactness(double chance)
{
    ShortText phrase;
    if (chance < 0.005 || chance > 0.995) {
        TEXT_FORMAT(phrase.text, chance < 0.5 ? "almost never exact" : "almost always exact");
    } else {
        TEXT_FORMAT(phrase.text, "exact about %.0f%% of the time", 100 * chance);
    }
    return phrase;
}

static ShortText amount_words(double amount)
{
    ShortText phrase = {"under 0.001"};
    if (amount >= 0.001) {
        TEXT_FORMAT(phrase.text, amount < 9.95 ? "about %.2g" : "about %.0f", amount);
    }
    return phrase;
}

static void describe_need(const TheoryModel *model, Condition *condition)
{
    const Sibm *sibm = &model->sibm;
    if (condition->goal == GOAL_GRAPH) {
        TEXT_FORMAT(condition->needs, "a > %.3g", sibm_critical_a(sibm->b));
    } else if (condition->goal == GOAL_PHASE) {
        TEXT_FORMAT(condition->needs, "alpha > %.3g", sibm->b * sibm->beta);
    } else {
        const SignalParameter parameter = theory_signal(model);
        const double crossing = theory_crossing(model, condition->goal);
        if (isnan(crossing)) {
            TEXT_FORMAT(condition->needs, "out of reach");
        } else {
            TEXT_FORMAT(condition->needs, "%s %c %.3g", parameter.name,
                        parameter.strongest > parameter.weakest ? '>' : '<', crossing);
        }
    }
}

static void add_conditions(const TheoryModel *model, TheoryReport *report)
{
    for (size_t i = 0; i < GOAL_COUNT; i++) {
        Condition condition = goals[i];
        condition.margin = theory_margin(model, condition.goal);
        if (condition.goal == GOAL_EXACT && model->ring.k == 1) {
            condition.formula = goals[GOAL_LP].formula;
        }
        if (!isnan(condition.margin)) {
            condition.chance = theory_chance(model, condition.goal);
            describe_need(model, &condition);
            report->conditions[report->condition_count++] = condition;
        }
    }
}

static void title_ring(const RingModel *ring, TheoryReport *report)
{
    static const char *const families[] = {"Gaussian", "Poisson", "Bernoulli"};
    const Likelihood *laws = &ring->likelihood;
    TEXT_FORMAT(report->title, "%s %s  n=%zu k=%zu",
                isnan(ring->eps) ? families[laws->family] : "small-world", shape_name(ring->shape),
                ring->n, ring->k);
    if (!isnan(ring->eps)) {
        TEXT_APPEND(report->title, " eps=%.4g", ring->eps);
    } else {
        TEXT_APPEND(report->title,
                    laws->family == FAMILY_BERNOULLI ? " p=%.4g q=%.4g" : " mu=%.4g nu=%.4g",
                    laws->planted, laws->other);
    }
    if (!isnan(ring_theory(ring).snr) && laws->sigma != 1) {
        TEXT_APPEND(report->title, " sigma=%.4g", laws->sigma);
    }
    if (ring->missing > 0) {
        TEXT_APPEND(report->title, " missing=%.3g", ring->missing);
    }
}

static void qualify_ring(const TheoryModel *model, Lines *caveats)
{
    const RingModel *ring = &model->ring;
    const double k = (double)ring->k;
    const double log_n = log((double)ring->n);
    if (model->estimated) {
        lines_add(caveats,
                  "Parameters that were not stated are estimated along a fitted order, which "
                  "overstates a weak signal.");
    }
    if (ring->k > 1 && (12 * ring->k >= ring->n || log(k) > log_n / 3)) {
        lines_add(caveats, "k is n^%.2f here. The theorem on exact recovery takes k = n^o(1)%s.",
                  log(k) / log_n,
                  12 * ring->k >= ring->n ? ", and its converse needs k < n / 12" : "");
    }
    if (k >= log_n / log(log_n)) {
        lines_add(
            caveats,
            "The theorem on almost exact recovery takes k well below ln n / ln ln n, which is %.1f "
            "here.",
            log_n / log(log_n));
    }
    if (ring->likelihood.family != FAMILY_GAUSSIAN) {
        lines_add(caveats, "The paper proves the margins of the LP and of thresholding only for "
                           "Gaussian weights.");
    }
    if (ring->shape == SHAPE_LINE) {
        lines_add(caveats,
                  "The theorems are about rings. The chance at this n allows for a line's ends.");
    }
    if (ring->k == 1) {
        lines_add(caveats,
                  "For k = 1 the chance at this n is rough: it counts errors of two or three "
                  "edges, and takes them as independent.");
    }
}

static void report_ring(const TheoryModel *model, TheoryReport *report)
{
    static const char *const verdicts[] = {
        "As n grows, no method recovers even almost all of the edges.",
        "As n grows, almost all edges can be recovered, but not every one.",
        "As n grows, every edge can be recovered, though the LP is not known to do it.",
        "As n grows, every edge can be recovered, even by the LP.",
    };
    const RingModel *ring = &model->ring;
    const RingTheory theory = ring_theory(ring);
    const double errors = ring_expected_errors(ring);
    const double chance = ring_exact_chance(ring);
    title_ring(ring, report);
    TEXT_FORMAT(report->verdict, "%s", verdicts[report->regime]);
    if (report->regime == REGIME_ALMOST_EXACT && isinf(theory.kl)) {
        TEXT_FORMAT(report->verdict,
                    "As n grows, not every edge can be recovered. D is infinite, so "
                    "its margin does not show that almost all can.");
    }
    add_quantity(report, "alpha", "alpha", "Renyi divergence of order 1/2", theory.alpha);
    add_quantity(report, "kl", "D", "Kullback-Leibler divergence", theory.kl);
    if (!isnan(theory.snr)) {
        add_quantity(report, "snr", "s", "(mu - nu)^2 / (2 ln n), for noise of spread 1",
                     theory.snr);
    }
    report->headline_count = report->quantity_count;
    add_quantity(report, "expected_errors", "errors", "cheapest errors that beat the truth",
                 errors);
    add_quantity(report, "exact_chance", "chance", "of an exact maximum likelihood estimate",
                 chance);
    lines_add(&report->forecast,
              "At n = %zu the most likely order is %s. On average %s %s beat the truth.", ring->n,
              exactness(chance).text, amount_words(errors).text,
              ring->k >= 2 ? "swaps of neighbours" : "reversed or moved stretches");
    const double greedy = ring_greedy_chance(ring);
    if (!isnan(greedy)) {
        add_quantity(report, "greedy_chance", "chance", "that Algorithm 1 is exact", greedy);
        lines_add(&report->forecast, "At this n Algorithm 1 is %s%s.", exactness(greedy).text,
                  greedy < 0.5 && theory.greedy_margin > 1 ? ", although its margin is above 1"
                                                           : "");
    }
    if (!isnan(theory.exact_eps)) {
        add_quantity(report, "exact_eps", "eps", "exact recovery needs much less",
                     theory.exact_eps);
        add_quantity(report, "almost_exact_eps", "eps", "almost exact recovery needs less",
                     theory.almost_exact_eps);
        lines_add(
            &report->forecast,
            "In the limit, exact recovery needs eps far below %s = %.3g, and almost exact recovery "
            "needs k (1 - eps) to reach 1; it is %.3g.",
            ring->k >= 2 ? "1 / sqrt n" : "1 / n", theory.exact_eps,
            (double)ring->k * (1 - ring->eps));
    }
    const bool proved = report->regime == REGIME_EXACT ? theory.greedy_margin > 1 //
                                                       : theory.threshold_margin > 1;
    if (!proved && (report->regime == REGIME_EXACT || report->regime == REGIME_ALMOST_EXACT)) {
        lines_add(&report->forecast,
                  "The paper proves no efficient method to reach this goal here. Nothing is proved "
                  "of grow either, but a sweep measures it.");
    }
    qualify_ring(model, &report->caveats);
}

static void judge_sibm(const Sibm *sibm, const SibmTheory *theory, TheoryReport *report)
{
    if (report->regime == REGIME_GRAPH_LIMIT) {
        TEXT_FORMAT(report->verdict,
                    "As n grows, no method places every vertex, even from the graph.");
    } else if (report->regime == REGIME_WRONG_PHASE) {
        TEXT_FORMAT(
            report->verdict,
            "As n grows, samples lie near all +1 or all -1, and say almost nothing of the sides.");
    } else if (report->regime == REGIME_ENOUGH_SAMPLES) {
        TEXT_FORMAT(report->verdict, "As n grows, a vote of %zu sample%s places every vertex.",
                    sibm->m, text_plural(sibm->m));
    } else if (isfinite(theory->m_star)) {
        TEXT_FORMAT(report->verdict, "As n grows, exact recovery needs %.0f sample%s, not %zu.",
                    theory->m_star, theory->m_star > 1 ? "s" : "", sibm->m);
    } else {
        TEXT_FORMAT(report->verdict, "At beta = 0 the samples do not depend on the sides.");
    }
}

static void qualify_sibm(const TheoryModel *model, const SibmTheory *theory, Lines *caveats)
{
    const Sibm *sibm = &model->sibm;
    if (model->estimated) {
        lines_add(caveats,
                  "a and b are estimated from the counts of edges and triangles, as if the graph "
                  "had two equal sides and no hubs.");
    }
    if (!(sibm->a > sibm->b && sibm->b > 0)) {
        lines_add(caveats, "The theorems take a > b > 0.");
    }
    const double p = sibm->a * sibm_scale(sibm->n);
    if (p > 0.25) {
        lines_add(caveats, "The theorems take a sparse graph, but a ln n / n is %.2f here.", p);
    }
    if (theory->phase_margin > 1 && theory->escape_margin < 1) {
        lines_add(caveats,
                  "With alpha below beta (a + b) / 2 = %.3g, a --plain-chain may stay caught near "
                  "all +1 and do worse than this. The default sampler jumps out.",
                  sibm->beta * (sibm->a + sibm->b) / 2);
    }
    if (theory->phase_margin > 1 && theory->order_margin <= 1) {
        lines_add(caveats,
                  "At this n the pull of the neighbours is too weak for a sample to take sides "
                  "at all, whatever m* says.");
    }
}

static void report_sibm(const TheoryModel *model, TheoryReport *report)
{
    const Sibm *sibm = &model->sibm;
    const SibmTheory theory = sibm_theory(sibm);
    const bool holds = !isnan(theory_exact_chance(model));
    const SibmForecast forecast = holds ? sibm_forecast(sibm) //
                                        : (SibmForecast){NAN, NAN, NAN, NAN, NAN};
    sibm_describe(sibm, report->title, sizeof report->title);
    judge_sibm(sibm, &theory, report);
    if (model->estimated) {
        add_quantity(report, "a", "a", "estimated rate of edges within a side", sibm->a);
        add_quantity(report, "b", "b", "estimated rate of edges across", sibm->b);
    }
    add_quantity(report, "beta_star", "beta*", "above it, one sample is exact", theory.beta_star);
    add_quantity(report, "m_star", "m*", "fewest samples for exact recovery", theory.m_star);
    add_quantity(report, "g", "g", "one sample has about n^g wrong spins", theory.g);
    report->headline_count = report->quantity_count;
    add_quantity(report, "flips", "flips", "wrong spins at this n, each taken alone",
                 forecast.flips);
    add_quantity(report, "distance", "distance", "the same, with wrong neighbours counted",
                 forecast.distance);
    add_quantity(report, "sample_chance", "chance", "that one sample is exact",
                 forecast.sample_chance);
    add_quantity(report, "misplaced", "wrong", "vertices after the vote", forecast.misplaced);
    add_quantity(report, "exact_chance", "chance", "that the vote is exact", forecast.exact_chance);
    if (holds) {
        lines_add(&report->forecast,
                  "At n = %zu a sample has %s wrong spins on average, and is %s.", sibm->n,
                  amount_words(forecast.distance).text, exactness(forecast.sample_chance).text);
    }
    if (holds && sibm->m > 1) {
        lines_add(&report->forecast, "The vote of %zu is %s, and misplaces %s vertices on average.",
                  sibm->m, exactness(forecast.exact_chance).text,
                  amount_words(forecast.misplaced).text);
    }
    const double from_graph = theory_chance(model, GOAL_GRAPH);
    if (!isnan(from_graph)) {
        add_quantity(report, "graph_chance", "chance", "that the graph gives every side",
                     from_graph);
        lines_add(&report->forecast,
                  "At this n, the best method that reads the graph itself is %s.",
                  exactness(from_graph).text);
    }
    qualify_sibm(model, &theory, &report->caveats);
}

void theory_report(const TheoryModel *model, TheoryReport *report)
{
    *report = (TheoryReport){.regime = theory_regime(model)};
    lines_add(&report->caveats,
              "The thresholds are asymptotic. At any real n the change is gradual.");
    add_conditions(model, report);
    if (model->communities) {
        report_sibm(model, report);
    } else {
        report_ring(model, report);
    }
    const Goal next = report->regime == REGIME_HOPELESS ? GOAL_ALMOST_EXACT : GOAL_EXACT;
    if (fabs(theory_margin(model, next) - 1) < 1e-9) {
        TEXT_FORMAT(report->verdict, "This is the very threshold of %s recovery.",
                    goals[next].title);
    }
}
