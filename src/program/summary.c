#include "program/summary.h"

#include "base/arena.h"
#include "base/recent.h"
#include "classfile/names.h"
#include "classfile/pool.h"
#include "classfile/skim.h"
#include "input/entry.h"

enum { TEXTS_A_CLASS = 8 };

/* A summary borrows only texts that a member's 32 bits reach. Small blocks come from heaps that may
 * lie far apart, so a store that has outgrown them takes blocks that malloc maps side by side. */
enum { REACH = 1 << 30, LARGE_BLOCK = 33 << 20, SMALL_STORE = 4 << 20 };

struct SummaryStore {
    pthread_mutex_t lock; /* guards the arena */
    Arena arena;
    size_t size;
    atomic_uint count;
    Recent texts;
};

SummaryStore *summary_store_new(size_t expected)
{
    SummaryStore *const store = g_new0(SummaryStore, 1);
    store->texts = recent_new(expected * TEXTS_A_CLASS);
    pthread_mutex_init(&store->lock, NULL);
    return store;
}

void summary_store_free(SummaryStore *store)
{
    pthread_mutex_destroy(&store->lock);
    arena_clear(&store->arena);
    recent_clear(&store->texts);
    g_free(store);
}

static void *store_alloc(SummaryStore *store, size_t size)
{
    LOCK_SCOPE(&store->lock);
    store->size += size;
    if (store->size > SMALL_STORE && size + sizeof(uint64_t) > store->arena.left)
        arena_grow(&store->arena, size + LARGE_BLOCK);
    return arena_alloc(&store->arena, size);
}

/* Where the text of a Utf8 is to be found. */
typedef struct {
    const uint8_t *borrowed; /* NULL if the summary has a copy */
    uint32_t place;          /* of that, in its text */
    uint32_t hash;
    bool is_needed;
} Home;

/* A summary is laid out in two passes over the class: one to measure, one to fill. */
typedef struct {
    const ClassFile *cls;
    SummaryStore *store;
    Slice own_name;   /* in the entry's path, if that spells it */
    Home *homes;      /* by pool index */
    uint16_t *needed; /* the indexes of the Utf8s that the summary has */
    uint32_t needed_count;
    uint32_t text_size;
    uint8_t *text; /* starts with an empty one; NULL while measuring */
    Slice *names;  /* likewise */
    uint32_t name_count;
    SummaryTies ties;
} Builder;

enum { LENGTH_SIZE = 2, TAG_BITS = 14 };

static Slice text_at(const uint8_t *stored)
{
    return (Slice){stored + LENGTH_SIZE, read_u2(stored)};
}

/* Gives the text with its length before it. */
static const uint8_t *copy_utf8(Builder *builder, uint32_t index)
{
    static const uint8_t EMPTY[LENGTH_SIZE + 1] = {0};
    const Slice text = pool_utf8(builder->cls, index);
    if (!text.data)
        return builder->text ? builder->text : EMPTY;
    Home *const home = &builder->homes[index];
    if (builder->text)
        return home->borrowed ? home->borrowed : builder->text + home->place;
    if (!home->is_needed) {
        *home = (Home){.hash = slice_hash(text), .is_needed = true};
        builder->needed[builder->needed_count++] = (uint16_t)index;
        recent_prefetch(&builder->store->texts, home->hash);
    }
    return text.data - LENGTH_SIZE;
}

static void house_text(Builder *builder, uint16_t index)
{
    builder->homes[index].borrowed = NULL;
    builder->homes[index].place = builder->text_size;
    builder->text_size += LENGTH_SIZE + pool_utf8(builder->cls, index).length;
}

/* In two rounds, so that the waits for memory overlap. */
static void borrow_texts(Builder *builder)
{
    for (uint32_t i = 0; i < builder->needed_count; i++) {
        Home *const home = &builder->homes[builder->needed[i]];
        home->borrowed = recent_get(&builder->store->texts, home->hash);
        __builtin_prefetch(home->borrowed);
    }
    for (uint32_t i = 0; i < builder->needed_count; i++) {
        Home *const home = &builder->homes[builder->needed[i]];
        const Slice text = pool_utf8(builder->cls, builder->needed[i]);
        if (!home->borrowed || !slice_equal(text_at(home->borrowed), text))
            house_text(builder, builder->needed[i]);
    }
}

