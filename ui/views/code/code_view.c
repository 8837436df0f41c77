/* One method's instructions: moving about in them. code_page.c lays the rows out, and code_rows.c
 * draws them. */
#include "classfile/link.h"
#include "present/explain/label.h"
#include "ui/core/state.h"
#include "ui/views/code/code_page.h"
#include "ui/views/views.h"

static const Hint HINTS[] = {
    {REQUEST_FOLLOW, "follow"},
    {REQUEST_BACK, "back"},
    {REQUEST_STEP, "step", FOR_STUDY},
    {REQUEST_USAGES, "usages", FOR_PROGRAM},
    {REQUEST_REACH, "reach", FOR_PROGRAM},
    {REQUEST_EDIT, "edit"},
    {REQUEST_RUN, "run", FOR_STUDY},
    {REQUEST_REFERENCE, "look up", FOR_STUDY},
    {REQUEST_DEFINITION, "definition", FOR_PROGRAM},
    {REQUEST_NEXT_METHOD, "method"},
    {REQUEST_SEARCH, "search"},
    {REQUEST_NEXT_PANEL, "panel"},
    {REQUEST_SOURCE, "source"},
    {REQUEST_NONE, NULL},
};

static bool show_method(View *view, const Node *method)
{
    const CodePage *const shown = view->data;
    const Source *const source = code_source(view);
    JavaPage *const java = code_java(view, true);
    if (shown && shown->body->method.node == method && shown->source == source &&
        shown->java == java)
        return true;
    CodePage *const page = code_page_new(view->document, method, source, java);
    if (!page)
        return false;
    view_clear(view);
    view_set_data(view, page);
    g_array_unref(view->rows);
    view->rows = g_array_ref(page->rows);
    view->rows_shared = true;
    return true;
}

static uint32_t row_in_code(const CodePage *page, const Node *node)
{
    const Graph *const graph = page->body->graph;
    const Node *const instruction = node_child_at(page->body->cls, graph->code.array, node->offset);
    const uint32_t index = instruction
                               ? graph_index(graph, instruction->offset - graph->code.array->offset)
                               : GRAPH_NONE;
    if (index == GRAPH_NONE)
        return 1;
    const Row *const rows = &g_array_index(page->rows, Row, 0);
    for (uint32_t row = page->row_of[index] + 1;
         row < page->rows->len && rows[row].kind == LINE_CASE; row++) {
        if (rows[row].node && node_contains(rows[row].node, node))
            return row;
    }
    return page->row_of[index];
}

static bool reveal(View *view, const Node *node)
{
    const Node *const handler = node_ancestor(node, F_HANDLER);
    const bool is_in_code = node_ancestor(node, F_CODE_ARRAY);
    const bool is_header = node->field == F_CODE || (node->parent && node->parent->field == F_CODE);
    if (!(handler || is_in_code || is_header || node->field == F_METHOD_INFO) ||
        !code_attribute(view->document->cls, node) ||
        !show_method(view, node_ancestor(node, F_METHOD_INFO)))
        return false;
    const CodePage *const page = view->data;
    const Code *const code = &page->body->graph->code;
    /* A damaged method may have a second Code attribute. */
    if (node->field != F_METHOD_INFO && !node_contains(code->attribute, node))
        return false;
    if (handler && node_position(handler) < code->handler_count)
        view_place_cursor(view, page->handler_rows[node_position(handler)]);
    else
        view_place_cursor(view,
                          is_in_code ? row_in_code(page, node) : node->field != F_METHOD_INFO);
    return true;
}

/* The decompiled text of a large class comes late. */
static void prepare(View *view)
{
    const CodePage *const page = view->data;
    if (page && !page->java && code_java(view, false))
        reveal(view, view->explorer->scene.selection);
}

/* The nearest method with code from position `from` on, going by `direction`; or NULL. */
static const Node *find_method(const ClassFile *cls, int64_t from, int32_t direction)
{
    const Nodes methods = class_members(cls, F_METHODS);
    Code code;
    for (int64_t i = from; i >= 0 && i < methods.count; i += direction) {
        if (code_read(cls, &methods.items[i], &code))
            return &methods.items[i];
    }
    return NULL;
}

static const Node *start(View *view, const Node *selection)
{
    const ClassFile *const cls = view->document->cls;
    const Node *const method = node_ancestor(selection, F_METHOD_INFO);
    const Node *const target = link_target(cls, selection);
    if (node_ancestor(target, F_CODE_ARRAY))
        return target;
    if (method && code_attribute(cls, method))
        return method;
    return view_count(view) > 0 ? view_current(view).item : find_method(cls, 0, 1);
}

