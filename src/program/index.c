/* Building reads only pools, and resolves nothing. Which references may mean an inherited member is
 * worked out for each question, from the hierarchy. */
#include "program/index.h"

#include "input/scan.h"
#include "program/pool_keys.h"

struct UsageIndex {
    Loader *loader;
    GPtrArray *classes;
    GPtrArray *entries; /* of those, as their summaries lie too far apart to be read quickly */
    Postings *postings;
    GArray *distrusted;  /* the numbers of classes */
    GHashTable *earlier; /* the entries that a cancelled build got through */
    /* Made last. The second is of the classes outside the inputs that those name. */
    Hierarchy *hierarchy, *outside;
};

UsageIndex *usage_index_new(Loader *loader)
{
    UsageIndex *const index = g_new(UsageIndex, 1);
    *index = (UsageIndex){loader, g_ptr_array_new(), g_ptr_array_new(), postings_new(),
                          g_array_new(FALSE, FALSE, sizeof(guint))};
    return index;
}

void usage_index_free(UsageIndex *index)
{
    g_ptr_array_unref(index->classes);
    g_ptr_array_unref(index->entries);
    postings_free(index->postings);
    g_array_unref(index->distrusted);
    g_clear_pointer(&index->hierarchy, hierarchy_free);
    g_clear_pointer(&index->outside, hierarchy_free);
    g_free(index);
}

/* A class's result is its summary, and its text is its keys. */
static void visit(const ScanClass *item, void *user)
{
    const UsageIndex *const index = user;
    if (g_hash_table_contains(index->earlier, item->entry))
        return;
    g_autoptr(ClassFile) cls = class_open(item->bytes.data, item->bytes.length);
    *(const Summary **)item->result = loader_summarize(index->loader, item->entry, cls);
    pool_keys(cls, item->out);
}

static bool deliver(const ScanResult *scanned, void *user)
{
    UsageIndex *const index = user;
    Summary *const summary = *(Summary **)scanned->result;
    if (!summary)
        return true;
    postings_add(index->postings, (const void *)scanned->text,
                 (uint32_t)(scanned->length / sizeof(uint32_t)));
    g_ptr_array_add(index->classes, summary);
    g_ptr_array_add(index->entries, (void *)scanned->entry);
    return true;
}

void usage_index_distrust(UsageIndex *index, const Summary *summary)
{
    guint number = 0;
    if (g_ptr_array_find(index->classes, summary, &number))
        g_array_append_val(index->distrusted, number);
}

typedef struct {
    const UsageIndex *index;
    GPtrArray *classes;
} Outsiders;

static void add_outsider(Slice name, const Entry *entry, void *data)
{
    const Outsiders *const outsiders = data;
    Loader *const loader = outsiders->index->loader;
    const bool is_indexed =
        loader_is_input(loader, entry) && inputs_selects(loader_inputs(loader), name);
    const Summary *const summary =
        !is_indexed && postings_mark(outsiders->index->postings, key_of_class(name), NULL, NULL)
            ? loader_find(loader, name)
            : NULL;
    if (summary)
        g_ptr_array_add(outsiders->classes, (void *)summary);
}

bool usage_index_build(UsageIndex *index, Progress *progress)
{
    g_autoptr(GHashTable) earlier = index->earlier = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < index->entries->len; i++)
        g_hash_table_add(earlier, index->entries->pdata[i]);
    const bool finished =
        scan_inputs(loader_inputs(index->loader), &(Scan){visit, deliver, sizeof(Summary *),
                                                          .user = index, .progress = progress});
    index->earlier = NULL;
    if (!finished)
        return false;
    postings_finish(index->postings);
    index->hierarchy = hierarchy_new(index->loader, index->classes);
    g_autoptr(GPtrArray) outside = g_ptr_array_new();
    loader_each_name(index->loader, add_outsider, &(Outsiders){index, outside});
    index->outside = hierarchy_new(index->loader, outside);
    return true;
}

const GPtrArray *usage_index_classes(const UsageIndex *index)
{
    return index->classes;
}

const Hierarchy *usage_index_hierarchy(const UsageIndex *index)
{
    return index->hierarchy;
}

/* The classes by way of which a reference may reach the members of one. */
typedef struct {
    const Summary *owner;
    bool variants[POSTING_VARIANTS]; /* of their keys */
    bool *users;                     /* the classes that name one of them; NULL stands for all */
} Heirs;

