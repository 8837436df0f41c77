/* What --rename-member does about the uses of a name that linking does not see. */
#pragma once

#include "edit/pass.h"
#include "program/hierarchy.h"

/* The plan of the pass. The old name is its `member`. */
typedef struct {
    Slice new;
    Family *family;
    char *property; /* "size" if the methods are getSize, isSize or setSize; or NULL */
} MemberRename;

static inline bool member_rename_covers(const MemberRename *rename, const SummaryMember *member)
{
    return member &&
           family_has(rename->family, member_owner(member)->name, member_descriptor(member));
}

/* fixed_names.c: doubts the rename of a member that the platform itself finds by its name. */
bool fixed_names_check(Pass *pass, GError **error);
/* The same for what a module-info names. */
void fixed_names_check_module(const Pass *pass, Work *work);

/* member_strings.c: changes each string that surely names a renamed member, and doubts one that
 * may. */
void member_strings_carry(const Pass *pass, Work *work);

/* member_files.c: doubts the rename if a file such as beans.xml names the member and its class. */
bool descriptors_check_member(Pass *pass, GError **error);
