/* How a unit's text names each class (JLS 6.4 and 7.5). A simple name goes to the first class that
 * asks for it. */
#pragma once

#include "decompile/unit.h"

/* Where a name is written. */
typedef struct {
    const Declaration *body;   /* the innermost class whose braces are around it, or NULL */
    const Declaration *header; /* the class whose header it is in, or NULL */
    const Feature *method;     /* may be NULL */
    uint32_t stamp;            /* by unit_enter */
} NameScope;

typedef enum { SPELT_SIMPLY, SPELT_AFTER_OUTER, SPELT_IN_FULL } Spelling;

NameScope unit_enter(Unit *unit, const Declaration *body, const Declaration *header,
                     const Feature *method);

Spelling unit_spell(Unit *unit, const NameScope *scope, Class *cls);

/* The class that it is written as a member of, or NULL; and its name there. */
Class *class_written_outer(Class *cls);
Slice class_written_name(Class *cls);

/* Whether the simple name of an inner class means this type, with its outer's arguments. */
bool unit_implies_outer(Unit *unit, const NameScope *scope, const Type *type);

/* The nearest supertype that can be written; and the type that a descriptor or a name stands for.
 */
const Type *unit_written_type(Unit *unit, const Type *type);
const Type *unit_described_type(Unit *unit, Slice descriptor);
Class *unit_class(Unit *unit, Slice name);

/* Of the classes that have been spelt so far, those that need an import, by name. */
Classes unit_imports(Unit *unit);
