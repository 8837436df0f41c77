/* invokedynamic and dynamic constants in plain words. */
#pragma once

#include "classfile/node.h"
#include "present/text/text.h"

/* A sentence or, for the end of a row, a few words: "lambda lambda$main$0". Writes nothing, and
 * gives false, if the entry is not dynamic or its bootstrap method is not a known one. */
bool dynamic_idiom(Text *text, const ClassFile *cls, uint32_t index, bool briefly);

/* A sentence on what the entry does, for any bootstrap method. False as above if it is not dynamic.
 */
bool dynamic_explain(Text *text, const ClassFile *cls, uint32_t index);
