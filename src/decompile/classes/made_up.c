/* The members that a compiler writes unasked. A name or a flag is not enough to tell one, as
 * anything could be hidden under it: its code has to do no more than the compiler's does. */
#include "code/idioms/made_up.h"
#include "classfile/code.h"

#include "code/idioms/bootstrap.h"
#include "code/idioms/instruction.h"
#include "decompile/classes/classes.h"

/* Whether a list such as " a b " has the word. */
static bool is_listed(const char *list, Slice word)
{
    for (const char *at = list; (at = strchr(at, ' ')) && at[1];) {
        at++;
        if (slice_equal(slice_of_chars(at, strcspn(at, " ")), word))
            return true;
    }
    return false;
}

/* As any compiler does it: kotlinc unboxes by way of Number, and scalac by its own helpers. */
static bool is_boxing(const Reference *call)
{
    return call_boxes(call) || call_unboxes(call) ||
           (slice_is(call->owner, "java/lang/Number") && slice_has_suffix(call->name, "Value")) ||
           slice_is(call->owner, "scala/runtime/BoxesRunTime");
}

static bool looks_up_constant(const Reference *call)
{
    return slice_is(call->owner, "java/lang/Enum") && slice_is(call->name, "valueOf");
}

/* It passes its parameters on to one method of that name, and gives what that gives. */
static bool only_forwards(const Feature *method, Slice name)
{
    const ClassFile *const file = method->owner->file;
    Code code;
    if (!code_read(file, method->node, &code) || code.handler_count > 0)
        return false;
    uint32_t calls = 0;
    int32_t slot = -1;
    Instruction at;
    for (uint32_t pc = 0; pc < code.bytes.length; pc += at.length) {
        Reference used;
        if (instruction_decode(code.bytes, pc, &at) != INSTRUCTION_OK)
            return false;
        if (OPCODES[at.opcode].local == LOCAL_LOAD && at.operand > slot) {
            slot = at.operand;
        } else if (at.opcode >= OP_INVOKEVIRTUAL && at.opcode <= OP_INVOKEINTERFACE) {
            if (!pool_reference(file, (uint32_t)at.operand, &used))
                return false;
            calls += slice_equal(used.name, name) && at.opcode != OP_INVOKESTATIC ? 1
                     : is_boxing(&used)                                           ? 0
                                                                                  : 2;
        } else if (at.opcode != OP_CHECKCAST && at.opcode != OP_POP &&
                   OPCODES[at.opcode].flow != FLOW_RETURN &&
                   !(at.opcode == OP_GETSTATIC && calls > 0)) {
            return false;
        }
    }
    return calls == 1;
}

static bool is_helper_name(Slice name)
{
    const MadeUp kind = made_up_name(name);
    return kind == MADE_SWITCH_MAP || kind == MADE_ASSERT_FLAG || kind == MADE_ENUM_VALUES;
}

/* It calls only methods of these names, and sets only the compiler's own fields. */
static bool only_calls(const Feature *method, const char *names)
{
    const ClassFile *const file = method->owner->file;
    Code code = {0};
    Instruction at;
    code_read(file, method->node, &code);
    for (uint32_t pc = 0; pc < code.bytes.length; pc += at.length) {
        Reference used;
        if (instruction_decode(code.bytes, pc, &at) != INSTRUCTION_OK)
            return false;
        const bool sets = at.opcode == OP_PUTSTATIC || at.opcode == OP_PUTFIELD;
        if (!sets && (at.opcode < OP_INVOKEVIRTUAL || at.opcode > OP_INVOKEDYNAMIC))
            continue;
        if (at.opcode == OP_INVOKEDYNAMIC) {
            if (!is_listed(names, slice_of("<dynamic>")))
                return false;
        } else if (!pool_reference(file, (uint32_t)at.operand, &used) ||
                   !(sets ? is_helper_name(used.name)
                          : is_listed(names, used.name) || is_boxing(&used) ||
                                looks_up_constant(&used) ||
                                slice_is(used.owner, "java/lang/invoke/SerializedLambda"))) {
            return false;
        }
    }
    return true;
}

/* A record's toString, equals or hashCode that the JVM writes. */
static bool is_record_method(const Feature *method)
{
    const ClassFile *const file = method->owner->file;
    Code code;
    CallSite call;
    if (!code_read(file, method->node, &code) || code.bytes.length < 7 || code.bytes.length > 8)
        return false;
    const uint8_t *const site = code.bytes.data + code.bytes.length - 6;
    return *site == OP_INVOKEDYNAMIC && call_site_read(file, read_u2(site + 1), &call) &&
           call.bootstrap.kind == BOOTSTRAP_RECORD && slice_equal(call.site.name, method->name);
}

/* scalac gives each method of a trait a static one, by which `super` reaches it. */
static bool is_trait_forwarder(const Declaration *declaration, const Feature *method)
{
    const Slice name = method->name;
    return declaration->form == FORM_INTERFACE && (method->flags & ACC_STATIC) &&
           (method->flags & ACC_SYNTHETIC) && name.length > 1 &&
           name.data[name.length - 1] == '$' && method->parameters.count > 0 &&
           method->parameters.items[0]->cls == declaration->cls &&
           only_forwards(method, (Slice){name.data, name.length - 1});
}

static bool is_enum_method(const Feature *method)
{
    if (method->parameters.count == 0)
        return slice_is(method->name, "values") && only_calls(method, " clone arraycopy ");
    return method->parameters.count == 1 && slice_is(method->name, "valueOf") &&
           type_is_class(method->parameters.items[0], "java/lang/String") &&
           only_calls(method, " ");
}

bool method_is_remade(const Declaration *declaration, const Feature *method)
{
    if (method->flags & ACC_BRIDGE)
        return only_forwards(method, method->name);
    if (made_up_name(method->name) == MADE_DESERIALIZER)
        return only_calls(method, " <dynamic> <init> hashCode equals ");
    if (declaration->form == FORM_ENUM)
        return (method->flags & ACC_STATIC) && is_enum_method(method);
    return declaration->form == FORM_RECORD ? is_record_method(method)
                                            : is_trait_forwarder(declaration, method);
}

bool method_only_fills_helpers(const Feature *method)
{
    return only_calls(method, " values ordinal desiredAssertionStatus ");
}

bool member_is_accessor(const Feature *member)
{
    return member->is_method &&
           (made_up_name(member->name) == MADE_ACCESSOR || slice_is(member->name, "<init>"));
}

bool member_is_helper(const Feature *member)
{
    if ((member->flags & ACC_PUBLIC) ||
        !((member->flags & ACC_SYNTHETIC) ||
          node_attribute(member->owner->file, member->node, F_SYNTHETIC)))
        return false;
    if (made_up_name(member->name) == MADE_CLOSER)
        return only_calls(member, " close addSuppressed ");
    return member_is_accessor(member) ||
           ((is_helper_name(member->name) || made_up_name(member->name) == MADE_VALUES_BUILDER) &&
            method_only_fills_helpers(member));
}
