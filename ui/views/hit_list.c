#include "ui/views/views.h"

#include "present/explain/label.h"
#include "present/reports/hit.h"
#include "program/hierarchy.h"
#include "program/symbol.h"
#include "ui/views/late_rows.h"

enum { SUBJECT_COLUMN = 52 };

typedef enum {
    ROW_HIT,        /* item: a Query; number: which hit */
    ROW_WAITING,    /* the same; number: how many of its hits have rows. It follows them */
    ROW_NOTE,       /* item: constant text */
    ROW_JUMP,       /* item: a Node of the view's document */
    ROW_OVERRIDDEN, /* item: a SummaryMember, which unfolds into its uses */
    /* Until the index can tell of more of those. item: the method; number: how many have rows */
    ROW_SUBCLASSES,
    ROW_LATE, /* the same once it can, for late_rows_catch_up */
} RowKind;

typedef struct {
    GPtrArray *queries; /* the first is the list's own; the others are of unfolded rows */
    GPtrArray *late;    /* LateRows */
    const char *one, *many;
} HitList;

static void hit_list_clear(void *data)
{
    g_ptr_array_unref(((HitList *)data)->queries);
    g_ptr_array_unref(((HitList *)data)->late);
}

static Reference symbol_of_member(const SummaryMember *member)
{
    return (Reference){.owner = member_owner(member)->name,
                       .name = member_name(member),
                       .descriptor = member_descriptor(member)};
}

static Hit hit_of(const Row *row)
{
    return query_hit((Query *)row->item, (uint32_t)row->number);
}

/* Appends rows for the hits that a waiting row has not had yet, and then what takes its place. */
static void catch_up(Row waiting, GArray *rows)
{
    Query *const query = (Query *)waiting.item;
    const JobState state = job_state(query_job(query));
    for (const int32_t count = (int32_t)query_count(query); waiting.number < count;
         waiting.number++) {
        Row row = waiting;
        row.kind = ROW_HIT;
        row.fold = hit_of(&row).in_method ? FOLD_CLOSED : FOLD_NONE;
        rows_add(rows, row);
    }
    if (state == JOB_RUNNING)
        rows_add(rows, waiting);
    else if (state == JOB_STOPPED || waiting.number == 0)
        rows_add(rows, (Row){.item = state == JOB_DONE ? "none in the inputs" : "stopped",
                             .kind = ROW_NOTE,
                             .depth = waiting.depth});
}

/* The rows for other ways into a method. */
static void add_entrances(const LateQuestion *question, uint32_t enough G_GNUC_UNUSED, GArray *rows)
{
    g_autoptr(GPtrArray) entrances =
        hierarchy_entrances(question->loader, question->hierarchy, question->subject);
    for (uint32_t i = 0; i < entrances->len; i++)
        rows_add(rows,
                 (Row){.item = entrances->pdata[i], .kind = ROW_OVERRIDDEN, .fold = FOLD_CLOSED});
}

static bool is_searching(const HitList *list)
{
    for (uint32_t i = 0; i < list->queries->len; i++) {
        if (job_state(query_job(list->queries->pdata[i])) == JOB_RUNNING)
            return true;
    }
    return false;
}

static void prepare(View *view)
{
    /* The rows from subclasses follow the hits, and so wait their turn for the cores. */
    const bool asks_subclasses = program_index(view->explorer) && !is_searching(view->data);
    for (uint32_t i = view->rows->len; i-- > 0;) {
        Row row = g_array_index(view->rows, Row, i);
        if (row.kind == ROW_WAITING) {
            g_autoptr(GArray) fresh = g_array_new(FALSE, FALSE, sizeof(Row));
            catch_up(row, fresh);
            view_replace_row(view, i, fresh);
        } else if (row.kind == ROW_SUBCLASSES && asks_subclasses) {
            LateRows *const late = late_rows_start(view->explorer, add_entrances, row.item, false);
            g_ptr_array_add(((HitList *)view->data)->late, late);
            row.item = late;
            row.kind = ROW_LATE;
            g_array_index(view_rows(view), Row, i) = row;
        } else if (row.kind == ROW_LATE) {
            late_rows_catch_up(view, i);
        }
    }
}

