/* The array by which a switch on an enum turns ordinal() into a case number. */
#pragma once

#include "classfile/code.h"

/* The part of the code that fills it that is still to be read. */
typedef struct {
    const ClassFile *cls;
    Slice field; /* no data if the code fills no other */
    Slice code;
    uint32_t pc;
} SwitchMap;

typedef struct {
    Reference constant;
    int32_t number; /* from 1 */
} MappedConstant;

/* `filler` is ecj's method for it. With NULL, it is the field of that name, which <clinit> fills.
 */
SwitchMap switch_map_open(const ClassFile *cls, Slice name, const Node *filler);

/* Reads the next `map[Hue.RED.ordinal()] = 1`. */
bool switch_map_next(SwitchMap *map, MappedConstant *mapped);
