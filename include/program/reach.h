/* What can run, starting from some entry points. It errs towards too much: a class that a real run
 * loads is left out only if its name is put together at run time. The JDK's code is not followed;
 * whatever it could call back counts as called. */
#pragma once

#include "base/parallel.h"
#include "program/loader.h"

typedef struct Reach Reach;

Reach *reach_new(Loader *loader);
void reach_free(Reach *reach);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reach, reach_free)

Loader *reach_loader(const Reach *reach);

/* Visits each class outside the JDK that a resource of the archive names, as reach would take it.
 */
typedef void (*NamedClassVisitor)(const Entry *resource, const Summary *cls, void *data);
void resources_each_class(Loader *loader, const Container *container, NamedClassVisitor visit,
                          void *data);

/* Entry points. A method gets an instance of `cls` to run on, if it needs one. A class stands for
 * all its methods; an API for those that other packages can call, and for its service providers. */
void reach_add_method(Reach *reach, const Summary *cls, const SummaryMember *method);
void reach_add_class(Reach *reach, const Summary *cls);
void reach_add_api(Reach *reach, Container *container);

/* For a caller that would otherwise read all the classes again: has each that is linked tested, on
 * any thread. Without a test, all of those are noted. */
typedef bool (*ReachTest)(const ClassFile *cls, const void *data);
void reach_note_classes(Reach *reach, ReachTest test, const void *data);
bool reach_has_noted(const Reach *reach, const Entry *entry);

/* Works it all out, once. False if it was cancelled. After that, any thread may ask. */
bool reach_follow(Reach *reach, unsigned threads, Progress *progress);

/* The Entry of each class that may be loaded, outside the JDK, in the order of the class path. */
const GPtrArray *reach_entries(const Reach *reach);

typedef enum {
    REACHED_NOT,
    REACHED_LOADED, /* as a supertype, or for the verifier or reflection to look at */
    REACHED_LINKED, /* it is verified, and some of it may run */
} Reached;

Reached reach_of_class(const Reach *reach, const Entry *entry);

/* If a class was verified with no fault and no class missing: the Summaries that the verifier
 * loaded, in order, and then NULL. Otherwise NULL. */
const Summary *const *reach_verifier_loads(const Reach *reach, const Entry *entry);

enum { REACH_NEVER = -1 };

/* The length of a shortest path to the method at that position; with a position of -1, to the
 * class or resource. Or REACH_NEVER. Any path of calls is shorter than one with a callback,
 * reflection or a service. */
int32_t reach_distance(const Reach *reach, const Entry *entry, int32_t position);

/* Why a hop is taken. Where several apply, the later one tells more. */
typedef enum {
    HOP_NONE,
    HOP_LOAD,
    HOP_CALL,
    HOP_VIRTUAL,
    HOP_LAMBDA,
    HOP_INITIALIZER,
    HOP_CALLBACK,
    HOP_REFLECTION,
    HOP_SERVICE,
    HOP_ENTRY,
} HopKind;

typedef struct {
    HopKind kind;
    const Entry *entry;
    const Summary *cls;          /* NULL for a resource */
    const SummaryMember *method; /* NULL for that, and for a class itself */
    int32_t pc;                  /* of the instruction that leads to the next hop; or -1 */
} ReachHop;

/* That path, as ReachHops from an entry point on; empty if there is none. The last gets `pc`. */
GArray *reach_path(const Reach *reach, const Entry *entry, int32_t position, int32_t pc);
