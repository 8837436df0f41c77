/* Putting one class name in place of another, wherever a class spells it. */
#pragma once

#include "classfile/node.h"

/* Appends the new internal name to `out` and returns true, or returns false and leaves it alone. */
typedef bool (*NameMap)(Slice name, GString *out, const void *data);

/* Sets `out` to a class name, descriptor or signature with its class names mapped. False if that
 * changes nothing, or if the text does not fit the grammar. */
bool remap_text(Slice text, Syntax syntax, NameMap map, const void *data, GString *out);

/* The same for the Utf8 that a leaf points at; false too if that names no types. */
bool remap_leaf(const ClassFile *cls, const Node *leaf, NameMap map, const void *data,
                GString *out);

/* The same for a name with dots between its packages. */
bool remap_dotted(Slice name, NameMap map, const void *data, GString *out);
