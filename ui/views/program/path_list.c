/* A shortest path from an entry point to what the cursor names, as a list of links. */
#include "present/reports/hit.h"
#include "present/reports/path.h"
#include "present/text/escape.h"
#include "program/symbol.h"
#include "query/entry_point.h"
#include "ui/core/program.h"
#include "ui/views/views.h"

enum { PATIENCE_US = 8000, LONGEST_IN_PROMPT = 18 };

/* What one entry point reaches. A g_atomic_rc_box, which is kept for the next question. */
typedef struct {
    char *typed;
    Reach *reach;
} Followed;

/* The view's data points at one. */
typedef struct {
    Search *search;
    Followed *followed;
    bool is_followed; /* before the job starts */
    Job *job;
    GArray *hops; /* the job's, until it ends */
} Inquiry;

static const char KEPT[] = "reach";

static void followed_clear(void *data)
{
    g_free(((Followed *)data)->typed);
    reach_free(((Followed *)data)->reach);
}

static void followed_release(void *followed)
{
    g_atomic_rc_box_release_full(followed, followed_clear);
}

static Inquiry *inquiry_of(const View *view)
{
    return *(Inquiry **)view->data;
}

static void abandon(void *data)
{
    job_free((*(Inquiry **)data)->job);
}

static void inquiry_free(void *data)
{
    Inquiry *const inquiry = data;
    search_free(inquiry->search);
    followed_release(inquiry->followed);
    g_array_unref(inquiry->hops);
    g_free(inquiry);
}

static bool work(Job *job, void *data)
{
    Inquiry *const inquiry = data;
    Reach *const reach = inquiry->followed->reach;
    if (!inquiry->is_followed && !reach_follow(reach, 0, job_progress(job)))
        return false;
    g_autoptr(GArray) uses =
        reached_uses(reach, inquiry->search, (ReachedOptions){.progress = job_progress(job)});
    if (uses && uses->len > 0) {
        const ReachedUse *const use = &g_array_index(uses, ReachedUse, 0);
        g_array_unref(inquiry->hops);
        inquiry->hops = reach_path(reach, use->entry, use->position, use->pc);
    }
    return uses != NULL;
}

static void finish(Explorer *explorer, Job *job, void *data)
{
    if (job_state(job) == JOB_DONE)
        g_datalist_set_data_full(program_derived(explorer), KEPT,
                                 g_atomic_rc_box_acquire(((Inquiry *)data)->followed),
                                 followed_release);
}

static void moved(View *view, const Row *row)
{
    const ReachHop *const hop = row->item;
    if (!hop)
        return;
    g_autoptr(Document) document = explorer_document(view->explorer, hop->entry);
    const ClassFile *const cls = document->cls;
    const Node *const method =
        cls && hop->method
            ? member_find(cls, F_METHODS, member_name(hop->method), member_descriptor(hop->method))
            : NULL;
    const Node *const instruction =
        method && hop->pc >= 0 ? link_instruction(cls, method, hop->pc) : NULL;
    scene_show(view->explorer, document, instruction ? instruction : method);
}

/* The one row with no hop says how things stand. */
static void load(View *view)
{
    rows_add(view_rows(view), (Row){0});
}

static void prepare(View *view)
{
    const Inquiry *const inquiry = inquiry_of(view);
    if (job_state(inquiry->job) != JOB_DONE || inquiry->hops->len == 0 || view_row(view, 0).item)
        return;
    view_clear(view);
    for (uint32_t i = 0; i < inquiry->hops->len; i++)
        rows_add(view_rows(view), (Row){.item = &g_array_index(inquiry->hops, ReachHop, i)});
}

static void draw(View *view, const Row *row, Text *text)
{
    const ReachHop *const hop = row->item;
    const Inquiry *const inquiry = inquiry_of(view);
    if (hop) {
        hop_text(text, hop, NAMES_SIMPLE);
        text_char(text, '\t');
        program_add_origin(text, hop->entry);
    } else if (job_state(inquiry->job) == JOB_DONE) {
        text_add(text, "Not reached, in ");
        text_count(text, reach_entries(inquiry->followed->reach)->len, "class", "classes");
        text_add(text, " that may be loaded");
    } else {
        text_styled(text, STYLE_DIM,
                    job_state(inquiry->job) == JOB_RUNNING ? "following calls…" : "stopped");
    }
}

