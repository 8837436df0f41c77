#include "present/explain/label.h"

#include "classfile/link.h"
#include "classfile/pool.h"
#include "classfile/version.h"
#include "present/java/declaration.h"
#include "present/text/constant.h"
#include "present/text/escape.h"

/* A summary stops listing after about this many bytes, so a label's cost has a bound. */
enum { SUMMARY_BYTES = 100, SHOWN_BYTES = 16, SHOWN_DAMAGE = 4 };

static bool is_attribute(const Node *node)
{
    return node->parent && node->parent->field == F_ATTRIBUTES && node->field != F_DAMAGE;
}

/* Whether it goes by its position, having no name that tells it from its siblings. */
static bool is_numbered(const Node *node)
{
    return node->parent && node_field(node->parent)->shape == SHAPE_TABLE && !is_attribute(node) &&
           node->field != F_DAMAGE;
}

void label_name(Text *text, const ClassFile *cls, const Node *node)
{
    const Meaning meaning = node_field(node)->meaning;
    const Slice unknown = node->field == F_UNKNOWN_ATTRIBUTE
                              ? node_utf8(cls, node, F_ATTRIBUTE_NAME)
                              : (Slice){NULL, 0};
    if (meaning == MEANS_ENTRY) {
        text_index(text, (uint32_t)node->value);
    } else if (meaning == MEANS_INSTRUCTION) {
        text_number(text, node->value);
        text_char(text, ':');
    } else if (is_numbered(node)) {
        text_char(text, '[');
        text_number(text, node_position(node));
        text_char(text, ']');
    } else if (unknown.data) {
        text_name(text, STYLE_PLAIN, unknown);
    } else {
        text_bytes(text, node_field(node)->name.data, node_field(node)->name.length);
    }
}

static void add_meaning(Text *text, const ClassFile *cls, const Node *node);

static void add_items(Text *text, const ClassFile *cls, const Node *table)
{
    const Nodes items = node_children(cls, table);
    if (items.count == 0)
        text_styled(text, STYLE_DIM, "none");
    for (uint32_t i = 0; i < items.count && text_next_item(text, i == 0); i++) {
        const Node *const item = &items.items[i];
        if (item->field == F_LINE)
            text_styled_number(text, STYLE_NUMBER, node_value(cls, item, F_LINE_NUMBER));
        else if (node_field(item)->meaning == MEANS_FRAME)
            text_styled_number(text, STYLE_LINK, item->value);
        else
            add_meaning(text, cls, item);
    }
}

static void add_summary(Text *text, const ClassFile *cls, const Node *record)
{
    for (const char *next = node_field(record)->summary; next && *next; next++) {
        if (*next != '$') {
            text_char(text, *next);
            continue;
        }
        const Node *const child = node_nth(cls, record, (uint32_t)(*++next - '0'));
        if (child)
            add_meaning(text, cls, child);
        else
            text_styled(text, STYLE_PROBLEM, "?");
    }
}

static void add_structure(Text *text, const ClassFile *cls, const Node *node)
{
    const Field *const field = node_field(node);
    if (field->shape == SHAPE_TABLE)
        add_items(text, cls, node);
    else if (field->shape == SHAPE_POOL)
        text_count(text, MAX(cls->pool_count, 1) - 1U, "slot", "slots");
    else if (field->shape == SHAPE_CODE)
        text_count(text, node_children(cls, node).count, "instruction", "instructions");
    else if (field->shape != SHAPE_RECORD)
        text_hex_bytes(text, cls->data + node->offset, node->length,
                       node->field == F_DAMAGE ? SHOWN_DAMAGE : SHOWN_BYTES);
    else if (node->field == F_CLASS_FILE)
        text_class(text, class_name(cls), NAMES_QUALIFIED);
    else if (node->field == F_ANNOTATION || node->field == F_TYPE_ANNOTATION)
        text_annotation(text, cls, node, NAMES_SIMPLE);
    else if (field->member_count > 0 && field->members[0] == F_VALUE_TAG)
        text_element_value(text, cls, node, NAMES_SIMPLE);
    else
        add_summary(text, cls, node);
}

static void add_index_meaning(Text *text, const ClassFile *cls, const Node *node)
{
    const uint16_t index = node_pool_index(node);
    if (index == 0 && node_field(node)->optional)
        text_styled(text, STYLE_DIM, node->field == F_CATCH_TYPE ? "any" : "none");
    else
        text_constant(text, cls, index, NOTATION_BRIEF);
}

static void add_frame(Text *text, const ClassFile *cls, const Node *frame)
{
    text_add(text, "pc ");
    text_styled_number(text, STYLE_LINK, frame->value);
    text_char(text, ' ');
    text_styled(text, STYLE_KEYWORD, field_name(frame->field));
    if (*node_field(frame)->summary)
        text_add(text, ": ");
    add_summary(text, cls, frame);
}

