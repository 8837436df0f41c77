/* Where a class loads from, and the copies that it shadows. */
#pragma once

#include "present/text/text.h"
#include "program/contents/duplicates.h"

/* Copy `index` of loader_copies: "loads from a.jar!/B.class", "shadows b.jar!/B.class  differs". */
void copy_text(Text *text, const GArray *copies, uint32_t index);

/* The same as a line of JSON. */
void copy_json(Text *text, Slice name, const GArray *copies, uint32_t index);

/* "12 classes, 3 differ  a.jar shadows b.jar  in a.b", with no end of line. */
void overlap_row(Text *text, const Overlap *overlap);
