#include "classfile/skim.h"

#include "classfile/extent.h"
#include "classfile/pool.h"

enum { CLASS_HEADER_SIZE = 6 };

static SkimList list_at(Slice bytes)
{
    return bytes.length >= 2 ? (SkimList){slice_after(bytes, 2), read_u2(bytes.data)}
                             : (SkimList){0};
}

/* What follows a counted list; no data if it is cut. */
static Slice after_list(Slice bytes, uint32_t (*extent)(Slice))
{
    SkimList list = list_at(bytes);
    for (; list.left > 0; list.left--) {
        const uint32_t size = extent(list.bytes);
        if (size == 0)
            return (Slice){NULL, 0};
        list.bytes = slice_after(list.bytes, size);
    }
    return list.bytes;
}

Slice skim_rows(Slice table, uint32_t row_size)
{
    const SkimList list = list_at(table);
    return (Slice){list.bytes.data, MIN(list.left, list.bytes.length / row_size) * row_size};
}

/* What follows such a table; no data if it is cut. */
static Slice after_rows(Slice table, uint32_t row_size)
{
    const SkimList list = list_at(table);
    const uint32_t size = list.left * row_size;
    return list.bytes.data && size <= list.bytes.length ? slice_after(list.bytes, size)
                                                        : (Slice){NULL, 0};
}

Skim skim_class(const ClassFile *cls)
{
    if (!cls->has_header)
        return (Skim){0};
    const Slice interfaces =
        slice_after((Slice){cls->data, cls->size}, cls->pool_end + CLASS_HEADER_SIZE);
    const Slice fields = after_rows(interfaces, 2);
    const Slice methods = after_list(fields, extent_of_member);
    const Slice attributes = after_list(methods, extent_of_member);
    const Slice rest = after_list(attributes, extent_of_attribute);
    return (Skim){skim_rows(interfaces, 2), list_at(fields),   list_at(methods),
                  list_at(attributes),      rest.data != NULL, rest.length};
}

/* Takes the next item off a list; no data at its end. */
static inline Slice take(SkimList *list, uint32_t (*extent)(Slice))
{
    const uint32_t size = list->left > 0 ? extent(list->bytes) : 0;
    if (size == 0)
        return (Slice){NULL, 0};
    const Slice item = {list->bytes.data, size};
    *list = (SkimList){slice_after(list->bytes, size), list->left - 1};
    return item;
}

bool skim_next_member(const ClassFile *cls, SkimList *list, SkimMember *member)
{
    const Slice item = take(list, extent_of_member);
    if (!item.data)
        return false;
    *member =
        (SkimMember){read_u2(item.data), read_u2(item.data + 2), read_u2(item.data + 4),
                     skim_offset(cls, item.data), list_at(slice_after(item, MEMBER_HEADER_SIZE))};
    return true;
}

bool skim_next_attribute(const ClassFile *cls, SkimList *list, SkimAttribute *attribute)
{
    const Slice item = take(list, extent_of_attribute);
    if (!item.data)
        return false;
    *attribute = (SkimAttribute){pool_utf8(cls, read_u2(item.data)),
                                 slice_after(item, ATTRIBUTE_HEADER_SIZE)};
    return true;
}

Slice skim_attribute(const ClassFile *cls, SkimList list, FieldId attribute)
{
    SkimAttribute next;
    while (skim_next_attribute(cls, &list, &next)) {
        if (slice_equal(next.name, FIELDS[attribute].name))
            return next.body;
    }
    return (Slice){NULL, 0};
}

bool skim_code(const ClassFile *cls, Slice body, Code *code, SkimList *attributes)
{
    if (!body.data)
        return false;
    const Slice whole = {body.data - ATTRIBUTE_HEADER_SIZE, body.length + ATTRIBUTE_HEADER_SIZE};
    const bool narrow = cls->major == 45 && cls->minor < 3 && extent_code_is_narrow(whole);
    const uint32_t header = narrow ? 4 : 8;
    if (body.length < header)
        return false;
    const uint32_t length = narrow ? read_u2(body.data + 2) : read_u4(body.data + 4);
    if (length > body.length - header)
        return false;
    const Slice table = slice_after(body, header + length);
    const Slice handlers = skim_rows(table, HANDLER_SIZE);
    *code = (Code){.bytes = {body.data + header, length},
                   .max_stack = narrow ? body.data[0] : read_u2(body.data),
                   .max_locals = narrow ? body.data[1] : read_u2(body.data + 2),
                   .handlers = handlers.data,
                   .handler_count = handlers.length / HANDLER_SIZE};
    *attributes = list_at(after_rows(table, HANDLER_SIZE));
    return true;
}
