/* A method reference, such as Shop::price, calls without an instruction. It gets one. */
#include "classfile/names.h"
#include "classfile/signature.h"
#include "code/idioms/lambda.h"
#include "edit/trap/trap.h"

/* The values that the call site captures must have exactly their types there. */
static void put_descriptor(GString *out, const Lambda *lambda)
{
    const Reference *const target = &lambda->target;
    const bool creates = target->kind == REF_NEW_INVOKE_SPECIAL;
    g_autoptr(GString) all = g_string_new(NULL);
    Signature own;
    signature_split(target->descriptor, SYNTAX_METHOD_DESCRIPTOR, &own);
    if (!creates && target->kind != REF_INVOKE_STATIC)
        g_string_printf(all, name_is_array(target->owner) ? "%.*s" : "L%.*s;",
                        SLICE_ARGS(target->owner));
    put_slice(all, own.types);
    Slice rest = slice_of_string(all), captured = lambda->call.type.types, type;
    while (signature_next_type(&captured, &type))
        signature_next_type(&rest, &type);
    g_string_printf(out, creates ? "(%.*s%.*s)L%.*s;" : "(%.*s%.*s)%.*s",
                    SLICE_ARGS(lambda->call.type.types), SLICE_ARGS(rest),
                    SLICE_ARGS(creates ? target->owner : own.result));
}

static Assembly *bridge_code(const Pass *pass, Draft *draft, Site *site, Slice descriptor)
{
    Assembly *const code = assembly_new(draft);
    Signature types;
    signature_split(descriptor, SYNTAX_METHOD_DESCRIPTOR, &types);
    assembly_member(code, site->item.opcode, &site->used);
    site->item = assembly_take_items(code).items[0];
    if (slice_is(site->used.name, "<init>") && site->hook.comes_after)
        assembly_op(code, OP_NEW, draft_named(draft, TAG_CLASS, site->used.owner));
    for (Slice type; signature_next_type(&types.types, &type);
         code->max_locals += (uint16_t)signature_slots(type))
        assembly_typed(code, OP_ILOAD, type, code->max_locals);
    site_put(pass, code, site);
    assembly_typed(code, OP_IRETURN, types.result, 0);
    return code;
}

static uint16_t call_site_with(Draft *draft, const Lambda *lambda, uint16_t handle)
{
    enum { HANDLE_ARGUMENT = 6 }; /* after the bootstrap method, a count and one argument */
    g_autoptr(GString) bootstrap = g_string_new(NULL);
    put_slice(bootstrap, node_bytes(draft->cls, lambda->call.bootstrap.node));
    set_number(bootstrap, HANDLE_ARGUMENT, handle, 2);
    Reference site = lambda->call.site;
    site.bootstrap = draft_bootstrap(draft, slice_of_string(bootstrap));
    return draft_reference(draft, &site);
}

uint16_t trap_reference(const Pass *pass, Work *work, uint16_t index)
{
    Draft *const draft = work->draft;
    Lambda lambda;
    if (!lambda_read(work->cls, index, &lambda) || lambda.target.kind < REF_INVOKE_VIRTUAL ||
        lambda.target.kind > REF_INVOKE_INTERFACE)
        return index;
    Site site = {{opcode_of_handle(lambda.target.kind)}, lambda.target};
    if (!trap_means(pass, site.item.opcode, &site.used) ||
        !hook_find(pass, site.item.opcode, &site.used, &site.hook, &draft->error))
        return index;
    if (lambda_deserializer(work->cls) &&
        slice_is(lambda.call.bootstrap.method.name, "altMetafactory")) {
        g_free(work->note);
        work->note =
            g_strdup("a serializable method reference is not trapped, as its name is stored");
        return index;
    }
    g_autoptr(GString) descriptor = g_string_new(NULL);
    g_autoptr(GString) name = g_string_new(NULL);
    put_descriptor(descriptor, &lambda);
    const Summary *const own = draft_summary(draft);
    g_string_printf(name, "lambda$trap$%u", index);
    while (summary_member(own, true, slice_of_string(name), (Slice){NULL, 0}))
        g_string_append_c(name, '0');
    const Reference bridge = {summary_is_interface(own) ? TAG_INTERFACE_METHODREF : TAG_METHODREF,
                              .owner = own->name, slice_of_string(name),
                              slice_of_string(descriptor)};
    draft_put_method(
        draft, NULL,
        &(MethodHead){ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC, bridge.name, bridge.descriptor},
        bridge_code(pass, draft, &site, bridge.descriptor));
    return call_site_with(draft, &lambda,
                          draft_handle(draft, REF_INVOKE_STATIC, draft_reference(draft, &bridge)));
}
