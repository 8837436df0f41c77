/* Names of packages, shortened for a narrow tree. They are given with slashes. */
#pragma once

#include "present/text/text.h"

/* How many of its first parts must shrink for it to fit that many cells. */
uint32_t package_parts_to_cut(Slice package, int64_t room);

/* Cuts so many of them down to a letter each, but never the last, which tells packages apart. */
void package_add_name(Text *text, Slice package, uint32_t parts);
