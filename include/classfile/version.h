/* Class-file versions and the Java releases that they mean. */
#pragma once

#include "classfile/class.h"

#define VERSION_OLDEST 45
#define VERSION_NEWEST 71
#define VERSION_PREVIEW_MINOR 0xFFFF

/* The major versions at which a rule changes. */
enum { JAVA_5 = 49, JAVA_6, JAVA_7, JAVA_8, JAVA_9, JAVA_11 = 55, JAVA_12, JAVA_16 = 60, JAVA_17 };

enum { FIRST_MODULAR_RELEASE = 9 };

/* 61 gives 17. Releases 0 to 4 stand for Java 1.0 to 1.4; negative if no release had it. */
static inline int32_t version_release(uint16_t major, uint16_t minor)
{
    if (major < VERSION_OLDEST)
        return -1;
    return major == VERSION_OLDEST && minor < 3 ? 0 : major - 44;
}

static inline bool version_is_preview(uint16_t major, uint16_t minor)
{
    return major >= 56 && minor == VERSION_PREVIEW_MINOR;
}

/* Whether the class is in the preview format of value classes and strict fields. */
static inline bool class_has_value_preview(const ClassFile *cls)
{
    return cls->major >= 72 && cls->minor == VERSION_PREVIEW_MINOR;
}
