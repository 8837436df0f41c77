/* What the instructions of a class lead to. */
#include "classfile/names.h"
#include "code/idioms/lambda.h"
#include "input/entry.h"
#include "program/reach/survey.h"
#include "program/resolve.h"
#include "program/strides.h"
#include "program/uses.h"

enum { DEEPEST_CONSTANT = 8, USE_TO_RESOLVE = 2 };

static bool aim_at_loading(Slice name, void *reading)
{
    if (!slice_has_prefix(name, "java/"))
        aim_at_class(reading, name, FACT_LOADED, HOP_LOAD);
    return false;
}

/* A call of the JDK's own method needs no aim: what overrides that is a callback. */
static void aim_at_member(Reading *reading, const Reference *reference, bool is_virtual,
                          HopKind hop)
{
    if (hop == HOP_LAMBDA || slice_has_prefix(reference->owner, "java/lang/invoke/"))
        uses_each_class(reference->descriptor, aim_at_loading, reading);
    if (slice_has_prefix(reference->owner, "java/") && !loader_is_platform(reading->reach->loader))
        return;
    const Resolution found = resolve_reference(reading->reach->loader, reading->own, reference);
    const SummaryMember *const member = found.member;
    if (!member || member_owner(member) != found.start)
        aim_at_loading(reference->owner, reading);
    if (!member || member_owner(member)->in_jdk)
        return;
    if (!member->is_method)
        add_aim((Aim){member_owner(member), NULL, FACT_INITIALIZED}, reading);
    else if (is_virtual && summary_member_is_virtual(member) && !(member->flags & ACC_FINAL))
        add_aim((Aim){member, found.start, FACT_CALL, (uint8_t)MAX(hop, HOP_VIRTUAL)}, reading);
    else
        add_aim((Aim){member, NULL, FACT_METHOD, (uint8_t)hop}, reading);
}

/* Code that loads by name may finish a name that starts as "own.package.Impl" does. */
static void aim_at_completions(Reading *reading, Slice text)
{
    const Container *const container = reading->own->entry->container;
    const Slice package = name_package(reading->own->name);
    if (package.length == 0 || text.length <= package.length + 1 ||
        !g_ascii_isupper(text.data[package.length + 1]))
        return;
    g_autofree char *start = g_strdelimit(slice_dup(text), ".", '/');
    start[strcspn(start, "\1\2")] = '\0';
    if (!slice_equal(name_package(slice_of(start)), package))
        return;
    for (size_t i = 0; i < container->count; i++) {
        const Slice name = entry_class_name(&container->entries[i]);
        if (slice_has_prefix(name, start))
            aim_at_class(reading, name, FACT_NAMED, HOP_REFLECTION);
    }
}

static void aim_at_text(Reading *reading, Slice text)
{
    if (reading->loads_by_name)
        aim_at_completions(reading, text);
    enum { LONGEST_WORD = 80 };
    resources_each_named(reading->reach->resources, text, add_aim, reading);
    if (!reading->uses_reflection || text.length == 0 || text.length > LONGEST_WORD ||
        memchr(text.data, ' ', text.length))
        return;
    Arena *const arena = &reading->survey->arena;
    Slice *const word = ARENA_NEW(arena, Slice, 1);
    *word = arena_keep_slice(arena, text);
    add_aim((Aim){word, NULL, FACT_WORD}, reading);
}

static void aim_at_constant(Reading *reading, uint16_t index, uint32_t depth);

static void aim_at_call_site(Reading *reading, uint16_t index, uint32_t depth)
{
    Lambda lambda;
    if (lambda_read(reading->cls, index, &lambda))
        aim_at_class(reading, lambda.implemented.owner, FACT_INSTANTIATED, HOP_NONE);
    const Bootstrap *const bootstrap = &lambda.call.bootstrap;
    if (!bootstrap->node)
        return;
    aim_at_member(reading, &bootstrap->method, false, HOP_CALL);
    uses_each_class(lambda.call.site.descriptor, aim_at_loading, reading);
    /* The labels of a switch and the class of a record are only compared with. */
    const bool only_compares =
        bootstrap->kind == BOOTSTRAP_TYPE_SWITCH || bootstrap->kind == BOOTSTRAP_RECORD;
    for (uint32_t i = 0; i < bootstrap->arguments.count; i++) {
        const uint16_t argument = bootstrap_argument(bootstrap, i);
        if (pool_tag(reading->cls, argument) != TAG_CLASS || !only_compares)
            aim_at_constant(reading, argument, depth + 1);
        else
            aim_at_loading(pool_class_name(reading->cls, argument), reading);
    }
}

