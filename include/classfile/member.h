/* A class's fields, methods and nested classes. */
#pragma once

#include "classfile/node.h"

typedef struct {
    const Node *node; /* F_FIELD_INFO or F_METHOD_INFO */
    uint16_t flags;
    Slice name, descriptor; /* no data if the index is bad */
} Member;

/* The children of F_FIELDS or F_METHODS; the last may be damage. */
Nodes class_members(const ClassFile *cls, FieldId table);

/* Decodes nothing. False if `node` is no member, or is cut before its descriptor. */
bool member_read(const ClassFile *cls, const Node *node, Member *member);

/* The first of that name in the table, of that descriptor too if it has data; or NULL. */
const Node *member_find(const ClassFile *cls, FieldId table, Slice name, Slice descriptor);

/* The text of the Signature attribute of the root, a member or a component; no data if none. */
Slice member_signature(const ClassFile *cls, const Node *owner);

/* The text of the SourceFile attribute; no data if there is none. */
Slice class_source_file(const ClassFile *cls);

/* The table of InnerClasses, or NULL. */
const Node *class_nesting_table(const ClassFile *cls);

/* The row of InnerClasses about the class of that name, or NULL. */
const Node *class_nesting(const ClassFile *cls, Slice name);

/* The class in whose body this one is declared; no data for a top-level class. */
Slice class_outer_name(const ClassFile *cls);

/* Its name in the source; for an anonymous class, its own without the package. */
Slice class_simple_name(const ClassFile *cls);
