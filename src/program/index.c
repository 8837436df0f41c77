#include "program/index.h"

#include "classfile/names.h"
#include "input/scan.h"
#include "program/resolve.h"
#include "program/uses.h"

/* A key is the hash of a class's name, or of a member's class, name and descriptor. Two things
 * that share one only make a query read a class in vain. */
enum { KEY_OF_ALL = 0 };

typedef struct {
    uint32_t class_number;
    uint32_t next; /* of the same key, counted from 1 */
} Posting;

struct UsageIndex {
    Loader *loader;
    GPtrArray *classes;
    Hierarchy *hierarchy; /* made last */
    GArray *postings;
    GHashTable *heads;   /* key -> its last posting, counted from 1 */
    GHashTable *earlier; /* the entries that a cancelled build got through */
};

/* One class's keys, as they are gathered. */
typedef struct {
    const Summary *summary;
    GArray *keys;
    Loader *loader;
    uint8_t *seen; /* by pool index: the Wants that have been dealt with */
} Gathering;

UsageIndex *usage_index_new(Loader *loader)
{
    UsageIndex *const index = g_new(UsageIndex, 1);
    *index = (UsageIndex){.loader = loader,
                          .classes = g_ptr_array_new(),
                          .postings = g_array_new(FALSE, FALSE, sizeof(Posting)),
                          .heads = g_hash_table_new(NULL, NULL)};
    return index;
}

void usage_index_free(UsageIndex *index)
{
    g_ptr_array_unref(index->classes);
    g_clear_pointer(&index->hierarchy, hierarchy_free);
    g_array_unref(index->postings);
    g_hash_table_unref(index->heads);
    g_free(index);
}

static uint32_t member_key(Slice owner, Slice name, Slice descriptor)
{
    return (slice_hash(owner) * 31 + slice_hash(name)) * 31 + slice_hash(descriptor);
}

static void add_key(Gathering *gathering, uint32_t key)
{
    g_array_append_val(gathering->keys, key);
}

static bool add_class(Slice name, void *gathering)
{
    if (name.data) /* an array of primitives names no class */
        add_key(gathering, slice_hash(name));
    return false;
}

/* A member counts under the name that the reference has, and under that of its declaration. */
static void add_member(Gathering *gathering, const Reference *reference)
{
    add_class(name_element(reference->owner), gathering);
    add_key(gathering, member_key(reference->owner, reference->name, reference->descriptor));
    if (slice_has_prefix(reference->name, "<"))
        return;
    const SummaryMember *const member =
        resolve_reference(gathering->loader, NULL, reference).member;
    if (member && !(slice_equal(member_owner(member)->name, reference->owner) &&
                    slice_equal(member_descriptor(member), reference->descriptor))) {
        add_class(member_owner(member)->name, gathering);
        add_key(gathering, member_key(member_owner(member)->name, member_name(member),
                                      member_descriptor(member)));
    }
}

static void gather(const ClassFile *cls, const Use *use, void *data)
{
    Gathering *const gathering = data;
    const Want want = use->by_types ? WANT_TYPES : WANT_ITSELF;
    /* One name can stand for members of different classes. */
    if (use->by_name) {
        add_member(gathering, &use->reference);
        return;
    }
    if (gathering->seen[use->index] & want)
        return;
    gathering->seen[use->index] |= want;
    if (use->by_types)
        uses_each_class(uses_types_text(cls, use->index), add_class, gathering);
    else if (use->reference.owner.data)
        add_member(gathering, &use->reference);
    else if (pool_tag(cls, use->index) == TAG_CLASS)
        add_class(name_element(pool_class_name(cls, use->index)), gathering);
}

