/* What makes questions about all inputs quick: which classes use a name, and which extend it. It
 * holds no places. Those come from reading the few classes that it points to.
 *
 * One thread builds it. Once that has succeeded it is immutable, and any thread may read it. */
#pragma once

#include "input/scan.h"
#include "query/target.h"

typedef struct UsageIndex UsageIndex;

UsageIndex *usage_index_new(Loader *loader);
void usage_index_free(UsageIndex *index);

/* Scans the inputs. False if it was cancelled; another call then goes on from there. */
bool usage_index_build(UsageIndex *index, Progress *progress);

/* The Summary of each class of the inputs, in their order. */
const GPtrArray *usage_index_classes(const UsageIndex *index);

/* The entries that may use the target, in the same order; NULL if any may. */
GPtrArray *usage_index_users(const UsageIndex *index, const Target *target);

/* The direct subtypes of a name, as Summary, or NULL. They are the classes of the inputs, and the
 * library classes that lie between those and their other supertypes. */
const GPtrArray *usage_index_subtypes(const UsageIndex *index, Slice name);

/* The SummaryMembers that run in place of a method on any of those subtypes, at any depth. */
GPtrArray *usage_index_overriders(const UsageIndex *index, const SummaryMember *method);
