/* The class as Java declares it. */
#include "classfile/member.h"
#include "present/label.h"
#include "ui/state.h"
#include "ui/views.h"

static void load(View *view)
{
    const ClassFile *const cls = view->document->cls;
    const Node *const root = class_root(cls);
    rows_add(view_rows(view), (Row){.node = root});
    NODE_FOR_EACH (field, cls, node_child(cls, root, F_FIELDS))
        rows_add(view_rows(view), (Row){.node = field});
    NODE_FOR_EACH (method, cls, node_child(cls, root, F_METHODS))
        rows_add(view_rows(view), (Row){.node = method});
}

static void draw(View *view, const Row *row, Text *text)
{
    text_spaces(text, row->node->parent ? 2 : 0);
    label_meaning(text, view->document->cls, row->node);
}

static bool reveal(View *view, const Node *node)
{
    for (uint32_t i = view_count(view); i-- > 0;) {
        const Node *const shown = view_row(view, i).node;
        if (shown == node || (i > 0 && node_contains(shown, node))) {
            view_place_cursor(view, i);
            return true;
        }
    }
    return false;
}

static bool request(View *view, Request request)
{
    const Node *const node = view_current(view).node;
    if (request != REQUEST_FOLLOW || node->field != F_METHOD_INFO)
        return false;
    scene_jump(view->explorer, view->document, node);
    return true;
}

const ViewType outline_view = {
    .name = "Outline",
    .load = load,
    .draw = draw,
    .reveal = reveal,
    .request = request,
};
