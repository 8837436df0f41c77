#include "classfile/line_map.h"
#include "code/idioms/switch_labels.h"
#include "program/use_walk.h"

enum { ASKED_SHIFT = 4 };

const char *use_kind_name(UseKind kind)
{
    static const char *const names[USE_KIND_COUNT] = {
        "call",   "read",   "write",      "new",     "handle", "lambda", "element", "type",
        "string", "number", "annotation", "subtype", "class",  "field",  "method"};
    return names[kind];
}

bool use_walk_wants(UseWalk *walk, uint16_t index, Want want)
{
    const ClassFile *const cls = walk->cls;
    const UseFilter *const filter = walk->filter;
    if (pool_tag(cls, index) == TAG_METHOD_HANDLE) {
        index = read_u2(pool_payload(cls, index) + 1);
        if (!pool_is(cls, index, TAGS_MEMBER))
            return false;
    }
    if (!(filter->wanted & want) || !pool_is(cls, index, filter->tags))
        return false;
    uint8_t *const answer = &walk->answers[index];
    if (!(*answer & want << ASKED_SHIFT)) {
        const bool granted = !filter->wants || filter->wants(cls, index, want, filter->data);
        *answer |= (uint8_t)(want << ASKED_SHIFT | (granted ? want : 0));
    }
    return (*answer & want) != 0;
}

bool use_walk_wants_any(UseWalk *walk, uint16_t index)
{
    const uint32_t untyped = TAGS_NUMBER | TAG_BIT(TAG_STRING) | TAG_BIT(TAG_CLASS);
    return use_walk_wants(walk, index, WANT_ITSELF) ||
           (!pool_is(walk->cls, index, untyped) && use_walk_wants(walk, index, WANT_TYPES));
}

static uint16_t line_at(UseWalk *walk, uint32_t pc)
{
    if (pc >= walk->code_length)
        return 0;
    if (walk->lines)
        return walk->lines[pc];
    uint16_t *const lines = walk->lines = g_new0(uint16_t, walk->code_length);
    SkimAttribute attribute;
    for (SkimList list = walk->code_attributes;
         skim_next_attribute(walk->cls, &list, &attribute);) {
        if (!slice_equal(attribute.name, FIELDS[F_LINE_NUMBER_TABLE].name))
            continue;
        const Slice rows = skim_rows(attribute.body, LINE_ROW_SIZE);
        for (uint32_t at = 0; at < rows.length; at += LINE_ROW_SIZE) {
            if (read_u2(rows.data + at) < walk->code_length)
                lines[read_u2(rows.data + at)] = read_u2(rows.data + at + 2);
        }
    }
    uint16_t line = 0;
    for (uint32_t at = 0; at < walk->code_length; at++)
        lines[at] = line = lines[at] ? lines[at] : line;
    return lines[pc];
}

void use_walk_emit(UseWalk *walk, Use use)
{
    const Use *const at = &walk->at;
    use.holder_name = at->holder_name;
    use.holder_descriptor = at->holder_descriptor;
    use.holder_position = at->holder_position;
    use.holder_offset = at->holder_offset;
    use.in_method = at->in_method;
    use.pc = at->pc;
    use.offset = at->offset;
    use.node = at->node;
    /* Whoever wants everything is after what is used, not where. */
    use.line = at->pc >= 0 && (walk->filter->wants || walk->filter->needs_lines)
                   ? line_map_apply(walk->cls, line_at(walk, (uint32_t)at->pc))
                   : 0;
    walk->filter->visit(walk->cls, &use, walk->filter->data);
}

bool use_walk_types(UseWalk *walk, uint16_t index, const char *role)
{
    if (!use_walk_wants(walk, index, WANT_TYPES))
        return false;
    use_walk_emit(walk, (Use){.kind = USE_TYPE, .role = role, .index = index, .by_types = true});
    return walk->filter->wants != NULL;
}

bool use_walk_entry(UseWalk *walk, uint16_t index, UseKind kind, const char *role)
{
    const ClassFile *const cls = walk->cls;
    const bool is_value =
        pool_is(cls, index, TAGS_NUMBER | TAG_BIT(TAG_STRING) | TAG_BIT(TAG_UTF8));
    if (use_walk_wants(walk, index, WANT_ITSELF)) {
        Use use = {.kind = kind, .role = role, .index = index};
        if (is_value)
            use.kind = pool_is(cls, index, TAGS_NUMBER) ? USE_NUMBER : USE_STRING;
        if (is_value || pool_tag(cls, index) == TAG_CLASS ||
            uses_member(cls, index, &use.reference))
            use_walk_emit(walk, use);
        if (walk->filter->wants)
            return true;
    }
    return !is_value && pool_tag(cls, index) != TAG_CLASS &&
           use_walk_types(walk, index, "descriptor");
}

