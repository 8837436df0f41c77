/* From one version of a class to the next: where a place has gone, and what is new. Either version
 * may be damaged. */
#pragma once

#include "classfile/node.h"

/* The node of `to` that stands for `node` of `from`. For an instruction or a row that is gone, that
 * is the one now in its place; for a member or an attribute, the nearest node above it. */
const Node *node_counterpart(const ClassFile *from, const Node *node, const ClassFile *to);

/* A g_rc_box. */
typedef struct ChangeMarks ChangeMarks;

/* What is new in `to`, and with `earlier`, which may be NULL, what those marked in `from`. */
ChangeMarks *change_marks_new(const ClassFile *from, const ChangeMarks *earlier,
                              const ClassFile *to);
/* This and the next two take NULL. */
void change_marks_unref(ChangeMarks *marks);

/* Whether the byte at `offset` of `to` is new. One that only moved is not, nor is an index that
 * leads to the same constant in a renumbered pool. */
bool change_marks_byte(const ChangeMarks *marks, uint32_t offset);

typedef enum {
    NOVELTY_NONE,
    NOVELTY_AFTER_GAP, /* it is as it was, but instructions before it are gone */
    NOVELTY_CHANGED,
    NOVELTY_ADDED,
} Novelty;

/* By meaning, as diff/code_diff.h has it. */
Novelty change_marks_instruction(const ChangeMarks *marks, const Node *instruction);
