#pragma once

#include "link/finding.h"
#include "program/loader.h"

/* Sets `kind`, `rival`, `library_length` and `is_optional` of all the LinkFindings of a check. */
void findings_classify(Loader *loader, GPtrArray *findings);
