/* The instructions that take the place of one use. None of them jumps, so stack maps stay valid. */
#include "classfile/names.h"
#include "classfile/signature.h"
#include "edit/trap/trap.h"

/* Moves the values of a list of types from the stack to the locals from `slot` on. */
static void store_all(Assembly *code, Slice types, uint32_t slot)
{
    Slice type;
    if (!signature_next_type(&types, &type))
        return;
    store_all(code, types, slot + signature_slots(type));
    assembly_typed(code, OP_ISTORE, type, slot);
}

/* Gives the slot after them. */
static uint32_t load_all(Assembly *code, Slice types, uint32_t slot)
{
    for (Slice type; signature_next_type(&types, &type); slot += signature_slots(type))
        assembly_typed(code, OP_ILOAD, type, slot);
    return slot;
}

static void call_hook(const Pass *pass, Assembly *code, const Site *site, Slice result)
{
    const Slice given = slice_tail(site->hook.method.descriptor, ')');
    assembly_member(code, OP_INVOKESTATIC, &site->hook.method);
    if (result.length > 1 && !pass_is_subtype(pass, given, result))
        assembly_op(code, OP_CHECKCAST,
                    draft_named(code->draft, TAG_CLASS,
                                name_is_array(result) ? result : name_in_descriptor(result)));
}

static void put_field(const Pass *pass, Assembly *code, const Site *site)
{
    const Opcode opcode = site->item.opcode;
    const Slice type = site->used.descriptor;
    if (opcode == OP_PUTFIELD) {
        store_all(code, type, code->max_locals);
        assembly_op(code, site->hides_receiver ? OP_ACONST_NULL : OP_DUP, 0);
        load_all(code, type, code->max_locals);
    } else if (opcode == OP_GETFIELD) {
        assembly_op(code, OP_DUP, 0);
    }
    const bool reads = opcode == OP_GETFIELD || opcode == OP_GETSTATIC;
    if (reads)
        assembly_add(code, site->item);
    call_hook(pass, code, site, type);
    if (!reads)
        assembly_add(code, site->item);
}

static void put_call(const Pass *pass, Assembly *code, const Site *site, Slice arguments,
                     Slice result)
{
    if (site->hook.comes_after) {
        store_all(code, arguments, code->max_locals);
        if (site->item.opcode != OP_INVOKESTATIC)
            assembly_op(code, OP_DUP, 0);
        const uint32_t slot = load_all(code, arguments, code->max_locals);
        assembly_add(code, site->item);
        store_all(code, result, slot);
        load_all(code, arguments, code->max_locals);
        load_all(code, result, slot);
    }
    call_hook(pass, code, site, result);
}

/* What the hook gives takes the place of the object that is left on the stack. */
static void put_leftovers(Assembly *code, const Site *site)
{
    const uint32_t copies = site->creation == CREATION_GONE     ? 0
                            : site->creation == CREATION_DOUBLE ? 2 - site->hook.comes_after
                                                                : 1 - site->hook.comes_after;
    for (uint32_t i = 0; i < copies; i++) {
        assembly_op(code, OP_SWAP, 0);
        assembly_op(code, OP_POP, 0);
    }
    if (site->creation == CREATION_SINGLE)
        assembly_op(code, OP_POP, 0);
}

void site_put(const Pass *pass, Assembly *code, const Site *site)
{
    if (site->used.tag == TAG_FIELDREF) {
        put_field(pass, code, site);
        return;
    }
    Signature types;
    signature_split(site->used.descriptor, SYNTAX_METHOD_DESCRIPTOR, &types);
    const bool creates = slice_is(site->used.name, "<init>");
    g_autofree char *made = g_strdup_printf("L%.*s;", SLICE_ARGS(site->used.owner));
    put_call(pass, code, site, types.types, creates ? slice_of(made) : types.result);
    if (creates)
        put_leftovers(code, site);
}
