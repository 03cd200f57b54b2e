// What can go wrong with samples and their vote. Each function gives its verdict and returns true,
// or changes nothing.
#pragma once

#include "ising/diagnosis/context.h"

// Most samples are in the wrong phase or have not settled, or none is finished.
bool faults_find_in_samples(SidesDiagnosis *diagnosis, const DiagnosisContext *context);

// The first sample or poll was a bad reference, or a few chains have not settled, or more samples
// would put most of the misplaced vertices right. It needs a truth.
bool faults_find_in_vote(SidesDiagnosis *diagnosis, const DiagnosisContext *context);
