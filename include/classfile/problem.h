/* What is wrong with a class's structure. A node is checked when it is first asked about. */
#pragma once

#include "classfile/node.h"

typedef struct Problem {
    /* What was expected and what was found. It holds no text from the file. */
    const char *message;
    /* Worth knowing, but no damage: a newer version, or a fault that a JVM never looks at. */
    bool is_note;
} Problem;

/* Of this node alone, not of its children; NULL if it is sound. */
const Problem *node_problem(const ClassFile *cls, const Node *node);

/* The first node after `after` (NULL to start) that has a problem or a note; NULL at the end.
 * Running through them decodes the whole class. */
const Node *class_next_problem(const ClassFile *cls, const Node *after);

/* The first node with a problem that is no note, or NULL. Decodes the whole class. */
const Node *class_damage(const ClassFile *cls);

/* The damage that hides part of the pool, the members or the attribute list, or NULL. For passes
 * that read little of each class: it checks no index and decodes no attribute. */
const Node *class_layout_damage(const ClassFile *cls);

/* The same in words, to be freed: "damaged at 0x0012: ...". Or NULL. */
char *class_layout_damage_text(const ClassFile *cls);
