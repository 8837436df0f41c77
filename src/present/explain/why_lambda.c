#include "classfile/debug.h"
#include "code/idioms/lambda.h"
#include "code/idioms/sequence.h"
#include "present/explain/why.h"
#include "present/java/type.h"
#include "present/text/escape.h"

/* The names of the last `count` values that are pushed at the site, if each is just a local. */
static void name_by_site(const ClassFile *cls, const LambdaSite *site, uint32_t count, Slice *names)
{
    g_auto(Sequence) code = sequence_of(cls, node_at_offset(cls, site->offset));
    const uint32_t end = sequence_position(&code, site->pc);
    if (end == code.count || end < count)
        return;
    const Instruction *const loads = code.items + end - count;
    for (uint32_t i = 0; i < count; i++) {
        if (OPCODES[loads[i].opcode].local != LOCAL_LOAD)
            return;
    }
    g_autoptr(DebugInfo) debug = debug_info_new(cls, &code.code);
    for (uint32_t i = 0; i < MIN(count, LISTED); i++) {
        const LocalName *const local = debug_info_operand(debug, &loads[i]);
        names[i] = local ? local->name : names[i];
    }
}

/* A lambda's first parameters are what it captures. javac names them there, and ecj does not. */
static void add_captures(Text *text, const ClassFile *cls, const Member *body,
                         const LambdaSite *site)
{
    Slice types = site->lambda.call.type.types, type, names[LISTED] = {0};
    const bool has_this = !(body->flags & ACC_STATIC);
    const uint32_t count = signature_count_types(types);
    uint32_t slot = 0;
    if (count > has_this)
        name_by_site(cls, site, count, names);
    Code code;
    g_autoptr(DebugInfo) debug =
        code_read(cls, body->node, &code) ? debug_info_new(cls, &code) : NULL;
    text_add(text, count > 0 ? " It captures " : " It captures nothing");
    for (uint32_t i = 0; signature_next_type(&types, &type) && next_item(text, i, count); i++) {
        const LocalName *const local = debug ? debug_info_local(debug, slot, 0) : NULL;
        if (i == 0 && has_this)
            text_styled(text, STYLE_KEYWORD, "this");
        else if (local || names[i].data)
            text_name(text, STYLE_MEMBER, local ? local->name : names[i]);
        else
            text_type(text, type, NAMES_SIMPLE);
        slot += signature_slots(type);
    }
    text_add(text, count > has_this ? ", passed before its own parameters." : ".");
}

void why_lambda(Text *text, const ClassFile *cls, const Member *body)
{
    LambdaSite site;
    if (!lambda_site(cls, body, &site))
        return;
    text_add(text, "The body of a lambda in ");
    text_member(text, (Slice){NULL, 0}, site.name, site.descriptor, NAMES_SIMPLE);
    text_printf(text, ", moved here by the compiler. The invokedynamic at pc %u there makes the ",
                site.pc);
    text_class(text, site.lambda.implemented.owner, NAMES_SIMPLE);
    text_add(text, " whose ");
    text_name(text, STYLE_MEMBER, site.lambda.implemented.name);
    text_add(text, "() calls it.");
    add_captures(text, cls, body, &site);
    text_newline(text);
}
