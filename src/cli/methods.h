/* --method, which frames, decompile and disassemble share. */
#pragma once

#include "cli/command.h"
#include "program/loader.h"

#define METHOD_OPTION                                                                              \
    {                                                                                              \
        "method", 'm', TAKES(LIST, methods, "GLOB"),                                               \
            "only these, such as 'add(int, int)' (repeatable)"                                     \
    }

/* Of TypedName; `typed` may be NULL. NULL, having reported it, if a class that is named is not
 * exactly one of the inputs. */
GArray *methods_read(Console *console, Loader *loader, const GPtrArray *typed);

/* Whether one of them means that method, or there are none. */
bool methods_select(const GArray *methods, Slice class_name, Slice name, Slice descriptor);
