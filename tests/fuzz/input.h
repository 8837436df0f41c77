/* For the targets that open their bytes as an input. */
#pragma once

#include "base/slice.h"
#include "input/sniff.h"

/* Anything else would spend its time in libmagic. */
static inline bool fuzz_is_input(Slice bytes)
{
    const Magic magic = sniff_magic(bytes.data, bytes.length);
    return magic == MAGIC_CLASS || magic == MAGIC_ZIP;
}
