/* The enum constants among the labels of a pattern switch, which are named by strings. */
#pragma once

#include "code/idioms/bootstrap.h"

typedef struct {
    Slice type;          /* the enum: an internal name, or a dotted one if `type_index` is set */
    uint16_t type_index; /* the String that names it; 0 where it is the type of the selector */
    Slice name;
    uint16_t name_index; /* a String */
} EnumLabel;

/* False unless `call` is a typeSwitch or an enumSwitch whose label at `position` is one. */
bool enum_label_read(const ClassFile *cls, const CallSite *call, uint32_t position,
                     EnumLabel *label);

/* False if the class has no pattern switch. */
bool switch_labels_may_be_in(const ClassFile *cls);
