/* A hook takes the receiver, the values and perhaps the result, and gives the result. */
#include "classfile/names.h"
#include "classfile/signature.h"
#include "edit/trap/trap.h"

static void put_class(GString *out, Slice name)
{
    g_string_append_printf(out, name_is_array(name) ? "%.*s" : "L%.*s;", SLICE_ARGS(name));
}

/* The descriptor of a hook that sees all with its exact type. */
static void put_descriptor(GString *out, Opcode opcode, const Reference *used, bool comes_after)
{
    const bool creates = slice_is(used->name, "<init>");
    Signature types = {.result = used->descriptor};
    if (used->tag != TAG_FIELDREF)
        signature_split(used->descriptor, SYNTAX_METHOD_DESCRIPTOR, &types);
    g_string_assign(out, "(");
    if (!creates && opcode != OP_INVOKESTATIC && opcode >= OP_GETFIELD)
        put_class(out, used->owner);
    put_slice(out, types.types);
    for (uint32_t place = !comes_after; place < 2; place++) {
        g_string_append(out, place == 1 ? ")" : "");
        if (creates)
            put_class(out, used->owner);
        else
            put_slice(out, types.result);
    }
}

/* It may take supertypes, and give any reference that a cast can make the right one. */
static bool serves(const Pass *pass, Slice offered, Slice exact)
{
    Signature hook, site;
    if (!signature_split(offered, SYNTAX_METHOD_DESCRIPTOR, &hook) ||
        !signature_split(exact, SYNTAX_METHOD_DESCRIPTOR, &site))
        return false;
    for (Slice given, taken; signature_next_type(&site.types, &given);) {
        if (!signature_next_type(&hook.types, &taken) ||
            !(slice_equal(given, taken) || pass_is_subtype(pass, given, taken)))
            return false;
    }
    return hook.types.length == 0 && (slice_equal(hook.result, site.result) ||
                                      pass_is_subtype(pass, hook.result, site.result) ||
                                      pass_is_subtype(pass, site.result, hook.result));
}

/* Of several, the one that Java would pick. */
static const SummaryMember *find_overload(const Pass *pass, Slice exact)
{
    const TrapPlan *const plan = pass->plan;
    const SummaryMember *best = NULL;
    for (const SummaryMember *one = summary_member(plan->hooks, true, plan->hook_name, (Slice){0});
         one; one = summary_next_overload(one)) {
        if ((one->flags & ACC_STATIC) && serves(pass, member_descriptor(one), exact) &&
            (!best || serves(pass, member_descriptor(best), member_descriptor(one))))
            best = one;
    }
    return best;
}

static void put_declaration(GString *out, const Pass *pass, Slice descriptor)
{
    Signature types;
    signature_split(descriptor, SYNTAX_METHOD_DESCRIPTOR, &types);
    g_autofree char *result = signature_java_name(types.result);
    g_string_append_printf(out, "public static %s %.*s(", result,
                           SLICE_ARGS(((const TrapPlan *)pass->plan)->hook_name));
    for (Slice type; signature_next_type(&types.types, &type);) {
        g_autofree char *name = signature_java_name(type);
        g_string_append_printf(out, "%s%s", name, types.types.length > 0 ? ", " : "");
    }
    g_string_append_c(out, ')');
}

static bool refuse_hook(const Pass *pass, Opcode opcode, const Reference *used, GError **error)
{
    const TrapPlan *const plan = pass->plan;
    const bool is_field = used->tag == TAG_FIELDREF;
    const bool creates = slice_is(used->name, "<init>");
    /* One hook serves the uses through all subtypes. */
    Reference general = *used;
    if (plan->target->declarations && plan->target->declarations->len > 0 && !creates)
        general.owner = member_owner(plan->target->declarations->pdata[0])->name;
    g_autoptr(GString) descriptor = g_string_new(NULL);
    g_autoptr(GString) wanted = g_string_new(NULL);
    put_descriptor(descriptor, opcode, &general, is_field);
    put_declaration(wanted, pass, slice_of_string(descriptor));
    if (!is_field)
        g_string_append(wanted, creates ? ", which makes the object" : ", which runs in its place");
    if (!is_field && (creates || !slice_has_suffix(used->descriptor, ")V"))) {
        put_descriptor(descriptor, opcode, &general, true);
        put_declaration(g_string_append(wanted, "; or "), pass, slice_of_string(descriptor));
        g_string_append(wanted, ", which runs after it and gets the result");
    }
    g_autofree char *hooks = name_dotted(plan->hooks->name);
    return refuse(error, "for %s %.*s:%.*s, %s needs %s", is_field ? "the field" : "a call of",
                  SLICE_ARGS(used->name), SLICE_ARGS(used->descriptor), hooks, wanted->str);
}

bool hook_find(const Pass *pass, Opcode opcode, const Reference *used, Hook *hook, GError **error)
{
    const TrapPlan *const plan = pass->plan;
    const bool is_field = used->tag == TAG_FIELDREF;
    g_autoptr(GString) exact = g_string_new(NULL);
    if (!signature_walk(used->descriptor,
                        is_field ? SYNTAX_FIELD_DESCRIPTOR : SYNTAX_METHOD_DESCRIPTOR, NULL, NULL,
                        NULL) ||
        !signature_walk(used->owner, SYNTAX_CLASS_NAME, NULL, NULL, NULL))
        return refuse(error, "its reference to %.*s is malformed", SLICE_ARGS(used->name));
    for (uint32_t comes_after = is_field; comes_after < 2; comes_after++) {
        put_descriptor(exact, opcode, used, comes_after);
        const SummaryMember *const found = find_overload(pass, slice_of_string(exact));
        if (!found)
            continue;
        *hook = (Hook){{summary_is_interface(plan->hooks) ? TAG_INTERFACE_METHODREF : TAG_METHODREF,
                        .owner = plan->hooks->name, plan->hook_name, member_descriptor(found)},
                       comes_after};
        return true;
    }
    return refuse_hook(pass, opcode, used, error);
}
