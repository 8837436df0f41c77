/* The file in file order, under the specification's names. */
#include "present/explain/label.h"
#include "ui/views/views.h"

enum { NAME_COLUMN = 21, ENTRY_COLUMN = 6, ROOM_FOR_COLUMNS = 60 };

static void add_children(const View *view, const Node *node, GArray *rows)
{
    NODE_FOR_EACH (child, view->document->cls, node)
        rows_add(rows, (Row){.node = child, .fold = node_is_leaf(child) ? FOLD_NONE : FOLD_CLOSED});
}

static void load(View *view)
{
    add_children(view, class_root(view->document->cls), view_rows(view));
}

static void children(View *view, const Row *row, GArray *rows)
{
    add_children(view, row->node, rows);
}

static void draw(View *view, const Row *row, Text *text)
{
    const ClassFile *const cls = view->document->cls;
    const Node *const node = row->node;
    const bool is_top = !node->parent->parent;
    const size_t start = text_column(text);
    text_style(text, is_top ? label_section(node) : STYLE_PLAIN);
    label_name(text, cls, node);
    text_style(text, STYLE_PLAIN);
    if (node_field(node)->meaning == MEANS_ENTRY)
        text_pad(text, start + ENTRY_COLUMN);
    else if (is_top && view->area.width >= ROOM_FOR_COLUMNS)
        text_pad(text, start + NAME_COLUMN);
    else
        text_spaces(text, node_field(node)->meaning == MEANS_INDEX ? 1 : 2);
    label_value(text, cls, node);
    text_char(text, '\t');
    text_styled_number(text, STYLE_DIM, node->length);
    text_styled(text, STYLE_DIM, " B");
}

static uint32_t open_down_to(View *view, const Node *node)
{
    if (!node->parent->parent)
        return view_child(view, -1, node_position(node));
    const uint32_t parent = open_down_to(view, node->parent);
    view_unfold(view, parent, FOLD_PEEKED);
    return view_child(view, parent, node_position(node));
}

static bool reveal(View *view, const Node *node)
{
    for (uint32_t i = 0; i < view->rows->len; i++) {
        const Row *const row = &g_array_index(view->rows, Row, i);
        if (row->fold == FOLD_PEEKED && !node_contains(row->node, node))
            view_fold(view, i);
    }
    view_place_cursor(view, node->parent ? open_down_to(view, node) : 0);
    return true;
}

const ViewType structure_view = {
    .name = "Structure",
    .is_tree = true,
    .search_folded = true,
    .load = load,
    .children = children,
    .draw = draw,
    .reveal = reveal,
};
