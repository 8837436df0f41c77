/* One edit's pass over the input, and what each kind of edit implements. For src/edit only. */
#pragma once

#include "classfile/member.h"
#include "edit/archive.h"
#include "edit/draft/draft.h"
#include "edit/rewrite.h"
#include "program/loader.h"
#include "query/typed_name.h"

typedef struct {
    EditJob *job;
    Edit *edit;
    Inputs *inputs; /* as the edits before left them */
    Loader *loader;
    GPtrArray *classes;       /* see step_classes */
    GHashTable *replacements; /* Entry to Replacement: the result */
    GPtrArray *owned;         /* freed with the step */
    void *plan;               /* the operation's own */
    /* From step_read_member. A part that was left out has no data. */
    Slice owner, member, descriptor;
    Spelling typed;
} Step;

/* One class, on one of the threads. */
typedef struct {
    const Entry *entry;
    const ClassFile *cls;
    Draft *draft;
    bool matched;     /* the edit found its target here, even if that needed no change */
    char *entry_name; /* a new one */
    char *note;
} Work;

typedef enum {
    REACH_NAMED,    /* the classes that --class names, or the only one */
    REACH_SELECTED, /* all that --class and the MEMBER's class let through */
    REACH_ALL,
} Reach;

typedef struct {
    Reach reach;
    size_t plan_size; /* it starts zeroed */
    bool (*prepare)(Step *step, GError **error);
    /* A refusal goes into work->draft->error. */
    void (*change)(const Step *step, Work *work);
    /* These two are optional. `finish` comes after all classes. */
    bool (*finish)(Step *step, GError **error);
    GDestroyNotify plan_clear;
    const char *unmatched; /* the reason if nothing matched */
} Operation;

extern const Operation replace_string_operation, set_operation, flags_operation, super_operation,
    add_interface_operation, remove_interface_operation, rename_class_operation,
    rename_member_operation, add_field_operation, remove_operation, copy_method_operation,
    hook_operation;

/* Adds to `replacements` what `edit` makes of `inputs`. */
bool step_run(EditJob *job, Edit *edit, Inputs *inputs, GHashTable *replacements, GError **error);

/* For `change` too. */
bool step_selects(const Step *step, Slice class_name);
bool step_matches_member(const Step *step, Slice name, Slice descriptor);
/* The class's members that step_read_member described, as Member. Marks the work as matched. */
GArray *step_members(const Step *step, Work *work);

/* The rest is for `prepare` and `finish`. Texts live as long as the step. */

/* The Summary of each class in the input, read on first use. */
const GPtrArray *step_classes(Step *step);
/* The first `length` bytes of what the user typed, as a class file would store them. */
Slice step_text(Step *step, const char *typed, size_t length);
/* The class of java.lang that has this simple name. No data if there is none. */
Slice step_implied_class(Step *step, const char *typed);
/* The internal name that a typed one means: of a class that loads, else of the one class in the
 * input with that simple name, else of one in java.lang, else as it is. No data, and a refusal, if
 * it is no class name. */
Slice step_class_name(Step *step, const char *typed, size_t length, GError **error);
/* Reads a member as spelling_read_member does, once a step. Its name may be * for every one. */
bool step_read_member(Step *step, const char *typed, size_t length, GError **error);
/* Whether any class is selected, and as `reach` demands. */
bool step_check_selection(Step *step, Reach reach, GError **error);
/* Whether a field, or else a method, may have this name. */
bool step_check_name(Slice name, bool is_method, GError **error);
