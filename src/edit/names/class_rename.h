/* What the edits share that take names from classes: of one with those nested in it, which get new
 * ones or are removed, or of all in and below a package. */
#pragma once

#include "edit/pass.h"

/* The plan of the pass. */
typedef struct {
    Slice old, new;       /* `new` is empty if they are removed */
    Slice clue;           /* a text that every class which mentions `old` must hold */
    GPtrArray *strangers; /* Summary: top-level classes that are merely named like nested ones */
    GPtrArray *renamed;   /* Summary */
    bool changes_package;
    GPtrArray *beside; /* Entry: the resources in and below the folder of the old package */
    GHashTable
        *paths; /* Slice: the names that lead from that folder to them, or to their folders */

    bool is_package;      /* `old` and `new` are packages */
    GHashTable *staying;  /* Slice: the classes, and the packages with a last slash, left behind */
    GHashTable *contents; /* Slice to Content: the input's paths within the package */
    GHashTable *moving;   /* Entry: the resources that go along */
    const char *_Atomic stale_language; /* whose metadata some class that moves has; or NULL */
} ClassRename;

typedef enum { CONTENT_NONE, CONTENT_FILE, CONTENT_FOLDER, CONTENT_CLASS } Content;

/* `prepare` starts with this; the second is the `plan_clear`. */
void class_rename_init(ClassRename *plan);
void class_rename_clear(void *data);

/* Sets `old`, `clue` and `strangers` for a typed class. */
bool class_rename_read_old(Pass *pass, const char *typed, GError **error);
/* Checks each class's new name, and notes it in `renamed` and in the rewrite. */
bool class_rename_enlist(Pass *pass, GError **error);
/* Refuses an entry's new path if another entry keeps that. */
bool class_rename_check_path(const ClassRename *plan, const Entry *entry, const char *path,
                             GError **error);

/* Renames the types in a class, and its entry. `other` gets each node outside the instructions,
 * and a buffer. */
typedef void (*NodeRenamer)(const Pass *pass, Work *work, const Node *node, GString *text);
void class_rename_apply(const Pass *pass, Work *work, NodeRenamer other);

/* Whether the edit is about that class. For a package it may also be the path of a file, or of a
 * folder with its last slash. */
bool class_rename_covers(const ClassRename *plan, Slice name);
/* The NameMap of a ClassRename. */
bool class_rename_map(Slice name, GString *out, const void *rename);

/* class_strings.c: changes each string that surely names a renamed class, or a resource relative
 * to it, and doubts one that may. */
void class_strings_carry(const Pass *pass, Work *work);
/* Fills `beside` and `paths`, and doubts the rename if one of those goes by the class's name. */
bool class_strings_prepare(Pass *pass, GError **error);

/* package_words.c: appends any text, with the package renamed where a word names it or something in
 * it, with dots or with slashes. False if that changes nothing. */
bool package_words_map(const ClassRename *plan, Slice text, GString *out);

/* package_strings.c: the NodeRenamer that does so in strings. One that it changes marks the work as
 * matched. */
void package_strings_carry(const Pass *pass, Work *work, const Node *node, GString *text);

/* module.c: keeps the packages of a module-info in step with a class that moves or is removed. */
void module_follow_class(const Pass *pass, Work *work);
/* Has a module-info list the package, if it lists any. */
void module_add_package(Work *work, Slice package);

/* descriptors.c: renames the class in manifests, service files, web.xml and the like, and doubts
 * the rename if another file names it. A package's resources move with it. */
bool descriptors_carry_class(Pass *pass, GError **error);
/* Takes removed classes out of service files, and notes the other files that name one. */
void descriptors_drop_class(Pass *pass);
