/* Which classes of a run are recorded, and their instrumented copies. */
#pragma once

#include "record/recording.h"

/* The top-level class of a method of the JDK, which is recorded with those nested in it; else
 * empty. Recording more of the JDK would record the JVM's own start. */
Slice classes_platform_name(const SummaryMember *method);

/* What the JVM is to load for a name, in a run of `method`; NULL for what it has found itself. The
 * class and its methods are added to the recording. */
GBytes *classes_serve(Recording *run, Loader *loader, const SummaryMember *method, Slice name);
