/* What a JVM refuses as it parses a class (JVMS 4.8, and the rules of 4.1 to 4.7), as HotSpot
 * applies them to each version. That is less than problem.h finds, as a JVM steps over most
 * attributes, and more, as it also has rules for flags, names and repeats. It makes no nodes. */
#pragma once

#include "classfile/class.h"
#include "classfile/flags.h"

typedef enum {
    REFUSED_FORMAT,  /* ClassFormatError */
    REFUSED_VERSION, /* UnsupportedClassVersionError, on a JVM of any release */
    REFUSED_MODULE,  /* NoClassDefFoundError: ACC_MODULE says that it is no class */
} RefusalKind;

typedef struct {
    RefusalKind kind;
    uint32_t offset;
    bool has_echoes;   /* it makes other places seem damaged too */
    char message[240]; /* what was expected and found. It holds no text from the file */
    const char *fix;   /* what usually causes or mends it; may be NULL */
} Refusal;

/* False, and the first fault, if a JVM of that release would not get through the class. A few rules
 * changed with Java 18; release 0 takes the milder of each. */
bool format_check(const ClassFile *cls, unsigned release, Refusal *refusal);

/* Each gives the rule that the flags break in that class, or NULL. */
const char *format_class_flags(const ClassFile *cls, uint16_t flags);
const char *format_field_flags(const ClassFile *cls, uint16_t flags);
const char *format_method_flags(const ClassFile *cls, Slice name, uint16_t flags);
