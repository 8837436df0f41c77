#include "link/judge.h"

#include "classfile/format.h"
#include "input/open_class.h"

Fault judge_explain(Fault fault, const char *note, const char *fix)
{
    fault.note = slice_of(note);
    return fix ? fault_advise(fault, slice_of(fix)) : fault;
}

static Cause cause_of(const Refusal *refusal)
{
    static const Cause BY_KIND[] = {CAUSE_DAMAGED, CAUSE_NO_VERSION, CAUSE_IS_MODULE};
    return BY_KIND[refusal->kind];
}

bool judge_format(ClassCheck *check)
{
    Refusal refusal;
    if (format_check(check->cls, check->checker->release, &refusal))
        return true;
    const ClassFile *const cls = check->cls;
    const Node *const place = node_at_offset(cls, refusal.offset);
    const Node *attribute = place;
    while (attribute && !node_field(attribute)->places)
        attribute = attribute->parent;
    g_autofree char *note =
        g_strdup_printf("at 0x%04X%s%s: %s", refusal.offset, attribute ? ", in " : "",
                        attribute ? field_name(attribute->field) : "", refusal.message);
    const Fault fault = {
        .cause = cause_of(&refusal), .target = {class_name(cls)}, .target_entry = check->entry};
    LinkFinding finding = {.fault = judge_explain(fault, note, refusal.fix),
                           .offset = refusal.offset};
    const Node *const owner = node_ancestor(place, F_METHOD_INFO);
    Member method;
    if (owner && member_read(cls, owner, &method))
        finding.site = (Symbol){.name = method.name, .descriptor = method.descriptor};
    check_add(check, &finding);
    return false;
}

Fault judge_library_format(Checker *checker, const Summary *summary)
{
    /* An input is told of in its own right. */
    const bool is_checked = loader_is_input(checker->loader, summary->entry) &&
                            inputs_selects(checker->inputs, summary->name);
    g_auto(OpenClass) open = {0};
    Refusal refusal;
    if ((is_checked && !summary->is_cut) || !open_class(summary->entry, &open) ||
        format_check(open.cls, checker->release, &refusal))
        return (Fault){0};
    Fault fault = fault_in_class(cause_of(&refusal), summary);
    fault.note = slice_of(g_intern_string(refusal.message));
    return fault;
}

void judge_methods(ClassCheck *check)
{
    const Summary *const self = check->self;
    SkimMember next;
    SkimList methods = skim_class(check->cls).methods;
    for (uint32_t i = self->field_count;
         i < self->member_count && skim_next_member(check->cls, &methods, &next); i++) {
        const Fault fault = check_override(check->loader, &self->members[i]);
        if (fault.cause)
            check_add(check, &(LinkFinding){.fault = fault,
                                            .role = ROLE_METHOD,
                                            .site = symbol_of(&self->members[i]),
                                            .offset = next.offset});
        judge_references(check, &next);
    }
    judge_declarations(check);
    judge_verify(check);
}
