#pragma once

#include "link/finding.h"
#include "program/loader.h"

/* Sets `kind`, `rival`, `library` and `is_optional` of all the LinkFindings of a check. */
void findings_classify(Loader *loader, GPtrArray *findings);
