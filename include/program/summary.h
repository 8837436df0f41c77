/* What linking needs to know of a class, without its bytes. A summary is one immutable block that
 * any thread may read. Its texts are not NUL-terminated. */
#pragma once

#include "classfile/class.h"
#include "classfile/flags.h"
#include "input/container.h"

typedef struct Summary Summary;

typedef struct {
    Slice name, descriptor; /* empty if the index is bad */
    const Summary *owner;
    uint32_t next; /* for summary_member */
    uint16_t flags;
    bool is_method;
} SummaryMember;

typedef struct {
    const Slice *items;
    uint32_t count;
} NameList;

struct Summary {
    Slice name;
    const Entry *entry;
    Slice module;        /* of a class in a JDK image; else no data */
    Slice super_name;    /* no data if there is none */
    NameList interfaces; /* the direct ones */
    Slice nest_host;     /* as claimed; no data without the attribute */
    NameList nest_members;
    NameList permitted;
    NameList exports; /* of a module-info: the packages that it exports to all */
    /* The fields and then the methods, each in file order. */
    const SummaryMember *members;
    uint32_t field_count, member_count;
    uint16_t flags, major, minor;
    bool is_sealed;
    bool is_cut;   /* damage hides some of its members or attributes */
    bool is_short; /* its zip entry declares more bytes than it has */
    bool in_jdk;   /* it comes from the JDK, not from the class path */

    /* For summary_member, and for loader_supertype. */
    uint32_t bucket_mask;
    const uint32_t *buckets;
    const Summary *_Atomic *links;
};

/* Names and descriptors of earlier summaries, by hash; a newer one takes the place of an older.
 * Borrowing them saves most of the text of a large program. Starts as zeros, and needs no lock. */
typedef struct {
    const Slice *_Atomic recent[1 << 17];
} SharedTexts;

/* NULL if the class's name cannot be read. `entry` may be NULL. Free it with g_free. */
Summary *summary_new(const ClassFile *cls, const Entry *entry, const SharedTexts *shared);

/* Offers its texts to later summaries, which it must then outlive. */
void summary_share(const Summary *summary, SharedTexts *shared);

/* Whether two classes would link alike. */
bool summary_equal(const Summary *a, const Summary *b);

/* The member that this class itself declares, or NULL. Takes constant time. With a descriptor that
 * has no data, the first of that name. */
const SummaryMember *summary_member(const Summary *summary, bool is_method, Slice name,
                                    Slice descriptor);

/* The next member of the same kind, class and name, or NULL. */
const SummaryMember *summary_next_overload(const SummaryMember *member);

/* Its row in the class's table of fields, or of methods. */
static inline uint32_t summary_member_position(const SummaryMember *member)
{
    const uint32_t index = (uint32_t)(member - member->owner->members);
    return member->is_method ? index - member->owner->field_count : index;
}

/* Whether a method takes part in overriding: not static, private or an initializer. */
static inline bool summary_member_is_virtual(const SummaryMember *method)
{
    return !(method->flags & (ACC_STATIC | ACC_PRIVATE)) && !slice_has_prefix(method->name, "<");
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
