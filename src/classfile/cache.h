/* What a class remembers once it has worked it out. */
#pragma once

#include "base/arena.h"
#include "classfile/problem.h"
#include "classfile/skim.h"

typedef struct {
    uint16_t attribute; /* the FieldId that this Utf8 names, once it has been looked up */
    uint8_t syntaxes;   /* a bit for each Syntax that it is known to fit */
} EntryCache;

typedef struct {
    Slice name;
    const Node *row; /* of InnerClasses */
} Nesting;

typedef struct ClassCache {
    Arena arena;
    Skim skim;
    Node *root;
    const Node *layout_damage;
    EntryCache *entries; /* one a pool slot; made with the root */
    const Node *bootstrap_table;
    bool bootstrap_table_sought;
    bool cycles_checked;
    bool all_checked, has_problems;
    const struct LineMap *line_map;
    Nesting *nestings; /* sorted by name */
    uint32_t nesting_count;
    const Node **users;   /* sorted by their target's offset */
    uint32_t *user_start; /* by that offset, into `users` */
} ClassCache;

/* Nodes are const to their readers; only filling a cache may write to one. Not for the root. */
static inline Node *node_writable(const Node *node)
{
    return node->parent->children + node_position(node);
}

/* Decodes the root's own children. */
Node *decode_root(const ClassFile *cls);

/* Gives a node its problem, as a note if a JVM would never look there. */
void problem_report(const ClassFile *cls, const Node *node, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void problem_report_list(const ClassFile *cls, const Node *node, const char *format, va_list list)
    G_GNUC_PRINTF(3, 0);

/* Reports a pool index that is out of range, of the wrong kind, or part of a cycle. */
void index_check(const ClassFile *cls, const Node *node);

/* A quick test that needs no node. If it is false, index_check decides. */
bool index_is_plainly_sound(const ClassFile *cls, FieldId id, uint16_t index);

/* If the file adds up with another pool count, makes that the layout damage and the only problem.
 */
void problem_blame_pool_count(const ClassFile *cls);
