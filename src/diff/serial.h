/* The serialVersionUID of a class (Java Object Serialization Specification, 4.6). */
#pragma once

#include "classfile/class.h"

typedef enum {
    SERIAL_IMPLICIT, /* a hash of its declarations */
    SERIAL_DECLARED,
    SERIAL_UNKNOWN, /* declared, and set by its static initializer */
} SerialKind;

typedef struct {
    SerialKind kind;
    int64_t value; /* 0 if unknown */
} SerialVersion;

/* As ObjectStreamClass has it for a serializable class that is no interface, enum or record. */
SerialVersion serial_version(const ClassFile *cls);
