#include "program/ancestry.h"

/* Up to this many ancestors, a linear search beats a hash table. */
enum { FEW_ANCESTORS = 32 };

/* Marks an ancestor whose supertypes have all been visited. */
#define FINISHED UINT32_MAX

typedef struct {
    Ancestry result;
    uint32_t *next; /* for each ancestor, which of its supertypes is to be visited next */
    uint32_t capacity;
    GHashTable *places; /* Summary -> its index, from 1; only once there are many */
} Walk;

/* Its index from 1, or 0. */
static uint32_t place_of(const Walk *walk, const Summary *summary)
{
    if (walk->places)
        return GPOINTER_TO_UINT(g_hash_table_lookup(walk->places, summary));
    for (uint32_t i = 0; i < walk->result.count; i++) {
        if (walk->result.items[i].summary == summary)
            return i + 1;
    }
    return 0;
}

static uint32_t add_ancestor(Walk *walk, Ancestor ancestor)
{
    Ancestry *const result = &walk->result;
    if (result->count == walk->capacity) {
        walk->capacity = MAX(16, 2 * walk->capacity);
        result->items = g_renew(Ancestor, result->items, walk->capacity);
        walk->next = g_renew(uint32_t, walk->next, walk->capacity);
    }
    walk->next[result->count] = 0;
    result->items[result->count++] = ancestor;
    if (result->count == FEW_ANCESTORS)
        walk->places = g_hash_table_new(NULL, NULL);
    const uint32_t first = result->count == FEW_ANCESTORS ? 0 : result->count - 1;
    for (uint32_t i = first; walk->places && i < result->count; i++)
        g_hash_table_insert(walk->places, (void *)result->items[i].summary,
                            GUINT_TO_POINTER(i + 1));
    return result->count - 1;
}

/* Visits one more supertype of ancestor `at`, and gives the ancestor to go on from. */
static uint32_t visit_supertype(Loader *loader, Walk *walk, uint32_t at)
{
    const Ancestor from = walk->result.items[at];
    const uint32_t index = walk->next[at]++;
    const bool by_extends = index == from.summary->interfaces.count;
    /* Object is reached as the end of the superclasses, not by way of each interface. */
    if (by_extends && at > 0 && summary_is_interface(from.summary) && !from.is_superclass)
        return at;
    const Summary *const super = loader_supertype(loader, from.summary, index);
    const uint32_t seen = super ? place_of(walk, super) : 0;
    if (seen == 0)
        return add_ancestor(walk, (Ancestor){summary_supertype_name(from.summary, index), super, at,
                                             by_extends && from.is_superclass});
    if (walk->next[seen - 1] != FINISHED && !walk->result.circular)
        walk->result.circular = super;
    return at;
}

Ancestry ancestry_of(Loader *loader, const Summary *summary)
{
    Walk walk = {0};
    uint32_t at = add_ancestor(&walk, (Ancestor){summary->name, summary, 0, true});
    while (walk.next[0] != FINISHED) {
        const Ancestor *const ancestor = &walk.result.items[at];
        if (ancestor->summary && walk.next[at] < summary_supertype_count(ancestor->summary)) {
            at = visit_supertype(loader, &walk, at);
        } else {
            walk.next[at] = FINISHED;
            at = ancestor->child;
        }
    }
    for (uint32_t i = walk.result.count; i-- > 0;) {
        if (!walk.result.items[i].summary)
            walk.result.missing = &walk.result.items[i];
    }
    g_free(walk.next);
    g_clear_pointer(&walk.places, g_hash_table_unref);
    return walk.result;
}

void ancestry_clear(Ancestry *ancestry)
{
    g_free(ancestry->items);
    *ancestry = (Ancestry){0};
}

const Ancestor *ancestry_find(const Ancestry *ancestry, Slice name)
{
    for (uint32_t i = 0; i < ancestry->count; i++) {
        if (slice_equal(ancestry->items[i].name, name))
            return &ancestry->items[i];
    }
    return NULL;
}

GPtrArray *ancestry_members_named(const Ancestry *ancestry, Slice name)
{
    GPtrArray *const members = g_ptr_array_new();
    for (uint32_t i = 0; i < ancestry->count * 2; i++) {
        const Summary *const summary = ancestry->items[i / 2].summary;
        const SummaryMember *member =
            summary ? summary_member(summary, i % 2, name, (Slice){NULL, 0}) : NULL;
        for (; member; member = summary_next_overload(member))
            g_ptr_array_add(members, (void *)member);
    }
    return members;
}

bool ancestry_is_subtype(Loader *loader, const Summary *summary, Slice name)
{
    if (slice_equal(summary->name, name) || slice_equal(summary->super_name, name))
        return true;
    g_auto(Ancestry) ancestry = ancestry_of(loader, summary);
    return ancestry_find(&ancestry, name) != NULL;
}

GPtrArray *ancestry_path(Loader *loader, const Summary *summary, const Summary *supertype)
{
    g_auto(Ancestry) ancestry = ancestry_of(loader, summary);
    const Ancestor *const top = ancestry_find(&ancestry, supertype->name);
    uint32_t length = 1;
    for (const Ancestor *at = top; at && at != ancestry.items; at = &ancestry.items[at->child])
        length++;
    GPtrArray *const path = g_ptr_array_new();
    g_ptr_array_set_size(path, (int)length);
    for (const Ancestor *at = top ? top : ancestry.items; length > 0;
         at = &ancestry.items[at->child])
        path->pdata[--length] = (void *)at->summary;
    return path;
}

/* The mark moves up at each power of two, so that a cycle soon comes round to it. */
void climb_next(Loader *loader, Climb *climb)
{
    const Summary *const super = loader_superclass(loader, climb->at);
    if (!super)
        climb->missing = climb->at->super_name;
    climb->at = super == climb->mark ? NULL : super;
    climb->height++;
    if ((climb->height & (climb->height - 1)) == 0)
        climb->mark = super;
}
