#include "present/explain/explain.h"

#include "classfile/code.h"
#include "classfile/link.h"
#include "present/explain/derivation.h"
#include "present/explain/dynamic.h"
#include "present/explain/idiom.h"
#include "present/explain/label.h"
#include "present/explain/reference_parts.h"
#include "present/explain/trail.h"
#include "present/java/declaration.h"
#include "present/text/escape.h"

enum { SHOWN_BYTES = 5, SHOWN_USERS = 6, SHOWN_BRANCHES = 6, FITS_A_ROW = 30 };

static void add_dot(Text *text)
{
    text_styled(text, STYLE_DIM, " · ");
}

/* The opcode that a node is, or starts with; NULL for any other node. */
static const OpcodeInfo *opcode_of(const ClassFile *cls, const Node *node)
{
    Instruction instruction;
    if (instruction_of_node(cls, node, &instruction))
        return &OPCODES[instruction.opcode];
    const Meaning meaning = node_field(node)->meaning;
    if (meaning == MEANS_OPCODE || meaning == MEANS_INSTRUCTION)
        return &OPCODES[cls->data[node->offset]];
    return NULL;
}

void explain_origin(Text *text, const ClassFile *cls, const Node *node)
{
    const Node *const instruction = node_ancestor_meaning(node, MEANS_INSTRUCTION);
    const char *section = NULL;
    uint8_t since = instruction ? opcode_of(cls, instruction)->since : 0;
    for (; node; node = node->parent) {
        section = section ? section : node_field(node)->section;
        since = MAX(since, node_field(node)->since);
    }
    add_origin(text, section, since);
}

void explain_heading(Text *text, const ClassFile *cls, const Node *node, bool with_origin)
{
    const Field *const field = node_field(node);
    const OpcodeInfo *const opcode =
        field->meaning == MEANS_INSTRUCTION ? opcode_of(cls, node) : NULL;
    text_styled(text, STYLE_HEADING, opcode ? opcode->mnemonic : field_name(node->field));
    add_dot(text);
    if (field->shape == SHAPE_NUMBER)
        text_printf(text, "%c%u", field->is_signed ? 's' : 'u', node->length);
    else
        text_count(text, node->length, "byte", "bytes");
    text_printf(text, " at 0x%04X", node->offset);
    if (node->length > 0 && node->length <= SHOWN_BYTES) {
        add_dot(text);
        TEXT_IN(text, label_section(node),
                text_hex_bytes(text, cls->data + node->offset, node->length, SHOWN_BYTES));
    }
    if (field->shape == SHAPE_NUMBER && field->meaning != MEANS_MAGIC) {
        text_add(text, " = ");
        text_styled_number(text, STYLE_NUMBER, node->value);
    }
    if (node->field == F_MAJOR_VERSION) {
        text_add(text, " = ");
        label_meaning(text, cls, node);
    }
    if (with_origin && node->field != F_DAMAGE) {
        add_dot(text);
        explain_origin(text, cls, node);
    }
    text_newline(text);
}

void explain_problem(Text *text, const Node *node, bool is_note, const char *message)
{
    text_style(text, is_note ? STYLE_NOTE : STYLE_PROBLEM);
    text_printf(text, "%s at 0x%04X: ", is_note ? "Note" : "✗ Problem", node->offset);
    text_untrusted(text, message);
    text_newline(text);
}

/* The pool entry that the node is, or points at; 0 if none. */
static uint32_t entry_index(const ClassFile *cls, const Node *node)
{
    const Node *const entry =
        node_field(node)->meaning == MEANS_ENTRY ? node : link_target(cls, node);
    return entry && node_field(entry)->meaning == MEANS_ENTRY ? (uint32_t)entry->value : 0;
}

static void add_help(Text *text, const ClassFile *cls, const Node *node)
{
    const Field *const field = node_field(node);
    const OpcodeInfo *const opcode = opcode_of(cls, node);
    const Choice *const choice =
        field->meaning == MEANS_CHOICE ? field_choice(node->field, node->value) : NULL;
    if (field->meaning == MEANS_TAG || field->meaning == MEANS_OPCODE || choice) {
        label_value(text, cls, node);
        text_add(text, ". ");
        text_line(text, choice   ? choice->help
                        : opcode ? opcode->help
                                 : node_field(node->parent)->help);
    }
    text_add(text, field->meaning == MEANS_INSTRUCTION ? opcode->help : field->help);
    if (field->meaning == MEANS_INSTRUCTION && cls->data[node->offset] == OP_WIDE)
        text_add(text, " The wide prefix doubles the size of its operands.");
    text_newline(text);
}

static void add_chain(Text *text, const ClassFile *cls, const Node *node)
{
    const Meaning meaning = node_field(node)->meaning;
    if (!node_is_leaf(node) && meaning != MEANS_ENTRY && meaning != MEANS_INSTRUCTION)
        return;
    g_autoptr(Trail) trail = trail_new(cls, node);
    if (trail_length(trail) > 0)
        trail_outline(text, trail, SHOWN_BRANCHES);
}

static void add_users(Text *text, const ClassFile *cls, const Node *node)
{
    const Node *const entry = node_ancestor_meaning(node, MEANS_ENTRY);
    if (!entry || entry->field == F_UNUSABLE_SLOT)
        return;
    const NodeUsers users = link_users(cls, entry);
    label_name(text, cls, entry);
    text_add(text, users.count > 0 ? " is used by: " : " is used by nothing in this class");
    for (uint32_t i = 0; i < MIN(users.count, SHOWN_USERS); i++) {
        const Node *const user = users.items[i];
        const Meaning around = node_field(user->parent)->meaning;
        text_add(text, i > 0 ? ", " : "");
        label_place(text, cls,
                    around == MEANS_ENTRY || around == MEANS_INSTRUCTION ? user->parent : user);
    }
    if (users.count > SHOWN_USERS)
        text_printf(text, " and %u more", users.count - SHOWN_USERS);
    text_newline(text);
}

/* The value in full, which a row may have had to cut. */
static void add_value(Text *text, const ClassFile *cls, const Node *node)
{
    const Meaning meaning = node_field(node)->meaning;
    Member member;
    const Text before = *text;
    const size_t start = text->out->len;
    if (member_read(cls, node, &member))
        text_member_declaration(text, cls, &member, NAMES_QUALIFIED);
    else if (node->field == F_ANNOTATION || node->field == F_TYPE_ANNOTATION)
        text_annotation(text, cls, node, NAMES_QUALIFIED);
    else if (meaning == MEANS_INDEX || meaning == MEANS_TEXT || meaning == MEANS_ENTRY ||
             meaning == MEANS_INSTRUCTION || meaning == MEANS_FRAME || meaning == MEANS_NOTHING)
        label_meaning(text, cls, node);
    if (text_column(text) > FITS_A_ROW) {
        text_newline(text);
        return;
    }
    g_string_truncate(text->out, start);
    *text = before;
}

void explain_body(Text *text, const ClassFile *cls, const Node *node, uint32_t byte)
{
    if (dynamic_explain(text, cls, entry_index(cls, node)))
        text_newline(text);
    idiom_explain(text, cls, node);
    derivation_line(text, cls, node, byte);
    add_help(text, cls, node);
    add_users(text, cls, node);
    add_chain(text, cls, node);
    derivation_details(text, cls, node);
    add_value(text, cls, node);
}
