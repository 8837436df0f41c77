/* Places in a class as people type them. */
#pragma once

#include "base/error.h"
#include "classfile/node.h"
#include "input/open_class.h"
#include "query/typed_name.h"

typedef struct {
    const Node *node;
    uint32_t offset; /* the byte meant */
} Place;

/* Reads "#12", "0x1a4", a decimal offset, a top-level structure or attribute such as "magic", or a
 * member or instruction in any form of typed_name.h. With `near`, which may be NULL, "@17" is in
 * its method, and of several overloads that one or else the first is taken. */
bool place_find(const ClassFile *cls, const char *text, const Node *near, Place *place,
                GError **error);

/* If a stack trace's line lies in one overload of the member, gives `typed` that descriptor. */
void place_pick_overload(TypedName *typed, const Entry *entry);

/* As place_find, for a member that has been read already, whatever class it names. If only its line
 * or pc is not there, it gives the member together with the error. */
const Node *place_find_member(const ClassFile *cls, const TypedName *typed, const Node *near,
                              GError **error);
