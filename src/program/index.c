#include "program/index.h"

#include "classfile/names.h"
#include "program/ancestry.h"
#include "program/uses.h"

/* A key is the hash of a class's name, or of a member's class, name and descriptor. Two things
 * that share one only make a query read a class in vain. */
typedef struct {
    uint32_t class_number;
    uint32_t next; /* of the same key, counted from 1 */
} Posting;

struct UsageIndex {
    Loader *loader;
    GPtrArray *classes;
    GPtrArray *types; /* those, and the library classes above them */
    GArray *postings;
    GHashTable *heads;    /* key -> its last posting, counted from 1 */
    GHashTable *subtypes; /* Slice -> GPtrArray of Summary */
    GHashTable *earlier;  /* the entries that a cancelled build got through */
};

/* One class's keys, as they are gathered. */
typedef struct {
    Loader *loader;
    GString *keys;
    uint8_t *seen; /* by pool index: the Wants that have been dealt with */
} Gathering;

UsageIndex *usage_index_new(Loader *loader)
{
    UsageIndex *const index = g_new(UsageIndex, 1);
    *index = (UsageIndex){.loader = loader,
                          .classes = g_ptr_array_new(),
                          .postings = g_array_new(FALSE, FALSE, sizeof(Posting)),
                          .heads = g_hash_table_new(NULL, NULL),
                          .subtypes = name_table_new(g_free, (GDestroyNotify)g_ptr_array_unref)};
    return index;
}

void usage_index_free(UsageIndex *index)
{
    if (!index)
        return;
    g_ptr_array_unref(index->classes);
    g_clear_pointer(&index->types, g_ptr_array_unref);
    g_array_unref(index->postings);
    g_hash_table_unref(index->heads);
    g_hash_table_unref(index->subtypes);
    g_free(index);
}

static uint32_t member_key(Slice owner, Slice name, Slice descriptor)
{
    return (slice_hash(owner) * 31 + slice_hash(name)) * 31 + slice_hash(descriptor);
}

static void add_key(Gathering *gathering, uint32_t key)
{
    g_string_append_len(gathering->keys, (const char *)&key, sizeof key);
}

static bool add_class(Slice name, void *gathering)
{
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
    if (member && !(slice_equal(member->owner->name, reference->owner) &&
                    slice_equal(member->descriptor, reference->descriptor))) {
        add_class(member->owner->name, gathering);
        add_key(gathering, member_key(member->owner->name, member->name, member->descriptor));
    }
}

static void gather(const ClassFile *cls, const Use *use, void *data)
{
    Gathering *const gathering = data;
    const Want want = use->by_types ? WANT_TYPES : WANT_ITSELF;
    /* In annotations, one Utf8 can name members of different classes. */
    if (use->node && use->reference.owner.data) {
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

static void *visit(const ScanClass *item, void *state G_GNUC_UNUSED, void *user)
{
    const UsageIndex *const index = user;
    if (g_hash_table_contains(index->earlier, item->entry))
        return NULL;
    g_autoptr(ClassFile) cls = class_open(item->bytes, (uint32_t)item->size);
    const Summary *const summary = loader_summarize(index->loader, item->entry, cls);
    g_autofree uint8_t *seen = g_malloc0(cls->pool_readable + 1U);
    Gathering gathering = {index->loader, item->out, seen};
    const uint32_t tags = ~(TAGS_NUMBER | TAG_BIT(TAG_STRING) | TAG_BIT(TAG_NONE));
    if (summary)
        uses_walk(cls, &(UseFilter){.tags = tags,
                                    .wanted = WANT_ITSELF | WANT_TYPES | WANT_NAME,
                                    .visit = gather,
                                    .data = &gathering});
    return (void *)summary;
}

static uint32_t head_of(const UsageIndex *index, uint32_t key)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(index->heads, GUINT_TO_POINTER(key)));
}

static Posting posting_at(const UsageIndex *index, uint32_t link)
{
    return g_array_index(index->postings, Posting, link - 1);
}

static bool deliver(const ScanResult *result, void *user)
{
    UsageIndex *const index = user;
    if (!result->value)
        return true;
    const uint32_t number = index->classes->len;
    g_ptr_array_add(index->classes, result->value);
    for (size_t at = 0; at < result->length; at += sizeof(uint32_t)) {
        uint32_t key = 0;
        memcpy(&key, result->text + at, sizeof key);
        const Posting posting = {number, head_of(index, key)};
        if (posting.next != 0 && posting_at(index, posting.next).class_number == number)
            continue;
        g_array_append_val(index->postings, posting);
        g_hash_table_insert(index->heads, GUINT_TO_POINTER(key),
                            GUINT_TO_POINTER(index->postings->len));
    }
    return true;
}

static void add_subtype(UsageIndex *index, Slice name, const Summary *subtype)
{
    GPtrArray *list = g_hash_table_lookup(index->subtypes, &name);
    if (!list) {
        list = g_ptr_array_new();
        g_hash_table_insert(index->subtypes, name_copy(name), list);
    }
    g_ptr_array_add(list, (void *)subtype);
}

