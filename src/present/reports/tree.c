#include "present/reports/tree.h"

#include "classfile/problem.h"
#include "present/explain/label.h"
#include "present/text/json.h"

enum {
    OFFSET_DIGITS = 6,
    LENGTH_WIDTH = 7,
    BYTES_COLUMN = OFFSET_DIGITS + LENGTH_WIDTH + 2,
    ROW_BYTES = 8,
    NAME_COLUMN = BYTES_COLUMN + 3 * ROW_BYTES + 1,
    INDENT = 2,
    /* A text is given whole where it is stored. Elsewhere it is cut: a small class can refer to
     * 64 KB of text tens of thousands of times. */
    QUOTED_BYTES = 500,
};

static void write_offset(Text *text, uint32_t offset)
{
    text_style(text, STYLE_DIM);
    text_hex(text, offset, OFFSET_DIGITS);
}

/* The row of a leaf's bytes that starts `from` bytes into it. */
static void write_bytes(Text *text, const ClassFile *cls, const Node *leaf, uint32_t from)
{
    text_pad(text, BYTES_COLUMN);
    if (text->mode != TEXT_PLAIN)
        text_style(text, label_section(leaf));
    text_hex_bytes(text, cls->data + leaf->offset + from, MIN(leaf->length - from, ROW_BYTES),
                   ROW_BYTES);
}

static void write_label(Text *text, const ClassFile *cls, const Node *node)
{
    text_style(text, STYLE_PLAIN);
    label_name(text, cls, node);
    text_spaces(text, 2);
    const size_t start = text->out->len;
    text->longest = node_field(node)->meaning == MEANS_TEXT ? UINT32_MAX : QUOTED_BYTES;
    label_value(text, cls, node);
    text->longest = UINT32_MAX;
    if (text->out->len == start)
        g_string_truncate(text->out, start - 2);
}

static void write_problem(Text *text, const Problem *problem, size_t column)
{
    text_pad(text, column);
    text_style(text, problem->is_note ? STYLE_NOTE : STYLE_PROBLEM);
    text_add(text, problem->is_note ? "! note: " : "! problem: ");
    text_line(text, problem->message);
}

static void write_node(Text *text, const ClassFile *cls, const Node *node, size_t column)
{
    const Nodes children = node_children(cls, node);
    write_offset(text, node->offset);
    text_number_right(text, node->length, LENGTH_WIDTH);
    if (children.count == 0)
        write_bytes(text, cls, node, 0);
    text_pad(text, column);
    write_label(text, cls, node);
    text_newline(text);

    const Problem *const problem = node_problem(cls, node);
    if (problem)
        write_problem(text, problem, column);
    for (uint32_t from = ROW_BYTES; children.count == 0 && from < node->length; from += ROW_BYTES) {
        write_offset(text, node->offset + from);
        write_bytes(text, cls, node, from);
        text_newline(text);
    }
    for (uint32_t i = 0; i < children.count; i++)
        write_node(text, cls, &children.items[i], column + INDENT);
}

void tree_text(Text *text, const ClassFile *cls, const char *source)
{
    text_style(text, STYLE_HEADING);
    text_untrusted(text, source);
    text_newline(text);
    text_style(text, STYLE_DIM);
    text_add(text, "offset length  bytes");
    text_pad(text, NAME_COLUMN);
    text_line(text, "structure");
    write_node(text, cls, class_root(cls), NAME_COLUMN);
    text_newline(text);
}

/* Stored text is given exactly; for anything else, what the explorer would say that it means. */
static void write_json_text(Text *text, const ClassFile *cls, const Node *node, GString *scratch)
{
    switch (node_field(node)->meaning) {
    case MEANS_TEXT:
        json_slice(text, "text", node_bytes(cls, node));
        return;
    case MEANS_NOTHING:
    case MEANS_NUMBER:
    case MEANS_COUNT:
    case MEANS_LENGTH:
        return;
    default:
        break;
    }
    scratch->len = 0;
    Text meaning = text_on(scratch, TEXT_PLAIN);
    meaning.longest = QUOTED_BYTES;
    label_meaning(&meaning, cls, node);
    if (scratch->len > 0)
        json_slice(text, "text", slice_of_string(scratch));
}

static void write_json_node(Text *text, const ClassFile *cls, const Node *node, GString *scratch)
{
    /* The keys that every node has are written in runs: they are most of the output. */
    const Slice name = node_field(node)->name;
    text_add(text, "{\"name\":\"");
    text_bytes(text, name.data, name.length);
    text_add(text, "\",\"offset\":");
    text_number(text, node->offset);
    text_add(text, ",\"length\":");
    text_number(text, node->length);
    if (node_has_value(node))
        json_number(text, "value", node->value);
    if (node_pool_index(node))
        json_number(text, "ref", node_pool_index(node));
    write_json_text(text, cls, node, scratch);

    const Nodes children = node_children(cls, node);
    const Problem *const problem = node_problem(cls, node);
    if (problem)
        json_string(text, problem->is_note ? "note" : "problem", problem->message);
    for (uint32_t i = 0; i < children.count; i++) {
        if (i == 0)
            json_open(text, "children", '[');
        else
            text_char(text, ',');
        write_json_node(text, cls, &children.items[i], scratch);
    }
    if (children.count > 0)
        text_char(text, ']');
    text_char(text, '}');
}

void tree_json(Text *text, const ClassFile *cls, const char *source)
{
    g_autoptr(GString) scratch = g_string_sized_new(256);
    json_open(text, NULL, '{');
    json_string(text, "source", source);
    json_class(text, "class", class_name(cls));
    json_key(text, "root");
    write_json_node(text, cls, class_root(cls), scratch);
    text_line(text, "}");
}
