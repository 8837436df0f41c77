/* Uses of what is deprecated. Summaries do not know that, so such classes are read again. */
#include "link/judge.h"

#include "classfile/names.h"
#include "input/open_class.h"
#include "program/ancestry.h"

static bool is_for_removal(const ClassFile *cls, const Node *owner)
{
    const Node *const annotations = node_attribute(cls, owner, F_VISIBLE_ANNOTATIONS);
    bool follows_name = false;
    for (const Node *node = annotations; node; node = node_next(cls, node, annotations)) {
        const uint16_t index = node_pool_index(node);
        if (follows_name && pool_tag(cls, index) == TAG_INTEGER)
            return read_u4(pool_payload(cls, index)) != 0;
        follows_name = index ? slice_is(pool_utf8(cls, index), "forRemoval") : follows_name;
    }
    return false;
}

static Cause cause_at(const ClassFile *cls, const Node *owner)
{
    return !node_attribute(cls, owner, F_DEPRECATED) ? CAUSE_NONE
           : is_for_removal(cls, owner)              ? CAUSE_FOR_REMOVAL
                                                     : CAUSE_DEPRECATED;
}

/* One for each member, and then one for the class. */
static Cause *read_causes(const Summary *summary)
{
    Cause *const causes = g_new0(Cause, summary->member_count + 1);
    g_auto(OpenClass) open = {0};
    if (!open_class(summary->entry, &open))
        return causes;
    const Nodes lists[] = {class_members(open.cls, F_FIELDS), class_members(open.cls, F_METHODS)};
    for (uint32_t i = 0; i < summary->member_count; i++) {
        const Nodes list = lists[summary->members[i].is_method];
        const uint32_t position = summary_member_position(&summary->members[i]);
        causes[i] = position < list.count ? cause_at(open.cls, &list.items[position]) : CAUSE_NONE;
    }
    causes[summary->member_count] = cause_at(open.cls, class_root(open.cls));
    return causes;
}

static Slice outermost(Slice name)
{
    const uint8_t *const dollar = memchr(name.data + 1, '$', name.length - 1);
    return (Slice){name.data, dollar ? (uint32_t)(dollar - name.data) : name.length};
}

Fault judge_deprecation(ClassCheck *check, const Summary *summary, const SummaryMember *member)
{
    Checker *const checker = check->checker;
    if (!checker->deprecations || !summary || summary->name.length == 0 ||
        slice_equal(outermost(summary->name), outermost(check->self->name)))
        return (Fault){0};
    LOCK_SCOPE(&checker->catalog_lock);
    Cause *causes = g_hash_table_lookup(checker->deprecations, summary);
    if (!causes)
        g_hash_table_insert(checker->deprecations, (void *)summary, causes = read_causes(summary));
    Fault fault = member ? fault_in_member(causes[member - summary->members], member)
                         : fault_in_class(causes[summary->member_count], summary);
    fault.is_warning = true;
    return fault;
}

typedef struct {
    ClassCheck *check;
    LinkFinding finding;
} Declaration;

static void add(Declaration *declaration, const Summary *summary, const SummaryMember *member)
{
    declaration->finding.fault = judge_deprecation(declaration->check, summary, member);
    check_add(declaration->check, &declaration->finding);
}

static void add_type(TypePart part, Slice name, void *data)
{
    Declaration *const declaration = data;
    if (part == PART_CLASS)
        add(declaration, check_find(declaration->check, name), NULL);
}

static void add_overridden(Declaration *declaration, const Ancestry *ancestry,
                           const SummaryMember *method)
{
    for (uint32_t i = 1; i < ancestry->count; i++) {
        const Summary *const type = ancestry->items[i].summary;
        const SummaryMember *const other =
            type ? summary_member(type, true, member_name(method), member_descriptor(method))
                 : NULL;
        if (other && summary_member_is_virtual(other)) {
            add(declaration, type, other);
            return;
        }
    }
}

/* Such as the type of a variable, which only a stack map names. */
static void add_other_classes(ClassCheck *check)
{
    const ClassFile *const cls = check->cls;
    for (uint32_t index = 1; index < cls->pool_count; index++) {
        if (pool_tag(cls, index) == TAG_CLASS && !check->linked[index].is_known)
            add(&(Declaration){check, {.offset = cls->pool_offsets[index]}},
                check_find(check, name_element(pool_class_name(cls, index))), NULL);
    }
}

void judge_declarations(ClassCheck *check)
{
    if (!check->checker->deprecations)
        return;
    add_other_classes(check);
    const Summary *const self = check->self;
    g_auto(Ancestry) ancestry = ancestry_of(check->loader, self);
    Skim skim = skim_class(check->cls);
    SkimMember next;
    for (const SummaryMember *member = self->members; member < self->members + self->member_count;
         member++) {
        if (!skim_next_member(check->cls, member->is_method ? &skim.methods : &skim.fields, &next))
            return;
        Declaration declaration = {check,
                                   {.role = member->is_method ? ROLE_METHOD : ROLE_CLASS,
                                    .site = symbol_of(member),
                                    .offset = next.offset}};
        check_walk_descriptor(member_descriptor(member), add_type, &declaration);
        if (member->is_method && summary_member_is_virtual(member))
            add_overridden(&declaration, &ancestry, member);
    }
}
