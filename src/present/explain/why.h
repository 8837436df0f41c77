/* Why a compiler made what the source does not have. Each writes whole lines, or nothing. */
#pragma once

#include "classfile/code.h"
#include "present/text/text.h"

/* why_member.c: for a member or its name, for what refers to one, and for a class's own name. */
void why_member(Text *text, const ClassFile *cls, const Node *node);

/* why_code.c: for an instruction of a for-each loop; and of a finally or a try-with-resources,
 * which gives whether it is one. */
bool why_code(Text *text, const ClassFile *cls, const Node *instruction);
