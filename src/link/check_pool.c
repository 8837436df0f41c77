#include "classfile/link.h"
#include "classfile/names.h"
#include "link/judge.h"
#include "link/loading.h"

enum { FIRST_STRICT_FINAL_MAJOR = 53 };

const Summary *check_find(ClassCheck *check, Slice name)
{
    return slice_equal(name, check->self->name) ? check->self : loader_find(check->loader, name);
}

/* The class's own faults are reported where it declares them, not at each use of itself. */
static const Fault *load_fault(ClassCheck *check, const Summary *summary)
{
    return summary == check->self ? NULL : check_load(check->checker, summary);
}

Fault check_loading(ClassCheck *check, Slice name, const Summary **summary)
{
    *summary = check->self;
    return slice_equal(name, check->self->name) ? (Fault){0}
                                                : check_named(check->checker, name, summary);
}

/* A JVM stops at the first fault, but one that is mild or told elsewhere should hide no other. */
static bool gives_way(const ClassCheck *check, const Fault *fault)
{
    return fault->is_warning || check_is_told_with_input(check->checker, fault);
}

static void offer(ClassCheck *check, Linked *linked, const Fault *fault)
{
    if (!fault || !fault->cause || (linked->fault && !gives_way(check, linked->fault)))
        return;
    Fault *const kept = g_memdup2(fault, sizeof *fault);
    if (kept->index == 0)
        kept->index = (uint16_t)(linked - check->linked);
    g_ptr_array_add(check->faults, kept);
    linked->fault = kept;
}

static void offer_deprecation(ClassCheck *check, Linked *linked, const Summary *summary,
                              const SummaryMember *member)
{
    if (!check->checker->deprecations || (linked->fault && !linked->fault->is_warning))
        return;
    const Fault fault = judge_deprecation(check, summary, member);
    offer(check, linked, &fault);
}

static const Summary *link_class(ClassCheck *check, Linked *linked, Slice name)
{
    const Summary *const summary = check_find(check, name);
    if (summary)
        offer(check, linked, load_fault(check, summary));
    const Fault fault = summary ? check_class_access(check->checker, check->self, summary)
                                : check_missing_class(check->checker, name);
    offer(check, linked, &fault);
    offer_deprecation(check, linked, summary, NULL);
    return summary;
}

typedef struct {
    ClassCheck *check;
    Linked *linked;
} TypeWalk;

static void link_part(TypePart part, Slice text, void *data)
{
    const TypeWalk *const walk = data;
    if (part == PART_CLASS)
        link_class(walk->check, walk->linked, text);
}

/* A call alone loads none of the classes in its descriptor; a MethodType loads them all. */
static void link_descriptor(ClassCheck *check, Linked *linked, Slice descriptor)
{
    check_walk_descriptor(descriptor, link_part, &(TypeWalk){check, linked});
}

static Fault member_fault(Cause cause, const Reference *reference, const Linked *linked)
{
    return (Fault){.cause = cause,
                   .target = {reference->owner, reference->name, reference->descriptor},
                   .target_entry =
                       (linked->member ? member_owner(linked->member) : linked->summary)->entry,
                   .other = linked->member ? symbol_of(linked->member) : (Symbol){{0}}};
}

static void link_member(ClassCheck *check, Linked *linked, uint32_t index,
                        const Reference *reference)
{
    const Linked *const named = check_resolve(check, read_u2(pool_payload(check->cls, index)));
    offer(check, linked, named->fault);
    if (named->fault && named->summary && fault_is_endless(load_fault(check, named->summary)))
        return;
    const Resolution found =
        resolve_reference(check->loader, named->summary ? named->summary : check->self, reference);
    if (found.status == RESOLVE_NO_CLASS)
        return;
    linked->summary = found.start;
    linked->member = found.missing.data ? NULL : found.member;
    Cause cause = CAUSE_NONE;
    if (found.wrong_kind) {
        cause = summary_is_interface(found.start) ? CAUSE_NOW_INTERFACE : CAUSE_NOW_CLASS;
    } else if (found.status == RESOLVE_NO_MEMBER) {
        /* A stub lacks what its own package may use. */
        if (check->checker->api && found.start->in_jdk &&
            slice_equal(name_package(found.start->name), name_package(check->self->name)))
            return;
        const Fault fault = judge_absence(
            check->checker, check_missing_member(check->loader, found.start, reference));
        offer(check, linked, &fault);
    } else if (name_is_array(reference->owner) && slice_is(reference->name, "clone")) {
        linked->member = NULL; /* it is Object's, but public */
    } else if (linked->member) {
        cause = check_member_access(check->loader, check->self, found.start, found.member);
        offer_deprecation(check, linked, member_owner(found.member), found.member);
    }
    if (cause) {
        const Fault fault = member_fault(cause, reference, linked);
        offer(check, linked, &fault);
    }
    if (found.is_polymorphic)
        link_descriptor(check, linked, reference->descriptor);
}

