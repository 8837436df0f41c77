/* What needs what, as a tree in the main panel. */
#include "ui/views/program/deps_view.h"

#include "query/deps_name.h"
#include "ui/views/views.h"

/* What the rows were made for. They point into the survey, and so go with it. */
typedef struct {
    uint32_t edits;
    DepsLevel level;
} Made;

static DepsSurvey *finished_survey(Explorer *explorer)
{
    DepsSurvey *const survey = deps_survey(explorer, false);
    return job_state(survey->job) == JOB_DONE ? survey : NULL;
}

static void show_level(View *view, DepsSurvey *survey, DepsLevel level)
{
    Made made = {program_edit_count(view->explorer), level};
    view_set_data(view, g_rc_box_dup(sizeof made, &made));
    view_clear(view);
    deps_rows_top(survey, level, view_rows(view));
}

static void prepare(View *view)
{
    const Made *const made = view->data;
    if (made && made->edits == program_edit_count(view->explorer))
        return;
    DepsSurvey *const survey = deps_survey(view->explorer, false);
    const JobState state = job_state(survey->job);
    if (state == JOB_DONE) {
        const bool has_several = survey->nodes[DEPS_ARCHIVE]->len > 1;
        show_level(view, survey, has_several ? DEPS_ARCHIVE : DEPS_PACKAGE);
        return;
    }
    view_set_data(view, NULL);
    view_clear(view);
    const bool is_stopped = state == JOB_STOPPED || job_progress(survey->job)->cancel;
    rows_add(view_rows(view),
             (Row){.item = "stopped", .kind = is_stopped ? ROW_NOTE : ROW_WAITING});
}

static void title(View *view, Text *text)
{
    const Made *const made = view->data;
    text_add(text, view->type->name);
    if (!made || made->edits != program_edit_count(view->explorer))
        return;
    text_add(text, " of ");
    deps_level_count(text, made->level, finished_survey(view->explorer)->nodes[made->level]->len);
}

static bool explain(View *view, Text *text)
{
    prepare(view);
    return deps_row_explain(view, text);
}

static const DepsNode *node_of_document(const DepsSurvey *survey, const Document *document)
{
    const GPtrArray *const classes = survey->nodes[DEPS_CLASS];
    for (uint32_t i = 0; document && i < classes->len; i++) {
        if (((const DepsNode *)classes->pdata[i])->entry == document->entry)
            return classes->pdata[i];
    }
    return NULL;
}

/* Puts the cursor on the top-level row that holds the node, or on the first that it holds. */
static bool place_cursor(View *view, const DepsNode *node)
{
    for (uint32_t i = 0; node && i < view_count(view); i++) {
        const Row row = view_row(view, i);
        const DepsNode *const shown = row.item;
        if (row.kind == ROW_NODE && row.depth == 0 &&
            deps_holder(shown, node->level) == deps_holder(node, shown->level)) {
            view_place_cursor(view, i);
            return true;
        }
    }
    return false;
}

/* The cursor stays where it was, as nearly as the level allows, and prefers the open class. */
static void next_level(View *view, DepsSurvey *survey)
{
    const Row row = view_current(view);
    const DepsNode *const here = deps_row_node(&row);
    const DepsNode *const open = node_of_document(survey, view->explorer->scene.document);
    show_level(view, survey, (((const Made *)view->data)->level + 1) % DEPS_LEVEL_COUNT);
    place_cursor(view, here && open && deps_holder(open, here->level) == here ? open : here);
}

static void go_to_place(Explorer *explorer, const Hit *hit)
{
    g_autoptr(Document) document = explorer_document(explorer, hit->entry);
    scene_jump(explorer, document, document->cls ? hit_node(document->cls, hit) : NULL);
}

/* Turns to the other end of an edge: to its own row, unfolded. */
static void turn_to(View *view, DepsSurvey *survey, const DepsNode *node)
{
    history_remember(view->explorer);
    show_level(view, survey, node->level);
    if (!place_cursor(view, node)) {
        g_array_prepend_vals(view_rows(view),
                             &(Row){.item = node, .kind = ROW_NODE, .fold = FOLD_CLOSED}, 1);
    }
    view_open_current(view);
}

