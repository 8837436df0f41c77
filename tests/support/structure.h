/* Building small classes around one part, and checking the nodes that a class decodes to. */
#pragma once

#include "classfile/node.h"

/* A class together with its bytes. */
typedef struct {
    GBytes *bytes;
    ClassFile *cls;
} Sample;

/* Takes the bytes over. */
Sample sample_open(GBytes *bytes);
void sample_clear(Sample *sample);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sample, sample_clear)

/* Class A of version 61, with one attribute in the given place. `attribute` is assembler source,
 * from the name on. The method is `static void f(int)`, its code `nop nop nop return`. */
Sample sample_with_attribute(Places place, const char *attribute);

/* The same class, where `code` is the source of f's instructions. It has one bootstrap method. */
Sample sample_with_code(const char *code);

/* The first node of that field in file order; aborts if there is none. */
const Node *sample_find(const Sample *sample, FieldId field);

/* Whether each node's children tile it, so that the leaves cover the file exactly once. */
bool structure_covers(const ClassFile *cls);

void assert_slice(Slice slice, const char *expected);
