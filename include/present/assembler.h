/* Methods as the text that edit/assemble.h reads. */
#pragma once

#include "classfile/skim.h"
#include "present/text/text.h"

/* Its heading, its attributes and its code. `release` is that of a variant in a multi-release jar,
 * else 0. Gives NULL; or why the text would not assemble to the same, which a comment says too. */
const char *assembler_method(Text *text, const ClassFile *cls, const SkimMember *method,
                             unsigned release);

/* On one line, with pcs for labels. */
void assembler_instruction(Text *text, const ClassFile *cls, const Instruction *instruction);

/* CLASS.NAME:DESCRIPTOR, without the class if that has no data. */
void assembler_member(Text *text, const Reference *member);

/* What stands for a pool entry as an operand. */
void assembler_operand(Text *text, const ClassFile *cls, uint16_t index, Opcode opcode);
