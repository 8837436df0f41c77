/* Short cuts for the classes of a very deep hierarchy, where a walk over all supertypes for each
 * class would make a comparison quadratic. Each type is looked at once. Thread-safe. */
#pragma once

#include "program/loader.h"

typedef struct Depths Depths;

Depths *depths_new(Loader *loader);
void depths_free(Depths *depths);

/* True only if every supertype loads, and neither they nor the class declare such a member. It may
 * be false in any case, and always is for a class with few supertypes. */
bool depths_rule_out_member(Depths *depths, const Summary *summary, const SummaryMember *like);

/* False for a class with few supertypes, or a missing one; else it gives whether the class is a
 * Serializable. */
bool depths_know_serializable(Depths *depths, const Summary *summary, bool *is_serializable);
