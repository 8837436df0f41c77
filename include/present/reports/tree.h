/* Every structure of a class, with its offset and length, as `classview tree` prints it. */
#pragma once

#include "classfile/class.h"
#include "present/text/text.h"

/* An annotated hex dump, in which each byte of the file appears once. */
void tree_text(Text *text, const ClassFile *cls, const char *source);

/* One line. */
void tree_json(Text *text, const ClassFile *cls, const char *source);
