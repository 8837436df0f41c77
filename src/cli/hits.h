/* What `refs` and `find` share: running a search over the inputs and printing its hits. */
#pragma once

#include "cli/command.h"
#include "query/search.h"

typedef struct {
    SearchKind kind;
    const char *what;
    size_t first_input; /* among the operands */
    bool ignore_case;
    bool overridden;       /* see target_add_entrances */
    uint32_t kinds;        /* a bit for each UseKind to print; 0 for all */
    const GPtrArray *from; /* --from, or NULL */
} HitsRequest;

void hits_run(Invocation *invocation, const HitsRequest *request);
