/* What the user named on the command line, with the class path and the JDK behind it.
 *
 * Add the inputs before starting any thread. After that every function but inputs_free is
 * thread-safe. Every Container and Entry reached from here lives until inputs_free. */
#pragma once

#include "classfile/class.h"
#include "input/container.h"
#include "input/obstacle.h"
#include "input/release_api.h"

/* Every field may be zero. The texts are copied. */
typedef struct {
    const char *class_path;         /* --class-path; NULL means CLASSPATH */
    const char *jdk;                /* --jdk */
    unsigned release;               /* --release */
    const char *const *class_globs; /* --class, NULL-terminated */

    bool neighbours; /* the class files beside a lone one come last on the class path */

    /* --add-exports with --add-opens, and --add-modules, as typed and NULL-terminated */
    const char *const *add_exports, *const *add_modules;

    bool takes_mistakes; /* a .java file with errors opens, and holds only its own text */

    unsigned threads; /* to open the archives of the class path; 0 means one a core */
} InputOptions;

typedef struct {
    const char *typed;
    Container *container;
    const Entry *entry; /* the one entry meant (lone class, a.jar!/B.class, a name); NULL for all */
} Input;

typedef struct Inputs Inputs;

Inputs *inputs_new(const InputOptions *options);
void inputs_free(Inputs *inputs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inputs, inputs_free)

/* Opens a file, directory, pipe, "-", "a.jar!/b.jar", "a.jar!/a/B.class", or a class name, which
 * is looked up on the class path (by default the current directory) and in the JDK. A .java file is
 * compiled. A failure leaves the other inputs usable. */
bool inputs_add(Inputs *inputs, const char *typed, GError **error);
/* Before adding these spellings, NULL-terminated: compiles the .java files among them together, and
 * against the others. */
void inputs_compile(Inputs *inputs, const char *const *spellings);
/* Or else: takes over a build, for the .java files that are added later. */
void inputs_set_build(Inputs *inputs, JavaBuild *build);
/* The latest of that (input/java_build.h), or NULL if there is no .java file. */
JavaBuild *inputs_build(const Inputs *inputs);
/* What a spelling stands for, as char *: the jars of a wildcard as `java -cp` has it, the files
 * that match a last part such as "a-*.jar", or else itself. NULL with an error if a wildcard finds
 * nothing. */
GPtrArray *inputs_expand(const char *typed, GError **error);
/* Adds one that is open in other Inputs, which must outlive these. */
void inputs_borrow(Inputs *inputs, const Input *input);
/* Adds a class or archive held in memory. */
bool inputs_add_bytes(Inputs *inputs, const char *source, GBytes *bytes, GError **error);
/* Adds such a class, with the text that it was compiled from. */
void inputs_add_with_source(Inputs *inputs, const char *source, GBytes *bytes, GBytes *text);

size_t inputs_count(const Inputs *inputs);
const Input *inputs_get(const Inputs *inputs, size_t index);

/* Whether --class was given, and whether it lets an internal name through. */
bool inputs_has_filter(const Inputs *inputs);
bool inputs_selects(const Inputs *inputs, Slice name);
/* The same for a class: by this_class, or by its path if that is unreadable or `cls` is NULL. */
bool inputs_selects_class(const Inputs *inputs, const Entry *entry, const ClassFile *cls);

/* The JDK and its classes, found and opened on first use. */
const Jdk *inputs_jdk(Inputs *inputs, GError **error);
Container *inputs_jdk_classes(Inputs *inputs, GError **error);
/* Saves opening those again. Call it first; the lender has the same JDK, and must live longer. */
void inputs_borrow_jdk(Inputs *inputs, Inputs *lender);
/* --release, else the JDK's, else 0, which means the newest. */
unsigned inputs_release(Inputs *inputs);
/* Opened on first use. NULL unless --release is older than the JDK, and that has its stubs. */
const ReleaseApi *inputs_release_api(Inputs *inputs);

/* The values of those options; never NULL. */
const char *const *inputs_add_exports(const Inputs *inputs);
const char *const *inputs_add_modules(const Inputs *inputs);

/* One place where a loader looks. */
typedef struct {
    Container *container;
    bool is_input; /* an input or nested in one, so a scan covers it; else a library */
    bool in_jdk;   /* one of the jars beside rt.jar, before Java 9 */
    bool
        opens_classes; /* it is an input or written with "!/", so BOOT-INF/classes and such count */
    uint32_t wildcard; /* those of one wildcard, which have no fixed order, share a number from 1 */
    Obstacle obstacle;
} ClassPathItem;

/* What keeps a JVM from one of the item's entries. */
Obstacle class_path_obstacle(const ClassPathItem *item, const Entry *entry);

typedef struct {
    GArray *items;       /* ClassPathItem, in loading order, each container once */
    GPtrArray *warnings; /* char *: what was named but could not be opened */
    GPtrArray *unopened; /* char *: the same for archives within inputs, which a scan reports */
} ClassPath;

/* Where classes load from after the JDK, opened on first use: each whole input or lone class,
 * followed by its manifest's Class-Path and by the archives nested in it; the containers of the
 * other inputs; then --class-path, its wildcards expanded. It includes what a JVM would miss. */
const ClassPath *inputs_class_path(Inputs *inputs);

/* Its libraries as a value for --class-path that does not depend on where the inputs lie. */
char *class_path_libraries(const ClassPath *path);

/* Whether an input was rewritten, replaced or deleted since it was opened. Meant for a slow timer:
 * a call costs one stat an input, one for `shown` (may be NULL), and for a directory a bounded
 * slice of its files, the next slice each time. */
bool inputs_changed(Inputs *inputs, const Entry *shown);
/* Lets that notice a change anywhere in a large directory. Call it on the same timer, from one
 * thread, and again soon while it gives true. A call takes well under a millisecond. After the
 * first sweep it looks at files only when the kernel has reported activity among them. */
bool inputs_sweep_some(Inputs *inputs);
/* Opens the same inputs afresh; pipes and .java files keep their bytes. On failure, as in the
 * middle of a build, `inputs` goes on reporting a change, so the caller can try again. */
Inputs *inputs_reopen(const Inputs *inputs, GError **error);
/* The same, as if --release had been `release`. */
Inputs *inputs_reopen_for(const Inputs *inputs, unsigned release, GError **error);
/* The same with the classes of a later build, and its release. */
Inputs *inputs_reopen_with(const Inputs *inputs, JavaBuild *build, GError **error);
/* The entry with this entry_source, or NULL: finds the user's place again after reopening. */
const Entry *inputs_find_source(Inputs *inputs, const char *source);