static bool is_in_reach(const Builder *builder, const void *block)
{
    for (uint32_t i = 0; i < builder->needed_count; i++) {
        const uint8_t *const text = builder->homes[builder->needed[i]].borrowed;
        if (text && ABS((intptr_t)text - (intptr_t)block) > REACH)
            return false;
    }
    return true;
}

/* Zeroed room for `size` bytes and then the texts. */
static void *make_room(Builder *builder, size_t size)
{
    void *block = store_alloc(builder->store, size + builder->text_size);
    if (!is_in_reach(builder, block)) {
        for (uint32_t i = 0; i < builder->needed_count; i++) {
            if (builder->homes[builder->needed[i]].borrowed)
                house_text(builder, builder->needed[i]);
        }
        block = store_alloc(builder->store, size + builder->text_size);
    }
    return memset(block, 0, size + LENGTH_SIZE);
}

/* The name in a Class or Package entry; no data for any other. */
static Slice copy_name(Builder *builder, uint32_t index)
{
    if (!pool_is(builder->cls, index, TAG_BIT(TAG_CLASS) | TAG_BIT(TAG_PACKAGE)))
        return (Slice){NULL, 0};
    return text_at(copy_utf8(builder, read_u2(pool_payload(builder->cls, index))));
}

static NameList start_list(const Builder *builder)
{
    return (NameList){builder->names ? builder->names + builder->name_count : NULL, 0};
}

static void add_name(Builder *builder, NameList *list, uint32_t index)
{
    const Slice name = copy_name(builder, index);
    if (!name.data)
        return;
    if (builder->names)
        builder->names[builder->name_count] = name;
    builder->name_count++;
    list->count++;
}

static NameList copy_names(Builder *builder, Slice indexes)
{
    NameList list = start_list(builder);
    for (uint32_t at = 0; at < indexes.length; at += 2)
        add_name(builder, &list, read_u2(indexes.data + at));
    return list;
}

static NameList copy_exports(Builder *builder)
{
    const ClassFile *const cls = builder->cls;
    NameList list = start_list(builder);
    if (!(cls->access_flags & ACC_MODULE))
        return list;
    const Node *const module = node_attribute(cls, class_root(cls), F_MODULE);
    NODE_FOR_EACH (row, cls, node_child(cls, module, F_EXPORTS_TABLE)) {
        const Node *const targets = node_nth(cls, row, 2);
        if (targets && targets->value == 0)
            add_name(builder, &list, node_pool_index(node_nth(cls, row, 0)));
    }
    return list;
}

/* `members` is NULL while measuring. */
static void copy_members(Builder *builder, SkimList list, bool is_method, Summary *summary,
                         SummaryMember *members)
{
    SkimMember next;
    while (skim_next_member(builder->cls, &list, &next)) {
        const intptr_t name = (intptr_t)copy_utf8(builder, next.name_index);
        const intptr_t descriptor = (intptr_t)copy_utf8(builder, next.descriptor_index);
        SummaryMember *const member = members ? &members[summary->member_count] : NULL;
        if (member)
            *member = (SummaryMember){.name_at = (int32_t)(name - (intptr_t)member),
                                      .descriptor_at = (int32_t)(descriptor - (intptr_t)member),
                                      .index = summary->member_count & 0x1FFFF,
                                      .flags = next.flags,
                                      .is_method = is_method};
        summary->member_count++;
    }
}

static void copy_class(Builder *builder, const Skim *skim, Summary *summary, SummaryMember *members)
{
    const ClassFile *const cls = builder->cls;
    *summary = (Summary){.members = members,
                         .flags = cls->access_flags,
                         .major = cls->major,
                         .minor = cls->minor,
                         .is_cut = !skim->whole};
    builder->name_count = 0;
    summary->name =
        builder->own_name.data ? builder->own_name : copy_name(builder, cls->this_class);
    summary->super_name = copy_name(builder, cls->super_class);
    summary->interfaces = copy_names(builder, skim->interfaces);
    builder->ties.exports = copy_exports(builder);
    copy_members(builder, skim->fields, false, summary, members);
    summary->field_count = summary->member_count;
    copy_members(builder, skim->methods, true, summary, members);

    /* A JVM ignores these attributes in a class older than they are. */
    if (cls->major >= 55) {
        const Slice host = skim_attribute(cls, skim->attributes, F_NEST_HOST);
        const Slice nest = skim_attribute(cls, skim->attributes, F_NEST_MEMBERS);
        builder->ties.nest_host = copy_name(builder, host.length >= 2 ? read_u2(host.data) : 0);
        builder->ties.nest_members = copy_names(builder, skim_rows(nest, 2));
    }
    if (cls->major >= 61) {
        const Slice permitted = skim_attribute(cls, skim->attributes, F_PERMITTED_SUBCLASSES);
        summary->is_sealed = permitted.data != NULL;
        builder->ties.permitted = copy_names(builder, skim_rows(permitted, 2));
    }
}

