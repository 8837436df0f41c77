/* The parts of the link check. */
#pragma once

#include "base/lock.h"
#include "classfile/debug.h"
#include "classfile/member.h"
#include "classfile/skim.h"
#include "link/check.h"
#include "program/resolve.h"

typedef struct Holdings Holdings;
typedef struct Defining Defining;
typedef struct Modules Modules;

struct Checker {
    Inputs *inputs;
    Loader *loader;
    unsigned release;
    const ReleaseApi *api; /* if `loader` has its stubs for the JDK, and so is the checker's own */
    Loader *newest;        /* has the JDK as it is */
    const Reach *reach;    /* or NULL */
    GHashTable *deprecations; /* NULL unless asked for; under `catalog_lock` */

    bool is_platform; /* the inputs are themselves a JDK's classes */

    pthread_mutex_t lock;
    GHashTable *settled;        /* Summary -> whether it loads; see load.c */
    GHashTable *used_of_jdk;    /* the Summaries that need no settling */
    atomic_uint sound[1 << 17]; /* the numbers of some that load, which spares the lock */
    pthread_mutex_t catalog_lock;
    Holdings *catalog;        /* made on first use */
    GHashTable *modular;      /* likewise: the packages of the JDK's modules */
    Modules *_Atomic modules; /* likewise, under the same lock */
    Defining *defining;
};

/* What a pool entry resolves to. */
typedef struct {
    const Fault *fault;          /* NULL if it links */
    const Summary *summary;      /* of a class that is no array; where a member's search starts */
    const SummaryMember *member; /* NULL if not found, or if a missing supertype leaves it open */
    bool is_known;
} Linked;

/* The check of one class. */
typedef struct {
    Checker *checker;
    Loader *loader;
    const ClassFile *cls;
    const Entry *entry;
    const Summary *self;
    Linked *linked; /* one a pool slot */
    uint32_t depth; /* of dynamic constants within each other */

    GPtrArray *faults; /* owns those in `linked` */
    GPtrArray *findings;
    size_t finding_bytes;
    GHashTable *said; /* the last finding about each fault; NULL until there is one */
} ClassCheck;

typedef struct {
    ClassCheck *check;
    uint32_t offset;
    Member member; /* its node, and those of the code, are looked up only when needed */
    Code code;
    DebugInfo *debug; /* made for the first finding */
} MethodCheck;

/* The class being checked may be another copy than the one that loads. */
static inline bool same_class(const Summary *a, const Summary *b)
{
    return a == b || slice_equal(a->name, b->name);
}

static inline Symbol symbol_of(const SummaryMember *member)
{
    return (Symbol){member_owner(member)->name, member_name(member), member_descriptor(member)};
}

static inline Fault fault_in_class(Cause cause, const Summary *target)
{
    return (Fault){.cause = cause, .target = {target->name}, .target_entry = target->entry};
}

static inline Fault fault_in_member(Cause cause, const SummaryMember *target)
{
    return (Fault){
        .cause = cause, .target = symbol_of(target), .target_entry = member_owner(target)->entry};
}

static inline Fault fault_advise(Fault fault, Slice advice)
{
    fault.near_kind = NEAR_ADVICE;
    fault.advice = advice;
    return fault;
}

/* For a descriptor of either kind. */
static inline bool check_walk_descriptor(Slice descriptor, TypeVisitor visit, void *data)
{
    return signature_walk(descriptor, descriptor_syntax(descriptor), visit, data, NULL);
}

/* Whether the supertypes of a class that fails so are too many to search. */
static inline bool fault_is_endless(const Fault *fault)
{
    return fault && (fault->cause == CAUSE_CIRCULAR || fault->cause == CAUSE_TOO_DEEP);
}

/* check_class.c */

/* As checker_check_class, but asks only whether another copy loads instead. */
GPtrArray *check_copies(Checker *checker, const Entry *entry, const ClassFile *cls);

/* Adds a finding, of which the caller knows the fault and the place within the class. It is
 * passed over if it has no cause. */
void check_add(ClassCheck *check, LinkFinding *finding);

/* access.c (JVMS 5.4.4) */

Fault check_class_access(Checker *checker, const Summary *from, const Summary *target);

/* `named` is the class in the reference. */
Cause check_member_access(Loader *loader, const Summary *from, const Summary *named,
                          const SummaryMember *member);

/* Whether a class is `super` or extends it. True if a missing superclass leaves that open. */
bool check_may_extend(Loader *loader, const Summary *summary, const Summary *super);

/* load.c (JVMS 5.3.5) */

Fault check_version(const Checker *checker, const Summary *summary);

/* What is wrong with direct supertype `index` as such. Whether it loads is check_load's matter. */
Fault check_supertype(Checker *checker, const Summary *summary, uint32_t index);

Fault check_override(Loader *loader, const SummaryMember *method);

/* The first thing that keeps a class from loading, or NULL. It lives as long as the checker. */
const Fault *check_load(Checker *checker, const Summary *summary);

/* inherit.c (JVMS 5.4.6) */

/* Reports each inherited method that a call on an instance of the class would find no body for. */
void check_inherited(ClassCheck *check, uint32_t offset);

/* The same for the lambda that an InvokeDynamic entry makes, if it does; the first only. */
Fault check_lambda(ClassCheck *check, uint32_t index);

/* Why invokespecial of an inherited method finds no body. */
Fault check_super_call(ClassCheck *check, const Linked *linked);

/* check_pool.c (JVMS 5.4.3) */

/* Finds a class as the one being checked would. */
const Summary *check_find(ClassCheck *check, Slice name);

/* The same, with why it cannot be loaded. Access does not matter. */
Fault check_loading(ClassCheck *check, Slice name, const Summary **summary);

const Linked *check_resolve(ClassCheck *check, uint32_t index);

/* What is wrong with an entry as the operand of `opcode`, in the method of that name. */
bool check_operand(ClassCheck *check, Opcode opcode, uint16_t index, Slice method, Fault *fault);

/* catalog.c */

void check_catalog_free(Holdings *catalog);

/* Whether a class from outside the JDK is in a package of one of its modules, which hides it. */
bool check_is_in_jdk_package(Checker *checker, const Summary *summary);

/* Says why no class of this name was found, and what came close. */
Fault check_missing_class(Checker *checker, Slice name);

/* The same for a member that was sought from `start`. No fault if damage may hide it. */
Fault check_missing_member(Loader *loader, const Summary *start, const Reference *reference);

/* The entries of the class path's libraries whose names also occur before them, or in the JDK. */
GPtrArray *check_library_repeats(Checker *checker);
