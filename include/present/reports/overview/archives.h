/* What `classview list` prints of the inputs as a whole. Each function writes whole lines. */
#pragma once

#include "present/text/text.h"
#include "program/contents/contents.h"

/* A row an archive, the largest first, and then what each is. These need the classes read. */
void archives_text(Text *text, const Contents *contents);
void archives_json(Text *text, const Contents *contents);

void largest_methods_text(Text *text, const Contents *contents);
void largest_methods_json(Text *text, const Contents *contents);

/* These need only the survey. */
void libraries_text(Text *text, const Contents *contents);
void libraries_json(Text *text, const Contents *contents);
