// What can go wrong with samples and their vote. Each function gives its verdict and returns true,
// or changes nothing. All but the first need a truth.
#pragma once

#include "ising/diagnosis/context.h"

// Most samples are in the wrong phase or have not settled, or none is finished.
bool faults_find_in_samples(SidesDiagnosis *diagnosis, const DiagnosisContext *context);

// The first sample or poll was a bad reference.
bool faults_find_misalignment(SidesDiagnosis *diagnosis, const DiagnosisContext *context);

// A few chains have not settled, and the others alone would have done far better.
bool faults_find_stray_chains(SidesDiagnosis *diagnosis, const DiagnosisContext *context);

// More samples would put most of the misplaced vertices right.
bool faults_find_bad_luck(SidesDiagnosis *diagnosis, const DiagnosisContext *context);
