/* A multi-release jar is several programs, and an edit has to hold in each. */
#pragma once

#include "input/inputs.h"

/* The releases for which the inputs have classes of their own: unsigned, ascending. */
GArray *releases_of_variants(Inputs *inputs);

/* The least release that is not below that of the inputs, and at which every variant loads. */
unsigned releases_newest(Inputs *inputs);

/* Refuses if a class needs a later Java than `release`, for which the copy would seem to be. */
bool releases_check_target(Inputs *inputs, unsigned release, unsigned threads, GError **error);