static void add_query(View *view, GPtrArray *searches, GArray *rows)
{
    Query *const query = query_start(view->explorer, searches);
    g_ptr_array_add(((HitList *)view->data)->queries, query);
    catch_up((Row){.item = query, .kind = ROW_WAITING}, rows);
}

static void add_uses(View *view, const Reference *symbol, bool offers_overridden, GArray *rows)
{
    Loader *const loader = program_loader(view->explorer);
    Target *const target = target_new(loader, symbol->owner, symbol->name, symbol->descriptor);
    const SummaryMember *const method =
        target->declarations->len > 0 ? target->declarations->pdata[0] : NULL;

    GPtrArray *const searches = g_ptr_array_new_with_free_func((GDestroyNotify)search_free);
    g_ptr_array_add(searches, search_for_uses(target));
    add_query(view, searches, rows);
    if (!offers_overridden || !method)
        return;
    const uint32_t before = rows->len;
    add_entrances(&(LateQuestion){loader, NULL, method}, UINT32_MAX, rows);
    if (member_may_have_heirs(method))
        rows_add(
            rows,
            (Row){.item = method, .number = (int32_t)(rows->len - before), .kind = ROW_SUBCLASSES});
}

static void children(View *view, const Row *row, GArray *rows)
{
    if (row->kind == ROW_OVERRIDDEN) {
        const Reference overridden = symbol_of_member(row->item);
        add_uses(view, &overridden, false, rows);
        return;
    }
    const Hit hit = hit_of(row);
    g_autoptr(Document) document = explorer_document(view->explorer, hit.entry);
    Reference method;
    if (document->cls && symbol_around(document->cls, hit_member(document->cls, &hit), &method))
        add_uses(view, &method, true, rows);
}

static void draw_hit(const View *view, const Row *row, Text *text)
{
    const Hit hit = hit_of(row);
    text->line_start = text->out->len;
    /* The results of a find have kinds of different searches. */
    if (hit.in_resource)
        resource_hit_kind(text);
    else
        hit_kind(text,
                 hit.search == SEARCH_STRING || hit.search == SEARCH_NUMBER ? SEARCH_NAME
                                                                            : hit.search,
                 hit.kind);
    text_marked(text, hit.holder);
    if (hit.pc >= 0 || hit.line > 0) {
        text_style(text, STYLE_DIM);
        text_printf(text, hit.line ? ":%d" : "@%d", hit.line ? (int32_t)hit.line : hit.pc);
    }
    text_styled(text, STYLE_PLAIN, " ");
    text_pad(text, (size_t)MAX(0, MIN(SUBJECT_COLUMN, view->area.width / 2) - 2 * row->depth));
    text_marked(text, hit.subject);
    text_char(text, '\t');
    program_add_origin(text, hit.entry);
}

static void draw(View *view, const Row *row, Text *text)
{
    const SummaryMember *const method = row->item;
    switch ((RowKind)row->kind) {
    case ROW_HIT:
        draw_hit(view, row, text);
        break;
    case ROW_WAITING:
        text_styled(text, STYLE_DIM, "searching… ");
        text_key(text, view->explorer, REQUEST_BACK);
        text_styled(text, STYLE_DIM, " stops");
        break;
    case ROW_NOTE:
        text_styled(text, STYLE_DIM, row->item);
        break;
    case ROW_SUBCLASSES:
    case ROW_LATE:
        text_styled(text, STYLE_DIM,
                    program_index(view->explorer) ? "searching its subclasses…"
                                                  : "its subclasses are not indexed yet");
        break;
    case ROW_JUMP:
        text_styled(text, STYLE_DIM, "this instruction is a target of ");
        label_place(text, view->document->cls, row->item);
        break;
    case ROW_OVERRIDDEN:
        text_styled(text, STYLE_DIM, "may also be reached through ");
        text_member(text, member_owner(method)->name, member_name(method),
                    member_descriptor(method), NAMES_SIMPLE);
        break;
    }
}

