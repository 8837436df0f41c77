#include "classfile/version.h"
#include "link/judge.h"
#include "link/loading.h"
#include "program/ancestry.h"

enum { FIRST_SEALED_MAJOR = 61 };

static Cause version_cause(const Checker *checker, const Summary *summary)
{
    const int32_t needed = version_release(summary->major, summary->minor);
    if (checker->release == 0 || summary->in_jdk)
        return CAUSE_NONE;
    if (needed > (int32_t)checker->release)
        return CAUSE_TOO_NEW;
    if (!version_is_preview(summary->major, summary->minor) || checker->is_platform)
        return CAUSE_NONE;
    return needed == (int32_t)checker->release ? CAUSE_PREVIEW : CAUSE_OTHER_PREVIEW;
}

Fault check_version(const Checker *checker, const Summary *summary)
{
    Fault fault = fault_in_class(version_cause(checker, summary), summary);
    fault.is_warning = fault.cause == CAUSE_PREVIEW;
    fault.major = summary->major;
    fault.minor = summary->minor;
    fault.release = (uint16_t)checker->release;
    return fault.cause == CAUSE_TOO_NEW
               ? fault_advise(fault, slice_of("run it on a newer Java, or compile it with javac "
                                              "--release for this one"))
               : fault;
}

static bool permits(const Summary *super, const Summary *summary)
{
    if (!super->is_sealed || super->major < FIRST_SEALED_MAJOR)
        return true;
    return super->in_jdk == summary->in_jdk &&
           ((summary->flags & ACC_PUBLIC) || summary_same_package(super, summary)) &&
           name_list_contains(super->ties->permitted, summary->name);
}

Fault check_supertype(Checker *checker, const Summary *summary, uint32_t index)
{
    const Summary *const super = loader_supertype(checker->loader, summary, index);
    if (!super)
        return check_missing_class(checker, summary_supertype_name(summary, index));
    const bool as_interface = index < summary->interfaces.count;
    if (summary_is_interface(super) != as_interface)
        return fault_in_class(as_interface ? CAUSE_IMPLEMENTS_CLASS : CAUSE_EXTENDS_INTERFACE,
                              super);
    if (super->flags & ACC_FINAL)
        return fault_in_class(CAUSE_FINAL_CLASS, super);
    if (!permits(super, summary))
        return fault_in_class(CAUSE_SEALED, super);
    return check_class_access(checker, summary, super);
}

Fault check_override(Loader *loader, const SummaryMember *method)
{
    if (!summary_member_is_virtual(method))
        return (Fault){0};
    for (Climb up = climb_from(member_owner(method)); up.at; climb_next(loader, &up)) {
        if (up.at == member_owner(method) || !summary_may_have_final(up.at, method))
            continue;
        const SummaryMember *const other =
            summary_member(up.at, true, member_name(method), member_descriptor(method));
        if (other && (other->flags & ACC_FINAL) && resolve_can_override(loader, method, other))
            return fault_in_member(CAUSE_FINAL_METHOD, other);
    }
    return (Fault){0};
}

static bool is_error(const Fault *fault)
{
    return fault->cause != CAUSE_NONE && !fault->is_warning;
}

/* What stops a loader before it asks for any supertype. */
static Fault loader_fault(Checker *checker, const Summary *summary)
{
    if (check_is_in_jdk_package(checker, summary))
        return fault_in_class(CAUSE_JDK_PACKAGE, summary);
    const Fault fault = check_obstacle(checker, summary);
    return fault.cause ? fault : check_definition(checker, summary);
}

/* What the class itself does wrong, whether or not its supertypes load. */
static Fault own_fault(Checker *checker, const Summary *summary)
{
    if (summary->in_jdk && !loader_is_input(checker->loader, summary->entry))
        return (Fault){0};
    Fault fault = check_version(checker, summary);
    if (!is_error(&fault))
        fault = judge_library_format(checker, summary);
    for (uint32_t i = 0; !is_error(&fault) && i < summary_supertype_count(summary); i++)
        fault = check_supertype(checker, summary, i);
    for (uint32_t i = summary->field_count; !is_error(&fault) && i < summary->member_count; i++)
        fault = check_override(checker->loader, &summary->members[i]);
    return is_error(&fault) ? fault : (Fault){0};
}

typedef struct {
    uint32_t depth; /* levels of supertypes outside the JDK, the class included */
    const Fault *fault;
} Settled;

/* The JDK's own classes are taken to load, which spares reading their supertypes. */
static const Settled *recall(Checker *checker, const Summary *summary)
{
    static const Settled loads = {0, NULL};
    if (summary->in_jdk)
        return &loads;
    LOCK_SCOPE(&checker->lock);
    return g_hash_table_lookup(checker->settled, summary);
}

