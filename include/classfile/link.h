/* What points at what, within one class. */
#pragma once

#include "classfile/node.h"

/* The node of pool slot `index`, or NULL. */
const Node *link_pool_entry(const ClassFile *cls, uint32_t index);

/* Entry `index` of the BootstrapMethods attribute, or NULL. */
const Node *link_bootstrap_method(const ClassFile *cls, uint32_t index);

/* The instruction that starts at `pc`, or NULL. `inside` is a method or any node in one. */
const Node *link_instruction(const ClassFile *cls, const Node *inside, int64_t pc);

/* The pc that a pc, length, branch or frame node stands for; false for any other node. */
bool link_pc(const Node *node, int64_t *pc);

/* Where a node leads: a pool entry, a bootstrap method or an instruction. An instruction leads
 * where its operand does, if it is no switch. NULL if nowhere, or if the index is bad. */
const Node *link_target(const ClassFile *cls, const Node *node);

/* The pool and bootstrap indexes in `node`, or `node` itself if it is one, in file order. It looks
 * into no attribute table, pool or code array. Of Node; the caller frees it. */
GPtrArray *link_references(const ClassFile *cls, const Node *node);

/* The field or method of this class that a Fieldref, Methodref or MethodHandle names, or NULL. */
const Node *link_declaration(const ClassFile *cls, uint16_t index);

/* The leaves that lead to `target`, a pool entry, a bootstrap method or an instruction, in file
 * order. Owned by the class. */
typedef struct {
    const Node *const *items;
    uint32_t count;
} NodeUsers;
NodeUsers link_users(const ClassFile *cls, const Node *target);
