/* The places where a class uses a type, a member or a constant: instructions, declarations and
 * annotations. Pool entries that nothing uses, stack maps and the lists of nested classes are no
 * uses. Only annotations and other rare attributes are read through nodes. */
#pragma once

#include "classfile/node.h"
#include "classfile/pool.h"

typedef enum {
    USE_CALL,
    USE_READ,
    USE_WRITE,
    USE_NEW,
    USE_HANDLE,  /* a method handle or a method reference */
    USE_LAMBDA,  /* a lambda's body, or the interface method that a call site implements */
    USE_ELEMENT, /* an annotation gives the element a value */
    USE_TYPE,
    USE_STRING,
    USE_NUMBER,
    /* These come from search.h. */
    USE_ANNOTATION,
    USE_SUBTYPE,
    USE_CLASS,
    USE_FIELD,
    USE_METHOD,
    USE_KIND_COUNT
} UseKind;

typedef struct {
    UseKind kind;
    const char *role; /* "cast", "extends", "annotation", ...; NULL if the kind says it all */

    /* Where it is. Outside any field or method, the holder's name has no data. */
    Slice holder_name, holder_descriptor;
    uint16_t holder_position; /* among the fields, or the methods */
    uint32_t holder_offset;   /* in the file; 0 outside a member */
    bool in_method;
    int32_t pc;      /* -1 outside code */
    uint16_t line;   /* 0 if unknown */
    uint32_t offset; /* in the file, of the instruction, the pool index or the member */

    /* What is used. */
    uint16_t index;      /* the pool entry; 0 for a number that an instruction holds */
    bool by_name;        /* `reference` is made of names, and the filter was not asked about it */
    bool by_types;       /* only the types in that entry's descriptor or signature are meant */
    Reference reference; /* a member, if the owner has data. An element has no descriptor */
    int32_t immediate;   /* the number, if `index` is 0 */
    const Node *node;    /* the index, in an annotation; else NULL */
} Use;

typedef void (*UseVisitor)(const ClassFile *cls, const Use *use, void *data);

/* What a pool entry can be wanted for. */
typedef enum {
    WANT_ITSELF = 1, /* a class, member, lambda or constant; a Utf8 as an annotation's string */
    WANT_TYPES = 2,  /* the types in its descriptor; a Utf8 as a descriptor or signature */
    WANT_NAME = 4,   /* a Utf8 as the name of an annotation's element or enum constant */
    WANT_LABELS = 8, /* all enum constants that pattern switches name; never asked about */
} Want;

typedef struct {
    /* Asked once for an entry and a Want, and never about a MethodHandle. NULL wants everything. */
    bool (*wants)(const ClassFile *cls, uint16_t index, Want want, void *data);
    uint32_t tags;   /* the kinds of entry worth asking about, as TAG_BIT */
    unsigned wanted; /* the Wants worth asking about */
    /* Optional: also the numbers that instructions hold. */
    bool (*wants_immediate)(int32_t number, void *data);
    UseVisitor visit;
    void *data;
    /* Leaves out what running code does not depend on: the tables of local variables, annotations
     * that reflection cannot see, and annotations on types. */
    bool as_run;
    bool needs_lines; /* Use.line is set although `wants` is NULL */
} UseFilter;

/* Visits the wanted uses in file order. No code is read unless the pool holds something wanted. */
void uses_walk(const ClassFile *cls, const UseFilter *filter);

const char *use_kind_name(UseKind kind);

/* The member that a pool entry stands for: that of a reference or a handle, or the interface method
 * that a lambda's InvokeDynamic entry implements. */
bool uses_member(const ClassFile *cls, uint16_t index, Reference *reference);

/* The descriptor or signature that WANT_TYPES means. */
Slice uses_types_text(const ClassFile *cls, uint16_t index);

/* Calls `visit` with each class in a descriptor or signature, until it gives true; says if it did.
 */
bool uses_each_class(Slice types, bool (*visit)(Slice name, void *data), void *data);

/* Such a name as the class's own bytes have it: an inner class's may have been pieced together. */
static inline Slice uses_lasting_name(const ClassFile *cls, Slice name)
{
    const bool is_in_file = (uintptr_t)name.data - (uintptr_t)cls->data < cls->size;
    return is_in_file ? name : pool_utf8(cls, pool_find_utf8(cls, name));
}
