/* The parts of a page of the reference. Unless it says otherwise, each writes whole lines. */
#pragma once

#include "present/explain/reference.h"

/* reference.c: "JVMS 4.7.3 · since Java 1.0", with no end of line. `section` may be NULL. */
void add_origin(Text *text, const char *section, uint8_t since);

/* Also there: a line for each part of a structure, from part `first` on. */
void add_parts(Text *text, FieldId field, uint32_t first);

/* reference_opcode.c: its format, its stack and what it throws; and the same as keys of JSON. */
void add_opcode_facts(Text *text, const Term *term);
void add_opcode_json(Text *text, const Term *term);

/* reference_type.c: a descriptor or signature as Java has it, with no end of line; and its marks.
 */
void add_type_in_java(Text *text, const Term *term, bool is_qualified);
void add_type_facts(Text *text, const Term *term);