static void moved(View *view, const Row *row)
{
    if (row->item)
        scene_select(view->explorer, row->item, view);
}

/* Where the jump at the cursor lands. */
static uint32_t partner(const View *view)
{
    const CodePage *const page = view->data;
    const Row row = view_current(view);
    const Node *const target =
        row.kind == LINE_INSTRUCTION && row.node ? link_target(page->body->cls, row.node) : NULL;
    return target && node_ancestor(target, F_CODE_ARRAY) ? row_in_code(page, target) : view->cursor;
}

/* Rules and source lines are only there to be read. */
static void move_to_own_row(View *view, int32_t direction)
{
    uint32_t index = view->cursor + (uint32_t)direction;
    while (view_row(view, index).kind == LINE_RULE || view_row(view, index).kind == LINE_SOURCE)
        index += (uint32_t)direction;
    if (index < view_count(view))
        view_move_cursor(view, index);
    view->jumped = false;
}

/* False if nothing jumps to the instruction at the cursor. */
static bool list_jumps(View *view)
{
    const CodePage *const page = view->data;
    const Graph *const graph = page->body->graph;
    const Row row = view_current(view);
    if (row.kind != LINE_INSTRUCTION)
        return false;
    const ClassFile *const cls = view->document->cls;
    const NodeUsers users = link_users(cls, row.node);
    g_autoptr(GPtrArray) jumps = g_ptr_array_new();
    for (uint32_t i = 0; i < users.count; i++) {
        if (node_field(users.items[i])->meaning == MEANS_BRANCH ||
            users.items[i]->field == F_HANDLER_PC)
            g_ptr_array_add(jumps, (void *)users.items[i]);
    }
    const uint32_t index = code_page_line(page, view->cursor).instruction;
    if (jumps->len == 0 && instruction_pool_index(&graph->instructions[index]))
        return false;
    g_auto(Text) text = text_new(jumps->len > 0 ? TEXT_MARKED : TEXT_PLAIN);
    text_count(&text, jumps->len, "jump to ", "jumps to ");
    label_place(&text, cls, row.node);
    if (jumps->len > 0)
        node_list_open(view->explorer, text.out->str, (const Node *const *)jumps->pdata,
                       jumps->len);
    else
        explorer_say(view->explorer, STYLE_PLAIN, "%s", text.out->str);
    return true;
}

static bool follow_case(View *view)
{
    const CodePage *const page = view->data;
    const Graph *const graph = page->body->graph;
    const Line line = code_page_line(page, view->cursor);
    const uint32_t target =
        graph_index(graph, instruction_target(&graph->instructions[line.instruction], line.which));
    if (target != GRAPH_NONE)
        scene_jump(view->explorer, view->document, code_page_node(page, target));
    return target != GRAPH_NONE;
}

static bool on_request(View *view, Request request)
{
    if (!view->data)
        return false;
    if (request == REQUEST_UP || request == REQUEST_DOWN) {
        move_to_own_row(view, request == REQUEST_UP ? -1 : 1);
        return true;
    }
    if (request == REQUEST_FOLLOW && view_current(view).kind == LINE_CASE)
        return follow_case(view);
    return request == REQUEST_USAGES && list_jumps(view);
}

void request_method(Explorer *explorer, Request request)
{
    const ClassFile *const cls = explorer_need_class(explorer);
    if (!cls)
        return;
    const Node *const current = node_ancestor(explorer->scene.selection, F_METHOD_INFO);
    const int32_t direction = request == REQUEST_NEXT_METHOD ? 1 : -1;
    const Node *const method =
        current ? find_method(cls, (int64_t)node_position(current) + direction, direction)
                : find_method(cls, 0, 1);
    if (method)
        scene_show(explorer, explorer->scene.document, method);
    else
        explorer_say(explorer, STYLE_PLAIN, "No %s method with code",
                     direction > 0 ? "later" : "earlier");
}

const ViewType code_view = {
    .name = "Code",
    .hints = HINTS,
    .side = &frame_view,
    .prepare = prepare,
    .draw = code_row_draw,
    .reveal = reveal,
    .start = start,
    .partner = partner,
    .moved = moved,
    .request = on_request,
    .clear_data = code_page_clear,
};
