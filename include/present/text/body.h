/* The pieces that every listing of a method's body is made of. */
#pragma once

#include "code/body.h"
#include "input/source.h"
#include "present/java/type.h"
#include "present/text/escape.h"

/* Where the text of a constant or a name is cut, in a listing that repeats it. */
#define BODY_LONGEST_TEXT 80

/* "int", "String[]", "null", "top", "uninitialized Foo", "uninitializedThis",
 * "returnAddress". With ESCAPE_NAME a class has its simple name, and otherwise its whole one. */
void text_value_type(Text *text, const Value *value, Escape escape);

/* "3", "1.5", "null", a quoted string. For a value that is VALUE_KNOWN. */
void text_value_constant(Text *text, const ClassFile *cls, const Value *value);

/* The simple type, then " = " and the constant if it is known. */
void text_value(Text *text, const ClassFile *cls, const Value *value);

/* Whether code can read a local, so that it is worth showing. */
static inline bool local_is_live(const Value *local)
{
    return local->kind != VALUE_TOP && !(local->flags & VALUE_DROPPED);
}

/* "@12", "@12|20" for a value that either may have made, "@catch", "@caller". */
void text_origins(Text *text, const Body *body, const Value *value);

/* The value in full, then a line for each place that may have made it. */
void value_explain(Text *text, const Body *body, const Value *value, bool is_local);

/* An instruction in javap's notation, then its member as Java writes it, its constant, or its
 * variable's name. Operands start `width` columns after the mnemonic does. */
void text_body_instruction(Text *text, const Body *body, uint32_t index, size_t width);

/* For an instruction that has no frame: "unreachable", "unknown" past a fault, or the refusal. */
const char *body_why_no_frame(const Body *body, uint32_t index);

/* What a handler catches: a class's simple name, or "any". */
void text_catch_type(Text *text, const ClassFile *cls, uint16_t catch_type);

/* The key of a switch's target `which`, or "default". */
void text_case_key(Text *text, const Instruction *instruction, uint32_t which);

/* The source that the class names in its SourceFile attribute, or NULL. */
Source *source_of_class(SourceFinder *finder, const Entry *entry, const ClassFile *cls);
