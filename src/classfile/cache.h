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
    EntryCache *entries; /* one a pool slot; use entry_cache */
    const Node *bootstrap_table;
    bool bootstrap_table_sought;
    bool cycles_checked;
    bool all_checked, has_problems;
    const Node *cleared_code;           /* the last that quick_check.c cleared */
    const uint64_t *instruction_starts; /* in that: a bit for each pc */
    const struct LineMap *line_map;
    Nesting *nestings; /* sorted by name */
    uint32_t nesting_count;
    const Node **users;   /* sorted by their target's offset */
    uint32_t *user_start; /* by that offset, into `users` */
} ClassCache;

static inline EntryCache *entry_cache(const ClassFile *cls, uint32_t index)
{
    ClassCache *const cache = cls->cache;
    if (G_UNLIKELY(!cache->entries))
        cache->entries = ARENA_NEW0(&cache->arena, EntryCache, cls->pool_readable);
    return &cache->entries[index];
}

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

/* The Utf8 whose grammar an index answers for: its own entry, or a NameAndType's descriptor. */
static inline uint16_t index_of_text(const ClassFile *cls, uint16_t index)
{
    return pool_tag(cls, index) == TAG_NAME_AND_TYPE ? read_u2(pool_payload(cls, index) + 2)
                                                     : index;
}

#define UNCHECKED_MEANINGS                                                                         \
    (1U << MEANS_NOTHING | 1U << MEANS_NUMBER | 1U << MEANS_BITS | 1U << MEANS_TAG |               \
     1U << MEANS_FLAGS | 1U << MEANS_OPCODE | 1U << MEANS_LOCAL | 1U << MEANS_INSTRUCTION |        \
     1U << MEANS_MEMBER)

/* The quick checks give true for what is surely sound; else a node has to be checked. Most numbers
 * cannot be wrong, or are indexes that do not depend on their place. */
static inline bool quick_check_value(const ClassFile *cls, FieldId id, int64_t value)
{
    const Field *const field = &FIELDS[id];
    if (field->meaning != MEANS_INDEX)
        return UNCHECKED_MEANINGS >> field->meaning & 1;
    const uint16_t index = (uint16_t)value;
    return pool_is(cls, index, field->tags) && id != F_REFERENCE_INDEX &&
           id != F_BOOTSTRAP_ARGUMENT &&
           (field->syntax == SYNTAX_ANY ||
            pool_fits_syntax(cls, index_of_text(cls, index), field->syntax, NULL));
}

/* For all that is below a pending node. */
bool quick_check_parts(const ClassFile *cls, const Node *node);

/* For a pc within the array. It knows only the code that was cleared last. */
bool quick_check_starts_instruction(const ClassFile *cls, const Node *array, uint32_t pc);

/* If the file adds up with another pool count, makes that the layout damage and the only problem.
 */
void problem_blame_pool_count(const ClassFile *cls);
