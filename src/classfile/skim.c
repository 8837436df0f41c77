#include "classfile/skim.h"

#include "classfile/cache.h"
#include "classfile/pool.h"

enum { CLASS_HEADER_SIZE = 6 };

static SkimList list_at(Slice bytes)
{
    return bytes.length >= 2 ? (SkimList){slice_after(bytes, 2), read_u2(bytes.data)}
                             : (SkimList){0};
}

/* What follows a counted list; no data if it is cut. */
static inline Slice after_list(Slice bytes, uint32_t (*extent)(Slice))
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

uint32_t skim_member_size(Slice bytes)
{
    if (bytes.length < MEMBER_HEADER_SIZE)
        return 0;
    const Slice rest = after_list(slice_after(bytes, MEMBER_HEADER_SIZE), skim_attribute_size);
    return rest.data ? bytes.length - rest.length : 0;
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
    Skim *const skim = &cls->cache->skim;
    if (!cls->has_header || skim->whole)
        return *skim;
    const Slice interfaces =
        slice_after((Slice){cls->data, cls->size}, cls->pool_end + CLASS_HEADER_SIZE);
    const Slice fields = after_rows(interfaces, 2);
    const Slice methods = after_list(fields, skim_member_size);
    const Slice attributes = after_list(methods, skim_member_size);
    const Slice rest = after_list(attributes, skim_attribute_size);
    *skim = (Skim){skim_rows(interfaces, 2), list_at(fields),   list_at(methods),
                   list_at(attributes),      rest.data != NULL, rest.length};
    return *skim;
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
    const Slice item = take(list, skim_member_size);
    if (!item.data)
        return false;
    *member =
        (SkimMember){read_u2(item.data), read_u2(item.data + 2), read_u2(item.data + 4),
                     skim_offset(cls, item.data), list_at(slice_after(item, MEMBER_HEADER_SIZE))};
    return true;
}

bool skim_next_attribute(const ClassFile *cls, SkimList *list, SkimAttribute *attribute)
{
    const Slice item = take(list, skim_attribute_size);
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

/* Gives what follows the handlers in `rest`. */
static bool read_code(Slice body, bool narrow, Code *code, Slice *rest)
{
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
    *rest = after_rows(table, HANDLER_SIZE);
    return true;
}

static bool code_adds_up(Slice attribute, bool narrow)
{
    const uint32_t size = skim_attribute_size(attribute);
    Code code;
    Slice rest;
    if (size == 0 || !read_code(slice_after((Slice){attribute.data, size}, ATTRIBUTE_HEADER_SIZE),
                                narrow, &code, &rest))
        return false;
    rest = after_list(rest, skim_attribute_size);
    return rest.data && rest.length == 0;
}

bool skim_code_is_narrow(const ClassFile *cls, Slice bytes)
{
    return cls->major == 45 && cls->minor < 3 &&
           (code_adds_up(bytes, true) || !code_adds_up(bytes, false));
}

bool skim_code_as_run(Slice body, Code *code, SkimList *attributes)
{
    Slice rest;
    if (!read_code(body, false, code, &rest))
        return false;
    *attributes = list_at(rest);
    return true;
}

bool skim_code(const ClassFile *cls, Slice body, Code *code, SkimList *attributes)
{
    Slice rest;
    if (!body.data ||
        !read_code(body,
                   skim_code_is_narrow(cls, (Slice){body.data - ATTRIBUTE_HEADER_SIZE,
                                                    body.length + ATTRIBUTE_HEADER_SIZE}),
                   code, &rest))
        return false;
    *attributes = list_at(rest);
    return true;
}
