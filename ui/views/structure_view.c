/* The file in file order, under the specification's names. */
#include "present/explain/anatomy.h"
#include "present/explain/label.h"
#include "ui/core/state.h"
#include "ui/views/hex.h"
#include "ui/views/views.h"

enum {
    NAME_COLUMN = 21,
    ENTRY_COLUMN = 6,
    ROOM_FOR_COLUMNS = 60,
    /* What is left of a wider panel is for raw bytes. */
    ROOM_FOR_WORDS = 74,
    FEWEST_BYTES = 4,
    MOST_BYTES = 12,
    SIZE_CELLS = 6,
    EXTENT_CELLS = sizeof "0x0000" - 1 + SIZE_CELLS + sizeof " B" - 1,
    ROOM_TO_UNFOLD = 32, /* rows */
};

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

/* A tall panel starts with as many of the class's tables open as it can show whole. */
static void prepare(View *view)
{
    if (view->made_for || view->area.height < ROOM_TO_UNFOLD)
        return;
    view->made_for = view->area.height;
    for (uint32_t i = 0; i < view_count(view); i++) {
        const Row row = view_row(view, i);
        if (row.depth == 0 && node_field(row.node)->shape == SHAPE_TABLE &&
            (int64_t)view_count(view) + row.node->count <= view->area.height)
            view_unfold(view, i, FOLD_OPEN);
    }
}

void structure_add_extent(Text *text, const View *view, const Node *node)
{
    /* A search has no use for the columns. */
    const int32_t width = text->mode == TEXT_MARKED ? view->area.width : 0;
    const int32_t extra = hex_extra_digits(&view->explorer->scene);
    const int32_t room =
        width - marked_width(marked_of(text->out), width) - EXTENT_CELLS - 2 * extra - 3;
    const int32_t bytes = MIN((width - ROOM_FOR_WORDS) / 3, MOST_BYTES);
    const bool has_offset = width >= ROOM_FOR_COLUMNS && room >= 0;
    text_char(text, '\t');
    if (bytes >= FEWEST_BYTES && room >= 3 * bytes + 2) {
        anatomy_bytes(text, view->document->cls, node, (uint32_t)bytes);
        text_char(text, ' ');
    }
    text_style(text, STYLE_DIM);
    if (has_offset) {
        text_add(text, "0x");
        text_hex(text, node->offset, 4 + (size_t)extra);
    }
    text_number_right(text, node->length, has_offset ? SIZE_CELLS + (size_t)extra : 0);
    text_styled(text, STYLE_DIM, " B");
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
    label_value_with_indexes(text, cls, node, false);
    structure_add_extent(text, view, node);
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
    .prepare = prepare,
    .draw = draw,
    .reveal = reveal,
};
