#include "query/search.h"

#include "base/error.h"
#include "classfile/names.h"
#include "classfile/skim.h"
#include "code/idioms/bootstrap.h"
#include "program/ancestry.h"

/* A search in progress on one class. */
typedef struct {
    const Search *search;
    UseVisitor visit;
    void *data;
    bool has_piece; /* some string of the class matches only as a recipe's piece */
    GError *error;
} Asking;

/* One text that is too hard for the expression is enough to wait for. */
static bool matches(Asking *asking, Slice text)
{
    return !asking->error && pattern_matches(asking->search->pattern, text, &asking->error);
}

Search *search_for_uses(Target *target)
{
    Search *const search = g_new0(Search, 1);
    search->target = target;
    return search;
}

Search *search_parse(Loader *loader, SearchKind kind, const char *what, bool ignore_case,
                     GError **error)
{
    g_autoptr(Search) search = search_for_uses(NULL);
    search->kind = kind;
    bool parsed = false;
    if (kind == SEARCH_NUMBER)
        parsed = number_parse(what, &search->number, error);
    else if (kind == SEARCH_STRING || kind == SEARCH_NAME)
        parsed = (search->pattern = pattern_new(what, ignore_case, error)) != NULL;
    else
        parsed = (search->target = target_parse(
                      loader, what + (*what == '@'),
                      kind == SEARCH_ANNOTATION ? AMONG_ANNOTATIONS : AMONG_ALL, error)) != NULL;
    if (kind != SEARCH_USES && search->target &&
        (search->target->member || search->target->pattern)) {
        fail(error, FAIL_FORMAT, "%s: expected one class, not a member or a package", what);
        return NULL;
    }
    return parsed ? g_steal_pointer(&search) : NULL;
}

void search_free(Search *search)
{
    target_free(search->target);
    pattern_free(search->pattern);
    g_free(search);
}

/* Whether the class can have annotations at all, by the names of their attributes. */
static bool pool_has_annotations(const ClassFile *cls)
{
    for (uint32_t index = 1; index < cls->pool_readable; index++) {
        const Slice text = pool_utf8(cls, index);
        if (text.length >= 17 && (memcmp(text.data, "RuntimeVisible", 14) == 0 ||
                                  memcmp(text.data, "RuntimeInvisible", 16) == 0 ||
                                  memcmp(text.data, "AnnotationDefault", 17) == 0))
            return true;
    }
    return false;
}

static Slice last_word(const Target *target)
{
    return target->pattern && !target->summary ? slice_of("")
                                               : name_last_word(target_class_name(target));
}

static bool is_target_class(Slice name, void *target)
{
    return target_is_class(target, name);
}

static bool wants_target(const ClassFile *cls, uint16_t index, Want want, void *data)
{
    Target *const target = ((Asking *)data)->search->target;
    if (want == WANT_NAME)
        return target->pattern || slice_equal(pool_utf8(cls, index), *target->member);
    if (want == WANT_TYPES) {
        const Slice types = uses_types_text(cls, index);
        return slice_contains(types, last_word(target)) &&
               uses_each_class(types, is_target_class, target);
    }
    if (pool_tag(cls, index) == TAG_CLASS)
        return target_is_class(target, name_element(pool_class_name(cls, index)));
    if (!pool_is(cls, index, TAGS_MEMBER | TAG_BIT(TAG_INVOKE_DYNAMIC)))
        return false;
    if (target->member && !target->pattern) {
        /* The name alone turns most entries down. */
        const uint16_t pair = read_u2(pool_payload(cls, index) + 2);
        if (pool_tag(cls, pair) != TAG_NAME_AND_TYPE ||
            !slice_equal(pool_utf8(cls, read_u2(pool_payload(cls, pair))), *target->member))
            return false;
    }
    Reference reference;
    if (!uses_member(cls, index, &reference))
        return false;
    return pool_tag(cls, index) == TAG_INVOKE_DYNAMIC ? target_is_implemented(target, &reference)
                                                      : target_is_meant(target, &reference);
}

static void pass_on(const ClassFile *cls, const Use *use, void *data)
{
    const Asking *const asking = data;
    asking->visit(cls, use, asking->data);
}

static void pass_on_member(const ClassFile *cls, const Use *use, void *data)
{
    if (!use->by_name || target_is_meant(((Asking *)data)->search->target, &use->reference))
        pass_on(cls, use, data);
}