static void link_handle(ClassCheck *check, Linked *linked, uint32_t index, const Reference *handle)
{
    static const Opcode behaves_as[] = {
        [REF_GET_FIELD] = OP_GETFIELD,
        [REF_GET_STATIC] = OP_GETSTATIC,
        [REF_PUT_FIELD] = OP_PUTFIELD,
        [REF_PUT_STATIC] = OP_PUTSTATIC,
        [REF_INVOKE_VIRTUAL] = OP_INVOKEVIRTUAL,
        [REF_INVOKE_STATIC] = OP_INVOKESTATIC,
        [REF_INVOKE_SPECIAL] = OP_INVOKESPECIAL,
        [REF_NEW_INVOKE_SPECIAL] = OP_INVOKESPECIAL,
        [REF_INVOKE_INTERFACE] = OP_INVOKEINTERFACE,
    };

    const uint16_t member = read_u2(pool_payload(check->cls, index) + 1);
    const Slice no_method = slice_of("");
    Fault fault;
    if (check_operand(check, behaves_as[handle->kind], member, no_method, &fault))
        offer(check, linked, &fault);
    if (handle->kind == REF_NEW_INVOKE_SPECIAL &&
        check_operand(check, OP_NEW, read_u2(pool_payload(check->cls, member)), no_method, &fault))
        offer(check, linked, &fault);
    link_descriptor(check, linked, handle->descriptor);
}

static void link_dynamic(ClassCheck *check, Linked *linked, uint32_t index,
                         const Reference *reference)
{
    const ClassFile *const cls = check->cls;
    const Node *const bootstrap = link_bootstrap_method(cls, reference->bootstrap);
    if (!bootstrap)
        return;
    offer(check, linked, check_resolve(check, node_u2(cls, bootstrap, F_BOOTSTRAP_REF))->fault);
    link_descriptor(check, linked, reference->descriptor);
    NODE_FOR_EACH (argument, cls, node_child(cls, bootstrap, F_BOOTSTRAP_ARGUMENTS))
        offer(check, linked, check_resolve(check, node_pool_index(argument))->fault);
    const Fault fault = check_lambda(check, index);
    offer(check, linked, &fault);
}

static void link_entry(ClassCheck *check, Linked *linked, uint32_t index)
{
    const ClassFile *const cls = check->cls;
    const Tag tag = pool_tag(cls, index);
    const Slice text = pool_text(cls, index);
    Reference reference;
    if (tag == TAG_METHOD_TYPE || (tag == TAG_CLASS && name_is_array(text)))
        link_descriptor(check, linked, text);
    else if (tag == TAG_CLASS && text.length > 0)
        linked->summary = link_class(check, linked, text);

    else if (tag == TAG_NAME_AND_TYPE || !pool_reference(cls, index, &reference))
        return;
    else if (tag == TAG_METHOD_HANDLE)
        link_handle(check, linked, index, &reference);
    else if (pool_is(cls, index, TAGS_DYNAMIC))
        link_dynamic(check, linked, index, &reference);
    else
        link_member(check, linked, index, &reference);
}

const Linked *check_resolve(ClassCheck *check, uint32_t index)
{
    index = index < check->cls->pool_readable ? index : 0;
    Linked *const linked = &check->linked[index];
    if (linked->is_known || check->depth > CLASS_NESTING_LIMIT)
        return linked;
    /* Set first, which also ends a cycle of dynamic constants. */
    linked->is_known = true;
    check->depth++;
    link_entry(check, linked, index);
    check->depth--;
    return linked;
}

static Cause final_write(const ClassCheck *check, const SummaryMember *field, Slice method)
{
    if (!same_class(member_owner(field), check->self))
        return CAUSE_FINAL_FIELD;
    return check->cls->major < FIRST_STRICT_FINAL_MAJOR ||
                   slice_is(method, field->flags & ACC_STATIC ? "<clinit>" : "<init>")
               ? CAUSE_NONE
               : CAUSE_FINAL_FIELD_LATE;
}

static Cause use_cause(const ClassCheck *check, Opcode opcode, const SummaryMember *member,
                       Slice method)
{
    const bool as_static =
        opcode == OP_GETSTATIC || opcode == OP_PUTSTATIC || opcode == OP_INVOKESTATIC;
    if (as_static != ((member->flags & ACC_STATIC) != 0))
        return as_static ? CAUSE_NOT_STATIC : CAUSE_NOW_STATIC;
    if ((opcode == OP_PUTFIELD || opcode == OP_PUTSTATIC) && (member->flags & ACC_FINAL))
        return final_write(check, member, method);
    return CAUSE_NONE;
}

/* What the instruction asks of an entry that has resolved. False if it asks nothing amiss. */
static bool use_fault(ClassCheck *check, Opcode opcode, uint16_t index, Slice method, Fault *fault)
{
    const Linked *const linked = check_resolve(check, index);
    const Summary *const summary = linked->summary;
    if (opcode == OP_NEW && summary && (summary->flags & (ACC_ABSTRACT | ACC_INTERFACE))) {
        *fault = fault_in_class(
            summary_is_interface(summary) ? CAUSE_NEW_INTERFACE : CAUSE_NEW_ABSTRACT, summary);
        return true;
    }
    if (!linked->member)
        return false;
    const Cause cause = use_cause(check, opcode, linked->member, method);
    Reference reference;
    if (cause && pool_reference(check->cls, index, &reference))
        *fault = member_fault(cause, &reference, linked);
    else if (opcode == OP_INVOKESPECIAL && !slice_has_prefix(member_name(linked->member), "<"))
        *fault = check_super_call(check, linked);
    else
        return false;
    return fault->cause != CAUSE_NONE;
}

bool check_operand(ClassCheck *check, Opcode opcode, uint16_t index, Slice method, Fault *fault)
{
    const Fault *const own = check_resolve(check, index)->fault;
    if ((!own || gives_way(check, own)) && use_fault(check, opcode, index, method, fault)) {
        fault->index = index;
        return true;
    }
    if (own)
        *fault = *own;
    return own != NULL;
}
