/* The little that the API as a whole depends on in one class: its place among the others, and the
 * types that its members show. Unlike a Summary it has no members and no entry, so it is small, and
 * both versions share that of a class that did not change. */
#pragma once

#include "input/container.h"

/* One for each name in a store, so they compare by address. */
typedef struct {
    Slice name;      /* a NUL follows it */
    uint32_t number; /* from 0, with no gaps */
    uint32_t slot;   /* for outline.c alone */
} TypeName;

/* What clients do with a class, besides using its public members. */
enum { USES_CONSTRUCTORS = 1, USES_AS_HEIR = 2, USES_OF_MEMBERS = 3 };

typedef struct {
    const TypeName *type;
    /* Bit n is set if the class hands clients that type, or takes it, when their uses are n. */
    uint8_t gives, takes;
} Mention;

typedef struct {
    const TypeName *self;
    const TypeName *outer;       /* the class that it is a member of, or NULL */
    const TypeName **supertypes; /* the interfaces, then the superclass if there is one */
    Mention *mentions;
    uint32_t interface_count, supertype_count, mention_count;
    uint16_t flags;
    bool is_protected; /* in the source; to a JVM it is public */
    bool is_extensible;
    bool is_sound; /* it was read with no problem, and its layout is whole */
} Outline;

/* Where outlines and names live. Thread-safe. */
typedef struct OutlineStore OutlineStore;

OutlineStore *outline_store_new(void);
void outline_store_free(OutlineStore *store);

/* NULL if no outline has that name in it. */
const TypeName *outline_store_find(OutlineStore *store, Slice name);

/* NULL if the entry is no class, or its name cannot be read. */
const Outline *outline_read(OutlineStore *store, const Entry *entry);
