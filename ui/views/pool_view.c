/* The pool, each entry unfolding into those that it points at. */
#include "classfile/link.h"
#include "classfile/pool.h"
#include "present/explain/label.h"
#include "ui/terminal/marked.h"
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

/* Whether a pattern is no number, and has nothing of what a row puts around a plain text. */
static bool is_word(const char *pattern)
{
    bool is_number = true;
    for (const char *at = pattern; *at; at++) {
        if (*at <= '#' || *at > '~' || *at == '\\')
            return false;
        is_number &= *at == '-' || (*at >= '0' && *at <= '9');
    }
    return !is_number && !pattern_find(TAGS[TAG_UTF8].name, pattern) &&
           !pattern_find(TAGS[TAG_INTEGER].name, pattern);
}

/* Knows the rows of Integers, and of Utf8s that need no escapes. */
static bool lacks(const View *view, const Row *row, const char *word)
{
    if (row->depth == 0 && row->node->field == TAGS[TAG_INTEGER].field)
        return true;
    const Slice text = row->depth == 0 && row->node->field == TAGS[TAG_UTF8].field
                           ? pool_utf8(view->document->cls, (uint32_t)row->node->value)
                           : (Slice){NULL, 0};
    for (uint32_t i = 0; i < text.length; i++) {
        size_t same = 0;
        while (word[same] && i + same < text.length &&
               (text.data[i + same] | 0x20) == (word[same] | 0x20))
            same++;
        if (!word[same] || text.data[i] < ' ' || text.data[i] > '~')
            return false;
    }
    return text.data != NULL;
}

static RowTest rule_out(const char *pattern)
{
    return is_word(pattern) ? lacks : NULL;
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
    .rule_out = rule_out,
    .reveal = reveal,
    .start = start,
};
