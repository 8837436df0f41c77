#include "classfile/pool.h"

#include "classfile/cache.h"

const TagInfo TAGS[TAG_LIMIT] = {
    [TAG_NONE] = {NULL, F_UNUSABLE_SLOT, 0},
    [TAG_UTF8] = {"Utf8", F_POOL_UTF8, 3},
    [TAG_INTEGER] = {"Integer", F_POOL_INTEGER, 5},
    [TAG_FLOAT] = {"Float", F_POOL_FLOAT, 5},
    [TAG_LONG] = {"Long", F_POOL_LONG, 9},
    [TAG_DOUBLE] = {"Double", F_POOL_DOUBLE, 9},
    [TAG_CLASS] = {"Class", F_POOL_CLASS, 3},
    [TAG_STRING] = {"String", F_POOL_STRING, 3},
    [TAG_FIELDREF] = {"Fieldref", F_POOL_FIELDREF, 5},
    [TAG_METHODREF] = {"Methodref", F_POOL_METHODREF, 5},
    [TAG_INTERFACE_METHODREF] = {"InterfaceMethodref", F_POOL_INTERFACE_METHODREF, 5},
    [TAG_NAME_AND_TYPE] = {"NameAndType", F_POOL_NAME_AND_TYPE, 5},
    [TAG_METHOD_HANDLE] = {"MethodHandle", F_POOL_METHOD_HANDLE, 4},
    [TAG_METHOD_TYPE] = {"MethodType", F_POOL_METHOD_TYPE, 3},
    [TAG_DYNAMIC] = {"Dynamic", F_POOL_DYNAMIC, 5},
    [TAG_INVOKE_DYNAMIC] = {"InvokeDynamic", F_POOL_INVOKE_DYNAMIC, 5},
    [TAG_MODULE] = {"Module", F_POOL_MODULE, 3},
    [TAG_PACKAGE] = {"Package", F_POOL_PACKAGE, 3},
};

Slice pool_text(const ClassFile *cls, uint32_t index)
{
    if (pool_is(cls, index, TAGS_NAMED))
        index = read_u2(pool_payload(cls, index));
    return pool_utf8(cls, index);
}

Slice pool_class_name(const ClassFile *cls, uint32_t index)
{
    return pool_tag(cls, index) == TAG_CLASS ? pool_text(cls, index) : (Slice){NULL, 0};
}

uint64_t pool_bits(const ClassFile *cls, uint32_t index)
{
    if (!pool_is(cls, index, TAGS_NUMBER))
        return 0;
    const uint8_t *const payload = pool_payload(cls, index);
    const uint64_t first = read_u4(payload);
    return pool_is(cls, index, TAGS_TWO_SLOTS) ? first << 32 | read_u4(payload + 4) : first;
}

int64_t pool_integer(const ClassFile *cls, uint32_t index)
{
    const Tag tag = pool_tag(cls, index);
    if (tag == TAG_INTEGER)
        return (int32_t)pool_bits(cls, index);
    return tag == TAG_LONG ? (int64_t)pool_bits(cls, index) : 0;
}

uint64_t real_bits(double number, bool is_float)
{
    const float single = (float)number;
    uint32_t narrow = 0;
    uint64_t wide = 0;
    memcpy(&narrow, &single, sizeof narrow);
    memcpy(&wide, &number, sizeof wide);
    return is_float ? narrow : wide;
}

double real_of_bits(uint64_t bits, bool is_float)
{
    const union {
        uint32_t bits;
        float value;
    } single = {(uint32_t)bits};
    const union {
        uint64_t bits;
        double value;
    } whole = {bits};
    return is_float ? (double)single.value : whole.value;
}

double pool_real(const ClassFile *cls, uint32_t index)
{
    const Tag tag = pool_tag(cls, index);
    return tag == TAG_FLOAT || tag == TAG_DOUBLE
               ? real_of_bits(pool_bits(cls, index), tag == TAG_FLOAT)
               : 0;
}