static void link_subtypes(UsageIndex *index)
{
    GPtrArray *const types = index->types = g_ptr_array_copy(index->classes, NULL, NULL);
    g_autoptr(GHashTable) known = name_table_new(NULL, NULL);
    for (uint32_t i = 0; i < types->len; i++)
        g_hash_table_add(known, types->pdata[i]);
    for (uint32_t i = 0; i < types->len; i++) {
        const Summary *const type = types->pdata[i];
        const uint32_t count =
            summary_is_interface(type) ? type->interfaces.count : summary_supertype_count(type);
        for (uint32_t k = 0; k < count; k++) {
            const Slice name = summary_supertype_name(type, k);
            add_subtype(index, name, type);
            const Summary *const outside = g_hash_table_contains(known, &name)
                                               ? NULL
                                               : loader_supertype(index->loader, type, k);
            if (outside) {
                g_hash_table_add(known, (void *)outside);
                g_ptr_array_add(types, (void *)outside);
            }
        }
    }
}

bool usage_index_build(UsageIndex *index, Progress *progress)
{
    g_autoptr(GHashTable) earlier = index->earlier = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < index->classes->len; i++)
        g_hash_table_add(earlier, (void *)((const Summary *)index->classes->pdata[i])->entry);
    const Scan scan = {.visit = visit, .deliver = deliver, .user = index, .progress = progress};
    const bool finished = scan_inputs(loader_inputs(index->loader), &scan);
    index->earlier = NULL;
    if (finished)
        link_subtypes(index);
    return finished;
}

const GPtrArray *usage_index_classes(const UsageIndex *index)
{
    return index->classes;
}

static void mark_users(const UsageIndex *index, uint32_t key, bool *marks)
{
    for (uint32_t link = head_of(index, key); link != 0; link = posting_at(index, link).next)
        marks[posting_at(index, link).class_number] = true;
}

GPtrArray *usage_index_users(const UsageIndex *index, const Target *target)
{
    if (target->names->len > 1 || target->any_package ||
        (target->member && target->declarations->len == 0))
        return NULL;
    g_autofree bool *marks = g_new0(bool, index->classes->len + 1);
    const Slice name = *(const Slice *)target->names->pdata[0];
    if (!target->member)
        mark_users(index, slice_hash(name), marks);
    for (uint32_t i = 0; i < target->declarations->len; i++) {
        const SummaryMember *const member = target->declarations->pdata[i];
        mark_users(index, member_key(member->owner->name, member->name, member->descriptor), marks);
    }
    GPtrArray *const entries = g_ptr_array_new();
    for (uint32_t i = 0; i < index->classes->len; i++) {
        if (marks[i])
            g_ptr_array_add(entries, (void *)((const Summary *)index->classes->pdata[i])->entry);
    }
    return entries;
}

const GPtrArray *usage_index_subtypes(const UsageIndex *index, Slice name)
{
    return g_hash_table_lookup(index->subtypes, &name);
}

/* A class may also implement an interface's method with one that it inherits from elsewhere. */
static const SummaryMember *overrider_in(const UsageIndex *index, const Summary *type,
                                         const SummaryMember *method)
{
    const SummaryMember *const own = summary_member(type, true, method->name, method->descriptor);
    if (own)
        return resolve_can_override(index->loader, own, method) ? own : NULL;
    if (!summary_is_interface(method->owner) || summary_is_interface(type) ||
        type->interfaces.count == 0)
        return NULL;
    const SummaryMember *const selected = resolve_select(index->loader, type, method).method;
    return selected && !summary_is_interface(selected->owner) &&
                   !ancestry_is_subtype(index->loader, selected->owner, method->owner->name)
               ? selected
               : NULL;
}

/* Every type is a subtype of Object, so there is no tree to follow. */
static void add_overriders_of_object(const UsageIndex *index, const SummaryMember *method,
                                     GPtrArray *found)
{
    for (uint32_t i = 0; i < index->types->len; i++) {
        const Summary *const type = index->types->pdata[i];
        const SummaryMember *const overrider =
            type->super_name.data ? overrider_in(index, type, method) : NULL;
        if (overrider)
            g_ptr_array_add(found, (void *)overrider);
    }
}

GPtrArray *usage_index_overriders(const UsageIndex *index, const SummaryMember *method)
{
    GPtrArray *const found = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    if (slice_is(method->owner->name, "java/lang/Object"))
        add_overriders_of_object(index, method, found);
    else if (resolve_can_override(index->loader, method, method))
        g_ptr_array_add(waiting, (void *)method->owner);
    for (uint32_t i = 0; i < waiting->len; i++) {
        const GPtrArray *const subtypes =
            usage_index_subtypes(index, ((const Summary *)waiting->pdata[i])->name);
        for (uint32_t k = 0; subtypes && k < subtypes->len; k++) {
            const Summary *const type = subtypes->pdata[k];
            if (type == method->owner || !g_hash_table_add(seen, (void *)type))
                continue;
            g_ptr_array_add(waiting, (void *)type);
            const SummaryMember *const overrider = overrider_in(index, type, method);
            if (overrider &&
                (overrider->owner == type || g_hash_table_add(seen, (void *)overrider)))
                g_ptr_array_add(found, (void *)overrider);
        }
    }
    return found;
}
