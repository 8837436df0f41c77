/* Where a class loads from, and the copies that it shadows. */
#pragma once

#include "present/text/text.h"
#include "program/loader.h"

/* Copy `index` of loader_copies: "loads from a.jar!/B.class", "shadows b.jar!/B.class  differs". */
void copy_text(Text *text, const GArray *copies, uint32_t index);

/* The same as a line of JSON. */
void copy_json(Text *text, Slice name, const GArray *copies, uint32_t index);