bool pool_reference(const ClassFile *cls, uint32_t index, Reference *reference)
{
    *reference = (Reference){0};
    if (pool_tag(cls, index) == TAG_METHOD_HANDLE) {
        reference->kind = pool_payload(cls, index)[0];
        index = read_u2(pool_payload(cls, index) + 1);
        if (!pool_is(cls, index, TAGS_MEMBER))
            return false;
    }
    reference->tag = pool_tag(cls, index);
    if (pool_is(cls, index, TAGS_MEMBER | TAGS_DYNAMIC)) {
        const uint8_t *const payload = pool_payload(cls, index);
        if (pool_is(cls, index, TAGS_DYNAMIC))
            reference->bootstrap = read_u2(payload);
        else
            reference->owner = pool_class_name(cls, read_u2(payload));
        index = read_u2(payload + 2);
    }
    if (pool_tag(cls, index) != TAG_NAME_AND_TYPE)
        return false;
    reference->name = pool_utf8(cls, read_u2(pool_payload(cls, index)));
    reference->descriptor = pool_utf8(cls, read_u2(pool_payload(cls, index) + 2));
    return reference->name.data && reference->descriptor.data &&
           (reference->owner.data || !(TAG_BIT(reference->tag) & TAGS_MEMBER));
}

bool pool_fits_syntax(const ClassFile *cls, uint32_t index, Syntax syntax, SyntaxError *error)
{
    const Slice text = pool_utf8(cls, index);
    if (!text.data || entry_cache(cls, index)->syntaxes & 1U << syntax)
        return true;
    if (!signature_walk(text, syntax, NULL, NULL, error))
        return false;
    entry_cache(cls, index)->syntaxes |= (uint8_t)(1U << syntax);
    return true;
}

uint16_t pool_find_utf8(const ClassFile *cls, Slice text)
{
    for (uint16_t index = 1; index < cls->pool_readable; index++) {
        /* Two bytes follow every tag. Testing them first spares a branch that is hard to predict.
         */
        if (read_u2(pool_payload(cls, index)) == text.length && pool_tag(cls, index) == TAG_UTF8 &&
            slice_equal(pool_utf8(cls, index), text))
            return index;
    }
    return 0;
}

uint32_t pool_handle_tags(uint8_t kind)
{
    switch (kind) {
    case REF_GET_FIELD:
    case REF_GET_STATIC:
    case REF_PUT_FIELD:
    case REF_PUT_STATIC:
        return TAG_BIT(TAG_FIELDREF);
    case REF_INVOKE_VIRTUAL:
    case REF_NEW_INVOKE_SPECIAL:
        return TAG_BIT(TAG_METHODREF);
    case REF_INVOKE_STATIC:
    case REF_INVOKE_SPECIAL:
        return TAGS_METHOD;
    case REF_INVOKE_INTERFACE:
        return TAG_BIT(TAG_INTERFACE_METHODREF);
    default:
        return TAGS_MEMBER;
    }
}

char *pool_describe_mismatch(const ClassFile *cls, uint16_t index, uint32_t tags)
{
    g_autoptr(GString) expected = g_string_new(NULL);
    for (uint32_t tag = TAG_UTF8; tag < TAG_LIMIT; tag++) {
        if (!(tags & TAG_BIT(tag)))
            continue;
        if (expected->len > 0)
            g_string_append(expected, tags >> tag == 1 ? " or " : ", ");
        g_string_append(expected, TAGS[tag].name);
    }
    const char *found = TAGS[pool_tag(cls, index)].name;
    if (index == 0)
        found = "no entry";
    else if (index >= cls->pool_count)
        found = "past the end of the pool";
    else if (!found)
        found = "the unusable slot after a Long or Double";
    return g_strdup_printf("expected an index of kind %s, found #%u (%s)", expected->str, index,
                           found);
}
