/* The classes and members that a node of a class names or declares. */
#pragma once

#include "classfile/node.h"
#include "classfile/pool.h"

/* A symbol is a Reference; for a class, only `owner` is set. Its texts belong to the class. */

/* What the node, or the instruction, pool entry or annotation around it, refers to, as a GArray of
 * Reference: the likeliest first, and each once. A descriptor or signature gives all its classes.
 */
GArray *symbols_named(const ClassFile *cls, const Node *node);

/* The field or method that the node is in, or else the class. False if that is unreadable. */
bool symbol_around(const ClassFile *cls, const Node *node, Reference *symbol);
