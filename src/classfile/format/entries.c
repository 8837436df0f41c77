/* The rules of the constant pool (JVMS 4.4). */
#include "classfile/format/parse.h"
#include "classfile/mutf8.h"

enum { LAST_WITH_LONG_SPELLINGS = 47 };

/* The position of the first character that is spelt in more bytes than it needs, or the length. */
static uint32_t find_long_spelling(Slice text)
{
    for (uint32_t i = 0; i < text.length; i++) {
        const uint8_t byte = text.data[i];
        if (byte == 0xC1 || (byte == 0xC0 && text.data[i + 1] != 0x80) ||
            (byte == 0xE0 && text.data[i + 1] < 0xA0))
            return i;
    }
    return text.length;
}

static void check_utf8(Parse *parse, Slice text)
{
    if (mutf8_is_ascii(text))
        return;
    uint32_t position = mutf8_validate(text);
    if (position == text.length && parse->cls->major > LAST_WITH_LONG_SPELLINGS)
        position = find_long_spelling(text);
    if (position < text.length)
        parse_refuse(parse, parse->at + 2 + position,
                     "NUL takes the two bytes C0 80, and a character above U+FFFF two surrogates",
                     "expected modified UTF-8, found the byte 0x%02X", text.data[position]);
}

static void check_handle(Parse *parse)
{
    const uint8_t kind = *parse_bytes(parse, 1);
    if (kind < REF_GET_FIELD || kind > REF_INVOKE_INTERFACE)
        parse_refuse(parse, parse->at - 1, NULL, "expected a reference_kind from 1 to 9, found %u",
                     kind);
    uint32_t tags = pool_handle_tags(kind);
    if (tags == TAGS_METHOD && parse->cls->major < JAVA_8)
        tags = TAG_BIT(TAG_METHODREF);
    parse_index(parse, tags);
}

/* What an entry can be held to without the texts of the others. `at` is after its tag. */
static void check_kinds(Parse *parse, uint32_t index, Tag tag)
{
    const ClassFile *const cls = parse->cls;
    if (tag == TAG_UTF8) {
        check_utf8(parse, pool_utf8(cls, index));
    } else if (tag >= TAG_METHOD_HANDLE &&
               FIELDS[TAGS[tag].field].since > version_release(cls->major, cls->minor)) {
        parse_refuse(parse, parse->at - 1,
                     "raise the class's version, or compile for the older release",
                     "expected a kind of entry that version %u has, found %s, of Java %u",
                     cls->major, TAGS[tag].name, FIELDS[TAGS[tag].field].since);
    } else if (tag >= TAG_MODULE && !(cls->access_flags & ACC_MODULE)) {
        parse_refuse(parse, parse->at - 1, NULL, "expected a %s entry only in a module-info",
                     TAGS[tag].name);
    } else if (TAG_BIT(tag) & TAGS_TWO_SLOTS && index + 1 == cls->pool_count) {
        parse_refuse(parse, POOL_COUNT_OFFSET, "a Long or Double counts twice",
                     "expected two slots for #%u, found it last in the pool", index);
    } else if (tag == TAG_METHOD_HANDLE) {
        check_handle(parse);
    } else if (TAG_BIT(tag) & (TAGS_MEMBER | TAGS_DYNAMIC)) {
        if (TAG_BIT(tag) & TAGS_MEMBER)
            parse_index(parse, TAG_BIT(TAG_CLASS));
        else
            parse_u2(parse);
        parse_index(parse, TAG_BIT(TAG_NAME_AND_TYPE));
    } else if (tag == TAG_NAME_AND_TYPE) {
        parse_text(parse, AS_TEXT);
        const bool is_method =
            slice_has_prefix(pool_utf8(cls, read_u2(cls->data + parse->at)), "(");
        parse_text(parse, is_method ? AS_METHOD_TYPE : AS_FIELD_TYPE);
        parse_check_text(parse, cls->pool_offsets[index] + 1, read_u2(pool_payload(cls, index)),
                         is_method ? AS_METHOD_NAME : AS_FIELD_NAME);
    } else if (TAG_BIT(tag) & TAGS_NAMED && tag < TAG_MODULE) {
        parse_text(parse, tag == TAG_CLASS    ? AS_CLASS_NAME
                          : tag == TAG_STRING ? AS_TEXT
                                              : AS_METHOD_TYPE);
    }
}