static void footer(View *view, Text *text)
{
    const ReachHop *const hop = view_current(view).item;
    if (hop) {
        text_char(text, ' ');
        text_styled(text, STYLE_DIM, hop_explanation(hop->kind));
        text_newline(text);
    }
}

/* History keeps the view, and with it the job. */
static bool request(View *view, Request request)
{
    if (request == REQUEST_BACK)
        job_cancel(inquiry_of(view)->job);
    return false;
}

static const ViewType path_list = {
    .name = "Path",
    .hints = LIST_HINTS,
    .load = load,
    .prepare = prepare,
    .draw = draw,
    .footer = footer,
    .moved = moved,
    .request = request,
    .clear_data = abandon,
};

typedef struct {
    Target *target; /* NULL once it has been handed on */
    GString *title;
} Asked;

static void asked_free(void *data)
{
    Asked *const asked = data;
    target_free(asked->target);
    g_string_free(asked->title, TRUE);
    g_free(asked);
}

static Followed *followed_new(Explorer *explorer, const char *typed)
{
    Loader *const loader = program_loader(explorer);
    g_autoptr(Reach) reach = reach_new(loader);
    g_autoptr(GError) error = NULL;
    if (!entry_point_add(reach, loader, typed, &error)) {
        explorer_say(explorer, STYLE_PROBLEM, "%s", error->message);
        return NULL;
    }
    Followed followed = {g_strdup(typed), g_steal_pointer(&reach)};
    return g_atomic_rc_box_dup(sizeof followed, &followed);
}

static void on_accept(Explorer *explorer, const char *answer, void *data)
{
    static const JobType FOLLOWING = {"following calls", work, finish, inquiry_free};
    Asked *const asked = data;
    Followed *const kept = g_datalist_get_data(program_derived(explorer), KEPT);
    const bool is_kept = kept && g_str_equal(kept->typed, answer);
    Followed *const followed = is_kept   ? g_atomic_rc_box_acquire(kept)
                               : *answer ? followed_new(explorer, answer)
                                         : NULL;
    if (!followed)
        return;
    Inquiry *inquiry = g_new(Inquiry, 1);
    *inquiry = (Inquiry){search_for_uses(g_steal_pointer(&asked->target)), followed, is_kept,
                         .hops = g_array_new(FALSE, FALSE, sizeof(ReachHop))};
    inquiry->job = job_start(explorer, &FOLLOWING, inquiry);
    View *const list = view_new(&path_list, explorer, NULL, g_rc_box_dup(sizeof inquiry, &inquiry));
    list->subject = g_ref_string_new(asked->title->str);
    job_wait(inquiry->job, PATIENCE_US);
    scene_open_list(explorer, list);
}

void request_reach(Explorer *explorer, Request request)
{
    const Node *const node = program_subject(explorer, request);
    if (!node)
        return;
    const ClassFile *const cls = explorer->scene.document->cls;
    g_autoptr(GArray) named = symbols_named(cls, node);
    Reference symbol = {.tag = TAG_CLASS};
    if (java_view_type(explorer))
        symbol.owner = slice_of(java_view_type(explorer));
    else if (named->len > 0 && node_ancestor(node, F_CODE_ARRAY))
        symbol = g_array_index(named, Reference, 0);
    else if (!symbol_around(cls, node, &symbol)) {
        explorer_say(explorer, STYLE_PROBLEM, "This class's name cannot be read");
        return;
    }
    Text title = text_new(TEXT_MARKED);
    text_add(&title, "Path to ");
    text_symbol(&title, &symbol);
    const Followed *const kept = g_datalist_get_data(program_derived(explorer), KEPT);
    const Asked asked = {
        target_new(program_loader(explorer), symbol.owner, symbol.name, symbol.descriptor),
        title.out};
    g_auto(Text) label = text_new(TEXT_PLAIN);
    label.longest = LONGEST_IN_PROMPT;
    text_add(&label, "reach ");
    text_escaped(&label, symbol.name.data ? symbol.name : slice_tail(symbol.owner, '/'),
                 ESCAPE_NAME);
    text_add(&label, " from: ");
    prompt_open(explorer,
                &(Question){.label = label.out->str,
                            .initial = kept ? kept->typed : entry_point_default(explorer->inputs),
                            .placeholder = "a method such as App#main, a class, or a jar",
                            .accept = on_accept,
                            .data = g_memdup2(&asked, sizeof asked),
                            .free_data = asked_free});
}
