#include "diff/api/depths.h"

#include "base/lock.h"

/* Up to this depth, a walk costs less than remembering does. */
enum { SHALLOW = 32 };

typedef struct {
    uint32_t depth; /* more than that of each supertype */
    uint32_t next;  /* the supertype to be visited next */
    bool is_done;
    bool is_broken; /* some supertype is missing, or there is a cycle */
    bool is_serializable;
} Standing;

struct Depths {
    Loader *loader;
    pthread_mutex_t lock;  /* guards the rest */
    GHashTable *standings; /* Summary -> Standing */
    GHashTable *least;     /* SummaryMember, by its name -> the least depth that has one */
};

static guint hash_name(const void *member)
{
    return slice_hash(member_name(member));
}

static gboolean names_equal(const void *first, const void *second)
{
    return slice_equal(member_name(first), member_name(second));
}

Depths *depths_new(Loader *loader)
{
    Depths *const depths = g_new(Depths, 1);
    *depths = (Depths){loader, .standings = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                       .least = g_hash_table_new(hash_name, names_equal)};
    pthread_mutex_init(&depths->lock, NULL);
    return depths;
}

void depths_free(Depths *depths)
{
    pthread_mutex_destroy(&depths->lock);
    g_hash_table_unref(depths->standings);
    g_hash_table_unref(depths->least);
    g_free(depths);
}

/* By one way up: the superclass, or the first interface if that is only Object. */
static bool is_deep(Loader *loader, const Summary *summary)
{
    for (uint32_t depth = 0; summary && depth < SHALLOW; depth++)
        summary = summary->interfaces.count > 0 && slice_is(summary->super_name, "java/lang/Object")
                      ? loader_supertype(loader, summary, 0)
                      : loader_superclass(loader, summary);
    return summary != NULL;
}

/* UINT32_MAX if no type that is done has the name. */
static uint32_t least_depth(const Depths *depths, const SummaryMember *like)
{
    void *depth = NULL;
    return g_hash_table_lookup_extended(depths->least, like, NULL, &depth) ? GPOINTER_TO_UINT(depth)
                                                                           : UINT32_MAX;
}

static void finish(const Depths *depths, const Summary *summary, Standing *standing)
{
    standing->is_done = true;
    standing->is_serializable |= slice_is(summary->name, "java/io/Serializable");
    for (uint32_t i = 0; i < summary->member_count; i++) {
        if (standing->depth < least_depth(depths, &summary->members[i]))
            g_hash_table_insert(depths->least, (void *)&summary->members[i],
                                GUINT_TO_POINTER(standing->depth));
    }
}

static void enter(const Depths *depths, GPtrArray *path, const Summary *summary)
{
    g_hash_table_insert(depths->standings, (void *)summary, g_new0(Standing, 1));
    g_ptr_array_add(path, (void *)summary);
}

/* With the lock held. */
static const Standing *standing_of(const Depths *depths, const Summary *start)
{
    g_autoptr(GPtrArray) path = g_ptr_array_new();
    if (!g_hash_table_contains(depths->standings, start))
        enter(depths, path, start);
    while (path->len > 0) {
        const Summary *const type = path->pdata[path->len - 1];
        Standing *const own = g_hash_table_lookup(depths->standings, type);
        if (own->next == summary_supertype_count(type)) {
            finish(depths, g_ptr_array_steal_index(path, path->len - 1), own);
            continue;
        }
        const Summary *const super = loader_supertype(depths->loader, type, own->next);
        const Standing *const above = super ? g_hash_table_lookup(depths->standings, super) : NULL;
        if (super && !above) {
            enter(depths, path, super);
            continue;
        }
        own->next++;
        own->is_broken |= !above || !above->is_done || above->is_broken;
        own->is_serializable |= above && above->is_serializable;
        own->depth = above ? MAX(own->depth, above->depth + 1) : own->depth;
    }
    return g_hash_table_lookup(depths->standings, start);
}

bool depths_rule_out_member(Depths *depths, const Summary *summary, const SummaryMember *like)
{
    if (summary_member(summary, like->is_method, member_name(like), (Slice){NULL, 0}) ||
        !is_deep(depths->loader, summary))
        return false;
    LOCK_SCOPE(&depths->lock);
    const Standing *const standing = standing_of(depths, summary);
    return !standing->is_broken && least_depth(depths, like) >= standing->depth;
}

bool depths_know_serializable(Depths *depths, const Summary *summary, bool *is_serializable)
{
    if (!is_deep(depths->loader, summary))
        return false;
    LOCK_SCOPE(&depths->lock);
    const Standing *const standing = standing_of(depths, summary);
    *is_serializable = standing->is_serializable;
    return !standing->is_broken;
}
