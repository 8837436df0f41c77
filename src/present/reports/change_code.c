#include "classfile/link.h"
#include "classfile/pool.h"
#include "code/idioms/bootstrap.h"
#include "present/explain/label.h"
#include "present/reports/change.h"
#include "present/text/constant.h"
#include "present/text/escape.h"

static void add_operand(Text *text, const ClassFile *cls, uint16_t index, Names names,
                        uint32_t depth);

/* Its name, then what it is given: a string's recipe, a lambda's body. */
static void add_bootstrap(Text *text, const ClassFile *cls, uint16_t index, Names names,
                          uint32_t depth)
{
    enum {
        SHOWN_DEPTH = 2,
        SHOWN_ARGUMENTS = 256,
        SHOWN_INNER_ARGUMENTS = 8,
        LAMBDA_ARGUMENTS = 3
    };
    Bootstrap bootstrap;
    if (depth >= SHOWN_DEPTH || !bootstrap_read(cls, link_bootstrap_method(cls, index), &bootstrap))
        return;
    const Reference handle = bootstrap.method;
    const Nodes arguments = bootstrap.arguments;
    if (names == NAMES_SIMPLE && arguments.count == LAMBDA_ARGUMENTS &&
        bootstrap.kind == BOOTSTRAP_LAMBDA) {
        for (uint32_t i = 1; i < LAMBDA_ARGUMENTS; i++) {
            text_styled(text, STYLE_DIM, i == 1 ? " runs " : " as ");
            add_operand(text, cls, node_pool_index(&arguments.items[i]), names, depth + 1);
        }
        return;
    }
    text_styled(text, STYLE_DIM, " by ");
    text_member(text, handle.owner, handle.name, slice_of(""), names);
    text_char(text, '(');
    const uint32_t shown =
        MIN(arguments.count, depth == 0 ? SHOWN_ARGUMENTS : SHOWN_INNER_ARGUMENTS);
    for (uint32_t i = 0; i < shown && text_next_item(text, i == 0); i++)
        add_operand(text, cls, node_pool_index(&arguments.items[i]), names, depth + 1);
    text_add(text, shown < arguments.count ? ", …)" : ")");
}

/* "(int, String): void" or ": int". */
static void add_descriptor(Text *text, Slice descriptor, Names names)
{
    const Slice result = text_parameter_types(text, descriptor, names);
    text_add(text, ": ");
    text_type(text, result, names);
}

static void add_operand(Text *text, const ClassFile *cls, uint16_t index, Names names,
                        uint32_t depth)
{
    const Slice raw = pool_text(cls, index);
    Reference reference;
    if (raw.data && pool_tag(cls, index) == TAG_METHOD_TYPE) {
        add_descriptor(text, raw, names);
    } else if (pool_reference(cls, index, &reference)) {
        text_member(text, reference.owner, reference.name, slice_of(""), names);
        add_descriptor(text, reference.descriptor, names);
        if (TAG_BIT(reference.tag) & TAGS_DYNAMIC)
            add_bootstrap(text, cls, reference.bootstrap, names, depth);
    } else {
        text_class_or_constant(text, cls, index, names);
    }
}

static void add_instruction(Text *text, const ClassFile *cls, const Instruction *instruction,
                            Names names)
{
    const uint16_t index = instruction_pool_index(instruction);
    const bool is_switch = OPCODES[instruction->opcode].flow == FLOW_SWITCH;
    if (index == 0 && !is_switch) {
        text_instruction(text, instruction, 0);
        return;
    }
    text_styled(text, STYLE_MNEMONIC, OPCODES[instruction->opcode].mnemonic);
    text_add(text, is_switch ? " default: " : " ");
    if (is_switch)
        text_styled_number(text, STYLE_LINK, instruction->operand);
    else
        add_operand(text, cls, index, names, 0);
    if (instruction->opcode == OP_MULTIANEWARRAY)
        text_printf(text, ", %d", instruction->extra);
}

