/* What the name of an archive's file says. */
#pragma once

#include "base/slice.h"

typedef struct {
    Slice artifact;
    Slice version; /* no data if it has none */
} ArchiveName;

/* "a-b_2.12-1.2-rc1.jar" is a-b_2.12, of version 1.2-rc1. Takes the name of a folder too. */
ArchiveName archive_name_split(Slice name);

/* Whether `typed` is the name without its ending, or without its version too. */
bool archive_name_is_artifact(const char *name, const char *typed);
