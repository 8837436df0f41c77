/* What linking needs to know of a class, without its bytes. A summary is one immutable block that
 * any thread may read. Its texts are not NUL-terminated. */
#pragma once

#include "classfile/class.h"
#include "classfile/flags.h"
#include "input/container.h"

typedef struct Summary Summary;

/* Kept small, as a large program has millions. */
typedef struct {
    uint16_t flags;
    uint16_t next;       /* how far on the next member of its bucket is; 0 if there is none */
    unsigned index : 17; /* among the members of its class */
    bool is_method : 1;
    unsigned tag : 14; /* of both texts, to tell most members apart without reading those */
    /* How far from the member its texts are. They start with their length, as in the pool. */
    int32_t name_at, descriptor_at;
} SummaryMember;

typedef struct {
    const Slice *items;
    uint32_t count;
} NameList;

/* What most classes have none of, and then share. */
typedef struct {
    Slice nest_host; /* as claimed; no data without the attribute */
    NameList nest_members;
    NameList permitted;
    NameList exports; /* of a module-info: the packages that it exports to all */
} SummaryTies;

struct Summary {
    Slice name;
    const Entry *entry;
    Slice module;        /* of a class in a JDK image; else no data */
    Slice super_name;    /* no data if there is none */
    NameList interfaces; /* the direct ones */
    const SummaryTies *ties;
    /* The fields and then the methods, each in file order. */
    const SummaryMember *members;
    uint32_t field_count, member_count;
    uint32_t number; /* counts the summaries of its store from 1, for tables */
    uint16_t flags, major, minor;
    bool is_sealed;
    bool is_cut;   /* damage hides some of its members or attributes */
    bool is_short; /* its zip entry declares more bytes than it has */
    bool in_jdk;   /* it comes from the JDK, not from the class path */

    bool is_exported; /* to all, by its module of the JDK; true for any other class */

    /* For the functions below, and for loader_supertype. */
    uint32_t bucket_mask;
    const uint32_t *buckets;
    uint64_t final_tags; /* a bit for the tag of each final method */

    const Summary *_Atomic *links;
};

/* Where summaries live. They borrow names and descriptors from earlier ones, which saves most of
 * the text of a large program. */
typedef struct SummaryStore SummaryStore;

/* For about so many classes; it takes any number. */
SummaryStore *summary_store_new(size_t expected);
void summary_store_free(SummaryStore *store);

/* NULL if the class's name cannot be read. `entry` may be NULL. Thread-safe. */
Summary *summary_new(SummaryStore *store, const ClassFile *cls, const Entry *entry);

/* Whether two classes would link alike. */
bool summary_equal(const Summary *a, const Summary *b);

/* The member that this class itself declares, or NULL. Takes constant time. With a descriptor that
 * has no data, the first of that name. */
const SummaryMember *summary_member(const Summary *summary, bool is_method, Slice name,
                                    Slice descriptor);

/* The next member of the same kind, class and name, or NULL. */
const SummaryMember *summary_next_overload(const SummaryMember *member);

/* False if the class surely has no final method with the name and descriptor of `method`. */
static inline bool summary_may_have_final(const Summary *summary, const SummaryMember *method)
{
    return summary->final_tags >> method->tag % 64 & 1;
}

static inline const Summary *member_owner(const SummaryMember *member)
{
    return (const Summary *)(const void *)(member - member->index) - 1;
}

static inline Slice member_text(const SummaryMember *member, int32_t distance)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie in another block */
    const uint8_t *const stored = (const uint8_t *)((intptr_t)member + distance);
    return (Slice){stored + 2, read_u2(stored)};
}

/* Each is empty if its index is bad. */
static inline Slice member_name(const SummaryMember *member)
{
    return member_text(member, member->name_at);
}

static inline Slice member_descriptor(const SummaryMember *member)
{
    return member_text(member, member->descriptor_at);
}

/* Its row in the class's table of fields, or of methods. */
static inline uint32_t summary_member_position(const SummaryMember *member)
{
    return member->is_method ? member->index - member_owner(member)->field_count : member->index;
}

/* Whether a method takes part in overriding: not static, private or an initializer. */
static inline bool summary_member_is_virtual(const SummaryMember *method)
{
    return !(method->flags & (ACC_STATIC | ACC_PRIVATE)) &&
           !slice_has_prefix(member_name(method), "<");
}

static inline bool summary_is_interface(const Summary *summary)
{
    return (summary->flags & ACC_INTERFACE) != 0;
}

/* The direct supertypes are numbered: the interfaces, then the superclass if there is one. */
static inline uint32_t summary_supertype_count(const Summary *summary)
{
    return summary->interfaces.count + (summary->super_name.data ? 1 : 0);
}

static inline Slice summary_supertype_name(const Summary *summary, uint32_t index)
{
    return index < summary->interfaces.count ? summary->interfaces.items[index]
                                             : summary->super_name;
}

/* Whether both are in one run-time package (JVMS 5.3). */
bool summary_same_package(const Summary *a, const Summary *b);

bool name_list_contains(NameList list, Slice name);