static void open_node(View *view, const DepsNode *node)
{
    if (node->level != DEPS_CLASS || !node->entry) {
        explorer_say(view->explorer, STYLE_PLAIN, "%s",
                     node->level == DEPS_CLASS ? "That class is missing" : "Unfold it to a class");
        return;
    }
    g_autoptr(Document) document = explorer_document(view->explorer, node->entry);
    scene_jump(view->explorer, document, NULL);
}

static void show_chain(Explorer *explorer, const char *answer, void *data G_GNUC_UNUSED)
{
    View *const view = scene_view(explorer, SLOT_DEPS);
    prepare(view);
    const Row row = view_current(view);
    const DepsNode *const goal = deps_row_node(&row);
    if (!goal)
        return;
    DepsSurvey *const survey = finished_survey(explorer);
    g_autoptr(GError) error = NULL;
    g_autoptr(DepsSet) from = deps_name_read(survey->graph, answer, &error);
    if (!from) {
        explorer_say(explorer, STYLE_PROBLEM, "%s", error->message);
        return;
    }
    g_autoptr(DepsSet) to = deps_set_new(survey->graph);
    deps_set_add(to, goal);
    g_autoptr(GArray) chain = deps_chain(survey->graph, from, to, DEPS_ARCHIVE);
    if (chain->len == 0) {
        explorer_say(explorer, STYLE_PLAIN, "No chain leads here from %s", answer);
        return;
    }
    history_remember(explorer);
    const Row first = deps_chain_row(survey, chain);
    g_array_prepend_val(view_rows(view), first);
    view_place_cursor(view, 0);
    view_open_current(view);
}

static bool request_on_node(View *view, Request request, const DepsNode *node)
{
    if (request == REQUEST_USAGES)
        turn_to(view, finished_survey(view->explorer), node);
    else if (request == REQUEST_DEFINITION)
        open_node(view, node);
    else
        prompt_open(view->explorer, &(Question){.label = "chain to it from: ",
                                                .placeholder = "an archive, a package or a class",
                                                .accept = show_chain});
    return true;
}

static bool request(View *view, Request request)
{
    Explorer *const explorer = view->explorer;
    prepare(view);
    const Row row = view_current(view);
    const DepsNode *const node = deps_row_node(&row);
    switch (request) {
    case REQUEST_BACK:
        if (row.kind == ROW_WAITING)
            job_cancel(deps_survey(explorer, false)->job);
        return row.kind == ROW_WAITING;
    case REQUEST_DEPS:
        if (view->data)
            next_level(view, finished_survey(explorer));
        return view->data != NULL;
    case REQUEST_FOLLOW:
    case REQUEST_RIGHT:
        if (row.kind == ROW_PLACE && request == REQUEST_FOLLOW)
            go_to_place(explorer, row.item);
        return row.kind == ROW_PLACE || row.kind == ROW_WAITING;
    case REQUEST_USAGES:
    case REQUEST_DEFINITION:
    case REQUEST_REACH:
        if (node)
            return request_on_node(view, request, node);
        explorer_say(explorer, STYLE_PLAIN, "Move to an archive, a package or a class first");
        return true;
    default:
        return false;
    }
}

static const Hint HINTS[] = {
    {REQUEST_FOLLOW, "unfold, go"}, {REQUEST_DEPS, "finer"}, {REQUEST_SEARCH, "search"},
    {REQUEST_USAGES, "other end"},  {REQUEST_REACH, "why"},  {REQUEST_BACK, "back"},
    {REQUEST_DEFINITION, "class"},  {REQUEST_NONE, NULL},
};

const ViewType deps_view = {
    .name = "Dependencies",
    .hints = HINTS,
    .is_tree = true,
    .children = deps_rows_children,
    .prepare = prepare,
    .draw = deps_row_draw,
    .title = title,
    .explain = explain,
    .request = request,
};

void request_deps(Explorer *explorer, Request request G_GNUC_UNUSED)
{
    Scene *const scene = &explorer->scene;
    deps_survey(explorer, true);
    if (scene->shown != SLOT_DEPS)
        history_remember(explorer);
    scene_close_list(explorer);
    scene_choose(explorer, SLOT_DEPS);
    prepare(scene_view(explorer, SLOT_DEPS));
}