static void add_handler(Text *text, const ClassFile *cls, const Node *node, Names names)
{
    const uint16_t type = node_u2(cls, node, F_CATCH_TYPE);
    text_styled(text, STYLE_KEYWORD, type ? "catch " : "catch any");
    if (type)
        add_operand(text, cls, type, names, 0);
    text_printf(text, " in %u..%u at %u", node_u2(cls, node, F_HANDLER_START),
                node_u2(cls, node, F_HANDLER_END), node_u2(cls, node, F_HANDLER_PC));
}

static void add_variable(Text *text, const ClassFile *cls, const Node *node, Names names)
{
    const FieldId type = node->field == F_VARIABLE ? F_FIELD_DESCRIPTOR : F_SIGNATURE_INDEX;
    const uint32_t start = node_u2(cls, node, F_RANGE_START);
    text_styled(text, STYLE_KEYWORD, "local ");
    text_type(text, node_utf8(cls, node, type), names);
    text_char(text, ' ');
    text_name(text, STYLE_MEMBER, node_utf8(cls, node, F_MEMBER_NAME));
    text_printf(text, " in %u..%u, slot %u", start, start + node_u2(cls, node, F_RANGE_LENGTH),
                node_u2(cls, node, F_VARIABLE_SLOT));
}

static void add_code_node(Text *text, const ClassFile *cls, const Node *node, Names names)
{
    if (node->field == F_TYPE_ANNOTATION) {
        text_change_node(text, cls, node, names);
        return;
    }
    if (node->field == F_HANDLER && node->count == FIELDS[F_HANDLER].member_count) {
        add_handler(text, cls, node, names);
        return;
    }
    if (node->field == F_VARIABLE || node->field == F_GENERIC_VARIABLE) {
        add_variable(text, cls, node, names);
        return;
    }
    if (node->parent->field == F_ATTRIBUTES)
        label_name(text, cls, node);
    else
        text_styled(text, STYLE_KEYWORD, field_name(node->field));
    text_char(text, ' ');
    label_meaning(text, cls, node);
}

void text_code_line(Text *text, const ClassDiff *diff, const CodeDiff *code, Side side,
                    uint32_t line, Names names)
{
    const CodeLine *const at = &code->lines[side][line];
    Instruction instruction;
    if (at->kind == CODE_JAVA) {
        text_add(text, at->java);
    } else if (at->kind == CODE_NODE) {
        add_code_node(text, diff->classes[side], at->node, names);
    } else if (instruction_decode(code->bytes[side], at->pc, &instruction) != INSTRUCTION_OK) {
        text_styled(text, STYLE_PROBLEM, "no instruction: ");
        text_hex_bytes(text, instruction.bytes, instruction.length, 16);
    } else if (at->kind == CODE_CASE) {
        const SwitchCase choice = instruction_case(&instruction, at->case_index);
        text_styled(text, STYLE_KEYWORD, "  case ");
        text_styled_number(text, STYLE_NUMBER, choice.key);
        text_add(text, ": ");
        text_styled_number(text, STYLE_LINK, choice.target);
    } else {
        add_instruction(text, diff->classes[side], &instruction, names);
    }
}

uint32_t code_next_hunk(const CodeDiff *code, uint32_t *start)
{
    uint32_t first = *start;
    while (first < code->row_count && !code_row_is_change(code->rows[first]))
        first++;
    if (first == code->row_count)
        return 0;
    uint32_t last = first;
    for (uint32_t row = first; row < code->row_count && row <= last + 2 * CODE_CONTEXT + 1; row++) {
        if (code_row_is_change(code->rows[row]))
            last = row;
    }
    *start = first - MIN(first, CODE_CONTEXT);
    return MIN(last + 1 + CODE_CONTEXT, code->row_count) - *start;
}

void text_code_size(Text *text, const CodeDiff *code)
{
    FOR_EACH_SIDE (side) {
        text_style(text, side == OLD ? STYLE_REMOVED : STYLE_ADDED);
        text_add(text, side == OLD ? "-" : " +");
        text_number(text, code->changed[side]);
    }
    text_styled(text, STYLE_PLAIN, " lines");
}
