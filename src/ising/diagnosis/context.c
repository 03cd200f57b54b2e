#include "ising/diagnosis/context.h"

bool context_conclude(SidesDiagnosis *diagnosis, SidesVerdict verdict, const char *format, ...)
{
    diagnosis->verdict = verdict;
    TEXT_FROM_ARGUMENTS(diagnosis->sentence, sizeof diagnosis->sentence, format);
    return true;
}

NounPhrase context_some(const SidesDiagnosis *diagnosis, size_t count)
{
    const char *one = diagnosis->has_neighbours ? "vertex" : "voter";
    const char *many = diagnosis->has_neighbours ? "vertices" : "voters";
    NounPhrase phrase;
    if (diagnosis->count == 1) {
        TEXT_FORMAT(phrase.text, "the one misplaced %s", one);
    } else if (count == diagnosis->count && count == 2) {
        TEXT_FORMAT(phrase.text, "both misplaced %s", many);
    } else if (count == diagnosis->count) {
        TEXT_FORMAT(phrase.text, "all %zu misplaced %s", count, many);
    } else {
        TEXT_FORMAT(phrase.text, "%zu of the %zu misplaced %s", count, diagnosis->count, many);
    }
    return phrase;
}
