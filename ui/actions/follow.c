/* What Enter does. */
#include "classfile/link.h"
#include "classfile/problem.h"
#include "code/idioms/lambda.h"
#include "ui/core/state.h"

/* Where a row leads that holds links without being one. */
static const Node *destination_within(const ClassFile *cls, const Node *node)
{
    if (node->field == F_HANDLER)
        return link_target(cls, node_child(cls, node, F_HANDLER_PC));
    if (node_field(node)->meaning != MEANS_ENTRY)
        return NULL;
    const uint16_t index = (uint16_t)node->value;
    Lambda lambda;
    const Node *const declaration =
        link_declaration(cls, lambda_read(cls, index, &lambda) ? lambda.handle : index);
    if (declaration)
        return declaration;
    g_autoptr(GPtrArray) references = link_references(cls, node);
    return references->len > 0 ? link_target(cls, references->pdata[0]) : NULL;
}

static void go(Explorer *explorer, const Node *target)
{
    Scene *const scene = &explorer->scene;
    history_remember(explorer);
    if (scene->shown == SLOT_STRUCTURE && target->field != F_METHOD_INFO)
        scene_select(explorer, target, NULL);
    else
        scene_show(explorer, scene->document, target);
    View *const main = scene_panel(explorer, PANEL_MAIN);
    const bool has_parts =
        target->field == F_BOOTSTRAP_METHOD ||
        (node_field(target)->meaning == MEANS_ENTRY && target->field != F_POOL_UTF8);
    if (has_parts && view_current(main).node == target)
        view_unfold(main, main->cursor, FOLD_OPEN);
}

static void say_why_not(Explorer *explorer, const ClassFile *cls, const Node *node)
{
    const bool is_instruction = node && node_field(node)->meaning == MEANS_INSTRUCTION;
    const Node *const link = is_instruction ? node_nth(cls, node, 1) : node;
    const Problem *const problem = link ? node_problem(cls, link) : NULL;
    if (problem)
        explorer_say(explorer, STYLE_PROBLEM, "Cannot follow: %s", problem->message);
    else
        explorer_say(explorer, STYLE_PLAIN, "Nothing to follow here");
}

void request_follow(Explorer *explorer, Request request G_GNUC_UNUSED)
{
    Scene *const scene = &explorer->scene;
    View *const view = scene_focused(explorer);
    if (view == scene->views[SLOT_LIST]) {
        history_remember(explorer);
        view_move_cursor(view, view->cursor);
        scene_close_list(explorer);
        return;
    }
    const Row row = view_current(view);
    const ClassFile *const cls = scene->document ? scene->document->cls : NULL;
    const Node *const node = scene->focus == PANEL_MAIN ? row.node : scene->selection;
    const Node *target = node ? link_target(cls, node) : NULL;
    if (!target && node && row.fold != FOLD_CLOSED)
        target = destination_within(cls, node);
    if (target)
        go(explorer, target);
    else if (row.fold == FOLD_CLOSED)
        view_open_current(view);
    else if (row.fold != FOLD_NONE)
        view_move(view, REQUEST_LEFT);
    else
        say_why_not(explorer, cls, node);
}
