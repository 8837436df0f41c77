#include "query/place.h"

#include "classfile/code.h"
#include "classfile/link.h"
#include "classfile/member.h"
#include "classfile/mutf8.h"
#include "classfile/pool.h"

G_DEFINE_QUARK(classview_place_error, place_error)

G_GNUC_PRINTF(3, 4)
static const Node *fail(GError **error, PlaceError code, const char *format, ...)
{
    va_list list;
    va_start(list, format);
    g_propagate_error(error, g_error_new_valist(PLACE_ERROR, code, format, list));
    va_end(list);
    return NULL;
}

static bool parse_number(const char *text, uint32_t *number)
{
    text += strspn(text, " ");
    const bool is_hex = g_ascii_strncasecmp(text, "0x", 2) == 0;
    guint64 value = 0;
    const bool parsed = g_ascii_string_to_unsigned(text + (is_hex ? 2 : 0), is_hex ? 16 : 10, 0,
                                                   UINT32_MAX, &value, NULL);
    *number = (uint32_t)value;
    return parsed;
}

static const Node *find_entry(const ClassFile *cls, uint32_t index, GError **error)
{
    const Node *const entry = link_pool_entry(cls, index);
    return entry ? entry
                 : fail(error, PLACE_ERROR_RANGE, "there is no #%u: the pool runs from #1 to #%u",
                        index, MAX(cls->pool_readable, 1) - 1U);
}

static const Node *find_byte(const ClassFile *cls, uint32_t offset, GError **error)
{
    const Node *const leaf = node_at_offset(cls, offset);
    return leaf ? leaf
                : fail(error, PLACE_ERROR_RANGE,
                       "offset 0x%X is past the end: the class has %u bytes", offset, cls->size);
}

/* The members that "name", "name:descriptor" or "name(descriptor)" may mean. */
static GPtrArray *find_members(const ClassFile *cls, const char *typed, bool methods_only)
{
    g_autoptr(GString) encoded = g_string_new(NULL);
    mutf8_encode(encoded, slice_of(typed));
    const Slice whole = slice_of(encoded->str);
    const Slice name = {whole.data, (uint32_t)strcspn(encoded->str, ":(")};
    const char *const descriptor = encoded->str + name.length + (encoded->str[name.length] == ':');
    GPtrArray *const found = g_ptr_array_new();
    const FieldId tables[] = {F_METHODS, F_FIELDS};
    for (size_t table = 0; table < (methods_only ? 1U : 2U) && found->len == 0; table++) {
        const Nodes members = class_members(cls, tables[table]);
        for (uint32_t i = 0; i < members.count; i++) {
            Member member;
            if (member_read(cls, &members.items[i], &member) && member.name.data &&
                (slice_equal(member.name, whole) ||
                 (slice_equal(member.name, name) &&
                  slice_has_prefix(member.descriptor, descriptor))))
                g_ptr_array_add(found, (void *)member.node);
        }
    }
    return found;
}

static const Node *pick_overload(const ClassFile *cls, const char *typed, GPtrArray *found,
                                 const Node *near, GError **error)
{
    const Node *const around = node_ancestor(near, F_METHOD_INFO);
    if (found->len == 1 || near)
        return g_ptr_array_find(found, around, NULL) ? around : found->pdata[0];
    g_autoptr(GString) choices = g_string_new(NULL);
    for (uint32_t i = 0; i < found->len; i++) {
        Member member;
        member_read(cls, found->pdata[i], &member);
        g_string_append(choices, i > 0 ? ", " : "");
        mutf8_decode(choices, member.name);
        g_string_append_c(choices, ':');
        mutf8_decode(choices, member.descriptor);
    }
    return fail(error, PLACE_ERROR_AMBIGUOUS, "%s could be any of %s", typed, choices->str);
}

static const Node *find_named(const ClassFile *cls, const char *typed, bool methods_only,
                              const Node *near, GError **error)
{
    g_autoptr(GPtrArray) found = find_members(cls, typed, methods_only);
    if (found->len > 0)
        return pick_overload(cls, typed, found, near, error);
    if (methods_only)
        return fail(error, PLACE_ERROR_UNKNOWN_NAME, "the class has no method %s", typed);
    const Node *const root = class_root(cls);
    const Node *const lists[] = {root, node_child(cls, root, F_ATTRIBUTES)};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        NODE_FOR_EACH (child, cls, lists[i]) {
            if (strcmp(field_name(child->field), typed) == 0)
                return child;
        }
    }
    return fail(error, PLACE_ERROR_UNKNOWN_NAME,
                "the class has nothing called %s; a place is like #12, 0x1a4 or main@17", typed);
}

