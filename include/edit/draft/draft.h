/* The changes to one class, kept against its nodes until the copy is written.
 *
 * Pool entries never move and new ones go at the end, so whatever is not changed, unknown
 * attributes included, keeps its bytes. Counts, lengths and pcs are worked out on writing.
 * The first refusal sticks in `error`, so callers need not check each call. */
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "classfile/node.h"
#include "classfile/pool.h"
#include "program/loader.h"

typedef struct Assembly Assembly;
typedef struct NewMethod NewMethod;

typedef struct {
    const ClassFile *cls;
    /* For the caller to set, so that new code is verified with the classes around it. */
    Loader *loader;
    const Entry *entry;
    /* Code that does not verify is refused, unless this is set: then `rejection` says why. */
    bool takes_rejected;
    GError *error, *rejection;
    uint32_t unreached; /* the instructions left out, as nothing reaches them and they fit no map */
    uint32_t added_methods;
    bool has_new_flags; /* of a method that draft_put_method has replaced */

    Arena arena;
    ARENA_LIST(NewMethod) methods;
    GHashTable *patches;    /* Node to Patch; also holds every ancestor of a changed node */
    struct DraftPool *pool; /* made on first use */
} Draft;

Draft *draft_new(const ClassFile *cls);
void draft_free(Draft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_free)

/* That of the class as it was; NULL without a loader. */
const Summary *draft_summary(const Draft *draft);
/* Whether anything has been asked of it. */
bool draft_is_used(const Draft *draft);
/* The new class file, or NULL if it has been refused. Call it once. */
GBytes *draft_finish(Draft *draft);
/* Appends one structure, with its changes, to `out`. It must hold no code. */
void draft_write(Draft *draft, const Node *node, GString *out);

/* Refuses if the node, which may be NULL, has a problem that a JVM would not overlook. */
void draft_refuse_damage(Draft *draft, const Node *node);

/* Changes to structures. Bytes are copied. To set or append to one that damage hides, and so is
 * NULL, is refused. */

/* A number. An ldc whose index outgrows its byte becomes ldc_w. */
void draft_set(Draft *draft, const Node *leaf, int64_t value);
int64_t draft_value(const Draft *draft, const Node *leaf);
void draft_replace(Draft *draft, const Node *node, Slice bytes);
/* An item of a table. */
void draft_remove(Draft *draft, const Node *item);
void draft_append(Draft *draft, const Node *table, Slice item);
/* Gives the class an attribute that is only a table. */
void draft_add_table(Draft *draft, FieldId attribute, uint32_t count, Slice rows);
/* Makes a switch a lookupswitch over `cases`: SwitchCase, sorted by key. Takes a reference. */
void draft_set_cases(Draft *draft, const Node *instruction, GArray *cases);

/* Code (assembly.h). A Draft that changes code must remove no method. */

/* Gives a method that has code other code. Nothing happens if that is NULL. */
void draft_set_code(Draft *draft, const Node *method, Assembly *code);

typedef struct {
    uint16_t flags;
    Slice name, descriptor;
    Slice attributes; /* whole ones, other than Code */
    uint32_t attribute_count;
} MethodHead;

/* Adds a method, in place of `old` if that is not NULL. The code of an abstract or native one has
 * no items. */
void draft_put_method(Draft *draft, const Node *old, const MethodHead *head, Assembly *code);

/* Gives a Utf8 entry another text, for all its uses. */
void draft_set_utf8(Draft *draft, const Node *entry, Slice text);
/* Gives one use of a Utf8 or String another text, or of a NameAndType another name. The entry is
 * changed where it stands if all its uses ask for the same; else this use gets a new entry. */
void draft_retext(Draft *draft, const Node *leaf, Slice text);

/* Pool entries: each returns the index of an equal entry, which it adds if there is none. */

uint16_t draft_entry(Draft *draft, Slice bytes); /* from its tag on */
uint16_t draft_utf8(Draft *draft, Slice text);
uint16_t draft_named(Draft *draft, Tag tag, Slice text);            /* one of TAGS_NAMED */
uint16_t draft_reference(Draft *draft, const Reference *reference); /* a member, or a dynamic one */
uint16_t draft_number(Draft *draft, Tag tag, uint64_t bits);        /* one of TAGS_NUMBER */
uint16_t draft_handle(Draft *draft, ReferenceKind kind, uint16_t member);
/* The same for a bootstrap_method structure and its position. */
uint16_t draft_bootstrap(Draft *draft, Slice bytes);

/* These add nothing, and give 0 if there is no such entry. */
uint16_t draft_find_named(Draft *draft, Tag tag, Slice text);
uint16_t draft_find_reference(Draft *draft, const Reference *reference);
