/* Finding where a structure ends without decoding it. Each function
 * looks at `bytes`, which start with the structure, and gives its size, or 0 if it overruns. */
#pragma once

#include "base/slice.h"

#define ATTRIBUTE_HEADER_SIZE 6
#define MEMBER_HEADER_SIZE 6
#define HANDLER_SIZE 8

uint32_t extent_of_attribute(Slice bytes);
uint32_t extent_of_member(Slice bytes);

/* Whether a Code attribute of version 45.0 to 45.2 has the half-width header of its time. Tools
 * wrote both kinds under those versions, so the one that adds up to its length decides. */
bool extent_code_is_narrow(Slice bytes);
