#include "code/idioms/lambda.h"

#include "classfile/names.h"
#include "classfile/skim.h"
#include "code/idioms/made_up.h"

enum { ARGUMENT_TYPE, ARGUMENT_HANDLE, ARGUMENT_INSTANTIATED_TYPE };

bool lambda_read(const ClassFile *cls, uint32_t index, Lambda *lambda)
{
    const CallSite *const call = &lambda->call;
    if (!call_site_read(cls, index, &lambda->call) || call->bootstrap.kind != BOOTSTRAP_LAMBDA)
        return false;
    lambda->implemented = (Reference){
        .tag = TAG_INTERFACE_METHODREF,
        .owner = name_in_descriptor(call->type.result),
        .name = call->site.name,
        .descriptor = pool_text(cls, bootstrap_argument(&call->bootstrap, ARGUMENT_TYPE))};
    lambda->handle = bootstrap_argument(&call->bootstrap, ARGUMENT_HANDLE);
    return lambda->implemented.owner.data && lambda->implemented.descriptor.data &&
           pool_reference(cls, lambda->handle, &lambda->target);
}

bool lambda_has_descriptor(const ClassFile *cls, const Lambda *lambda, Slice descriptor)
{
    for (uint32_t i = 0; i < lambda->call.bootstrap.arguments.count; i++) {
        const uint16_t index = bootstrap_argument(&lambda->call.bootstrap, i);
        if (i != ARGUMENT_INSTANTIATED_TYPE && pool_tag(cls, index) == TAG_METHOD_TYPE &&
            slice_equal(pool_text(cls, index), descriptor))
            return true;
    }
    return false;
}

/* lambda$main$0, lambda$0, main$lambda$0, main$lambda-0, $anonfun$main$1. */
static bool is_body_name(Slice name)
{
    return slice_has_prefix(name, "lambda$") || slice_contains(name, slice_of("$lambda")) ||
           slice_contains(name, slice_of("$anonfun$"));
}

bool lambda_is_body(const ClassFile *cls, const Reference *method)
{
    return slice_equal(method->owner, class_name(cls)) && is_body_name(method->name);
}

bool lambda_stem(const Member *method, GString *stem)
{
    /* kotlinc's are only private, and scalac's only synthetic. */
    if (!(method->flags & (ACC_PRIVATE | ACC_SYNTHETIC)) || !is_body_name(method->name))
        return false;
    bool in_number = false;
    for (uint32_t i = 0; i < method->name.length; i++) {
        const char next = (char)method->name.data[i];
        if (in_number && g_ascii_isdigit(next))
            continue;
        in_number = next == '$' || next == '-';
        g_string_append_c(stem, next);
    }
    return true;
}

static bool find_site(const ClassFile *cls, uint16_t index, LambdaSite *site)
{
    const uint8_t wanted[] = {OP_INVOKEDYNAMIC, (uint8_t)(index >> 8), (uint8_t)index};
    SkimList methods = skim_class(cls).methods, attributes;
    for (SkimMember method; skim_next_member(cls, &methods, &method);) {
        const Slice body = skim_attribute(cls, method.attributes, F_CODE);
        Code code;
        site->name = pool_utf8(cls, method.name_index);
        site->descriptor = pool_utf8(cls, method.descriptor_index);
        if (!slice_contains(body, (Slice){wanted, sizeof wanted}) ||
            made_up_name(site->name) == MADE_DESERIALIZER ||
            !skim_code(cls, body, &code, &attributes))
            continue;
        Instruction at;
        for (site->pc = 0; site->pc < code.bytes.length; site->pc += at.length) {
            if (instruction_decode(code.bytes, site->pc, &at) == INSTRUCTION_OK &&
                at.opcode == OP_INVOKEDYNAMIC && at.operand == index) {
                site->offset = skim_offset(cls, at.bytes);
                return true;
            }
        }
    }
    return false;
}

bool lambda_site(const ClassFile *cls, const Member *body, LambdaSite *site)
{
    /* Only a deserialiser has a second entry for the same body. */
    enum { MOST_ENTRIES = 4 };
    const Reference *const target = &site->lambda.target;
    uint32_t entries = 0;
    for (uint32_t index = 1; index < cls->pool_readable && entries < MOST_ENTRIES; index++) {
        if (pool_tag(cls, index) != TAG_INVOKE_DYNAMIC || !lambda_read(cls, index, &site->lambda) ||
            !slice_equal(target->name, body->name) || !lambda_is_body(cls, target) ||
            !slice_equal(target->descriptor, body->descriptor))
            continue;
        if (find_site(cls, (uint16_t)index, site))
            return true;
        entries++;
    }
    return false;
}

const Node *lambda_deserializer(const ClassFile *cls)
{
    return member_find(cls, F_METHODS, slice_of("$deserializeLambda$"), (Slice){NULL, 0});
}