static void title(View *view, Text *text)
{
    const HitList *const list = view->data;
    Query *const query = list->queries->pdata[0];
    text_add(text, job_state(query_job(query)) == JOB_DONE ? "" : "so far ");
    text_count(text, query_count(query), list->one, list->many);
}

static void moved(View *view, const Row *row)
{
    const SummaryMember *const method = row->item;
    if (row->kind == ROW_JUMP) {
        scene_show(view->explorer, view->document, row->item);
    } else if (row->kind == ROW_OVERRIDDEN) {
        program_show(view->explorer, member_owner(method), method, false);
    } else if (row->kind == ROW_HIT) {
        const Hit hit = hit_of(row);
        g_autoptr(Document) document = explorer_document(view->explorer, hit.entry);
        scene_show(view->explorer, document, document->cls ? hit_node(document->cls, &hit) : NULL);
        if (!document->cls && hit.line > 0)
            view_move_cursor(scene_view(view->explorer, SLOT_CONTENT), hit.line - 1);
    }
}

static bool stop_queries(const HitList *list)
{
    bool stopped = false;
    for (uint32_t i = 0; i < list->queries->len; i++)
        stopped |= job_stop(query_job(list->queries->pdata[i]));
    return stopped;
}

static bool request(View *view, Request request)
{
    if (request == REQUEST_USAGES && view_current(view).fold == FOLD_CLOSED) {
        view_open_current(view);
        return true;
    }
    return request == REQUEST_BACK && stop_queries(view->data);
}

static const Hint HINTS[] = {
    {REQUEST_FOLLOW, "go there"}, {REQUEST_RIGHT, "its callers"}, {REQUEST_BACK, "close"},
    {REQUEST_SEARCH, "search"},   {REQUEST_ZOOM, "zoom"},         {REQUEST_NEXT_PANEL, "panel"},
    {REQUEST_NONE, NULL},
};

static const ViewType hit_list_view = {
    .name = "Hits",
    .hints = HINTS,
    .is_tree = true,
    .children = children,
    .prepare = prepare,
    .draw = draw,
    .title = title,
    .moved = moved,
    .request = request,
    .clear_data = hit_list_clear,
};

static View *list_new(Explorer *explorer, Document *document, const char *one, const char *many,
                      const char *title)
{
    HitList list = {g_ptr_array_new_with_free_func((GDestroyNotify)query_free),
                    g_ptr_array_new_with_free_func((GDestroyNotify)late_rows_free), one, many};
    View *const view =
        view_new(&hit_list_view, explorer, document, g_rc_box_dup(sizeof list, &list));
    view->subject = g_ref_string_new(title);
    return view;
}

void hit_list_open(Explorer *explorer, GPtrArray *searches, const char *one, const char *many,
                   const char *title)
{
    View *const view = list_new(explorer, NULL, one, many, title);
    add_query(view, searches, view_rows(view));
    scene_open_list(explorer, view);
}

void hit_list_open_uses(Explorer *explorer, const Reference *symbol, NodeUsers jumps)
{
    const SummaryMember *const member =
        program_resolve(explorer, explorer->scene.document, symbol).member;
    const Reference declared = member ? symbol_of_member(member) : *symbol;
    g_auto(Text) text = text_new(TEXT_MARKED);
    text_symbol(&text, &declared);
    View *const view = list_new(explorer, jumps.count > 0 ? explorer->scene.document : NULL,
                                "use of ", "uses of ", text.out->str);
    for (uint32_t i = 0; i < jumps.count; i++) {
        const Node *const instruction = node_ancestor_meaning(jumps.items[i], MEANS_INSTRUCTION);
        rows_add(view_rows(view),
                 (Row){.item = instruction ? instruction : jumps.items[i], .kind = ROW_JUMP});
    }
    add_uses(view, &declared, true, view_rows(view));
    scene_open_list(explorer, view);
}
