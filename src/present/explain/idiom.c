#include "present/explain/idiom.h"

#include "classfile/mutf8.h"
#include "classfile/pool.h"
#include "present/java/type.h"
#include "present/text/escape.h"

enum { STRINGS_A_CASE = 4 };

/* Decodes the instruction at `*pc`, and moves past it. */
static bool take(Slice code, uint32_t *pc, Instruction *instruction)
{
    if (*pc >= code.length || instruction_decode(code, *pc, instruction) != INSTRUCTION_OK)
        return false;
    *pc += instruction->length;
    return true;
}

/* The literal of a test `local.equals("…")` at `*pc`, which moves to where a mismatch goes. */
static Slice take_test(const ClassFile *cls, Slice code, uint32_t *pc)
{
    Instruction load;
    Instruction literal;
    Instruction call;
    Instruction branch;
    Reference method;
    if (!take(code, pc, &load) || !take(code, pc, &literal) || !take(code, pc, &call) ||
        !take(code, pc, &branch) || pool_tag(cls, instruction_pool_index(&literal)) != TAG_STRING ||
        !pool_reference(cls, instruction_pool_index(&call), &method) ||
        !slice_is(method.name, "equals"))
        return (Slice){NULL, 0};
    if (branch.opcode == OP_IFEQ)
        *pc = (uint32_t)branch.operand;
    return pool_text(cls, instruction_pool_index(&literal));
}

bool idiom_case_strings(Text *text, const ClassFile *cls, Slice code,
                        const Instruction *instruction, uint32_t which)
{
    if (which >= (uint32_t)instruction->extra)
        return false;
    const SwitchCase chosen = instruction_case(instruction, which);
    uint32_t pc = (uint32_t)chosen.target;
    uint32_t count = 0;
    for (; count < STRINGS_A_CASE; count++) {
        const Slice string = take_test(cls, code, &pc);
        if (!string.data || mutf8_hash_code(string) != chosen.key)
            break;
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
    g_autoptr(GString) strings = g_string_new(NULL);
    Text quoted = text_on(strings, text->mode);
    if (!idiom_case_strings(&quoted, cls, code->bytes, instruction, which))
        return;
    text_printf(text, "A switch on strings goes by hashCode(): %d is that of",
                instruction_case(instruction, which).key);
    text_add(text, strings->str);
    text_add(text, ". Different strings can share one, so each case then checks with equals().");
    text_newline(text);
}

static void add_catch(Text *text, const ClassFile *cls, Handler handler)
{
    text_add(text, "If the code from pc ");
    text_styled_number(text, STYLE_LINK, handler.start_pc);
    text_printf(text, " to just before %u throws ", handler.end_pc);
    if (handler.catch_type)
        text_class(text, pool_class_name(cls, handler.catch_type), NAMES_SIMPLE);
    else
        text_add(text, "anything");
    text_add(text, ", it goes on at ");
    text_styled_number(text, STYLE_LINK, handler.handler_pc);
    text_add(text, " with the exception on the stack.");
    if (!handler.catch_type)
        text_add(text, " That is how finally and synchronized are compiled: clean up, then throw "
                       "it again. Each normal exit has its own copy of the clean-up.");
    text_newline(text);
}

static void explain_landing(Text *text, const ClassFile *cls, const Code *code, uint32_t pc)
{
    for (uint32_t i = 0; i < code->handler_count; i++) {
        if (code_handler(code, i).handler_pc == pc) {
            add_catch(text, cls, code_handler(code, i));
            return;
        }
    }
}

static bool is_box(Slice name)
{
    static const char *const BOXES[] = {"Boolean", "Byte", "Character", "Short",
                                        "Integer", "Long", "Float",     "Double"};
    static const char PREFIX[] = "java/lang/";
    for (size_t i = 0; i < G_N_ELEMENTS(BOXES) && slice_has_prefix(name, PREFIX); i++) {
        if (slice_is(slice_after(name, sizeof PREFIX - 1), BOXES[i]))
            return true;
    }
    return false;
}

/* What the use of a member gives away, or NULL. */
static const char *member_idiom(const ClassFile *cls, const Instruction *instruction)
{
    Reference member;
    if (!pool_reference(cls, instruction_pool_index(instruction), &member))
        return NULL;
    if (instruction->opcode == OP_GETSTATIC && slice_has_prefix(member.name, "$SwitchMap$"))
        return "A switch on an enum: this array, which the compiler added, turns ordinal() into a "
               "case number, so the switch survives a reordering of the constants.";
    if (instruction->opcode == OP_GETSTATIC && slice_is(member.name, "$assertionsDisabled"))
        return "An assert: its test is jumped over unless assertions are on, as with java -ea.";
    if (is_box(member.owner) && slice_is(member.name, "valueOf") &&
        !slice_has_prefix(member.descriptor, "(L"))
        return "Boxing: the compiler adds this call wherever a primitive is used as an object.";
    return NULL;
}

void idiom_explain(Text *text, const ClassFile *cls, const Node *node)
{
    const Node *const whole = node_ancestor_meaning(node, MEANS_INSTRUCTION);
    Code code;
    Instruction instruction;
    if ((!whole && node->field != F_HANDLER) || !code_read(cls, node, &code) ||
        !node_contains(code.attribute, node))
        return;
    if (!whole && node_position(node) < code.handler_count)
        add_catch(text, cls, code_handler(&code, node_position(node)));
    if (!whole || !instruction_of_node(cls, whole, &instruction))
        return;
    if (OPCODES[instruction.opcode].flow == FLOW_SWITCH)
        explain_switch(text, cls, &code, node, &instruction);
    if (node != whole)
        return;
    explain_landing(text, cls, &code, instruction.pc);
    const char *const sentence = member_idiom(cls, &instruction);
    if (sentence) {
        text_add(text, sentence);
        text_newline(text);
    }
}
