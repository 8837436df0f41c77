/* What a class's pool names, as keys for postings.h. Two things that share a key, like an entry
 * that nothing uses, only make a query read a class in vain. */
#pragma once

#include "classfile/class.h"
#include "program/postings.h"

static inline uint32_t key_of_class(Slice name)
{
    return slice_hash(name);
}

/* Its variant is that of the key of the class in the reference. A lambda has the key of the method
 * that it implements, with an empty descriptor. */
uint32_t key_of_member(uint32_t owner_key, Slice name, Slice descriptor);

/* Appends them as uint32_t, nearly all of them once. */
void pool_keys(const ClassFile *cls, GString *out);