/* Overloads share a chain, so a class large enough to have very many also has a table by name and
 * descriptor, after its buckets. It has this many slots a bucket. */
static uint32_t exact_slots(uint32_t member_count)
{
    return member_count > 256 ? 8 : 0;
}

static bool is_member(const SummaryMember *member, bool is_method, Slice name, Slice descriptor)
{
    return member->is_method == is_method &&
           (!descriptor.data || slice_equal(member_descriptor(member), descriptor)) &&
           slice_equal(member_name(member), name);
}

static unsigned tag_of(uint32_t name_hash, Slice descriptor)
{
    return ((name_hash >> (32 - TAG_BITS)) + descriptor.length) % (1U << TAG_BITS);
}

/* Fields and methods have buckets of their own. */
static uint32_t bucket_of(const Summary *summary, bool is_method, uint32_t name_hash)
{
    return (name_hash << 1 | is_method) & summary->bucket_mask;
}

/* The index in `buckets` of the slot that holds the member's link, or of an empty one. */
static uint32_t find_exact(const Summary *summary, bool is_method, Slice name, Slice descriptor)
{
    const uint32_t start = summary->bucket_mask + 1;
    const uint32_t mask = start * exact_slots(summary->member_count) - 1;
    for (uint32_t hash = slice_hash(name) * 31 + slice_hash(descriptor);; hash++) {
        const uint32_t link = summary->buckets[start + (hash & mask)];
        if (link == 0 || is_member(&summary->members[link - 1], is_method, name, descriptor))
            return start + (hash & mask);
    }
}

/* Backwards, so that each chain runs in file order. Links count members from 1. */
static void chain_members(Summary *summary, SummaryMember *members, uint32_t *buckets)
{
    summary->buckets = buckets;
    for (uint32_t link = summary->member_count; link > 0; link--) {
        SummaryMember *const member = &members[link - 1];
        const Slice name = member_name(member), descriptor = member_descriptor(member);
        const uint32_t hash = slice_hash(name);
        uint32_t *const bucket = &buckets[bucket_of(summary, member->is_method, hash)];
        member->tag = tag_of(hash, descriptor) & 0x3FFF;
        member->next = (uint16_t)(*bucket ? *bucket - link : 0);
        *bucket = link;
        if (member->is_method && (member->flags & ACC_FINAL))
            summary->final_tags |= UINT64_C(1) << member->tag % 64;
        if (exact_slots(summary->member_count) > 0)
            buckets[find_exact(summary, member->is_method, name, descriptor)] = link;
    }
}

static void copy_texts(const Builder *builder)
{
    for (uint32_t i = 0; i < builder->needed_count; i++) {
        const Home *const home = &builder->homes[builder->needed[i]];
        if (home->borrowed)
            continue;
        const uint8_t *const text = pool_payload(builder->cls, builder->needed[i]);
        recent_put(&builder->store->texts, home->hash,
                   memcpy(builder->text + home->place, text, LENGTH_SIZE + (size_t)read_u2(text)));
    }
}

static bool has_ties(const SummaryTies *ties)
{
    return ties->nest_host.data || ties->nest_members.count > 0 || ties->permitted.count > 0 ||
           ties->exports.count > 0;
}