/* The name of a tag, an opcode or another listed value; NULL if it has none. */
static const char *value_name(const Node *node)
{
    const Meaning meaning = node_field(node)->meaning;
    if (meaning == MEANS_TAG)
        return TAGS[node->value].name;
    if (meaning == MEANS_OPCODE)
        return OPCODES[node->value].mnemonic;
    const Choice *const choice = field_choice(node->field, node->value);
    return choice ? choice->name : NULL;
}

static void add_hex(Text *text, const Node *node)
{
    text_style(text, STYLE_NUMBER);
    text_add(text, "0x");
    text_hex(text, (uint64_t)node->value, 2 * (size_t)node->length);
    text_style(text, STYLE_PLAIN);
}

static void add_meaning(Text *text, const ClassFile *cls, const Node *node)
{
    const Field *const field = node_field(node);
    Instruction instruction;
    Member member;
    int64_t pc = 0;
    switch (field->meaning) {
    case MEANS_NOTHING:
        add_structure(text, cls, node);
        break;
    case MEANS_LENGTH:
        text_count(text, (uint64_t)node->value, "byte", "bytes");
        break;
    case MEANS_BITS:
    case MEANS_MAGIC:
        add_hex(text, node);
        break;
    case MEANS_MAJOR:
        text_release(text, version_release(cls->major, cls->minor));
        break;
    case MEANS_TEXT:
        text_quoted(text, node_bytes(cls, node));
        break;
    case MEANS_INDEX:
        add_index_meaning(text, cls, node);
        break;
    case MEANS_FLAGS:
        text_flag_names(text, cls, field->flag_set, (uint16_t)node->value);
        break;
    case MEANS_TAG:
    case MEANS_OPCODE:
    case MEANS_CHOICE:
        text_styled(text, STYLE_KEYWORD, value_name(node) ? value_name(node) : "undefined");
        break;
    case MEANS_ENTRY:
        if (node->field != F_UNUSABLE_SLOT)
            text_constant(text, cls, (uint32_t)node->value, NOTATION_BRIEF);
        break;
    case MEANS_INSTRUCTION:
        if (instruction_of_node(cls, node, &instruction))
            text_instruction_resolved(text, cls, &instruction, 0);
        else
            text_styled(text, STYLE_MNEMONIC, OPCODES[cls->data[node->offset]].mnemonic);
        break;
    case MEANS_FRAME:
        add_frame(text, cls, node);
        break;
    case MEANS_MEMBER:
        if (member_read(cls, node, &member))
            text_member_declaration(text, cls, &member, NAMES_SIMPLE);
        break;
    default:
        if (link_pc(node, &pc))
            text_styled_number(text, STYLE_LINK, pc);
        else
            text_styled_number(text, STYLE_NUMBER, node->value);
    }
}

void label_meaning(Text *text, const ClassFile *cls, const Node *node)
{
    const size_t enough = text->enough;
    text->enough = MIN(enough, text->out->len + SUMMARY_BYTES);
    add_meaning(text, cls, node);
    text->enough = enough;
}

/* The raw part that goes before the meaning, where the two differ. */
static void add_raw(Text *text, const Node *node)
{
    switch (node_field(node)->meaning) {
    case MEANS_INDEX:
        text_add(text, "→ ");
        text_index(text, (uint32_t)node->value);
        text_char(text, ' ');
        break;
    case MEANS_FLAGS:
        add_hex(text, node);
        text_add(text, node->value ? " " : "");
        break;
    case MEANS_MAJOR:
    case MEANS_TAG:
    case MEANS_OPCODE:
    case MEANS_CHOICE:
        text_styled_number(text, STYLE_NUMBER, node->value);
        text_add(text, " = ");
        break;
    case MEANS_BRANCH:
    case MEANS_PC_LENGTH:
        text_styled(text, STYLE_NUMBER, node->value < 0 ? "" : "+");
        text_styled_number(text, STYLE_NUMBER, node->value);
        text_add(text, " → pc ");
        break;
    case MEANS_PC:
    case MEANS_END_PC:
    case MEANS_DEBUG_PC:
        text_add(text, "→ pc ");
        break;
    case MEANS_BOOTSTRAP:
        text_add(text, "→ bootstrap method ");
        break;
    default:
        break;
    }
}

static bool is_counted(const Node *node)
{
    return node_field(node)->shape == SHAPE_TABLE && node->count > 0 &&
           FIELDS[node_field(node)->members[0]].shape != SHAPE_NUMBER;
}

