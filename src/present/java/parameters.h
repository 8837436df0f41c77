/* What a class file still knows of a declaration's annotations and of its parameters' names. */
#pragma once

#include "classfile/member.h"
#include "present/text/text.h"

/* The annotation nodes of the root, a member or a component, with the type annotations that Java
 * writes in the same place. NULL if there are none. */
GPtrArray *annotations_of(const ClassFile *cls, const Node *owner);

/* The same for the parameter at that position in a method's descriptor. */
GPtrArray *annotations_of_parameter(const ClassFile *cls, const Member *method, uint32_t position);

/* Whether it is where kotlinc or scalac keeps its own account of the class, which is unreadable. */
bool annotation_is_metadata(const ClassFile *cls, const Node *annotation);

/* Each annotation followed by a space. Takes over the array, which may be NULL. */
void text_annotations(Text *text, const ClassFile *cls, GPtrArray *annotations);

/* "@A final int count, String name". `types` is from the method's signature or descriptor. */
void text_parameters(Text *text, const ClassFile *cls, const Member *method, Slice types);