static void aim_at_constant(Reading *reading, uint16_t index, uint32_t depth)
{
    enum { MOST_AIMS = 1 << 20 };
    const ClassFile *const cls = reading->cls;
    const Tag tag = pool_tag(cls, index);
    Reference handle;
    if (depth > DEEPEST_CONSTANT || reading->survey->aims.count > MOST_AIMS)
        return;
    if (tag == TAG_STRING) {
        aim_at_text(reading, pool_text(cls, index));
    } else if (tag == TAG_CLASS) {
        aim_at_class(reading, pool_class_name(cls, index), FACT_NAMED, HOP_REFLECTION);
    } else if (tag == TAG_METHOD_TYPE) {
        uses_each_class(pool_text(cls, index), aim_at_loading, reading);
    } else if (tag == TAG_METHOD_HANDLE && pool_reference(cls, index, &handle)) {
        if (handle.kind == REF_NEW_INVOKE_SPECIAL)
            aim_at_class(reading, handle.owner, FACT_INSTANTIATED, HOP_NONE);
        aim_at_member(reading, &handle,
                      handle.kind == REF_INVOKE_VIRTUAL || handle.kind == REF_INVOKE_INTERFACE,
                      HOP_LAMBDA);
    } else if (pool_is(cls, index, TAGS_DYNAMIC)) {
        /* As an argument it is opened once, or constants that share others could take ages. */
        Known *const known = &reading->known[USES_AN_ENTRY * index + 1];
        if (depth == 0 || known->end++ == 0)
            aim_at_call_site(reading, index, depth);
    }
}

/* Whether a class literal goes straight to something that can neither make nor call anything. */
static bool is_only_looked_at(const Reading *reading, Slice code, uint32_t pc)
{
    static const char *const LOOKS[] = {
        "getLogger",  "getLog", "desiredAssertionStatus", "getSimpleName", "getClassLoader",
        "getPackage", NULL};
    Instruction next;
    Reference call;
    if (pc >= code.length || instruction_decode(code, pc, &next) != INSTRUCTION_OK)
        return false;
    if (next.opcode == OP_IF_ACMPEQ || next.opcode == OP_IF_ACMPNE)
        return true;
    if (!pool_is(reading->cls, instruction_pool_index(&next), TAGS_METHOD) ||
        !pool_reference(reading->cls, instruction_pool_index(&next), &call))
        return false;
    for (const char *const *name = LOOKS; *name; name++) {
        if (slice_is(call.name, *name))
            return true;
    }
    return false;
}

static void aim_at_owner(Reading *reading, uint16_t index)
{
    const ClassFile *const cls = reading->cls;
    const Slice name = pool_class_name(
        cls, pool_is(cls, index, TAGS_MEMBER) ? read_u2(pool_payload(cls, index)) : index);
    if (name.data && !slice_equal(name, reading->own->name))
        aim_at_loading(name, reading);
}

static void read_instruction(Reading *reading, Slice code, const Instruction *at, uint32_t method)
{
    const ClassFile *const cls = reading->cls;
    const Opcode opcode = at->opcode;
    const uint16_t index = (uint16_t)at->operand;
    const bool loads = opcode >= OP_LDC && opcode <= OP_LDC2_W;
    const bool is_virtual = opcode == OP_INVOKEVIRTUAL || opcode == OP_INVOKEINTERFACE;
    if (index >= cls->pool_readable)
        return;
    const bool only_resolves = opcode == OP_GETFIELD || opcode == OP_PUTFIELD ||
                               (pool_tag(cls, index) == TAG_CLASS && opcode != OP_NEW &&
                                (!loads || is_only_looked_at(reading, code, at->pc + at->length)));
    Known *const known =
        &reading->known[USES_AN_ENTRY * index +
                        (only_resolves ? USE_TO_RESOLVE : is_virtual || opcode == OP_NEW)];
    Reference reference;
    if (known->method == 0) {
        known->first = reading->survey->aims.count;
        if (only_resolves)
            aim_at_owner(reading, index);
        else if (loads || opcode == OP_INVOKEDYNAMIC)
            aim_at_constant(reading, index, 0);
        else if (opcode == OP_NEW)
            aim_at_class(reading, pool_class_name(cls, index), FACT_INSTANTIATED, HOP_NONE);
        else if (pool_is(cls, index, TAGS_MEMBER) && pool_reference(cls, index, &reference))
            aim_at_member(reading, &reference, is_virtual, HOP_CALL);
        known->end = reading->survey->aims.count;
    }
    if (known->method != method + 1)
        add_steps(reading, known->first, known->end, at->pc, (int32_t)method);
    known->method = method + 1;
}

void read_methods(Reading *reading)
{
    const ClassFile *const cls = reading->cls;
    const uint32_t count = reading->own->member_count - reading->own->field_count;
    SkimList methods = skim_class(cls).methods;
    SkimMember method;
    add_aim((Aim){reading->own, NULL, FACT_INITIALIZED}, reading);
    for (uint32_t position = 0; position < count && skim_next_member(cls, &methods, &method);
         position++) {
        Code code = {0};
        SkimList attributes;
        Instruction at;
        if (method.flags & ACC_ABSTRACT)
            continue;
        add_steps(reading, 0, 1, NO_PC, (int32_t)position);
        skim_code(cls, skim_attribute(cls, method.attributes, F_CODE), &code, &attributes);
        for (uint32_t next = 0; next_pool_instruction(code.bytes, &next, &at) && at.pc < NO_PC;)
            read_instruction(reading, code.bytes, &at, position);
    }
}
