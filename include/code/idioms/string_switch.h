/* A switch on strings, which compilers write as a switch on hashCode() whose cases call equals().
 */
#pragma once

#include "classfile/code.h"

/* The strings of one case that are still to be read. */
typedef struct {
    const ClassFile *cls;
    Slice code;
    int32_t key;
    uint32_t pc;
    uint16_t index;  /* the String entry of the last one read */
    uint32_t ldc_pc; /* and where that is loaded */
} StringCase;

/* Case `which` of a switch. It has no strings unless that is a switch on strings. */
StringCase string_case_open(const ClassFile *cls, Slice code, const Instruction *instruction,
                            uint32_t which);

/* The next string that the case tests for; no data after the last. */
Slice string_case_next(StringCase *strings);