static bool walk_classes(UseWalk *walk, Slice indexes, const char *role)
{
    bool found = false;
    for (uint32_t at = 0; at < indexes.length; at += 2) {
        const uint16_t index = read_u2(indexes.data + at);
        walk->at.offset = skim_offset(walk->cls, indexes.data + at);
        if (pool_tag(walk->cls, index) == TAG_CLASS)
            found |= use_walk_entry(walk, index, USE_TYPE, role);
    }
    return found;
}

/* Those that start at pc 0 are `this` and the parameters, which the declaration covers. */
static void walk_locals(UseWalk *walk, Slice body)
{
    const Slice rows = skim_rows(body, VARIABLE_ROW_SIZE);
    for (uint32_t at = 0; at < rows.length; at += VARIABLE_ROW_SIZE) {
        const uint8_t *const row = rows.data + at;
        walk->at.offset = skim_offset(walk->cls, row + 6);
        walk->at.pc = read_u2(row);
        if (walk->at.pc > 0)
            use_walk_types(walk, read_u2(row + 6), "local");
    }
    walk->at.pc = -1;
}

static bool is_named(const SkimAttribute *attribute, FieldId field)
{
    return slice_equal(attribute->name, FIELDS[field].name);
}

/* `declared` says that the plain declaration was a use, which its generic form would only repeat.
 */
static void walk_attributes(UseWalk *walk, SkimList list, bool declared)
{
    const bool wants_types = (walk->filter->wanted & WANT_TYPES) != 0;
    SkimAttribute attribute;
    while (skim_next_attribute(walk->cls, &list, &attribute)) {
        const Slice body = attribute.body;
        const uint16_t first = body.length >= 2 ? read_u2(body.data) : 0;
        walk->at.offset = skim_offset(walk->cls, body.data);
        if (is_named(&attribute, F_CODE)) {
            if (!walk->at.in_method || walk->code_length > 0)
                continue;
            use_walk_code(walk, body);
            if (walk->code_length > 0 && !walk->filter->as_run &&
                (walk->filter->tags & TAG_BIT(TAG_UTF8)))
                walk_attributes(walk, walk->code_attributes, false);
        } else if (is_named(&attribute, F_SIGNATURE)) {
            if (!declared && pool_tag(walk->cls, first) == TAG_UTF8)
                use_walk_types(walk, first, "signature");
        } else if (is_named(&attribute, F_CONSTANT_VALUE)) {
            if (pool_is(walk->cls, first, TAGS_NUMBER | TAG_BIT(TAG_STRING)))
                use_walk_entry(walk, first, USE_STRING, "constant");
        } else if (is_named(&attribute, F_EXCEPTIONS)) {
            walk_classes(walk, skim_rows(body, 2), "throws");
        } else if (is_named(&attribute, F_PERMITTED_SUBCLASSES)) {
            walk_classes(walk, skim_rows(body, 2), "permits");
        } else if (is_named(&attribute, F_LOCAL_VARIABLE_TABLE)) {
            if (wants_types)
                walk_locals(walk, body);
        } else {
            use_walk_nodes(walk, &attribute);
        }
    }
}

static void walk_members(UseWalk *walk, SkimList list, bool are_methods)
{
    SkimMember member;
    for (uint16_t position = 0; skim_next_member(walk->cls, &list, &member); position++) {
        walk->at = (Use){.holder_name = pool_utf8(walk->cls, member.name_index),
                         .holder_descriptor = pool_utf8(walk->cls, member.descriptor_index),
                         .holder_position = position,
                         .holder_offset = member.offset,
                         .in_method = are_methods,
                         .pc = -1,
                         .offset = member.offset};
        const bool declared = walk->at.holder_descriptor.data &&
                              use_walk_types(walk, member.descriptor_index, "declaration");
        walk_attributes(walk, member.attributes, declared);
        walk->code_length = 0;
        g_clear_pointer(&walk->lines, g_free);
    }
    walk->at = (Use){.pc = -1};
}