/* With the lock held. */
static void remember(Checker *checker, const Summary *summary, uint32_t depth, Fault fault)
{
    if (g_hash_table_contains(checker->settled, summary))
        return;
    Settled *const settled = g_malloc(sizeof *settled + (fault.cause ? sizeof fault : 0));
    fault.via = summary->name;
    *settled = (Settled){depth, fault.cause ? memcpy(settled + 1, &fault, sizeof fault) : NULL};
    g_hash_table_insert(checker->settled, (void *)summary, settled);
}

/* Settles a class from its supertypes, or returns the first of them that is not yet settled. */
static const Summary *settle(Checker *checker, const Summary *summary, uint32_t *next)
{
    for (; *next < summary_supertype_count(summary); ++*next) {
        const Summary *const super = loader_supertype(checker->loader, summary, *next);
        if (super && !recall(checker, super))
            return super;
    }
    Fault fault = {0};
    uint32_t depth = 1;
    for (uint32_t i = 0; i < summary_supertype_count(summary); i++) {
        const Summary *const super = loader_supertype(checker->loader, summary, i);
        const Settled *const above = super ? recall(checker, super) : NULL;
        if (above && above->fault && (!fault.cause || fault_is_endless(above->fault)))
            fault = *above->fault;
        depth = MAX(depth, above ? above->depth + 1 : 1);
    }
    const Fault early = fault_is_endless(&fault) ? (Fault){0} : loader_fault(checker, summary);
    if (depth > CHECK_DEPTH_LIMIT && !fault_is_endless(&fault))
        fault = fault_in_class(CAUSE_TOO_DEEP, summary);
    else if (early.cause)
        fault = early;
    else if (!fault.cause)
        fault = own_fault(checker, summary);
    LOCK_SCOPE(&checker->lock);
    remember(checker, summary, depth, fault);
    return NULL;
}

typedef struct {
    const Summary *summary;
    uint32_t next; /* of its supertypes */
} Visit;

/* Each class of a cycle blames itself, so that it does not matter where a thread came in. */
static void settle_cycle(Checker *checker, const GArray *path, const Summary *first)
{
    LOCK_SCOPE(&checker->lock);
    const Summary *member = NULL;
    for (uint32_t i = path->len; member != first; i--) {
        member = g_array_index(path, Visit, i - 1).summary;
        remember(checker, member, 1, fault_in_class(CAUSE_CIRCULAR, member));
    }
}

/* No recursion: a file may make a hierarchy as deep as it likes. */
static void settle_with_supertypes(Checker *checker, const Summary *summary)
{
    g_autoptr(GArray) path = g_array_new(FALSE, FALSE, sizeof(Visit));
    g_autoptr(GHashTable) entered = g_hash_table_new(NULL, NULL);
    for (const Summary *super = summary; super || path->len > 0;) {
        if (super && g_hash_table_add(entered, (void *)super))
            g_array_append_vals(path, &(Visit){super, 0}, 1);
        else if (super)
            settle_cycle(checker, path, super);
        Visit *const top = &g_array_index(path, Visit, path->len - 1);
        super = settle(checker, top->summary, &top->next);
        if (!super)
            g_array_set_size(path, path->len - 1);
    }
}

const Fault *check_load(Checker *checker, const Summary *summary)
{
    atomic_uint *const sound = &checker->sound[summary->number % G_N_ELEMENTS(checker->sound)];
    if (atomic_load_explicit(sound, memory_order_relaxed) == summary->number)
        return NULL;
    if (summary->in_jdk) {
        LOCK_SCOPE(&checker->lock);
        g_hash_table_add(checker->used_of_jdk, (void *)summary);
    }
    /* Mostly, its supertypes are settled already. */
    if (!recall(checker, summary) && settle(checker, summary, &(uint32_t){0}))
        settle_with_supertypes(checker, summary);
    const Fault *const fault = recall(checker, summary)->fault;
    if (!fault)
        atomic_store_explicit(sound, summary->number, memory_order_relaxed);
    return fault;
}

bool check_was_loaded(Checker *checker, const Summary *summary)
{
    LOCK_SCOPE(&checker->lock);
    return g_hash_table_contains(summary->in_jdk ? checker->used_of_jdk : checker->settled,
                                 summary);
}

Fault check_named(Checker *checker, Slice name, const Summary **summary)
{
    *summary = loader_find(checker->loader, name);
    if (!*summary)
        return check_missing_class(checker, name);
    const Fault *const fault = check_load(checker, *summary);
    return fault ? *fault : (Fault){0};
}

bool check_is_told_with_input(Checker *checker, const Fault *fault)
{
    /* A class with one of these faults gets only a warning itself. */
    if (fault->cause == CAUSE_JDK_PACKAGE || fault->cause == CAUSE_OUT_OF_REACH)
        return false;
    const Summary *const via = loader_find(checker->loader, fault->via);
    return via && loader_is_input(checker->loader, via->entry) &&
           inputs_selects(checker->inputs, via->name) &&
           (!checker->reach || reach_of_class(checker->reach, via->entry) != REACHED_NOT);
}
