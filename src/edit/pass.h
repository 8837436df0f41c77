/* One edit's pass over the input, and what each kind of edit implements. */
#pragma once

#include "classfile/member.h"
#include "edit/archive.h"
#include "edit/draft/draft.h"
#include "edit/rewrite.h"
#include "program/loader.h"
#include "query/class_lookup.h"
#include "query/typed_name.h"

typedef struct {
    Rewrite *rewrite;
    Edit *edit;
    Inputs *inputs; /* as the edits before left them */
    Loader *loader;
    GPtrArray *classes;       /* see pass_classes */
    GHashTable *replacements; /* Entry to Replacement: the result */
    GPtrArray *owned;         /* freed with the pass */
    void *plan;               /* the operation's own */
    /* From pass_read_member. A part that was left out has no data. */
    Slice owner, member;
    TypedName typed;
} Pass;

/* One class, on one of the threads. */
typedef struct {
    const Entry *entry;
    const ClassFile *cls;
    Draft *draft;
    bool matched;     /* the edit found its target here, even if that needed no change */
    char *entry_name; /* a new one */
    char *note;
    GPtrArray *additions; /* see work_add_class */
} Work;

typedef enum {
    COVERS_NAMED,    /* the classes that --class names, or the only one */
    COVERS_SELECTED, /* all that --class and the MEMBER's class let through */
    COVERS_ALL,      /* every class, though those must match one */
    COVERS_ARCHIVE,  /* every class, whatever --class says */
} Coverage;

typedef struct {
    Coverage coverage;
    size_t plan_size; /* it starts zeroed */
    bool (*prepare)(Pass *pass, GError **error);
    /* A refusal goes into work->draft->error. */
    void (*change)(const Pass *pass, Work *work);
    /* These two are optional. `finish` comes after all classes. */
    bool (*finish)(Pass *pass, GError **error);
    GDestroyNotify plan_clear;
    const char *unmatched; /* the reason if nothing matched; NULL if it tells that itself */
    bool writes_only_methods;
} Operation;

#define EDIT(id, name, ...) extern const Operation name##_operation;
#include "edit/edits.def"
#undef EDIT

/* Adds to `replacements` what `edit` makes of `inputs`. */
bool pass_run(Rewrite *rewrite, Edit *edit, Inputs *inputs, GHashTable *replacements,
              GError **error);

/* For `change` too. */
bool pass_selects(const Pass *pass, Slice class_name);

/* additions.c: adds a class to the output, in the archive of the work's own entry and under the
 * same root, such as BOOT-INF/classes/ or META-INF/versions/11/. `name` is its internal name, and
 * `bytes` stay the caller's. It counts as a changed class, and marks the work as matched.
 *
 * Refused, in work->draft->error, if the output is a single class file or the name is taken. */
void work_add_class(const Pass *pass, Work *work, Slice name, GBytes *bytes);
/* Whether that place has no class of that name, and this work has added none. Other works'
 * additions are not seen, so derive the name from the work's own class. */
bool work_can_add_class(const Work *work, Slice name);
/* Whether the output is an archive, which alone can gain or lose a class; else why not. */
bool pass_check_archive(const Pass *pass, GError **error);

/* Whether a value of one descriptor's type is surely one of the other's, both being references. */
bool pass_is_subtype(const Pass *pass, Slice sub, Slice super);

/* doubt.c: a rename may break what finds the old name, and cannot tell or cannot help it. That
 * refuses the edit, unless the rewrite ignores lookups: then it is a note. */
void work_doubt(const Pass *pass, Work *work, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* The same for `prepare` and `finish`; false if it is refused. */
bool pass_doubt(Pass *pass, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Whether the user sees to this string of the class, by a --replace-string still to come. */
bool pass_replaces_later(const Pass *pass, const Work *work, Slice string);
#define ADVISE_REPLACING "; --replace-string changes it"

/* The class's members that pass_read_member described, as Member. Marks the work as matched. */
GArray *pass_members(const Pass *pass, Work *work);
#define NO_SUCH_MEMBER "no selected class declares such a member"

/* The rest is for `prepare` and `finish`. Texts live as long as the pass. */

/* The Summary of each class in the input, read on first use. */
const GPtrArray *pass_classes(Pass *pass);
/* What the user typed, as a class file would store it. */
Slice pass_text(Pass *pass, const char *typed);
/* The internal name that a typed one means. One that class_lookup does not know is taken as it is
 * if it has a package or, as for a hook, is sought AMONG_APPLICATION. Else it has no data. */
Slice pass_class_name(Pass *pass, const char *typed, Among among, GError **error);
/* The name of a class that is to be: a.b.Outer.Inner is nested if a.b.Outer is a class. No data if
 * it is no name. */
Slice pass_new_class_name(Pass *pass, const char *typed, GError **error);
/* Reads the member in the first `length` bytes, once a pass. Its name may be a glob. */
bool pass_read_member(Pass *pass, const char *typed, size_t length, GError **error);
/* donor.c: opens a file whose classes or methods are to go into the input. A .java file is compiled
 * against the input, for the release of its oldest selected class. */
Inputs *pass_open_donor(Pass *pass, const char *typed, GError **error);
/* The bytes of a donor's class, which must be sound. */
GBytes *donor_read(const Entry *entry, const char *typed, GError **error);
/* Whether any class is selected, and as `coverage` demands. */
bool pass_check_selection(Pass *pass, Coverage coverage, GError **error);
/* Whether a field, or else a method, may have this name. */
bool pass_check_name(Slice name, bool is_method, GError **error);
