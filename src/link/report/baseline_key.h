/* The line of a baseline that stands for a finding. */
#pragma once

#include "link/finding.h"

/* Sets `key` to "error NoSuchFieldError a.B#run c.D#count:I". It is printable ASCII. */
void baseline_key(GString *key, const LinkFinding *finding);
