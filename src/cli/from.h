/* --from, which list, refs, deps and check share. */
#pragma once

#include "cli/command.h"
#include "program/reach.h"
#include "query/search.h"

#define FROM_OPTION                                                                                \
    {                                                                                              \
        "from", 0, TAKES(LIST, from, "ENTRY"),                                                     \
            "what a method, class or jar can reach (repeatable)"                                   \
    }

/* What those entry points reach. NULL, having reported why, if one cannot be found. `search` is
 * what reached_uses will be asked for, or NULL. */
Reach *from_follow(Invocation *invocation, Loader *loader, const GPtrArray *typed,
                   const Search *search);

/* The same, for the Entry of each class of the inputs that may be loaded. */
GPtrArray *from_entries(Invocation *invocation, Inputs *inputs, const GPtrArray *typed);
