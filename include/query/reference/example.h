/* Between the words of the format and their places in classes. */
#pragma once

#include "classfile/node.h"
#include "input/scan.h"
#include "query/reference/term.h"

/* Of Term: what a node is an example of. That is one term, or the flags that it has set. */
GArray *terms_at(const ClassFile *cls, const Node *node);

/* A node, in a form that outlives its class. */
typedef struct {
    const Entry *entry; /* NULL if none was found */
    uint32_t offset;
    FieldId field;
} Example;

/* Looks in the class of `near`, which may have no entry, from after that place; then in the inputs,
 * as far as the first find. False if it was cancelled. */
bool example_find(Inputs *inputs, const Term *term, Example near, Progress *progress,
                  Example *found);

const Node *example_node(const ClassFile *cls, Example example);
