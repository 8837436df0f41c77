/* Compilers number lambdas as they go, so one more renames all that follow. */
#pragma once

#include "diff/fingerprint.h"
#include "diff/matching.h"

/* Pairs the lambdas among the methods of two classes, and gives them aliases under which a
 * reference to one equals a reference to its partner. */
void lambdas_pair(Fingerprints prints[SIDES], Member *const methods[SIDES], Matching *matching);
