/* The same place in another version of a class. */
#pragma once

#include "classfile/node.h"

/* The node of `to` that stands for `node` of `from`, or else the nearest one above that does. */
const Node *node_counterpart(const ClassFile *from, const Node *node, const ClassFile *to);
