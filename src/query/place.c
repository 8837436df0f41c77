#include "query/place.h"

#include "classfile/code.h"
#include "classfile/debug.h"
#include "classfile/link.h"
#include "classfile/member.h"
#include "classfile/mutf8.h"

/* For `return no_node(...)`. */
#define no_node(...) (fail(__VA_ARGS__), (const Node *)NULL)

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
                 : no_node(error, FAIL_RANGE, "there is no #%u: the pool runs from #1 to #%u",
                           index, MAX(cls->pool_readable, 1) - 1U);
}

static const Node *find_byte(const ClassFile *cls, uint32_t offset, GError **error)
{
    const Node *const leaf = node_at_offset(cls, offset);
    return leaf ? leaf
                : no_node(error, FAIL_RANGE, "offset 0x%X is past the end: the class has %u bytes",
                          offset, cls->size);
}

/* The first instruction of the line, or the one at the pc, that was typed; or NULL. */
static const Node *find_instruction(const ClassFile *cls, const Node *method,
                                    const TypedName *typed)
{
    Code code;
    if (!typed->line || !code_read(cls, method, &code))
        return link_instruction(cls, method, typed->pc);
    g_autoptr(DebugInfo) debug = debug_info_new(cls, &code);
    NODE_FOR_EACH (instruction, cls, code.array) {
        if (debug_info_traced_line(debug, instruction->offset - code.array->offset) == typed->line)
            return instruction;
    }
    return NULL;
}

/* The methods that fit, or else the fields; of overloads, those that have the line or pc. */
static GPtrArray *find_members(const ClassFile *cls, const TypedName *typed, bool in_code)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    g_autoptr(GPtrArray) holding = g_ptr_array_new();
    const FieldId tables[] = {F_METHODS, F_FIELDS};
    for (size_t table = 0; table < (in_code ? 1U : 2U) && found->len == 0; table++) {
        NODE_FOR_EACH (node, cls, node_child(cls, class_root(cls), tables[table])) {
            Member member;
            if (!member_read(cls, node, &member) || !member.name.data ||
                !typed_name_matches(typed, member.name, member.descriptor))
                continue;
            g_ptr_array_add(found, (void *)node);
            if (in_code && find_instruction(cls, node, typed))
                g_ptr_array_add(holding, (void *)node);
        }
    }
    return g_ptr_array_ref(holding->len > 0 ? holding : found);
}

void place_pick_overload(TypedName *typed, const Entry *entry)
{
    g_auto(OpenClass) open = {0};
    if (!typed->line || !entry || !open_class(entry, &open))
        return;
    g_autoptr(GPtrArray) found = find_members(open.cls, typed, true);
    if (found->len == 1)
        typed->descriptor = slice_dup(node_utf8(open.cls, found->pdata[0], F_METHOD_DESCRIPTOR));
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
    return no_node(error, FAIL_AMBIGUOUS, "%s could be any of %s", typed, choices->str);
}

static const Node *find_in_code(const ClassFile *cls, const Node *method, const TypedName *typed,
                                GError **error)
{
    const Node *const instruction = find_instruction(cls, method, typed);
    Code code;
    if (instruction)
        return instruction;
    if (typed->line)
        fail(error, FAIL_RANGE, "this version of the method has no line %u", typed->line);
    else if (!code_read(cls, method, &code))
        fail(error, FAIL_RANGE, "that method has no code");
    else if ((uint32_t)typed->pc >= code.bytes.length)
        fail(error, FAIL_RANGE, "pc %d is past the end: the method has %u bytes of code", typed->pc,
             code.bytes.length);
    else
        return node_at_offset(cls, code.array->offset + (uint32_t)typed->pc);
    return method;
}

const Node *place_find_member(const ClassFile *cls, const TypedName *typed, const Node *near,
                              GError **error)
{
    const bool in_code = typed->pc >= 0 || typed->line;
    const Node *const around = node_ancestor(near, F_METHOD_INFO);
    if (in_code && around && typed->member && !*typed->member)
        return find_in_code(cls, around, typed, error);
    g_autoptr(GPtrArray) found = find_members(cls, typed, in_code);
    if (found->len == 0 && in_code && typed->member && !typed->descriptor && !typed->parameters)
        return no_node(error, FAIL_NOT_FOUND, "the class has no method %s", typed->member);
    if (found->len == 0)
        return no_node(error, FAIL_NOT_FOUND,
                       "the class has nothing called %s; a place is like #12, 0x1a4 or main@17",
                       typed->text);
    const Node *const member = pick_overload(cls, typed->text, found, near, error);
    return member && in_code ? find_in_code(cls, member, typed, error) : member;
}

static const Node *find_structure(const ClassFile *cls, const char *name)
{
    const Node *const root = class_root(cls);
    const Node *const lists[] = {root, node_child(cls, root, F_ATTRIBUTES)};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        NODE_FOR_EACH (child, cls, lists[i]) {
            if (strcmp(field_name(child->field), name) == 0)
                return child;
        }
    }
    return NULL;
}

static const Node *find_named(const ClassFile *cls, const char *text, const Node *near,
                              GError **error)
{
    g_auto(TypedName) typed = {0};
    typed_name_read_member(&typed, text);
    if (!typed_name_allows_class(&typed, class_name(cls)))
        return no_node(error, FAIL_NOT_FOUND, "this is not the class %s", typed.owner);
    g_autoptr(GError) failure = NULL;
    const Node *const node = place_find_member(cls, &typed, near, &failure);
    if (!failure)
        return node;
    const Node *const structure =
        failure->code == FAIL_NOT_FOUND ? find_structure(cls, text) : NULL;
    if (!structure)
        g_propagate_error(error, g_steal_pointer(&failure));
    return structure;
}

bool place_find(const ClassFile *cls, const char *text, const Node *near, Place *place,
                GError **error)
{
    g_autofree char *bare = g_strstrip(g_strdup(text));
    uint32_t number = 0;
    if (parse_number(bare, &number)) {
        *place = (Place){find_byte(cls, number, error), number};
        return place->node != NULL;
    }
    const Node *const node = bare[0] == '#' && parse_number(bare + 1, &number)
                                 ? find_entry(cls, number, error)
                                 : find_named(cls, bare, near, error);
    *place = (Place){node, node ? node->offset : 0};
    return node != NULL;
}