static void ask_pool(UseWalk *walk)
{
    const ClassFile *const cls = walk->cls;
    const uint32_t tags = walk->filter->tags & ~TAG_BIT(TAG_UTF8);
    for (uint16_t index = 1; tags && index < cls->pool_readable; index++) {
        if (pool_is(cls, index, tags | TAG_BIT(TAG_METHOD_HANDLE)) &&
            use_walk_wants_any(walk, index)) {
            walk->in_pool = walk->low_bytes[index & 0xFF] = true;
            walk->in_bootstrap |= pool_is(cls, index, TAGS_LOADABLE);
        }
    }
    walk->has_labels = (walk->filter->wanted & WANT_LABELS) && switch_labels_may_be_in(cls);
    if (walk->has_labels)
        walk->in_pool = walk->in_bootstrap = true;
    for (uint16_t index = 1; walk->in_bootstrap && index < cls->pool_readable; index++)
        walk->low_bytes[index & 0xFF] |= pool_is(cls, index, TAGS_DYNAMIC);
}

void uses_walk(const ClassFile *cls, const UseFilter *filter)
{
    if (!cls->has_header)
        return;
    g_autofree uint8_t *answers = g_malloc0(cls->pool_readable + 1U);
    UseWalk walk = {.cls = cls, .filter = filter, .answers = answers, .at = {.pc = -1}};
    ask_pool(&walk);
    if (!walk.in_pool && !filter->wants_immediate && !(filter->tags & TAG_BIT(TAG_UTF8)))
        return;
    const Skim skim = skim_class(cls);
    const bool is_interface = (cls->access_flags & ACC_INTERFACE) != 0;
    const Slice super = {cls->data + cls->pool_end + 4, is_interface ? 0 : 2};
    const bool extends = walk_classes(&walk, super, "extends");
    const bool implements =
        walk_classes(&walk, skim.interfaces, is_interface ? "extends" : "implements");
    walk_members(&walk, skim.fields, false);
    walk_members(&walk, skim.methods, true);
    walk_attributes(&walk, skim.attributes, extends || implements);
    g_clear_pointer(&walk.recipes, g_ptr_array_unref);
}

Slice uses_types_text(const ClassFile *cls, uint16_t index)
{
    Reference reference;
    if (pool_is(cls, index, TAG_BIT(TAG_UTF8) | TAG_BIT(TAG_METHOD_TYPE)))
        return pool_text(cls, index);
    return pool_reference(cls, index, &reference) ? reference.descriptor : (Slice){NULL, 0};
}

typedef struct {
    bool (*visit)(Slice name, void *data);
    void *data;
    bool found;
    uint32_t depth;
    Slice outer[CLASS_NESTING_LIMIT + 2]; /* the class last named at each depth of arguments */
    GPtrArray *joined;                    /* the names of inner classes */
} ClassFinder;

static void find_class(TypePart part, Slice text, void *data)
{
    ClassFinder *const finder = data;
    finder->depth += (part == PART_ARGUMENTS) - (part == PART_ARGUMENTS_END);
    if (finder->found || finder->depth >= G_N_ELEMENTS(finder->outer) ||
        (part != PART_CLASS && part != PART_INNER_CLASS))
        return;
    Slice *const outer = &finder->outer[finder->depth];
    if (part == PART_INNER_CLASS) {
        char *const name = g_strdup_printf("%.*s$%.*s", SLICE_ARGS(*outer), SLICE_ARGS(text));
        if (!finder->joined)
            finder->joined = g_ptr_array_new_with_free_func(g_free);
        g_ptr_array_add(finder->joined, name);
        text = slice_of(name);
    }
    *outer = text;
    finder->found = finder->visit(text, finder->data);
}

bool uses_each_class(Slice types, bool (*visit)(Slice name, void *data), void *data)
{
    if (types.length < 3)
        return false;
    ClassFinder finder;
    finder.visit = visit;
    finder.data = data;
    finder.found = false;
    finder.depth = 0;
    finder.joined = NULL;
    /* Only a method's text has parentheses, and a class type alone is also a class signature. */
    Syntax syntax = types.data[0] == '[' ? SYNTAX_FIELD_SIGNATURE : SYNTAX_CLASS_SIGNATURE;
    if (memchr(types.data, '(', types.length))
        syntax = SYNTAX_METHOD_SIGNATURE;
    signature_walk(types, syntax, find_class, &finder, NULL);
    g_clear_pointer(&finder.joined, g_ptr_array_unref);
    return finder.found;
}
