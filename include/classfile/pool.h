/* Reading the constant pool without nodes. Every accessor takes any index, and gives 0, false or
 * a Slice with no data unless the entry, and all that it points at, is of the right kind. */
#pragma once

#include "classfile/class.h"
#include "classfile/field.h"

typedef enum {
    TAG_NONE = 0,
    TAG_UTF8 = 1,
    TAG_INTEGER = 3,
    TAG_FLOAT = 4,
    TAG_LONG = 5,
    TAG_DOUBLE = 6,
    TAG_CLASS = 7,
    TAG_STRING = 8,
    TAG_FIELDREF = 9,
    TAG_METHODREF = 10,
    TAG_INTERFACE_METHODREF = 11,
    TAG_NAME_AND_TYPE = 12,
    TAG_METHOD_HANDLE = 15,
    TAG_METHOD_TYPE = 16,
    TAG_DYNAMIC = 17,
    TAG_INVOKE_DYNAMIC = 18,
    TAG_MODULE = 19,
    TAG_PACKAGE = 20,
    TAG_LIMIT
} Tag;

#define TAG_BIT(tag) (1U << (tag))
#define TAGS_METHOD (TAG_BIT(TAG_METHODREF) | TAG_BIT(TAG_INTERFACE_METHODREF))
#define TAGS_MEMBER (TAGS_METHOD | TAG_BIT(TAG_FIELDREF))
#define TAGS_DYNAMIC (TAG_BIT(TAG_DYNAMIC) | TAG_BIT(TAG_INVOKE_DYNAMIC))
#define TAGS_TWO_SLOTS (TAG_BIT(TAG_LONG) | TAG_BIT(TAG_DOUBLE))
#define TAGS_NUMBER (TAG_BIT(TAG_INTEGER) | TAG_BIT(TAG_FLOAT) | TAGS_TWO_SLOTS)
#define TAGS_LOADABLE                                                                              \
    (TAGS_NUMBER | TAG_BIT(TAG_CLASS) | TAG_BIT(TAG_STRING) | TAG_BIT(TAG_METHOD_HANDLE) |         \
     TAG_BIT(TAG_METHOD_TYPE) | TAG_BIT(TAG_DYNAMIC))
/* The entries that are nothing but an index of a Utf8. */
#define TAGS_NAMED                                                                                 \
    (TAG_BIT(TAG_CLASS) | TAG_BIT(TAG_STRING) | TAG_BIT(TAG_METHOD_TYPE) | TAG_BIT(TAG_MODULE) |   \
     TAG_BIT(TAG_PACKAGE))

typedef enum {
    REF_GET_FIELD = 1,
    REF_GET_STATIC,
    REF_PUT_FIELD,
    REF_PUT_STATIC,
    REF_INVOKE_VIRTUAL,
    REF_INVOKE_STATIC,
    REF_INVOKE_SPECIAL,
    REF_NEW_INVOKE_SPECIAL,
    REF_INVOKE_INTERFACE,
} ReferenceKind;

typedef struct {
    const char *name; /* "Methodref"; NULL if the tag is not defined */
    FieldId field;
    uint8_t size; /* with the tag byte; without a Utf8's text */
} TagInfo;

extern const TagInfo TAGS[TAG_LIMIT];

static inline Tag pool_tag(const ClassFile *cls, uint32_t index)
{
    if (index >= cls->pool_readable || cls->pool_offsets[index] == 0)
        return TAG_NONE;
    return (Tag)cls->data[cls->pool_offsets[index]];
}

static inline bool pool_is(const ClassFile *cls, uint32_t index, uint32_t tags)
{
    return (TAG_BIT(pool_tag(cls, index)) & tags) != 0;
}

/* The file up to the end of the pool, which is searched to rule a class out. */
static inline Slice pool_bytes(const ClassFile *cls)
{
    return (Slice){cls->data, cls->pool_end};
}

/* The bytes after the tag. Unchecked: for an entry whose tag the caller has looked at. */
static inline const uint8_t *pool_payload(const ClassFile *cls, uint32_t index)
{
    return cls->data + cls->pool_offsets[index] + 1;
}

/* Modified UTF-8, as stored. */
static inline Slice pool_utf8(const ClassFile *cls, uint32_t index)
{
    if (pool_tag(cls, index) != TAG_UTF8)
        return (Slice){NULL, 0};
    const uint8_t *const payload = pool_payload(cls, index);
    return (Slice){payload + 2, read_u2(payload)};
}

/* The text of a Utf8, or of one of TAGS_NAMED. */
Slice pool_text(const ClassFile *cls, uint32_t index);

/* The internal name in a Class entry; an array's is its descriptor. */
Slice pool_class_name(const ClassFile *cls, uint32_t index);

/* The bits of an Integer or Float (in the low half), or of a Long or Double. */
uint64_t pool_bits(const ClassFile *cls, uint32_t index);
int64_t pool_integer(const ClassFile *cls, uint32_t index); /* Integer or Long */
double pool_real(const ClassFile *cls, uint32_t index);     /* Float or Double */

/* The number that such bits of a Float or Double stand for. */
double real_of_bits(uint64_t bits, bool is_float);
uint64_t real_bits(double number, bool is_float);

typedef struct {
    Tag tag;            /* of the entry; for a MethodHandle, of the one that it points at */
    ReferenceKind kind; /* a MethodHandle's, unchecked; else 0 */
    uint16_t bootstrap; /* for TAGS_DYNAMIC */
    Slice owner;        /* for TAGS_MEMBER */
    Slice name, descriptor;
} Reference;

/* Reads a NameAndType, a MethodHandle, or one of TAGS_MEMBER or TAGS_DYNAMIC. */
bool pool_reference(const ClassFile *cls, uint32_t index, Reference *reference);

/* False only for a Utf8 that does not fit the grammar. One that does is parsed once. `error` may be
 * NULL. */
bool pool_fits_syntax(const ClassFile *cls, uint32_t index, Syntax syntax, SyntaxError *error);

/* The index of the first Utf8 that is exactly `text`, or 0. */
uint16_t pool_find_utf8(const ClassFile *cls, Slice text);

/* What a MethodHandle of that reference_kind may point at. */
uint32_t pool_handle_tags(uint8_t kind);

/* "expected an index of kind Class, found #3 (Utf8)". Free it with g_free. */
char *pool_describe_mismatch(const ClassFile *cls, uint16_t index, uint32_t tags);
