/* Places in a class by name: as people type them, and from one version of a class to another. */
#pragma once

#include "classfile/node.h"

#define PLACE_ERROR (place_error_quark())
GQuark place_error_quark(void);

typedef enum {
    PLACE_ERROR_UNKNOWN_NAME, /* the text names nothing in this class */
    PLACE_ERROR_RANGE,        /* no such index, offset or pc */
    PLACE_ERROR_AMBIGUOUS,
} PlaceError;

typedef struct {
    const Node *node;
    uint32_t offset; /* the byte meant */
} Place;

/* Reads "#12", "0x1a4", a decimal offset, "main@17", "main", "main:([Ljava/lang/String;)V@17", or a
 * top-level structure or attribute such as "magic". With `near`, which may be NULL, "@17" is in its
 * method, and of several overloads that one or else the first is taken. */
bool place_find(const ClassFile *cls, const char *typed, const Node *near, Place *place,
                GError **error);

/* The node of `to` that stands for `node` of `from`, or else the nearest one above that does. */
const Node *place_match(const ClassFile *from, const Node *node, const ClassFile *to);
