/* What compilers mean by certain instructions. */
#pragma once

#include "classfile/code.h"
#include "classfile/pool.h"

/* The text of the String that a leaf points at; no data for any other node. */
Slice idiom_string(const ClassFile *cls, const Node *leaf);

/* The member that an instruction node with this opcode names. */
bool idiom_member(const ClassFile *cls, const Node *instruction, Opcode opcode, Reference *member);

/* The operands of a method's invokespecial instructions that are meant for the superclass:
 * super(...) and super.m(...), but not `new Super(...)`. */
GPtrArray *idiom_super_calls(const ClassFile *cls, const Node *method);

/* The method of its own name that the method of this name and descriptor calls, as bridges do. */
bool idiom_bridge_call(const ClassFile *cls, Slice name, Slice descriptor, Reference *called);

/* Whether it is a method such as Integer.valueOf(int); and such as Integer.intValue(). */
bool call_boxes(const Reference *method);
bool call_unboxes(const Reference *method);

/* Java that has no instruction of its own, and that an instruction node gives away. */
typedef enum {
    IDIOM_NONE,
    IDIOM_ENUM_SWITCH,
    IDIOM_ASSERT,
    IDIOM_BOXING,
    IDIOM_UNBOXING,
    IDIOM_THIS,
    IDIOM_CONSTRUCTION, /* the dup after a new */
} Idiom;

Idiom idiom_of(const ClassFile *cls, const Node *node);

/* For the instruction that fetches a switch map: the enum that is switched on; no data if none is.
 */
Slice switched_enum(const ClassFile *cls, const Node *map);
