/* Finding a class's interfaces, members and attributes by their lengths alone: for the decoder to
 * leave them for later, and for passes over many classes that cannot afford nodes. Only here is
 * that outer frame of the format known apart from the tables. A list ends quietly where it is
 * damaged. */
#pragma once

#include "classfile/code.h"

enum { ATTRIBUTE_HEADER_SIZE = 6, MEMBER_HEADER_SIZE = 6, HANDLER_SIZE = 8 };

/* A row of LineNumberTable, and one of LocalVariableTable or its generic twin. A pc comes first. */
enum { LINE_NUMBER_AT = 2, LINE_ROW_SIZE = 4 };
enum {
    VARIABLE_LENGTH_AT = 2,
    VARIABLE_NAME_AT = 4,
    VARIABLE_TYPE_AT = 6,
    VARIABLE_SLOT_AT = 8,
    VARIABLE_ROW_SIZE = 10
};

/* Each looks at bytes that start with the structure, and gives its size, or 0 if it overruns. */
uint32_t skim_member_size(Slice bytes);

static inline uint32_t skim_attribute_size(Slice bytes)
{
    if (bytes.length < ATTRIBUTE_HEADER_SIZE)
        return 0;
    const uint32_t length = read_u4(bytes.data + 2);
    return length <= bytes.length - ATTRIBUTE_HEADER_SIZE ? ATTRIBUTE_HEADER_SIZE + length : 0;
}

/* Whether the Code attribute that the bytes start with has the half-width header of versions 45.0
 * to 45.2. Tools wrote both kinds under those, so the one that adds up to its length decides. */
bool skim_code_is_narrow(const ClassFile *cls, Slice bytes);

/* What is left of a counted list. */
typedef struct {
    Slice bytes;
    uint32_t left;
} SkimList;

typedef struct {
    Slice interfaces; /* u2 pool indexes */
    SkimList fields, methods, attributes;
    bool whole;        /* nothing is cut short */
    uint32_t trailing; /* bytes after the end of a whole class */
} Skim;

typedef struct {
    uint16_t flags;
    uint16_t name_index, descriptor_index;
    uint32_t offset; /* in the file */
    SkimList attributes;
} SkimMember;

typedef struct {
    Slice name;
    Slice body; /* after the name and the length */
} SkimAttribute;

Skim skim_class(const ClassFile *cls);
bool skim_next_member(const ClassFile *cls, SkimList *list, SkimMember *member);
bool skim_next_attribute(const ClassFile *cls, SkimList *list, SkimAttribute *attribute);

/* The body of the first such attribute; no data if there is none. */
Slice skim_attribute(const ClassFile *cls, SkimList list, FieldId attribute);

/* The rows of a table that starts with a u2 count: as many whole ones as there are. */
Slice skim_rows(Slice table, uint32_t row_size);

/* Reads the body of a Code attribute, and gives the list of its own attributes. The nodes in `code`
 * are NULL. False if it is cut before its code ends. */
bool skim_code(const ClassFile *cls, Slice body, Code *code, SkimList *attributes);

/* The same as a JVM reads it, which knows no half-width header. */
bool skim_code_as_run(Slice body, Code *code, SkimList *attributes);

/* Where bytes of the class lie in its file. */
static inline uint32_t skim_offset(const ClassFile *cls, const uint8_t *bytes)
{
    return (uint32_t)(bytes - cls->data);
}
