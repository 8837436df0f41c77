/* Access flags and the other bit sets of the format. */
#pragma once

#include "classfile/class.h"

enum {
    ACC_PUBLIC = 0x0001,
    ACC_PRIVATE = 0x0002,
    ACC_PROTECTED = 0x0004,
    ACC_STATIC = 0x0008,
    ACC_FINAL = 0x0010,
    ACC_SUPER = 0x0020,
    ACC_SYNCHRONIZED = 0x0020,
    ACC_OPEN = 0x0020,
    ACC_TRANSITIVE = 0x0020,
    ACC_STATIC_PHASE = 0x0040,
    ACC_VOLATILE = 0x0040,
    ACC_BRIDGE = 0x0040,
    ACC_TRANSIENT = 0x0080,
    ACC_VARARGS = 0x0080,
    ACC_NATIVE = 0x0100,
    ACC_INTERFACE = 0x0200,
    ACC_ABSTRACT = 0x0400,
    ACC_STRICT = 0x0800,
    ACC_SYNTHETIC = 0x1000,
    ACC_ANNOTATION = 0x2000,
    ACC_ENUM = 0x4000,
    ACC_MODULE = 0x8000,
    ACC_MANDATED = 0x8000,
};

/* One bit means different things on different structures. */
typedef enum {
    FLAGS_CLASS = 0x001,
    FLAGS_FIELD = 0x002,
    FLAGS_METHOD = 0x004,
    FLAGS_INNER_CLASS = 0x008,
    FLAGS_PARAMETER = 0x010,
    FLAGS_MODULE = 0x020,
    FLAGS_REQUIRES = 0x040,
    FLAGS_EXPORTS = 0x080,
    FLAGS_RESOLUTION = 0x100,
    FLAGS_CHARACTER_RANGE = 0x200,
} FlagSet;

typedef struct {
    uint16_t bit;
    uint16_t sets;       /* of FlagSet */
    uint8_t since;       /* a release (version.h) */
    bool value_preview;  /* defined only if class_has_value_preview */
    const char *name;    /* "ACC_PUBLIC" */
    const char *keyword; /* the Java modifier, or NULL */
    const char *help;
} Flag;

/* Ends with a NULL name. */
extern const Flag FLAGS[];

/* What one bit means there, or NULL if it is not defined. */
const Flag *flag_find(const ClassFile *cls, FlagSet set, uint16_t bit);
