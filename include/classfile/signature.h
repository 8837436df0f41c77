/* Descriptors and generic signatures (JVMS 4.3, 4.7.9.1). A descriptor is the plain case of a
 * signature, so one parser reads both. Nothing is allocated: results are ranges of the text. */
#pragma once

#include "base/slice.h"

typedef enum {
    SYNTAX_ANY,
    SYNTAX_CLASS_NAME, /* an internal name, or an array's descriptor */
    SYNTAX_FIELD_DESCRIPTOR,
    SYNTAX_METHOD_DESCRIPTOR,
    SYNTAX_RETURN_DESCRIPTOR, /* a field descriptor or V */
    SYNTAX_CLASS_SIGNATURE,
    SYNTAX_METHOD_SIGNATURE,
    SYNTAX_FIELD_SIGNATURE,
} Syntax;

/* For a descriptor that may be a field's or a method's. */
static inline Syntax descriptor_syntax(Slice descriptor)
{
    return slice_has_prefix(descriptor, "(") ? SYNTAX_METHOD_DESCRIPTOR : SYNTAX_FIELD_DESCRIPTOR;
}

/* Parts come in the order in which Java writes them. */
typedef enum {
    PART_PRIMITIVE,     /* its letter, V included */
    PART_CLASS,         /* an internal name */
    PART_INNER_CLASS,   /* a simple name, member of the class before it */
    PART_VARIABLE,      /* a type variable's name */
    PART_DIMENSION,     /* after the element type, once a dimension */
    PART_WILDCARD,      /* *, or + or - before the bound */
    PART_ARGUMENTS,     /* < */
    PART_NEXT_ARGUMENT, /* between two type arguments; empty */
    PART_ARGUMENTS_END, /* > */
} TypePart;

typedef void (*TypeVisitor)(TypePart part, Slice text, void *data);

typedef struct {
    uint32_t position;
    const char *expected;
} SyntaxError;

/* Whether all of `text` fits the grammar. Reports the parts of each type up to the first fault.
 * `visit` and `error` may be NULL. */
bool signature_walk(Slice text, Syntax syntax, TypeVisitor visit, void *data, SyntaxError *error);

typedef struct {
    Slice type_parameters; /* for signature_next_parameter */
    Slice types;           /* a method's parameters; a class's superclass, then its interfaces */
    Slice result;          /* a method's */
    Slice throws;          /* a method's */
} Signature;

/* Takes apart a method descriptor, a method signature or a class signature; false if malformed. */
bool signature_split(Slice text, Syntax syntax, Signature *signature);

/* Moves the first type of a list into `type`. False at the end, or if it is malformed. */
bool signature_next_type(Slice *list, Slice *type);
uint32_t signature_count_types(Slice list);

/* The same for a type parameter: its name, and its bounds as a list of types. */
bool signature_next_parameter(Slice *list, Slice *name, Slice *bounds);

/* "int" for I; NULL if the letter is no primitive type or V. */
const char *signature_primitive(uint8_t letter);

/* The other way: I for "int"; 0 for any other word. */
uint8_t signature_primitive_named(Slice word);

/* "java/lang/Integer" for I, and Void for V; NULL for any other letter. */
const char *signature_box(uint8_t letter);
/* I for "java/lang/Integer"; 0 if the class holds no primitive value. */
uint8_t signature_unboxed(Slice class_name);

/* "java.lang.String[]" for a well-formed descriptor, not escaped. Free it with g_free. */
char *signature_java_name(Slice type);

/* The local-variable or stack slots that a value of this type takes: 0, 1 or 2. */
static inline uint32_t signature_slots(Slice type)
{
    if (type.length == 0 || type.data[0] == 'V')
        return 0;
    return type.data[0] == 'J' || type.data[0] == 'D' ? 2 : 1;
}
