/* Lists of places in one class: what uses something, and what is wrong. */
#include "classfile/link.h"
#include "present/explain/label.h"
#include "present/text/escape.h"
#include "ui/core/link_marks.h"
#include "ui/core/recompile.h"
#include "ui/views/views.h"

enum { PLACE_COLUMN = 30 };

/* A row's item is the place, and its number that of a finding, counted from 1. It has no node, so
 * that findings are not marked on it a second time. */
static void draw(View *view, const Row *row, Text *text)
{
    const ClassFile *const cls = view->document->cls;
    const Node *node = row->item;
    const Node *const instruction = node_ancestor_meaning(node, MEANS_INSTRUCTION);
    text_style(text, STYLE_DIM);
    text_add(text, "0x");
    text_hex(text, node->offset, 4);
    text_styled(text, STYLE_PLAIN, "  ");
    label_place(text, cls, instruction ? instruction : node);
    text_char(text, ' ');
    text_pad(text, (size_t)MIN(PLACE_COLUMN, view->area.width / 4));
    if (row->number > 0) {
        const Finding *const finding = view->document->findings->pdata[row->number - 1];
        text_styled(text, STYLE_NOTE, finding->is_note ? "note: " : "");
        text_name(text, finding->is_note ? STYLE_NOTE : STYLE_PROBLEM, slice_of(finding->message));
        return;
    }
    const Node *const around = node->parent;
    if (instruction || (around && around->parent && node_field(around)->shape == SHAPE_RECORD))
        node = instruction ? instruction : around;
    label_value(text, cls, node);
}

static void moved(View *view, const Row *row)
{
    scene_show(view->explorer, view->document, row->item);
}

static void add_new_findings(View *view)
{
    const GPtrArray *const findings = view->document->findings;
    for (uint32_t i = view_count(view); i < findings->len; i++)
        rows_add(view_rows(view), (Row){.item = ((const Finding *)findings->pdata[i])->node,
                                        .number = (int32_t)i + 1});
}

static const ViewType node_list_view = {
    .name = "Places",
    .hints = LIST_HINTS,
    .draw = draw,

    .moved = moved,

};

static const Hint PROBLEM_HINTS[] = {
    {REQUEST_FOLLOW, "go there"}, {REQUEST_PROBLEMS, "in all inputs"},
    {REQUEST_BACK, "close"},      {REQUEST_SEARCH, "search"},
    {REQUEST_ZOOM, "zoom"},       {REQUEST_NONE, NULL},
};

static const ViewType problems_view = {
    .name = "Problems",
    .hints = PROBLEM_HINTS,
    .wraps = true,
    .prepare = add_new_findings, /* the link check may finish while they are listed */
    .draw = draw,
    .moved = moved,
};

void node_list_open(Explorer *explorer, const char *title, const Node *const *nodes, uint32_t count)
{
    View *const list = view_new(&node_list_view, explorer, explorer->scene.document, NULL);
    list->subject = g_ref_string_new(title);
    for (uint32_t i = 0; i < count; i++)
        rows_add(view_rows(list), (Row){.item = nodes[i]});
    scene_open_list(explorer, list);
}

/* What `x` asks about: the entry that the selection names, else the thing that it is part of. */
static const Node *used_thing(const ClassFile *cls, const Node *node)
{
    const Node *const target = link_target(cls, node);
    if (node_ancestor(target, F_POOL) && node_field(node)->meaning != MEANS_INSTRUCTION)
        return target;
    for (; node; node = node->parent) {
        const Meaning meaning = node_field(node)->meaning;
        if (meaning == MEANS_ENTRY || meaning == MEANS_INSTRUCTION ||
            node->field == F_BOOTSTRAP_METHOD)
            break;
    }
    return node;
}

void node_list_open_users(Explorer *explorer)
{
    const ClassFile *const cls = explorer->scene.document->cls;
    const Node *const thing = used_thing(cls, explorer->scene.selection);
    if (!thing) {
        explorer_say(explorer, STYLE_PLAIN,
                     "Select a pool entry or an instruction to see its uses");
        return;
    }
    const NodeUsers users = link_users(cls, thing);
    g_auto(Text) text = text_new(users.count > 0 ? TEXT_MARKED : TEXT_PLAIN);
    text_count(&text, users.count, "use of ", "uses of ");
    label_place(&text, cls, thing);
    text_add(&text, " in this class");
    if (users.count > 0)
        node_list_open(explorer, text.out->str, users.items, users.count);
    else
        explorer_say(explorer, STYLE_PLAIN, "%s", text.out->str);
}

static int compare_offsets(const void *a, const void *b)
{
    const Node *const first = ((const Row *)a)->item;
    const Node *const second = ((const Row *)b)->item;
    return (first->offset > second->offset) - (first->offset < second->offset);
}

/* With other classes to check, "no problems" in this one would not answer the question. */
static void report_no_problems(Explorer *explorer)
{
    const char *const trouble = explorer->scene.document->link_trouble;
    if (!trouble && explorer->scene.views[SLOT_CLASSES] && !explorer->old_inputs)
        problem_list_open(explorer);
    else
        explorer_say(explorer, STYLE_PLAIN, "No problems found in this class%s%s",
                     trouble ? ". Links were not checked: " : "", trouble ? trouble : "");
}

/* Damage is listed at once, and the link check adds to that; with none, it is waited for. */
static bool list_problems(Explorer *explorer, void *data G_GNUC_UNUSED)
{
    Document *const document = explorer->scene.document;
    if (explorer_check_some(explorer) ||
        (document->findings->len == 0 && link_marks_are_awaited(document)))
        return false;
    if (document->findings->len == 0) {
        report_no_problems(explorer);
        return true;
    }
    View *const list = view_new(&problems_view, explorer, document, NULL);
    add_new_findings(list);
    g_array_sort(view_rows(list), compare_offsets);
    scene_open_list(explorer, list);
    return true;
}

void request_problems(Explorer *explorer, Request request G_GNUC_UNUSED)
{
    if (recompile_list_errors(explorer))
        return;
    const View *const open = explorer->scene.views[SLOT_LIST];
    const Document *const document = explorer->scene.document;
    if (!document || !document->cls || (open && open->type == &problems_view))
        problem_list_open(explorer);
    else
        errand_start(explorer, list_problems, NULL, NULL);
}
