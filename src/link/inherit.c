#include "code/idioms/lambda.h"
#include "link/check_private.h"
#include "program/ancestry.h"

static Fault two_defaults(const Selection *selection)
{
    Fault fault = fault_in_member(CAUSE_TWO_DEFAULTS, selection->method);
    fault.other = symbol_of(selection->rival);
    return fault;
}

/* What a call of `method` on an instance of `receiver` throws. Several supertypes may declare one
 * method, so a fault is given only for the declaration that the selection ends on. */
static Fault selection_fault(Loader *loader, const Summary *receiver, const SummaryMember *method)
{
    const Selection selection = resolve_select(loader, receiver, method);
    if (selection.status == SELECT_CONFLICT && selection.method == method)
        return two_defaults(&selection);
    if (selection.status == SELECT_ABSTRACT && selection.method == method)
        return fault_in_member(CAUSE_NOT_IMPLEMENTED, method);
    if (selection.status != SELECT_FOUND || !summary_is_interface(member_owner(method)) ||
        (selection.method->flags & ACC_PUBLIC))
        return (Fault){0};
    Fault fault = fault_in_member(CAUSE_WEAK_IMPLEMENTATION, method);
    fault.other = symbol_of(selection.method);
    return fault;
}

/* The methods of a class and of its supertypes that may be left without a body. */
static GPtrArray *open_methods(Loader *loader, const Summary *summary)
{
    GPtrArray *const methods = g_ptr_array_new();
    g_auto(Ancestry) ancestry = ancestry_of(loader, summary);
    const uint32_t count = ancestry.missing || ancestry.circular ? 0 : ancestry.count;
    for (uint32_t i = 0; i < count; i++) {
        const Summary *const type = ancestry.items[i].summary;
        if (type->is_cut) {
            g_ptr_array_set_size(methods, 0);
            break;
        }
        if (!(type->flags & (ACC_ABSTRACT | ACC_INTERFACE)))
            continue;
        for (uint32_t m = type->field_count; m < type->member_count; m++) {
            const SummaryMember *const method = &type->members[m];
            if ((summary_is_interface(type) || (method->flags & ACC_ABSTRACT)) &&
                summary_member_is_virtual(method))
                g_ptr_array_add(methods, (void *)method);
        }
    }
    return methods;
}

/* A near miss is the method that was written for the old descriptor, and so overrides nothing. */
static void find_stale_implementation(ClassCheck *check, Fault *fault)
{
    const SummaryMember *method =
        summary_member(check->self, true, fault->target.name, (Slice){NULL, 0});
    for (; method && !fault->near_kind; method = summary_next_overload(method)) {
        g_autoptr(GPtrArray) overridden = resolve_overridden(check->loader, method);
        if (overridden->len == 0 &&
            !slice_equal(member_descriptor(method), fault->target.descriptor)) {
            fault->near_kind = NEAR_DESCRIPTOR;
            fault->near = symbol_of(method);
            fault->near_entry = check->entry;
        }
    }
}

void check_inherited(ClassCheck *check, uint32_t offset)
{
    const Summary *const self = check->self;
    if (self->flags & (ACC_ABSTRACT | ACC_INTERFACE))
        return;
    /* What a concrete superclass leaves open is that class's own fault. */
    const Summary *const super = loader_superclass(check->loader, self);
    if (self->interfaces.count == 0 && super && !(super->flags & ACC_ABSTRACT))
        return;
    g_autoptr(GPtrArray) methods = open_methods(check->loader, self);
    for (uint32_t i = 0; i < methods->len; i++) {
        LinkFinding finding = {.fault = selection_fault(check->loader, self, methods->pdata[i]),
                               .offset = offset};
        if (finding.fault.cause == CAUSE_NOT_IMPLEMENTED)
            find_stale_implementation(check, &finding.fault);
        check_add(check, &finding);
    }
}

/* An interface may declare equals() again, which a lambda still gets from Object. */
static bool is_in_object(ClassCheck *check, const SummaryMember *method)
{
    const Summary *const object = loader_superclass(check->loader, member_owner(method));
    return object && summary_member(object, true, member_name(method), member_descriptor(method));
}

Fault check_lambda(ClassCheck *check, uint32_t index)
{
    Lambda lambda;
    const Reference *const own = &lambda.implemented;
    const Summary *type = NULL;
    if (!lambda_read(check->cls, index, &lambda) || check_loading(check, own->owner, &type).cause ||
        !type)
        return (Fault){0};
    if (!summary_is_interface(type))
        return fault_in_class(CAUSE_LAMBDA_OF_CLASS, type);
    if (type->is_sealed)
        return fault_in_class(CAUSE_LAMBDA_OF_SEALED, type);

    g_autoptr(GPtrArray) methods = open_methods(check->loader, type);
    for (uint32_t i = 0; i < methods->len; i++) {
        const SummaryMember *const method = methods->pdata[i];
        if (!(method->flags & ACC_ABSTRACT) || is_in_object(check, method) ||
            (slice_equal(member_name(method), own->name) &&
             lambda_has_descriptor(check->cls, &lambda, member_descriptor(method))) ||
            selection_fault(check->loader, type, method).cause != CAUSE_NOT_IMPLEMENTED)
            continue;
        Fault fault = fault_in_member(CAUSE_NOT_IN_LAMBDA, method);
        fault.other = (Symbol){type->name, own->name, own->descriptor};
        return fault;
    }
    return (Fault){0};
}

Fault check_super_call(ClassCheck *check, const Linked *linked)
{
    /* Whichever superclass is named, the search starts at the direct one. */
    const Summary *const start =
        linked->summary == check->self || summary_is_interface(linked->summary)
            ? linked->summary
            : loader_superclass(check->loader, check->self);
    if (!start || !summary_member_is_virtual(linked->member))
        return (Fault){0};
    const Selection selection = resolve_select(check->loader, start, linked->member);
    if (selection.status == SELECT_CONFLICT)
        return two_defaults(&selection);
    if (selection.status != SELECT_ABSTRACT || !selection.method)
        return (Fault){0};
    Fault fault = fault_in_member(CAUSE_ABSTRACT_CALL, selection.method);
    fault.other = fault.target;
    return fault;
}
