/* A class as Java source declares it, a line at a time, without the methods' bodies. */
#pragma once

#include "classfile/node.h"
#include "present/text/text.h"
#include "program/summary.h"

typedef enum {
    OUTLINE_BLANK,
    OUTLINE_PACKAGE,
    OUTLINE_NESTING, /* a comment on where a nested class is declared */
    OUTLINE_ANNOTATION,
    OUTLINE_CLASS,
    OUTLINE_COMPONENT,
    OUTLINE_SUPERTYPE,
    OUTLINE_PERMITTED,
    OUTLINE_MEMBER,
    OUTLINE_NESTED,
    OUTLINE_MODULE,
    OUTLINE_DIRECTIVE,
    OUTLINE_TARGET,
    OUTLINE_END,
    OUTLINE_KINDS
} OutlineKind;

typedef struct {
    const Node *node; /* NULL for OUTLINE_BLANK and OUTLINE_END */
    OutlineKind kind;
    /* For OUTLINE_NESTED the caller sets it, as only that class's own file tells all. May be NULL.
     */
    const Summary *nested;
} OutlineLine;

/* Of OutlineLine. Empty if the file ends before the class's name. Formats nothing. */
GArray *outline_lines(const ClassFile *cls);

/* Whether the source would write this super_class or interface, which is not so for Object. */
bool outline_shows_supertype(const ClassFile *cls, const Node *supertype);

/* The table of the classes after "permits", which an enum does not write; or NULL. */
const Node *outline_permitted(const ClassFile *cls);

/* Indented, and with no line break. */
void text_outline_line(Text *text, const ClassFile *cls, OutlineLine line);