static void check_reference(Parse *parse, uint32_t index, Tag tag)
{
    const ClassFile *const cls = parse->cls;
    const uint32_t offset = cls->pool_offsets[index];
    const uint8_t *const pair = pool_payload(cls, read_u2(pool_payload(cls, index) + 2));
    const bool is_method = tag != TAG_FIELDREF && tag != TAG_DYNAMIC;
    if (!parse_check_text(parse, offset + 3, read_u2(pair + 2),
                          is_method ? AS_METHOD_TYPE : AS_FIELD_TYPE))
        return;
    const Slice name = pool_utf8(cls, read_u2(pair));
    if (tag == TAG_METHODREF && slice_has_prefix(name, "<") &&
        (!slice_is(name, "<init>") ||
         !slice_is(slice_tail(pool_utf8(cls, read_u2(pair + 2)), ')'), "V")))
        parse_refuse(parse, offset + 3, NULL,
                     "expected <init> and the result V, as the name in #%u starts with <", index);
    if (TAG_BIT(tag) & TAGS_DYNAMIC &&
        (!parse->bootstrap_user ||
         read_u2(pool_payload(cls, index)) > read_u2(pool_payload(cls, parse->bootstrap_user))))
        parse->bootstrap_user = index;
}

/* Newer JVMs ask this only of a Methodref. */
static void check_pair(Parse *parse, uint32_t index)
{
    const uint8_t *const pair = pool_payload(parse->cls, index);
    const Slice name = pool_utf8(parse->cls, read_u2(pair));
    const Slice type = pool_utf8(parse->cls, read_u2(pair + 2));
    if (slice_has_prefix(name, "<") && slice_has_prefix(type, "(") &&
        (!slice_is(slice_tail(type, ')'), "V") ||
         (parse->cls->major >= JAVA_7 && slice_is(name, "<clinit>") &&
          !slice_has_prefix(type, "()"))))
        parse_refuse(parse, parse->cls->pool_offsets[index] + 3, NULL,
                     "expected the descriptor of an initialiser, as the name in #%u starts with <",
                     index);
}

static void check_handle_name(Parse *parse, uint32_t index)
{
    Reference handle;
    pool_reference(parse->cls, index, &handle);
    const bool constructs = handle.kind == REF_NEW_INVOKE_SPECIAL;
    if (handle.kind >= REF_INVOKE_VIRTUAL && handle.kind <= REF_NEW_INVOKE_SPECIAL &&
        constructs != slice_is(handle.name, "<init>"))
        parse_refuse(parse, parse->cls->pool_offsets[index] + 1,
                     "REF_newInvokeSpecial is for constructors, and only for those",
                     "expected a handle of %s, found %s", constructs ? "a constructor" : "a method",
                     constructs ? "another method" : "a constructor");
}

void parse_pool(Parse *parse)
{
    const ClassFile *const cls = parse->cls;
    if (parse_u2(parse) == 0)
        parse_refuse(parse, POOL_COUNT_OFFSET, NULL, "expected a count of at least 1, found 0");
    if (cls->pool_readable < cls->pool_count)
        parse_bytes(parse, cls->size);
    for (uint32_t index = 1; index < cls->pool_count && !parse->refused; index++) {
        parse->at = cls->pool_offsets[index] + 1;
        if (cls->pool_offsets[index])
            check_kinds(parse, index, pool_tag(cls, index));
    }
    for (uint32_t index = 1; index < cls->pool_count && !parse->refused; index++) {
        const Tag tag = pool_tag(cls, index);
        if (TAG_BIT(tag) & (TAGS_MEMBER | TAGS_DYNAMIC))
            check_reference(parse, index, tag);
        else if (tag == TAG_METHOD_HANDLE)
            check_handle_name(parse, index);
        else if (tag == TAG_NAME_AND_TYPE && parse->release > 0 &&
                 parse->release < FIRST_WITH_NEW_NAME_RULES)
            check_pair(parse, index);
    }
    if (!parse->refused)
        parse->at = cls->pool_end;
}
