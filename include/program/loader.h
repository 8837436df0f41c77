/* From a class's name to its summary, as a JVM's loaders would find it: in the JDK, then in the
 * inputs, then on the class path. Nothing is opened or read before it is asked for. A class that a
 * JVM would miss is found if there is no other: see loader_obstacle.
 *
 * Every function but loader_free and loader_refresh is thread-safe. Summaries live as long as the
 * loader, and an entry has only one at a time, so they compare by address. */
#pragma once

#include "input/inputs.h"
#include "program/summary.h"

typedef struct Loader Loader;

typedef enum {
    LOAD_JDK_FIRST,    /* as the JDK at hand does */
    LOAD_AS_RUN,       /* the same, unless the inputs are a JDK's classes: see loader_is_platform */
    LOAD_AS_RELEASE,   /* with the stubs of inputs_release_api in place of the JDK's classes */
    LOAD_INPUTS_FIRST, /* for work on the inputs themselves, which may be another JDK's classes */
} LoadOrder;

/* `inputs` must be complete, and outlive the loader. */
Loader *loader_new(Inputs *inputs, LoadOrder order);
void loader_free(Loader *loader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Loader, loader_free)

/* Tells, on any thread, whether a file for that name outside the inputs is to be passed over. */
typedef struct {
    bool (*leaves_out)(const Entry *entry, const char *name, void *data);
    void *data;
} LoadFilter;

/* Call it before the first look-up. It does not apply to loader_each_name. */
void loader_set_filter(Loader *loader, LoadFilter filter);

Inputs *loader_inputs(const Loader *loader);

/* Opens the JDK and the class path, as the first look-up otherwise does. */
void loader_open(Loader *loader);
bool loader_is_open(Loader *loader);

/* Takes in that an entry's overlay has changed, while no other thread uses the loader. True if the
 * class now links differently; the entry then gets a new summary, and the old one stays readable.
 */
bool loader_refresh(Loader *loader, const Entry *entry);

/* With LOAD_AS_RUN: whether the inputs bring their own java.lang.Object, and so come first. */
bool loader_is_platform(Loader *loader);

/* Why there is no JDK to look in, or NULL if there is one. */
const char *loader_jdk_problem(Loader *loader);

/* The class that an internal name loads. NULL if there is none, or if the first file of that name
 * is unreadable or holds another class; loader_copies then shows that file. */
const Summary *loader_find(Loader *loader, Slice name);

/* The file that loader_find would read; or NULL. */
const Entry *loader_locate(Loader *loader, const char *name);

/* Whether that file is the JDK's. It asks no other place unless the JDK has one. */
bool loader_locates_in_jdk(Loader *loader, const char *name);

/* A file for that name, unread: the first among the inputs, else the one that loads; or NULL. */
const Entry *loader_find_file(Loader *loader, const char *name);

/* The file of a class that was compiled with that of `sibling`, such as a nested one: from the same
 * archive or folder if that has it. `sibling` may be NULL. */
const Entry *loader_find_beside(Loader *loader, const Entry *sibling, Slice name);

/* The summary of this very entry, whether or not it is the copy that loads; NULL if its name cannot
 * be read. A caller that has the class open passes it, so that it is not inflated again; else
 * `cls` is NULL. The entry must outlive the loader, which those of a streaming scan do not. */
const Summary *loader_summarize(Loader *loader, const Entry *entry, const ClassFile *cls);

/* The same if it has been made already; else NULL. */
const Summary *loader_summary_so_far(Loader *loader, const Entry *entry);

/* For a scan of the inputs that also looks classes up: while `keeps`, the bytes of an input class
 * that had to be read ahead of the scan are kept, up to a limit, so that it is inflated once. */
void loader_keep_bytes(Loader *loader, bool keeps);

/* Hands those bytes over; NULL if there are none. */
GBytes *loader_take_bytes(Loader *loader, const Entry *entry);

/* Direct supertype `index` (see summary_supertype_count), or NULL if it is missing. After the first
 * call it takes no lock. A summary is to be used with one loader only. */
const Summary *loader_supertype(Loader *loader, const Summary *summary, uint32_t index);

/* Whether its last direct supertype has been sought already. */
static inline bool loader_has_linked(const Summary *summary)
{
    const uint32_t count = summary_supertype_count(summary);
    return count == 0 || summary->links[count - 1];
}

/* NULL if it has none, or if that is missing. */
const Summary *loader_superclass(Loader *loader, const Summary *summary);

/* The module-info of the class's module in an image, or of its container; or NULL. */
const Summary *loader_module(Loader *loader, const Summary *summary);

/* Whether an entry is among the inputs, as opposed to the JDK or a library. */
bool loader_is_input(Loader *loader, const Entry *entry);
bool loader_is_in_jdk(Loader *loader, const Entry *entry);

/* What keeps a JVM from an entry; of OBSTACLE_NONE if nothing does. */
Obstacle loader_obstacle(Loader *loader, const Entry *entry);

/* Whether two entries come by one wildcard, so that a JVM may meet either first. */
bool loader_are_unordered(Loader *loader, const Entry *a, const Entry *b);

typedef struct {
    const Entry *entry;
    bool in_jdk;
    bool differs;  /* its bytes are not those of the first copy */
    bool may_load; /* in place of the first: see loader_are_unordered */
    Obstacle obstacle;
} ClassCopy;

/* Every file of that name, as ClassCopy, in loading order: the first shadows the rest. A jar's
 * multi-release variants count as one. Reads the files only if there are several. */
GArray *loader_copies(Loader *loader, Slice name);

/* Visits the name of every class that there is a file for, once a file. Reads none of them. */
typedef void (*NameVisitor)(Slice name, const Entry *entry, void *data);
void loader_each_name(Loader *loader, NameVisitor visit, void *data);