static void visit(const ScanClass *item, void *user)
{
    enum { USUAL_KEYS = 256 };
    const UsageIndex *const index = user;
    if (g_hash_table_contains(index->earlier, item->entry))
        return;
    g_autoptr(ClassFile) cls = class_open(item->bytes.data, item->bytes.length);
    const Summary *const summary = loader_summarize(index->loader, item->entry, cls);
    if (!summary)
        return;
    g_autofree uint8_t *seen = g_malloc0(cls->pool_readable + 1U);
    *(Gathering *)item->result =
        (Gathering){summary, g_array_sized_new(FALSE, FALSE, sizeof(uint32_t), USUAL_KEYS),
                    index->loader, seen};
    uses_walk(cls, &(UseFilter){.tags = ~(TAGS_NUMBER | TAG_BIT(TAG_STRING) | TAG_BIT(TAG_NONE)),
                                .wanted = WANT_ITSELF | WANT_TYPES | WANT_NAME | WANT_LABELS,
                                .visit = gather,
                                .data = item->result});
}

static void gathering_clear(void *gathering)
{
    g_clear_pointer(&((Gathering *)gathering)->keys, g_array_unref);
}

static uint32_t head_of(const UsageIndex *index, uint32_t key)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(index->heads, GUINT_TO_POINTER(key)));
}

static Posting posting_at(const UsageIndex *index, uint32_t link)
{
    return g_array_index(index->postings, Posting, link - 1);
}

static void post(UsageIndex *index, uint32_t key, uint32_t class_number)
{
    const Posting posting = {class_number, head_of(index, key)};
    if (posting.next != 0 && posting_at(index, posting.next).class_number == class_number)
        return;
    g_array_append_val(index->postings, posting);
    g_hash_table_insert(index->heads, GUINT_TO_POINTER(key),
                        GUINT_TO_POINTER(index->postings->len));
}

static bool deliver(const ScanResult *scanned, void *user)
{
    UsageIndex *const index = user;
    const Gathering *const gathered = scanned->result;
    if (!gathered->summary)
        return true;
    for (uint32_t i = 0; i < gathered->keys->len; i++)
        post(index, g_array_index(gathered->keys, uint32_t, i), index->classes->len);
    g_ptr_array_add(index->classes, (void *)gathered->summary);
    return true;
}

void usage_index_distrust(UsageIndex *index, const Summary *summary)
{
    guint number = 0;
    if (g_ptr_array_find(index->classes, summary, &number))
        post(index, KEY_OF_ALL, number);
}

bool usage_index_build(UsageIndex *index, Progress *progress)
{
    g_autoptr(GHashTable) earlier = index->earlier = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < index->classes->len; i++)
        g_hash_table_add(earlier, (void *)((const Summary *)index->classes->pdata[i])->entry);
    const Scan scan = {visit,           deliver,       sizeof(Gathering),
                       gathering_clear, .user = index, .progress = progress};
    const bool finished = scan_inputs(loader_inputs(index->loader), &scan);
    index->earlier = NULL;
    if (finished)
        index->hierarchy = hierarchy_new(index->loader, index->classes);
    return finished;
}

const GPtrArray *usage_index_classes(const UsageIndex *index)
{
    return index->classes;
}

const Hierarchy *usage_index_hierarchy(const UsageIndex *index)
{
    return index->hierarchy;
}

static void mark_users(const UsageIndex *index, uint32_t key, bool *marks)
{
    for (uint32_t link = head_of(index, key); link != 0; link = posting_at(index, link).next)
        marks[posting_at(index, link).class_number] = true;
}

GPtrArray *usage_index_users(const UsageIndex *index, Slice class_name, const GPtrArray *members)
{
    g_autofree bool *marks = g_new0(bool, index->classes->len + 1);
    mark_users(index, KEY_OF_ALL, marks);
    if (class_name.data)
        mark_users(index, slice_hash(class_name), marks);
    for (uint32_t i = 0; i < members->len; i++) {
        const SummaryMember *const member = members->pdata[i];
        mark_users(
            index,
            member_key(member_owner(member)->name, member_name(member), member_descriptor(member)),
            marks);
    }
    GPtrArray *const entries = g_ptr_array_new();
    for (uint32_t i = 0; i < index->classes->len; i++) {
        if (marks[i])
            g_ptr_array_add(entries, (void *)((const Summary *)index->classes->pdata[i])->entry);
    }
    return entries;
}