static const Node *find_instruction(const ClassFile *cls, const char *name, uint32_t pc,
                                    const Node *near, GError **error)
{
    const Node *const method = *name || !node_ancestor(near, F_METHOD_INFO)
                                   ? find_named(cls, name, true, near, error)
                                   : near;
    Code code;
    if (!method)
        return NULL;
    if (!code_read(cls, method, &code))
        return fail(error, PLACE_ERROR_RANGE, "that method has no code");
    if (pc >= code.bytes.length)
        return fail(error, PLACE_ERROR_RANGE,
                    "pc %u is past the end: the method has %u bytes of code", pc,
                    code.bytes.length);
    const Node *const instruction = link_instruction(cls, method, pc);
    return instruction ? instruction : node_at_offset(cls, code.array->offset + pc);
}

bool place_find(const ClassFile *cls, const char *typed, const Node *near, Place *place,
                GError **error)
{
    g_autofree char *text = g_strstrip(g_strdup(typed));
    char *const at = strrchr(text, '@');
    uint32_t number = 0;
    if (parse_number(text, &number)) {
        *place = (Place){find_byte(cls, number, error), number};
        return place->node != NULL;
    }
    if (text[0] == '#' && parse_number(text + 1, &number)) {
        place->node = find_entry(cls, number, error);
    } else if (at && parse_number(at + 1, &number)) {
        *at = '\0';
        place->node = find_instruction(cls, g_strchomp(text), number, near, error);
    } else {
        place->node = find_named(cls, text + (text[0] == '#'), false, near, error);
    }
    place->offset = place->node ? place->node->offset : 0;
    return place->node != NULL;
}

static bool same_constant(const ClassFile *from, uint32_t index, const ClassFile *to,
                          uint32_t other)
{
    if (pool_tag(from, index) != pool_tag(to, other))
        return false;
    Reference first;
    Reference second;
    pool_reference(from, index, &first);
    pool_reference(to, other, &second);
    return pool_bits(from, index) == pool_bits(to, other) &&
           slice_equal(pool_text(from, index), pool_text(to, other)) &&
           slice_equal(first.owner, second.owner) && slice_equal(first.name, second.name) &&
           slice_equal(first.descriptor, second.descriptor);
}

static const Node *match_child(const ClassFile *from, const Node *node, const ClassFile *to,
                               const Node *parent)
{
    Member member;
    if (member_read(from, node, &member)) {
        const Node *const same = member_find(to, parent->field, member.name, member.descriptor);
        return same ? same : member_find(to, parent->field, member.name, (Slice){NULL, 0});
    }
    if (node_field(parent)->shape == SHAPE_RECORD || parent->field == F_ATTRIBUTES) {
        const Node *const same = node_nth(to, parent, node_position(node));
        return same && same->field == node->field ? same : node_child(to, parent, node->field);
    }
    const Nodes children = node_children(to, parent);
    const uint32_t index = node_position(node) + 1;
    if (parent->field == F_POOL && !same_constant(from, index, to, index)) {
        for (uint32_t other = 1; other < to->pool_readable; other++) {
            if (same_constant(from, index, to, other))
                return link_pool_entry(to, other);
        }
    }
    return children.count > 0 ? &children.items[MIN(index, children.count) - 1] : NULL;
}

/* Gives NULL once a level has no match, having left the last that did in `nearest`. */
static const Node *match(const ClassFile *from, const Node *node, const ClassFile *to,
                         const Node **nearest)
{
    if (!node->parent)
        return *nearest = class_root(to);
    const Node *const parent = match(from, node->parent, to, nearest);
    const Node *const found = parent ? match_child(from, node, to, parent) : NULL;
    *nearest = found ? found : *nearest;
    return found;
}

const Node *place_match(const ClassFile *from, const Node *node, const ClassFile *to)
{
    const Node *nearest = NULL;
    match(from, node, to, &nearest);
    return nearest;
}
