/* What --rename-class does about the uses of a name that linking does not see. */
#pragma once

#include "edit/pass.h"

/* The plan of the pass. */
typedef struct {
    Slice old, new;
    Slice clue;           /* a text that every class which mentions `old` must hold */
    GPtrArray *strangers; /* Summary: top-level classes that are merely named like nested ones */
    GPtrArray *renamed;   /* Summary */
    bool changes_package;
    GPtrArray *beside; /* Entry: the resources in and below the folder of the old package */
    GHashTable
        *paths; /* Slice: the names that lead from that folder to them, or to their folders */
} ClassRename;

/* The NameMap of a ClassRename. */
bool class_rename_map(Slice name, GString *out, const void *rename);

/* class_strings.c: changes each string that surely names a renamed class, or a resource relative
 * to it, and doubts one that may. */
void class_strings_carry(const Pass *pass, Work *work);
/* Fills `beside` and `paths`, and doubts the rename if one of those goes by the class's name. */
bool class_strings_prepare(Pass *pass, GError **error);

/* module.c: keeps the packages of a module-info in step with a class that moves. */
void module_follow_class(const Pass *pass, Work *work);

/* descriptors.c: renames the class in manifests, service files, web.xml and the like, and doubts
 * the rename if another file names it. */
bool descriptors_carry_class(Pass *pass, GError **error);
