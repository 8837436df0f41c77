/* Java constructs that have no instruction of their own, known by the code that compilers write for
 * them: switches on strings and enums, for-each, catch, finally, try-with-resources, assert and
 * boxing. */
#pragma once

#include "classfile/code.h"
#include "present/text/text.h"

/* The strings whose hash code is the key of case `which`, each after a space. False, adding
 * nothing, unless the case goes on to test for them. */
bool idiom_case_strings(Text *text, const ClassFile *cls, Slice code,
                        const Instruction *instruction, uint32_t which);

/* Whole lines on the idiom that an instruction, a case or a handler is part of, or on why a
 * compiler made a member. May be none. */
void idiom_explain(Text *text, const ClassFile *cls, const Node *node);