static void search_uses(const ClassFile *cls, Asking *asking)
{
    const Target *const target = asking->search->target;
    UseFilter filter = {wants_target, TAGS_MEMBER | TAG_BIT(TAG_INVOKE_DYNAMIC), WANT_ITSELF,
                        .visit = pass_on_member, .data = asking};
    if (!target->summary || (target->summary->flags & ACC_ENUM))
        filter.wanted |= WANT_LABELS;
    if (target->member) {
        if (!target->pattern && pool_find_utf8(cls, *target->member) == 0)
            return;
        if (!target->summary || (target->summary->flags & (ACC_ENUM | ACC_ANNOTATION))) {
            filter.tags |= TAG_BIT(TAG_UTF8);
            filter.wanted |= WANT_NAME;
        }
    } else if (slice_contains(pool_bytes(cls), last_word(target))) {
        filter.tags |=
            TAGS_DYNAMIC | TAG_BIT(TAG_UTF8) | TAG_BIT(TAG_CLASS) | TAG_BIT(TAG_METHOD_TYPE);
        filter.wanted |= WANT_TYPES;
    } else if (!target->summary || (target->summary->flags & ACC_FINAL)) {
        return; /* it cannot be used through a subclass either */
    }
    uses_walk(cls, &filter);
}

static bool matches_a_piece(Asking *asking, Slice recipe)
{
    bool found = false;
    const uint32_t length = recipe.length;
    for (RecipePart part; !found && recipe_next(&recipe, &part);)
        found = part.text.length > 0 && part.text.length < length && matches(asking, part.text);
    return found;
}

static bool wants_string(const ClassFile *cls, uint16_t index, Want want, void *data)
{
    (void)want;
    Asking *const asking = data;
    const Pattern *const pattern = asking->search->pattern;
    const Slice text = pool_text(cls, index);
    if (!pattern_may_be_in(pattern, text))
        return false;
    if (matches(asking, text))
        return true;
    const bool has_piece = matches_a_piece(asking, text);
    asking->has_piece |= has_piece;
    return has_piece;
}

static void pass_on_string(const ClassFile *cls, const Use *use, void *data)
{
    Asking *const asking = data;
    if (!asking->has_piece || g_strcmp0(use->role, "concatenation") == 0 ||
        matches(asking, pool_text(cls, use->index)))
        pass_on(cls, use, data);
}

static void search_strings(const ClassFile *cls, Asking *asking)
{
    if (!pattern_may_be_in(asking->search->pattern, pool_bytes(cls)))
        return;
    const uint32_t tags = TAG_BIT(TAG_STRING) | (pool_has_annotations(cls) ? TAG_BIT(TAG_UTF8) : 0);
    uses_walk(cls, &(UseFilter){wants_string, tags, WANT_ITSELF, .visit = pass_on_string,
                                .data = asking});
}

static bool wants_number(const ClassFile *cls, uint16_t index, Want want, void *data)
{
    (void)want;
    return number_is_entry(&((Asking *)data)->search->number, cls, index);
}

static bool wants_immediate(int32_t value, void *data)
{
    const Number *const number = &((Asking *)data)->search->number;
    return number_is_integer(number, value) ||
           (number->is_bits && number->whole == (uint32_t)value);
}

static void pass_on_annotation(const ClassFile *cls, const Use *use, void *data)
{
    if (!use->node || use->node->field != F_ANNOTATION_TYPE)
        return;
    Use hit = *use;
    hit.kind = USE_ANNOTATION;
    hit.role = NULL;
    if (node_ancestor(use->node, F_VALUES) || node_ancestor(use->node, F_ANNOTATION_VALUE))
        hit.role = "nested";
    else if (node_ancestor(use->node, F_ANNOTATED_PARAMETER))
        hit.role = "parameter";
    else if (node_ancestor(use->node, F_TYPE_ANNOTATION))
        hit.role = "type";
    else if (node_ancestor(use->node, F_COMPONENT))
        hit.role = "component";
    pass_on(cls, &hit, data);
}

static void search_annotations(const ClassFile *cls, Asking *asking)
{
    if (slice_contains(pool_bytes(cls), last_word(asking->search->target)) &&
        pool_has_annotations(cls))
        uses_walk(cls, &(UseFilter){wants_target, TAG_BIT(TAG_UTF8), WANT_TYPES,
                                    .visit = pass_on_annotation, .data = asking});
}

static void search_member_names(const ClassFile *cls, SkimList list, UseKind kind, Asking *asking)
{
    SkimMember member;
    for (uint16_t position = 0; skim_next_member(cls, &list, &member); position++) {
        const Slice name = pool_utf8(cls, member.name_index);
        if (matches(asking, name))
            pass_on(cls,
                    &(Use){.kind = kind,
                           .holder_name = name,
                           .holder_descriptor = pool_utf8(cls, member.descriptor_index),
                           .holder_position = position,
                           .holder_offset = member.offset,
                           .in_method = kind == USE_METHOD,
                           .pc = -1,
                           .offset = member.offset},
                    asking);
    }
}

