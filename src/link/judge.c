#include "link/judge.h"

#include "classfile/problem.h"

static void report_damage(ClassCheck *check, const Node *damage)
{
    if (!damage)
        return;
    const Fault fault = {.cause = CAUSE_DAMAGED,
                         .target = {class_name(check->cls)},
                         .target_entry = check->entry,
                         .note = slice_of(node_problem(check->cls, damage)->message)};
    check_add(check, &(LinkFinding){.fault = fault, .offset = damage->offset});
}

bool judge_format(ClassCheck *check)
{
    if (!check->self)
        report_damage(check, class_layout_damage(check->cls) ? class_layout_damage(check->cls)
                                                             : class_damage(check->cls));
    return check->self != NULL;
}

Fault judge_library_format(Checker *checker G_GNUC_UNUSED, const Summary *summary)
{
    Fault fault = fault_in_class(summary->is_cut ? CAUSE_DAMAGED : CAUSE_NONE, summary);
    fault.note = slice_of("part of it cannot be read");
    return fault;
}

static void check_methods(ClassCheck *check, SkimList methods)
{
    const Summary *const self = check->self;
    SkimMember next;
    for (uint32_t i = 0; self->field_count + i < self->member_count &&
                         skim_next_member(check->cls, &methods, &next);
         i++) {
        const SummaryMember *const method = &self->members[self->field_count + i];
        const Fault fault = check_override(check->loader, method);
        if (fault.cause)
            check_add(check, &(LinkFinding){.fault = fault,
                                            .role = ROLE_METHOD,
                                            .site = symbol_of(method),
                                            .offset = next.offset});
        check_code(check, i, &next);
    }
}

void judge_methods(ClassCheck *check)
{
    check->needs_verifying = verify_is_needed(check);
    check_methods(check, skim_class(check->cls).methods);
    if (check->is_damaged)
        report_damage(check, class_damage(check->cls));
}
