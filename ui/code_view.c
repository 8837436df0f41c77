/* One method's instructions. */
#include "classfile/code.h"
#include "classfile/member.h"
#include "present/constant.h"
#include "present/declaration.h"
#include "present/label.h"
#include "ui/views.h"

enum { MNEMONIC_WIDTH = 14 };

static void draw(View *view, const Row *row, Text *text)
{
    const ClassFile *const cls = view->document->cls;
    Instruction instruction;
    if (!instruction_of_node(cls, row->node, &instruction)) {
        label_value(text, cls, row->node);
        return;
    }
    text_number_right(text, instruction.pc, 4);
    text_add(text, ": ");
    text_instruction_resolved(text, cls, &instruction, MNEMONIC_WIDTH);
}

static bool reveal(View *view, const Node *node)
{
    const ClassFile *const cls = view->document->cls;
    Code code;
    if (!code_read(cls, node, &code))
        return false;
    const Node *const method = node_ancestor(node, F_METHOD_INFO);
    if (view_row(view, 0).node != method) {
        view_clear(view);
        rows_add(view_rows(view), (Row){.node = method});
        NODE_FOR_EACH (instruction, cls, code.array)
            rows_add(view_rows(view), (Row){.node = instruction});
    }
    const Node *const instruction = node_child_at(cls, code.array, node->offset);
    view_place_cursor(view, instruction ? node_position(instruction) + 1 : 0);
    return true;
}

static const Node *start(View *view, const Node *selection G_GNUC_UNUSED)
{
    const ClassFile *const cls = view->document->cls;
    if (view_count(view) > 0)
        return view_current(view).node;
    const Nodes methods = class_members(cls, F_METHODS);
    for (uint32_t i = 0; i < methods.count; i++) {
        if (code_attribute(cls, &methods.items[i]))
            return &methods.items[i];
    }
    return NULL;
}

const ViewType code_view = {
    .name = "Code",
    .draw = draw,
    .reveal = reveal,
    .start = start,
};