/* A class matches by its dotted name or by its simple one, so that ^ suits both. */
static void search_names(const ClassFile *cls, Asking *asking)
{
    const Pattern *const pattern = asking->search->pattern;
    const Slice name = class_name(cls);
    g_autofree char *dotted = name_dotted(name);
    const Slice simple = slice_tail(name, '/');
    const Slice inner = slice_tail(simple, '$');
    if (matches(asking, slice_of(dotted)) ||
        (simple.length < name.length && matches(asking, simple)) ||
        (inner.length > 0 && inner.length < simple.length && matches(asking, inner)))
        pass_on(cls, &(Use){.kind = USE_CLASS, .pc = -1, .offset = cls->pool_end + 2}, asking);
    if (!pattern_may_be_in(pattern, pool_bytes(cls)))
        return;
    const Skim skim = skim_class(cls);
    search_member_names(cls, skim.fields, USE_FIELD, asking);
    search_member_names(cls, skim.methods, USE_METHOD, asking);
}

static bool leads_to(const Target *target, Slice name)
{
    const Summary *const summary = loader_find(target->loader, name);
    g_auto(Ancestry) ancestry = summary ? ancestry_of(target->loader, summary) : (Ancestry){0};
    for (uint32_t i = 0; i < ancestry.count; i++) {
        if (target_is_class(target, ancestry.items[i].name))
            return true;
    }
    return false;
}

/* Reports the first of these supertypes, given as pool indexes, that passes the test. */
static bool report_supertype(const ClassFile *cls, Asking *asking, Slice indexes, const char *role,
                             bool (*passes)(const Target *target, Slice name))
{
    for (uint32_t at = 0; at < indexes.length; at += 2) {
        const Use use = {.kind = USE_SUBTYPE,
                         .role = role,
                         .pc = -1,
                         .offset = skim_offset(cls, indexes.data + at),
                         .index = read_u2(indexes.data + at)};
        if (passes(asking->search->target, pool_class_name(cls, use.index))) {
            pass_on(cls, &use, asking);
            return true;
        }
    }
    return false;
}

/* A direct supertype is preferred to one that only leads there. */
static void search_supertypes(const ClassFile *cls, Asking *asking)
{
    const Slice super = {cls->data + cls->pool_end + 4, 2};
    const Slice interfaces = skim_class(cls).interfaces;
    const char *const role = cls->access_flags & ACC_INTERFACE ? "extends" : "implements";
    if (!report_supertype(cls, asking, super, "extends", target_is_class) &&
        !report_supertype(cls, asking, interfaces, role, target_is_class) &&
        !report_supertype(cls, asking, super, "extends", leads_to))
        report_supertype(cls, asking, interfaces, role, leads_to);
}

GPtrArray *search_candidates(const Search *search, const UsageIndex *index)
{
    const Target *const target = search->target;
    if (!target || search->kind == SEARCH_SUBTYPES || target->names->len > 1 ||
        target->any_package || (target->member && target->declarations->len == 0))
        return NULL;
    if (target->member)
        return usage_index_users(index, (Slice){NULL, 0}, target->declarations);
    /* A class is also used by way of a subclass that inherits one of its members. */
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    const Summary *const type = search->kind == SEARCH_USES ? target->summary : NULL;
    for (uint32_t i = 0; type && !(type->flags & ACC_FINAL) && i < type->member_count; i++)
        g_ptr_array_add(members, (void *)&type->members[i]);
    return usage_index_users(index, target_class_name(target), members);
}

bool search_class(const Search *search, const ClassFile *cls, UseVisitor visit, void *data,
                  GError **error)
{
    if (!class_name(cls).data)
        return true;
    Asking asking = {search, visit, data};
    switch (search->kind) {
    case SEARCH_USES:
        search_uses(cls, &asking);
        break;
    case SEARCH_STRING:
        search_strings(cls, &asking);
        break;
    case SEARCH_NAME:
        search_names(cls, &asking);
        break;
    case SEARCH_NUMBER:
        uses_walk(cls, &(UseFilter){wants_number, TAGS_NUMBER, WANT_ITSELF, wants_immediate,
                                    pass_on, &asking});
        break;
    case SEARCH_ANNOTATION:
        search_annotations(cls, &asking);
        break;
    case SEARCH_SUBTYPES:
        search_supertypes(cls, &asking);
        break;
    }
    if (asking.error)
        g_propagate_error(error, asking.error);
    return !asking.error;
}
