/* Any attribute, from its nodes: its numbers in order, without counts, and each inner table as a
 * list in braces. */
#include "edit/draft/assembly.h"
#include "present/assembler/writer.h"
#include "present/text/escape.h"

static bool is_in_code(const AssemblerWriter *writer, const Node *leaf, int64_t *pc)
{
    return writer->marks && assembly_leaf_pc(leaf, pc) && *pc >= 0 && *pc <= writer->code.length;
}

void mark_attribute(AssemblerWriter *writer, const Node *attribute)
{
    int64_t pc = 0;
    for (const Node *node = attribute; node; node = node_next(writer->cls, node, attribute)) {
        if (is_in_code(writer, node, &pc))
            writer->marks[label_pc(writer, (uint32_t)pc)] |= MARK_LABEL;
    }
}

static void write_leaf(AssemblerWriter *writer, const Node *leaf)
{
    Text *const text = writer->text;
    const Field *const field = node_field(leaf);
    const uint16_t index = node_pool_index(leaf);
    const Choice *const choice =
        field->meaning == MEANS_CHOICE ? field_choice(leaf->field, leaf->value) : NULL;
    int64_t pc = 0;
    if (choice)
        text_styled(text, STYLE_KEYWORD, choice->name);
    else if (is_in_code(writer, leaf, &pc))
        spell_label(text, label_pc(writer, (uint32_t)pc));
    else if (field->meaning != MEANS_INDEX)
        text_styled_number(text, STYLE_NUMBER, leaf->value);
    else if (index == 0 && field->optional)
        text_char(text, '-');
    else if (field->tags == TAG_BIT(TAG_CLASS))
        spell_class(writer, pool_class_name(writer->cls, index));
    else if (field->tags & TAGS_NUMBER)
        spell_constant(writer, pool_is(writer->cls, index, field->tags) ? index : 0);
    else if (leaf->field == F_STRING_CONSTANT && pool_utf8(writer->cls, index).data)
        text_quoted(text, pool_utf8(writer->cls, index));
    else
        spell_word(writer, pool_utf8(writer->cls, index));
}

static void write_node(AssemblerWriter *writer, const Node *node)
{
    Text *const text = writer->text;
    const Field *const field = node_field(node);
    const bool is_table = field->shape == SHAPE_TABLE;
    const bool has_braces = is_table && !node_field(node->parent)->places;
    if (node->field == F_DAMAGE)
        writer->fault = "one of its attributes is damaged";
    if (field->meaning == MEANS_COUNT || node->field == F_ATTRIBUTE_NAME ||
        node->field == F_ATTRIBUTE_LENGTH || node->field == F_DAMAGE)
        return;
    if ((field->shape == SHAPE_NUMBER || has_braces) && text->out->str[text->out->len - 1] != '{')
        text_char(text, ' ');
    if (field->shape == SHAPE_NUMBER)
        write_leaf(writer, node);
    text_add(text, has_braces ? "{" : "");
    NODE_FOR_EACH (child, writer->cls, node) {
        text_add(text, is_table && node_position(child) > 0 ? "," : "");
        write_node(writer, child);
    }
    text_add(text, has_braces ? "}" : "");
}

void spell_attribute(AssemblerWriter *writer, const Node *attribute)
{
    Text *const text = writer->text;
    const char *const directive = directive_of_attribute(attribute->field);
    text_add(text, "    ");
    text_styled(text, STYLE_KEYWORD,
                directive       ? directive
                : writer->marks ? ".code-attribute "
                                : ".attribute ");
    text_add(text, directive ? "" : field_name(attribute->field));
    write_node(writer, attribute);
    text_newline(text);
}
