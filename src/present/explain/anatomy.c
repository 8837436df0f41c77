#include "present/explain/anatomy.h"

#include "present/explain/label.h"

/* Taking a larger node apart would hold up a key, for the sake of a few lines. */
enum { LARGEST_TAKEN_APART = 8192, FEWEST_LINES = 3 };

static void add_bytes(Text *text, Slice bytes, Style style, uint32_t most)
{
    const uint32_t shown = MIN(bytes.length, most);
    text_style(text, style);
    for (uint32_t i = 0; i < shown; i++) {
        text_hex(text, bytes.data[i], 2);
        text_char(text, ' ');
    }
    text_add(text, shown < bytes.length ? "…" : " ");
    text_style(text, STYLE_PLAIN);
    text_spaces(text, 3 * (size_t)(most - shown));
}

void anatomy_bytes(Text *text, const ClassFile *cls, const Node *node, uint32_t most)
{
    add_bytes(text, node_bytes(cls, node), label_section(node), most);
}

typedef struct {
    Text *text;
    const ClassFile *cls;
    uint32_t bytes, depth;
} Table;

static void start_line(const Table *table, uint32_t offset, uint32_t length, Style style)
{
    TEXT_IN(table->text, STYLE_DIM, text_printf(table->text, "0x%04X  ", offset));
    add_bytes(table->text, (Slice){table->cls->data + offset, length}, style, table->bytes);
    text_spaces(table->text, 1 + 2 * (size_t)table->depth);
}

static void add_node(const Table *table, const Node *node, Style name_style)
{
    start_line(table, node->offset, node->length, label_section(node));
    TEXT_IN(table->text, name_style, label_name(table->text, table->cls, node));
    text_spaces(table->text, 2);
    label_value(table->text, table->cls, node);
    text_newline(table->text);
}

/* The node, after `above` of the structures that it is in. */
static void add_context(Table *table, const Node *node, uint32_t above, Style name_style)
{
    if (above > 0 && node->parent)
        add_context(table, node->parent, above - 1, STYLE_DIM);
    add_node(table, node, name_style);
    table->depth++;
}

static void add_digit(const Table *table, const Node *number, uint32_t position)
{
    const uint8_t byte = table->cls->data[number->offset + position];
    start_line(table, number->offset + position, 1, label_section(number));
    for (uint32_t bit = 8; bit-- > 0;) {
        text_char(table->text, byte >> bit & 1 ? '1' : '0');
        text_spaces(table->text, bit == 4);
    }
    text_printf(table->text, " = %3u", byte);
    if (position + 1 < number->length) {
        text_styled(table->text, STYLE_DIM, ", times ");
        text_styled_number(table->text, STYLE_DIM,
                           INT64_C(1) << 8 * (number->length - position - 1));
    }
    text_newline(table->text);
}

void anatomy_table(Text *text, const ClassFile *cls, const Node *node, AnatomyRoom room)
{
    const bool is_number = node_field(node)->shape == SHAPE_NUMBER && room.has_context;
    const Nodes parts = node->length <= LARGEST_TAKEN_APART ? node_children(cls, node) : (Nodes){0};
    const uint32_t count = is_number ? node->length : parts.count;
    if (room.lines < MIN(count, FEWEST_LINES))
        return;
    Table table = {text, cls, room.bytes, 0};
    if (room.has_context && room.lines > count)
        add_context(&table, node, room.lines - count - 1, STYLE_HEADING);
    const uint32_t shown = count <= room.lines ? count : room.lines - 1;
    for (uint32_t i = 0; i < shown; i++) {
        if (is_number)
            add_digit(&table, node, i);
        else
            add_node(&table, &parts.items[i], STYLE_PLAIN);
    }
    if (shown < count) {
        text_style(text, STYLE_DIM);
        text_add(text, "and ");
        text_count(text, count - shown, "more part", "more parts");
        text_newline(text);
    }
}
