/* What makes questions about all inputs quick: which classes use a name, and which extend it. It
 * holds no places. Those come from reading the few classes that it points to.
 *
 * One thread builds it. Once that has succeeded, any thread may read it. */
#pragma once

#include "base/parallel.h"
#include "program/hierarchy.h"

typedef struct UsageIndex UsageIndex;

UsageIndex *usage_index_new(Loader *loader);
void usage_index_free(UsageIndex *index);

/* Scans the inputs. False if it was cancelled; another call then goes on from there. */
bool usage_index_build(UsageIndex *index, Progress *progress);

/* Makes a class a user of everything, after an edit that has left its summary as it was. No other
 * thread may be using the index. */
void usage_index_distrust(UsageIndex *index, const Summary *summary);

/* The Summary of each class of the inputs, in their order. */
const GPtrArray *usage_index_classes(const UsageIndex *index);
const Hierarchy *usage_index_hierarchy(const UsageIndex *index);

/* The entries, in the same order, that may use the class, if its name has data, or one of the
 * SummaryMembers. */
GPtrArray *usage_index_users(const UsageIndex *index, Slice class_name, const GPtrArray *members);
