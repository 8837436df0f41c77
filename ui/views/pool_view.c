/* The pool, each entry unfolding into those that it points at. */
#include "classfile/link.h"
#include "classfile/pool.h"
#include "present/explain/label.h"
#include "ui/views/views.h"

enum { ROOM_FOR_COLUMNS = 76 };

/* A row's node is an entry, or an index inside one. This is the entry or bootstrap method that it
 * stands for. */
static const Node *subject_of(const ClassFile *cls, const Row *row)
{
    return row->depth == 0 && node_field(row->node)->meaning == MEANS_ENTRY
               ? row->node
               : link_target(cls, row->node);
}

static Fold fold_for(const ClassFile *cls, const Node *subject)
{
    if (!subject || subject->field == F_BOOTSTRAP_METHOD)
        return subject ? FOLD_CLOSED : FOLD_NONE;
    const uint32_t ends = TAGS_NUMBER | TAG_BIT(TAG_UTF8) | TAG_BIT(TAG_NONE);
    return pool_is(cls, (uint32_t)subject->value, ends) ? FOLD_NONE : FOLD_CLOSED;
}

static void load(View *view)
{
    const ClassFile *const cls = view->document->cls;
    const Nodes entries = node_children(cls, node_child(cls, class_root(cls), F_POOL));
    Row *const rows = (Row *)g_array_set_size(view_rows(view), entries.count)->data;
    for (uint32_t i = 0; i < entries.count; i++)
        rows[i] =
            (Row){.node = &entries.items[i], .fold = (uint8_t)fold_for(cls, &entries.items[i])};
}

static void children(View *view, const Row *row, GArray *rows)
{
    const ClassFile *const cls = view->document->cls;
    g_autoptr(GPtrArray) references = link_references(cls, subject_of(cls, row));
    for (uint32_t i = 0; i < references->len; i++) {
        const Node *const index = references->pdata[i];
        rows_add(rows,
                 (Row){.node = index, .fold = (uint8_t)fold_for(cls, link_target(cls, index))});
    }
}

static void draw(View *view, const Row *row, Text *text)
{
    const ClassFile *const cls = view->document->cls;
    const Node *const subject = subject_of(cls, row);
    const size_t start = text_column(text);
    if (subject == row->node) {
        label_name(text, cls, subject);
        text_pad(text, start + (cls->pool_count > 1000 ? 7 : 5));
        label_value_with_indexes(text, cls, subject, view->area.width >= ROOM_FOR_COLUMNS);
        if (view->area.width >= ROOM_FOR_COLUMNS)
            structure_add_extent(text, view, subject);
        return;
    }
    text_styled(text, STYLE_DIM, field_name(row->node->field));
    text_char(text, ' ');
    if (!subject || subject->field == F_BOOTSTRAP_METHOD) {
        label_value(text, cls, row->node);
        return;
    }
    text_add(text, "→ ");
    label_name(text, cls, subject);
    text_char(text, ' ');
    if (pool_is(cls, (uint32_t)subject->value, ~TAG_BIT(TAG_NONE))) {
        text_styled(text, STYLE_KEYWORD, TAGS[pool_tag(cls, (uint32_t)subject->value)].name);
        text_char(text, ' ');
    }
    label_meaning(text, cls, subject);
}

static bool reveal(View *view, const Node *node)
{
    if (view_current(view).node == node)
        return true;
    const Node *entry = node;
    while (entry->parent && entry->parent->field != F_POOL)
        entry = entry->parent;
    if (!entry->parent)
        return false;
    uint32_t index = view_child(view, -1, node_position(entry));
    for (uint32_t i = index + 1; view_row(view, i).depth > 0; i++) {
        if (view_row(view, i).node == node && view_row(view, i).depth == 1)
            index = i;
    }
    view_place_cursor(view, index);
    return true;
}

static const Node *start(View *view, const Node *selection)
{
    const Node *const target = link_target(view->document->cls, selection);
    if (node_ancestor(target, F_POOL))
        return target;
    return view_current(view).node;
}

const ViewType pool_view = {
    .name = "Pool",
    .is_tree = true,
    .load = load,
    .children = children,
    .draw = draw,
    .reveal = reveal,
    .start = start,
};