Summary *summary_new(SummaryStore *store, const ClassFile *cls, const Entry *entry)
{
    static const SummaryTies NO_TIES;
    if (!class_name(cls).data)
        return NULL;
    const Skim skim = skim_class(cls);
    g_autofree Home *homes = g_new0(Home, cls->pool_readable);
    g_autofree uint16_t *needed = g_new(uint16_t, cls->pool_readable);
    Builder builder = {
        .cls = cls, .store = store, .homes = homes, .needed = needed, .text_size = LENGTH_SIZE};
    EntryPath path = {0};
    const bool has_path = entry && entry_path(entry, &path);
    if (has_path && slice_equal(path.name, class_name(cls)))
        builder.own_name = path.name;
    Summary measured;
    copy_class(&builder, &skim, &measured, NULL);
    borrow_texts(&builder);

    const uint32_t bucket_count = 1U << g_bit_storage(measured.member_count / 4 | 1);
    const uint32_t slot_count = bucket_count * (1 + exact_slots(measured.member_count));
    const uint32_t link_count = summary_supertype_count(&measured);
    const uint32_t ties_count = has_ties(&builder.ties);
    const size_t size = sizeof(Summary) + measured.member_count * sizeof(SummaryMember) +
                        ties_count * sizeof(SummaryTies) + builder.name_count * sizeof(Slice) +
                        link_count * sizeof *measured.links + slot_count * sizeof(uint32_t);
    Summary *const summary = make_room(&builder, size);
    SummaryMember *const members = (SummaryMember *)(summary + 1);
    SummaryTies *const ties = (SummaryTies *)(void *)(members + measured.member_count);
    builder.names = (Slice *)(ties + ties_count);
    const Summary *_Atomic *const links = (void *)(builder.names + builder.name_count);
    uint32_t *const buckets = (void *)(links + link_count);
    builder.text = (uint8_t *)(buckets + slot_count);
    copy_texts(&builder);

    copy_class(&builder, &skim, summary, members);
    summary->ties = ties_count > 0 ? memcpy(ties, &builder.ties, sizeof *ties) : &NO_TIES;
    summary->number = ++store->count;
    summary->links = links;

    summary->bucket_mask = bucket_count - 1;
    chain_members(summary, members, buckets);
    summary->entry = entry;
    summary->is_short = entry && entry->container->kind == CONTAINER_ZIP &&
                        cls->size < entry->size && !entry_overlay(entry);
    if (has_path)
        summary->module = path.module;
    return summary;
}

static bool lists_equal(NameList a, NameList b)
{
    bool equal = a.count == b.count;
    for (uint32_t i = 0; equal && i < a.count; i++)
        equal = slice_equal(a.items[i], b.items[i]);
    return equal;
}

bool summary_equal(const Summary *a, const Summary *b)
{
    bool equal = slice_equal(a->name, b->name) && slice_equal(a->super_name, b->super_name) &&
                 slice_equal(a->ties->nest_host, b->ties->nest_host) &&
                 lists_equal(a->interfaces, b->interfaces) &&
                 lists_equal(a->ties->nest_members, b->ties->nest_members) &&
                 lists_equal(a->ties->permitted, b->ties->permitted) &&
                 lists_equal(a->ties->exports, b->ties->exports) &&
                 a->field_count == b->field_count && a->member_count == b->member_count &&
                 a->flags == b->flags && a->major == b->major && a->minor == b->minor &&
                 a->is_sealed == b->is_sealed && a->is_cut == b->is_cut;
    for (uint32_t i = 0; equal && i < a->member_count; i++) {
        const SummaryMember *const other = &b->members[i];
        equal = a->members[i].flags == other->flags &&
                is_member(&a->members[i], other->is_method, member_name(other),
                          member_descriptor(other));
    }
    return equal;
}

static const SummaryMember *next_in_bucket(const SummaryMember *member)
{
    return member->next ? member + member->next : NULL;
}

const SummaryMember *summary_member(const Summary *summary, bool is_method, Slice name,
                                    Slice descriptor)
{
    if (descriptor.data && exact_slots(summary->member_count) > 0) {
        const uint32_t link = summary->buckets[find_exact(summary, is_method, name, descriptor)];
        return link ? &summary->members[link - 1] : NULL;
    }
    const uint32_t hash = slice_hash(name);
    const uint32_t link = summary->buckets[bucket_of(summary, is_method, hash)];
    const SummaryMember *member = link ? &summary->members[link - 1] : NULL;
    while (member && ((descriptor.data && member->tag != tag_of(hash, descriptor)) ||
                      !is_member(member, is_method, name, descriptor)))
        member = next_in_bucket(member);
    return member;
}

const SummaryMember *summary_next_overload(const SummaryMember *member)
{
    const SummaryMember *next = next_in_bucket(member);
    while (next && !slice_equal(member_name(next), member_name(member)))
        next = next_in_bucket(next);
    return next;
}

bool summary_same_package(const Summary *a, const Summary *b)
{
    return a->in_jdk == b->in_jdk && slice_equal(name_package(a->name), name_package(b->name));
}

bool name_list_contains(NameList list, Slice name)
{
    for (uint32_t i = 0; i < list.count; i++) {
        if (slice_equal(list.items[i], name))
            return true;
    }
    return false;
}
