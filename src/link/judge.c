#include "link/judge.h"

#include "classfile/format.h"
#include "input/open_class.h"

Slice judge_words(GString *out, const char *message, const char *fix)
{
    g_string_printf(out, "%s%s%s", message, fix ? "; " : "", fix ? fix : "");
    return slice_of_string(out);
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
        return check->self != NULL;
    g_autoptr(GString) words = g_string_new(NULL);
    const Fault fault = {.cause = cause_of(&refusal),
                         .target = {class_name(check->cls)},
                         .target_entry = check->entry,
                         .note = judge_words(words, refusal.message, refusal.fix)};
    check_add(check, &(LinkFinding){.fault = fault, .offset = refusal.offset});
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