static void add_tag(Text *text, const ClassFile *cls, const Node *entry)
{
    const size_t column = text_column(text) + sizeof "NameAndType";
    text_styled(text, STYLE_KEYWORD, TAGS[cls->data[entry->offset]].name);
    text_pad(text, column);
}

void label_value(Text *text, const ClassFile *cls, const Node *node)
{
    if (node->field == F_UNUSABLE_SLOT) {
        text_styled(text, STYLE_DIM, "unusable: the second slot of #");
        text_styled_number(text, STYLE_DIM, node->value - 1);
    } else if (node_field(node)->meaning == MEANS_ENTRY) {
        add_tag(text, cls, node);
        label_meaning(text, cls, node);
    } else if (is_counted(node)) {
        TEXT_IN(text, STYLE_DIM, text_count(text, node->count, "entry", "entries"));
    } else {
        add_raw(text, node);
        label_meaning(text, cls, node);
        if (node->field == F_MINOR_VERSION && version_is_preview(cls->major, cls->minor))
            text_add(text, " = preview");
    }
}

/* With javap's punctuation. A bootstrap method is "[0]", since it is no entry of the pool. */
static bool add_indexes(Text *text, const ClassFile *cls, const Node *entry)
{
    const char *const separator = pool_is(cls, (uint32_t)entry->value, TAGS_MEMBER) ? "." : ":";
    uint32_t count = 0;
    NODE_FOR_EACH (part, cls, entry) {
        const Meaning meaning = node_field(part)->meaning;
        if (meaning != MEANS_INDEX && meaning != MEANS_BOOTSTRAP && meaning != MEANS_CHOICE)
            continue;
        text_add(text, count++ > 0 ? separator : "");
        if (meaning == MEANS_INDEX)
            text_index(text, (uint32_t)part->value);
        else if (meaning == MEANS_BOOTSTRAP)
            TEXT_IN(text, STYLE_LINK, text_printf(text, "[%u]", (uint32_t)part->value));
        else
            text_styled_number(text, STYLE_NUMBER, part->value);
    }
    return count > 0;
}

void label_value_with_indexes(Text *text, const ClassFile *cls, const Node *node, bool is_aligned)
{
    if (node_field(node)->meaning != MEANS_ENTRY || node->field == F_UNUSABLE_SLOT) {
        label_value(text, cls, node);
        return;
    }
    const size_t column = text_column(text) + sizeof "InvokeDynamic" +
                          (cls->pool_count > 1000 ? sizeof "#1000.#1000 " : sizeof "#100.#100 ");
    add_tag(text, cls, node);
    if (add_indexes(text, cls, node))
        text_pad(text, is_aligned ? column : 0);
    /* The meaning of a whole call site would name its bootstrap method again. */
    const Node *const name_and_type =
        pool_is(cls, (uint32_t)node->value, TAGS_DYNAMIC) ? node_nth(cls, node, 2) : NULL;
    label_meaning(text, cls, name_and_type ? name_and_type : node);
}

/* The levels that say nothing about where something is. */
static bool is_unspoken(const Node *node)
{
    return node->field == F_CLASS_FILE || node->field == F_POOL || node->field == F_FIELDS ||
           node->field == F_METHODS || node->field == F_ATTRIBUTES;
}

void label_place(Text *text, const ClassFile *cls, const Node *node)
{
    Member member;
    if (member_read(cls, node, &member) && member.name.data) {
        text_name(text, STYLE_MEMBER, member.name);
        return;
    }
    if (node_field(node)->meaning == MEANS_INSTRUCTION) {
        label_place(text, cls, node_ancestor(node, F_METHOD_INFO));
        text_styled(text, STYLE_LINK, "@");
        text_styled_number(text, STYLE_LINK, node->value);
        return;
    }
    const Node *above = node->parent;
    while (above && is_unspoken(above) && !is_numbered(node))
        above = above->parent;
    if (above) {
        label_place(text, cls, above);
        if (!is_numbered(node))
            text_add(text, is_attribute(node) || is_attribute(above) ? " › " : ".");
    }
    label_name(text, cls, node);
}

Style label_section(const Node *node)
{
    while (node->parent && node->parent->parent)
        node = node->parent;
    switch (node->field) {
    case F_POOL_COUNT:
    case F_POOL:
        return STYLE_SECTION_POOL;
    case F_FIELDS_COUNT:
    case F_FIELDS:
        return STYLE_SECTION_FIELDS;
    case F_METHODS_COUNT:
    case F_METHODS:
        return STYLE_SECTION_METHODS;
    case F_ATTRIBUTES_COUNT:
    case F_ATTRIBUTES:
        return STYLE_SECTION_ATTRIBUTES;
    case F_DAMAGE:
        return STYLE_PROBLEM;
    default:
        return STYLE_SECTION_HEADER;
    }
}
