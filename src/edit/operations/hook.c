/* --hook. */
#include "classfile/code.h"
#include "classfile/version.h"
#include "edit/draft/assembly.h"
#include "edit/pass.h"
#include "program/resolve.h"

/* The plan is the hook's Reference. */
static bool prepare(Pass *pass, GError **error)
{
    const char *const typed = pass->edit->values[0];
    const char *const equals = strrchr(typed, '=');
    g_auto(TypedName) called = {0};
    if (!equals || !typed_name_read_member(&called, equals + 1) || !called.owner)
        return refuse(error, "expected MEMBER=CLASS#METHOD, such as 'main=pkg.Trace#enter'");
    Reference *const hook = pass->plan;
    hook->owner = pass_class_name(pass, called.owner, AMONG_APPLICATION, error);
    hook->name = pass_text(pass, called.member);
    hook->descriptor = slice_of("(Ljava/lang/String;)V");
    if (!typed_name_fits(&called, hook->descriptor))
        return refuse(error, "a hook takes one String, and returns nothing");
    if (!hook->owner.data || !pass_check_name(hook->name, true, error))
        return false;
    const Summary *const owner = loader_find(pass->loader, hook->owner);
    hook->tag = owner && summary_is_interface(owner) ? TAG_INTERFACE_METHODREF : TAG_METHODREF;
    const SummaryMember *const found =
        owner ? resolve_method(pass->loader, owner, hook->name, hook->descriptor).member : NULL;
    if (owner && !(found && (found->flags & ACC_STATIC)))
        return refuse(error, "%.*s has no static void %.*s(String)", SLICE_ARGS(hook->owner),
                      SLICE_ARGS(hook->name));
    return pass_read_member(pass, typed, (size_t)(equals - typed), error);
}

static void hook_method(const Reference *hook, Draft *draft, const Member *member)
{
    Assembly *const code = assembly_read(draft, member->node);
    if (!code)
        return;
    const CodeItems items = assembly_take_items(code);
    assembly_op(code, OP_LDC, draft_named(draft, TAG_STRING, member->name));
    assembly_member(code, OP_INVOKESTATIC, hook);
    for (uint32_t i = 0; i < items.count; i++)
        assembly_add(code, items.items[i]);
    code->keeps_types = true;
    code->max_stack = MAX(code->max_stack, 1);
    draft_set_code(draft, member->node, code);
}

static void change(const Pass *pass, Work *work)
{
    const Reference *const hook = pass->plan;
    const bool in_hook_class = slice_equal(class_name(work->cls), hook->owner);
    /* Whatever the hook calls in its own class would call it back. */
    if (in_hook_class && slice_is(pass->member, "*"))
        return;
    g_autoptr(GArray) members = pass_members(pass, work);
    work->matched = false;
    for (guint i = 0; i < members->len; i++) {
        const Member *const member = &g_array_index(members, Member, i);
        if (in_hook_class && slice_equal(member->name, hook->name) &&
            slice_equal(member->descriptor, hook->descriptor))
            refuse(&work->draft->error, "the hook would call itself without end");
        if (code_attribute(work->cls, member->node))
            hook_method(hook, work->draft, member);
    }
    if (draft_is_used(work->draft) && hook->tag == TAG_INTERFACE_METHODREF &&
        work->cls->major < JAVA_8)
        refuse(&work->draft->error, "before Java 8, no class can call an interface's static "
                                    "method");
}

const Operation hook_operation = {COVERS_SELECTED,
                                  sizeof(Reference),
                                  prepare,
                                  change,
                                  .unmatched = "no selected class has such a method with a body",
                                  true};
