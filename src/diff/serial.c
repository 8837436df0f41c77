#include "diff/serial.h"

#include "classfile/flags.h"
#include "classfile/member.h"
#include "classfile/skim.h"

enum {
    CLASS_MASK = ACC_PUBLIC | ACC_FINAL | ACC_INTERFACE | ACC_ABSTRACT,
    MEMBER_MASK = ACC_PUBLIC | ACC_PRIVATE | ACC_PROTECTED | ACC_STATIC | ACC_FINAL,
    FIELD_MASK = MEMBER_MASK | ACC_VOLATILE | ACC_TRANSIENT,
    METHOD_MASK = MEMBER_MASK | ACC_SYNCHRONIZED | ACC_NATIVE | ACC_ABSTRACT | ACC_STRICT,
    SHA1_BYTES = 20,
};

/* DataOutput.writeUTF has the encoding of the pool. */
static void write_text(GString *out, Slice text, bool dotted)
{
    put_number(out, text.length, 2);
    put_slice(out, text);
    for (size_t i = out->len - text.length; dotted && i < out->len; i++)
        out->str[i] = out->str[i] == '/' ? '.' : out->str[i];
}

/* As String.compareTo. Modified UTF-8 keeps that order, but for its NUL, C0 80. */
static gint compare_texts(const void *first, const void *second)
{
    const Slice *const a = first, *const b = second;
    for (uint32_t i = 0; i < a->length && i < b->length; i++) {
        if (a->data[i] != b->data[i])
            return (a->data[i] == 0xC0 ? 0 : a->data[i]) - (b->data[i] == 0xC0 ? 0 : b->data[i]);
    }
    return (gint)a->length - (gint)b->length;
}

/* The static initializer, then constructors, then the rest. */
static gint rank_of(const Member *method)
{
    return slice_is(method->name, "<clinit>") ? 0 : 2 - slice_is(method->name, "<init>");
}

/* Fields of one name keep their order, as the sort is stable. */
static gint compare_members(const void *first, const void *second)
{
    const Member *const a = first, *const b = second;
    const gint by_name = compare_texts(&a->name, &b->name);
    if (a->node->field == F_FIELD_INFO)
        return by_name;
    if (rank_of(a) != rank_of(b))
        return rank_of(a) - rank_of(b);
    return by_name != 0 ? by_name : compare_texts(&a->descriptor, &b->descriptor);
}

static void write_members(GString *out, const ClassFile *cls, FieldId table)
{
    const bool are_methods = table == F_METHODS;
    const Nodes nodes = class_members(cls, table);
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(Member));
    for (uint32_t i = 0; i < nodes.count; i++) {
        Member member;
        if (!member_read(cls, &nodes.items[i], &member))
            continue;
        member.flags &= are_methods ? METHOD_MASK : FIELD_MASK;
        if (are_methods && rank_of(&member) == 0)
            member.flags = ACC_STATIC;
        if (!(member.flags & ACC_PRIVATE) ||
            (!are_methods && !(member.flags & (ACC_STATIC | ACC_TRANSIENT))))
            g_array_append_val(members, member);
    }
    g_array_sort(members, compare_members);
    for (guint i = 0; i < members->len; i++) {
        const Member *const member = &g_array_index(members, Member, i);
        write_text(out, member->name, false);
        put_number(out, member->flags, 4);
        write_text(out, member->descriptor, are_methods);
    }
}

static void write_interfaces(GString *out, const ClassFile *cls)
{
    const Slice indexes = skim_class(cls).interfaces;
    g_autoptr(GArray) names = g_array_new(FALSE, FALSE, sizeof(Slice));
    for (uint32_t at = 0; at + 2 <= indexes.length; at += 2) {
        const Slice name = pool_class_name(cls, read_u2(indexes.data + at));
        g_array_append_val(names, name);
    }
    g_array_sort(names, compare_texts);
    for (guint i = 0; i < names->len; i++)
        write_text(out, g_array_index(names, Slice, i), true);
}

static int64_t hash_declarations(const ClassFile *cls)
{
    g_autoptr(GString) out = g_string_new(NULL);
    const Node *const nesting = class_nesting(cls, class_name(cls));
    write_text(out, class_name(cls), true);
    put_number(
        out, (nesting ? node_u2(cls, nesting, F_INNER_FLAGS) : cls->access_flags) & CLASS_MASK, 4);
    write_interfaces(out, cls);
    write_members(out, cls, F_FIELDS);
    write_members(out, cls, F_METHODS);
    uint8_t digest[SHA1_BYTES];
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);
    g_checksum_update(sum, (const guchar *)out->str, (gssize)out->len);
    g_checksum_get_digest(sum, digest, &(gsize){sizeof digest});
    uint64_t hash = 0;
    for (size_t i = sizeof hash; i-- > 0;)
        hash = hash << 8 | digest[i];
    return (int64_t)hash;
}

SerialVersion serial_version(const ClassFile *cls)
{
    const Node *const node =
        member_find(cls, F_FIELDS, slice_of("serialVersionUID"), (Slice){NULL, 0});
    Member field;
    /* Field.getLong widens the other integral types. */
    if (!node || !member_read(cls, node, &field) || (~field.flags & (ACC_STATIC | ACC_FINAL)) ||
        field.descriptor.length != 1 || !slice_contains(slice_of("JISCB"), field.descriptor))
        return (SerialVersion){SERIAL_IMPLICIT, hash_declarations(cls)};
    const uint16_t index =
        node_u2(cls, node_attribute(cls, node, F_CONSTANT_VALUE), F_CONSTANT_VALUE_INDEX);
    return pool_is(cls, index, TAG_BIT(TAG_LONG) | TAG_BIT(TAG_INTEGER))
               ? (SerialVersion){SERIAL_DECLARED, pool_integer(cls, index)}
               : (SerialVersion){SERIAL_UNKNOWN};
}
