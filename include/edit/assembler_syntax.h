/* What the reader and the writer of assembler text must agree on. */
#pragma once

#include "classfile/field.h"

/* The bytes that end a word, such as a descriptor; and those that also end a name. */
#define ENDS_WORD " \t\n\"',{}"
#define ENDS_NAME ENDS_WORD ":()"

/* The attributes of a method that have a directive of their own. */
static inline const char *directive_of_attribute(FieldId attribute)
{
    return attribute == F_EXCEPTIONS ? ".throws" : attribute == F_SIGNATURE ? ".signature" : NULL;
}

/* Whether .attribute, or in Code .code-attribute, spells it out. The rest follows from the code. */
static inline bool attribute_is_spelt(FieldId attribute, Places place)
{
    return (FIELDS[attribute].places & place) && attribute != F_CODE &&
           (place != IN_CODE || attribute == F_VISIBLE_TYPE_ANNOTATIONS ||
            attribute == F_INVISIBLE_TYPE_ANNOTATIONS || attribute == F_CHARACTER_RANGE_TABLE);
}
