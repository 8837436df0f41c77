#include "present/explain/idiom.h"

#include "classfile/link.h"
#include "classfile/pool.h"
#include "code/idioms/instruction.h"
#include "code/idioms/string_switch.h"
#include "present/explain/why.h"
#include "present/java/type.h"
#include "present/text/escape.h"

enum { STRINGS_A_CASE = 4, TYPES_A_CATCH = 12 };

bool idiom_case_strings(Text *text, const ClassFile *cls, Slice code,
                        const Instruction *instruction, uint32_t which)
{
    StringCase strings = string_case_open(cls, code, instruction, which);
    uint32_t count = 0;
    for (Slice string; count < STRINGS_A_CASE && (string = string_case_next(&strings)).data;
         count++) {
        text_char(text, ' ');
        text_quoted(text, string);
    }
    return count > 0;
}

/* `node` is the switch, or a part of it. */
static void explain_switch(Text *text, const ClassFile *cls, const Code *code, const Node *node,
                           const Instruction *instruction)
{
    const Node *const row = node->parent->field == F_PAIR ? node->parent : node;
    const bool is_case = row->field == F_PAIR || row->parent->field == F_JUMP_OFFSETS;
    const uint32_t which = is_case ? node_position(row) : 0;
    g_auto(Text) quoted = text_new(text->mode);
    if (!idiom_case_strings(&quoted, cls, code->bytes, instruction, which))
        return;
    text_printf(text, "A switch on strings goes by hashCode(): %d is that of",
                instruction_case(instruction, which).key);
    text_add(text, quoted.out->str);
    text_line(text, ". Different strings can share one, so each case then checks with equals().");
}

static bool is_same_range(Handler a, Handler b)
{
    return a.start_pc == b.start_pc && a.end_pc == b.end_pc;
}

/* The rows that differ from `handler` only in their type make one multi-catch. Gives how many. */
static uint32_t add_caught_types(Text *text, const ClassFile *cls, const Code *code,
                                 Handler handler)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < code->handler_count && count <= TYPES_A_CATCH; i++) {
        const Handler other = code_handler(code, i);
        if (other.handler_pc != handler.handler_pc || !is_same_range(other, handler))
            continue;
        text_add(text, count++ > 0 ? " or " : "");
        if (count > TYPES_A_CATCH)
            text_add(text, "others");
        else if (other.catch_type)
            text_class(text, pool_class_name(cls, other.catch_type), NAMES_SIMPLE);
        else
            text_add(text, "anything");
    }
    return count;
}

static bool has_other_ranges(const Code *code, Handler handler)
{
    for (uint32_t i = 0; i < code->handler_count; i++) {
        const Handler other = code_handler(code, i);
        if (other.handler_pc == handler.handler_pc && !is_same_range(other, handler))
            return true;
    }
    return false;
}

static void add_catch(Text *text, const ClassFile *cls, const Code *code, Handler handler,
                      bool is_explained)
{
    text_add(text, "If the code from pc ");
    text_styled_number(text, STYLE_LINK, handler.start_pc);
    text_printf(text, " to just before %u throws ", handler.end_pc);
    const uint32_t types = add_caught_types(text, cls, code, handler);
    text_add(text, ", it goes on at ");
    text_styled_number(text, STYLE_LINK, handler.handler_pc);
    text_add(text, " with the exception on the stack.");
    if (types > 1)
        text_add(text, " That is a multi-catch, which has a row for each type.");
    if (has_other_ranges(code, handler))
        text_add(text, " Other stretches of code lead to the same handler.");
    if (!handler.catch_type && !is_explained)
        text_add(text, " That is how finally and synchronized are compiled: clean up, then throw "
                       "it again. Each normal exit has its own copy of the clean-up.");
    text_newline(text);
}

static void explain_landing(Text *text, const ClassFile *cls, const Code *code, uint32_t pc,
                            bool is_explained)
{
    for (uint32_t i = 0; i < code->handler_count; i++) {
        if (code_handler(code, i).handler_pc == pc) {
            add_catch(text, cls, code, code_handler(code, i), is_explained);
            return;
        }
    }
}

static const char *const SENTENCES[] = {
    [IDIOM_THIS] = "In an instance method or a constructor, local 0 is \"this\".",
    [IDIOM_CONSTRUCTION] = "After \"new\", one copy goes to the constructor and the other is kept.",
    [IDIOM_ASSERT] =
        "An assert: its test is jumped over unless assertions are on, as with java -ea.",
};

static void explain_box(Text *text, const Reference *call, bool boxes)
{
    const char *const primitive = signature_primitive(call->descriptor.data[boxes ? 1 : 2]);
    text_add(text, boxes ? "Boxing" : "Unboxing");
    text_printf(text, ": the compiler adds this call wherever %s %s ",
                *primitive == 'i' ? "an" : "a", primitive);
    text_add(text, boxes ? "is used as an object" : "is needed and the value is of type ");
    if (!boxes)
        text_class(text, call->owner, NAMES_SIMPLE);
    text_line(text, boxes ? "." : ". On null it throws NullPointerException.");
}

static void explain_instruction(Text *text, const ClassFile *cls, const Node *node,
                                const Instruction *instruction)
{
    const Idiom idiom = idiom_of(cls, node);
    Reference call;
    if (idiom == IDIOM_ENUM_SWITCH) {
        text_add(text, "A switch on an enum: this array, which the compiler added, turns ");
        text_class(text, switched_enum(cls, node), NAMES_SIMPLE);
        text_line(text, "'s ordinal() into a case number, so the switch survives a reordering of "
                        "the constants.");
    } else if (idiom == IDIOM_BOXING || idiom == IDIOM_UNBOXING) {
        pool_reference(cls, instruction_pool_index(instruction), &call);
        explain_box(text, &call, idiom == IDIOM_BOXING);
    } else if (idiom != IDIOM_NONE) {
        text_line(text, SENTENCES[idiom]);
    }
}

void idiom_explain(Text *text, const ClassFile *cls, const Node *node)
{
    const Node *const whole = node_ancestor_meaning(node, MEANS_INSTRUCTION);
    Code code;
    Instruction instruction;
    why_member(text, cls, node);
    if ((!whole && node->field != F_HANDLER) || !code_read(cls, node, &code) ||
        !node_contains(code.attribute, node))
        return;
    if (!whole && node_position(node) < code.handler_count) {
        const Handler handler = code_handler(&code, node_position(node));
        const Node *const landing = link_instruction(cls, node, handler.handler_pc);
        add_catch(text, cls, &code, handler, landing && why_code(text, cls, landing));
    }
    if (!whole || !instruction_of_node(cls, whole, &instruction))
        return;
    if (OPCODES[instruction.opcode].flow == FLOW_SWITCH)
        explain_switch(text, cls, &code, node, &instruction);
    if (node != whole)
        return;
    const bool is_cleanup = why_code(text, cls, whole);
    explain_landing(text, cls, &code, instruction.pc, is_cleanup);
    explain_instruction(text, cls, whole, &instruction);
}
