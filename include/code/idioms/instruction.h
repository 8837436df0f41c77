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

/* The method in which javac compares, as strings, the names in a serialised lambda; or NULL. */
const Node *idiom_lambda_reader(const ClassFile *cls);
