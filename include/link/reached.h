/* Which findings can strike, given what can run. */
#pragma once

#include "link/finding.h"
#include "program/reach.h"

/* The length of a shortest path to its place, or REACH_NEVER. A fault in a manifest or a signature
 * counts if its archive supplies a class that is reached. */
int32_t finding_distance(const Reach *reach, const LinkFinding *finding);

/* That path, as ReachHops; empty for a fault of a whole archive. */
GArray *finding_path(const Reach *reach, const LinkFinding *finding);

/* Puts the nearest first. */
void findings_sort_by_distance(const Reach *reach, GPtrArray *findings);
