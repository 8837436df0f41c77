/* The verifier (JVMS 4.9, 4.10), with HotSpot's verdicts. From version 50 it makes one pass against
 * the stack maps. Older code has its types inferred, and so has that of version 50 if its maps
 * fail. As a JVM does, it gives up on a method at the first fault. */
#pragma once

#include "classfile/code.h"
#include "classfile/pool.h"
#include "classfile/skim.h"

typedef struct {
    const SkimMember *method;
    uint32_t pc;
} CodeSite;

/* What the verifier asks about other classes. It takes a class that it cannot have to fit. */
typedef struct {
    /* Something that stands for the class, or NULL if it does not load. Asked once a name. */
    const void *(*load)(void *user, Slice name, CodeSite site, bool *is_interface);
    /* The same for its superclass; `name` gets that one's, even if it does not load. */
    const void *(*superclass)(void *user, const void *loaded, Slice *name);
    /* Whether a pool entry is a superclass's protected member, from another package. */
    bool (*is_guarded)(void *user, const Reference *member);
    /* Optional: an interface's method is called on what is known as a class. */
    void (*calls_interface)(void *user, CodeSite site, Slice receiver, Slice interface);
    void *user;
    unsigned release; /* of the JVM, as a few rules have changed; 0 for the milder of each */
} Surroundings;

typedef enum {
    REJECTED_CODE,   /* VerifyError */
    REJECTED_FORMAT, /* ClassFormatError, for a table that only the verifier reads */
    REJECTED_LIMIT,  /* no verdict, as it takes too many steps */
} RejectionKind;

/* The texts are NUL-terminated and may hold names from the file. */
typedef struct {
    RejectionKind kind;
    uint32_t pc;
    const char *message; /* what was expected and found, and where that came from */
    const char *fix;     /* or NULL */
    /* If one class does not fit another: both. If a member is protected: `index`, its entry. */
    Slice given, wanted;
    uint16_t index;
} Rejection;

typedef struct Verifier Verifier;

/* The class must have passed format_check. `surroundings` may be NULL; both must outlive it. */
Verifier *verifier_new(const ClassFile *cls, const Surroundings *surroundings);
void verifier_free(Verifier *verifier);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Verifier, verifier_free)

/* From now on infers all types, whatever stack maps there are. */
void verifier_ignore_maps(Verifier *verifier);

/* NULL if the method passes, or has no code. The result lives as long as the verifier. */
const Rejection *verifier_run(Verifier *verifier, const SkimMember *method);

/* The same in one way only, whatever the class's version: by inference, or against the maps. */
const Rejection *verifier_run_one_way(Verifier *verifier, const SkimMember *method, bool infers);

/* The most slots that the stack took in the method that was run last, up to any fault. */
uint16_t verifier_deepest_stack(const Verifier *verifier);

typedef struct {
    /* The index of the Class entry of that name, which may lie past the end of the class's pool. */
    uint16_t (*class_entry)(void *user, Slice name);
    void *user;
    /* Results. The body of the StackMapTable, or nothing if the method needs none: */
    GString *table;
    /* If code that nothing reaches stands in the way, there is no table, and this has the pc of
     * each such instruction, as uint32_t. */
    GArray *unreached;
} MapMaker;

/* Works out the stack maps of a method, whatever maps it has. With a rejection, they are right as
 * far as it got. Where classes meet, a map has their common superclass if the code needs more than
 * an Object there, so that it makes a JVM load no class in vain. */
const Rejection *verifier_make_maps(Verifier *verifier, const SkimMember *method, MapMaker *maker);
