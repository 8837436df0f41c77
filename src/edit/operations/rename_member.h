/* What rename_member.c shares with rename_idioms.c, which has the names that compilers leave in
 * strings and call sites. */
#pragma once

#include "classfile/names.h"
#include "edit/names/member_rename.h"

/* One class's share of the work. */
typedef struct {
    const Pass *pass;
    const MemberRename *plan;
    const ClassFile *cls;
    Draft *draft;
    const Summary *summary;
    GHashTable *descs; /* the bootstrap methods of the EnumDescs that are done */
} Renamer;

static inline bool is_old(const Renamer *renamer, Slice name)
{
    return name.data && slice_equal(name, renamer->pass->member);
}

static inline bool is_renamed(const Renamer *renamer, const SummaryMember *member)
{
    return member_rename_covers(renamer->plan, member);
}

static inline bool is_renamed_constant(const Renamer *renamer, Slice name, Slice descriptor)
{
    return is_old(renamer, name) && descriptor.data &&
           family_has(renamer->plan->family, name_in_descriptor(descriptor), descriptor);
}

bool reaches_renamed(const Renamer *renamer, const Reference *reference);

/* For an InvokeDynamic entry. Refuses a lambda that would need two names. */
bool implements_renamed(const Renamer *renamer, uint32_t index);

/* Enum constants, switch labels and record components. It comes after the other changes. */
void rename_in_idioms(const Renamer *renamer);
