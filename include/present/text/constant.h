/* Pool entries and instructions, resolved down to their text. */
#pragma once

#include "classfile/code.h"
#include "present/text/text.h"

typedef enum {
    NOTATION_JAVAP, /* java/lang/Object."<init>":()V */
    NOTATION_BRIEF, /* Object.<init>:()V, with strings in quotes */
} Notation;

/* "#13". */
void text_index(Text *text, uint32_t index);

/* Any index is safe: what cannot be resolved shows as <bad #N>. */
void text_constant(Text *text, const ClassFile *cls, uint32_t index, Notation notation);

/* The same as the value of a field of that descriptor: 'a', true, "text". */
void text_literal(Text *text, const ClassFile *cls, uint32_t index, Slice descriptor,
                  Notation notation);

/* "iload", or "iload_w" after wide. */
void text_mnemonic(Text *text, const Instruction *instruction);

/* In javap's notation, with no pc and no comment: "iinc 1, 2", "invokevirtual #13", "goto 31".
 * A switch shows only its range or size. Operands start `width` columns after the mnemonic does. */
void text_instruction(Text *text, const Instruction *instruction, size_t width);

/* The same, followed by the brief form of any constant. */
void text_instruction_resolved(Text *text, const ClassFile *cls, const Instruction *instruction,
                               size_t width);
