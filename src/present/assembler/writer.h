/* What the parts of the disassembler share. */
#pragma once

#include "edit/assembler_syntax.h"
#include "present/assembler.h"

typedef struct {
    Text *text;
    const ClassFile *cls;
    const char *fault; /* the first thing that the text cannot say */
    uint32_t depth;    /* of dynamic constants */
    Slice code;
    uint8_t *marks; /* by pc, and for the end */
} AssemblerWriter;

enum { MARK_START = 1, MARK_LABEL = 2 };

/* operands.c. Texts from the class, in quotes where they need them. */
void spell_name(AssemblerWriter *writer, Slice name);
void spell_word(AssemblerWriter *writer, Slice word);
void spell_class(AssemblerWriter *writer, Slice name);
void spell_member(AssemblerWriter *writer, const Reference *member);
void spell_constant(AssemblerWriter *writer, uint16_t index);
void spell_operand(AssemblerWriter *writer, uint16_t index, Opcode opcode);

/* listing.c. The label for a pc, which is that of the next instruction if it lies within one. */
uint32_t label_pc(const AssemblerWriter *writer, uint32_t pc);
void spell_label(Text *text, uint32_t pc);

/* attributes.c */
void mark_attribute(AssemblerWriter *writer, const Node *attribute);
void spell_attribute(AssemblerWriter *writer, const Node *attribute);
