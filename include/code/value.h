/* What is known of one stack value or local, without running the code. */
#pragma once

#include "classfile/code.h"

/* As for the JVM, a boolean, byte, char or short is an int. */
typedef enum {
    VALUE_TOP, /* unusable: never set, the second slot of a long or double, or in conflict */
    VALUE_INT,
    VALUE_FLOAT,
    VALUE_LONG,
    VALUE_DOUBLE,
    VALUE_RETURN_ADDRESS, /* `constant` is the pc of the subroutine */
    VALUE_NULL,
    VALUE_OBJECT,
    VALUE_UNINITIALIZED, /* `constant` is the pc of the `new` */
    VALUE_UNINITIALIZED_THIS,
} ValueKind;

enum {
    VALUE_KNOWN = 1, /* `constant` holds the value */
    /* A local that a stack-map frame leaves out. The slot still holds it, but no code may read it.
     */
    VALUE_DROPPED = 2,
};

/* An origin below these is the pc of the instruction that pushed or stored the value. */
enum {
    ORIGIN_THROWN = 0x10000, /* plus the pc of a handler: what that catches */
    ORIGIN_CALLER = 0x20000, /* `this` or a parameter */
    ORIGIN_SEVERAL,          /* and above: ask frames_origins */
};

/* The instruction that made a value, or where it was caught; -1 if it comes from the caller. */
static inline int32_t origin_pc(uint32_t origin)
{
    return origin < ORIGIN_CALLER ? (int32_t)(origin % ORIGIN_THROWN) : -1;
}

typedef struct {
    Slice name; /* the class; of an array, its innermost element's */
    /* An int or long; the bits of a float or double; an object's pool entry, or 0 for null. */
    int64_t constant;
    uint32_t origin;
    uint8_t kind; /* a ValueKind */
    uint8_t flags;
    uint8_t dimensions;
    uint8_t primitive; /* in place of `name`, the descriptor's letter for an array's element */
} Value;

static inline bool value_is_wide(const Value *value)
{
    return value->kind == VALUE_LONG || value->kind == VALUE_DOUBLE;
}

static inline bool value_is_uninitialized(const Value *value)
{
    return value->kind >= VALUE_UNINITIALIZED;
}

static inline Value value_known(ValueKind kind, int64_t constant)
{
    return (Value){.kind = kind, .flags = VALUE_KNOWN, .constant = constant};
}

static inline Value value_object(Slice name)
{
    return (Value){.kind = VALUE_OBJECT, .name = name};
}

/* For a letter of a descriptor or of OpcodeInfo. Any reference is VALUE_OBJECT. */
static inline ValueKind value_kind_of(uint8_t letter)
{
    switch (letter) {
    case 'J':
        return VALUE_LONG;
    case 'D':
        return VALUE_DOUBLE;
    case 'F':
        return VALUE_FLOAT;
    case 'A':
    case 'L':
    case '[':
        return VALUE_OBJECT;
    case 'R':
        return VALUE_RETURN_ADDRESS;
    case 'V':
        return VALUE_TOP;
    default:
        return VALUE_INT;
    }
}

/* For a well-formed field descriptor. */
Value value_of_descriptor(Slice descriptor);

/* An instance of the Class entry at `index`; VALUE_TOP if that is none, or is malformed. */
Value value_of_class(const ClassFile *cls, uint32_t index);

/* What ldc pushes for the entry at `index`; VALUE_TOP if it cannot be loaded. */
Value value_of_constant(const ClassFile *cls, uint32_t index);

/* Whether both are of one kind, and the same object in the making or the same subroutine's. */
bool value_same_kind(const Value *a, const Value *b);

/* Widens `into` to cover `other` too, leaving its origin; returns whether that changed it. No
 * other class is read, so two different classes give Object. */
bool value_merge(Value *into, const Value *other);

/* The result of int or long arithmetic, if it is that and does not throw. With one operand, `a`. */
bool value_fold(Opcode opcode, int64_t a, int64_t b, int64_t *result);