/* Past so many heirs, finding their users would cost more than it rules out. */
enum { MOST_HEIRS = 400 };

static void find_heirs(const UsageIndex *index, const Summary *owner, Heirs *heirs)
{
    g_free(heirs->users);
    *heirs = (Heirs){owner};
    g_autoptr(GPtrArray) types = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_ptr_array_add(types, (void *)owner);
    const Hierarchy *const both[] = {index->hierarchy, index->outside};
    for (uint32_t i = 0; i < 2 * types->len && types->len <= MOST_HEIRS; i++) {
        const GPtrArray *const subtypes =
            hierarchy_subtypes(both[i % 2], ((const Summary *)types->pdata[i / 2])->name);
        for (uint32_t k = 0; subtypes && k < subtypes->len && types->len <= MOST_HEIRS; k++) {
            if (g_hash_table_add(seen, subtypes->pdata[k]))
                g_ptr_array_add(types, subtypes->pdata[k]);
        }
    }
    /* Interfaces and arrays have the methods of Object too. */
    if (types->len > MOST_HEIRS || !owner->super_name.data) {
        memset(heirs->variants, true, sizeof heirs->variants);
        return;
    }
    heirs->users = g_new0(bool, index->classes->len + 1);
    for (uint32_t i = 0; i < types->len; i++) {
        const uint32_t key = key_of_class(((const Summary *)types->pdata[i])->name);
        heirs->variants[key % POSTING_VARIANTS] = true;
        postings_mark(index->postings, key, NULL, heirs->users);
    }
}

/* Annotations and pattern switches name a member with no reference, and a call of a method handle
 * has a descriptor of its own. Either names the class. */
static bool needs_no_reference(const SummaryMember *member)
{
    const Summary *const owner = member_owner(member);
    const uint16_t polymorphic = ACC_NATIVE | ACC_VARARGS;
    return member->is_method
               ? (owner->flags & ACC_ANNOTATION) || (member->flags & polymorphic) == polymorphic
               : (owner->flags & ACC_ENUM) != 0;
}

/* Of members of the class of `heirs`. */
static void mark_users(const UsageIndex *index, const Heirs *heirs, const SummaryMember *member,
                       bool *marks)
{
    if (needs_no_reference(member)) {
        memset(marks, true, index->classes->len);
        return;
    }
    const uint32_t owner = key_of_class(heirs->owner->name);
    const Slice name = member_name(member);
    postings_mark(index->postings, key_of_member(owner, name, member_descriptor(member)),
                  heirs->variants, marks);
    if (summary_is_interface(heirs->owner) || !heirs->users)
        postings_mark(index->postings, key_of_member(owner, name, slice_of("")), heirs->variants,
                      marks);
}

/* Adds to `marks` those of `found` that name an heir, and empties `found`. */
static void keep_near(const UsageIndex *index, const Heirs *heirs, bool *found, bool *marks)
{
    const bool *const users = heirs->users ? heirs->users : found;
    for (uint32_t i = 0, count = index->classes->len; i < count; i++)
        marks[i] |= found[i] & users[i];
    memset(found, false, index->classes->len);
}

GPtrArray *usage_index_users(const UsageIndex *index, Slice class_name, const GPtrArray *members)
{
    g_autofree bool *marks = g_new0(bool, index->classes->len + 1);
    g_autofree bool *found = g_new0(bool, index->classes->len + 1);
    for (uint32_t i = 0; i < index->distrusted->len; i++)
        marks[g_array_index(index->distrusted, guint, i)] = true;
    if (class_name.data)
        postings_mark(index->postings, key_of_class(class_name), NULL, marks);
    Heirs heirs = {0};
    for (uint32_t i = 0; i < members->len; i++) {
        const Summary *const owner = member_owner(members->pdata[i]);
        if (i == 0 || owner != heirs.owner)
            find_heirs(index, owner, &heirs);
        mark_users(index, &heirs, members->pdata[i], found);
        if (i + 1 == members->len || member_owner(members->pdata[i + 1]) != owner)
            keep_near(index, &heirs, found, marks);
    }
    g_free(heirs.users);
    GPtrArray *const entries = g_ptr_array_new();
    for (uint32_t i = 0; i < index->entries->len; i++) {
        if (marks[i])
            g_ptr_array_add(entries, index->entries->pdata[i]);
    }
    return entries;
}
