/* The link check of all inputs, as a list. It runs in the background. */
#include "link/check.h"
#include "present/reports/linkage.h"
#include "present/text/escape.h"
#include "ui/core/link_marks.h"
#include "ui/core/program.h"
#include "ui/views/views.h"

enum { PROBLEM_COLUMN = 44, PATIENCE_US = 8000 };

typedef enum {
    ROW_WAITING,
    ROW_FINDING, /* item: a LinkFinding */
    ROW_NOTE,    /* item: text that lasts as long as the list */
} RowKind;

/* In the order of the list: a missing library's many rows would bury the few that an upgrade
 * broke. */
typedef enum { RANK_ERROR, RANK_NO_LIBRARY, RANK_WARNING, RANK_COUNT } Rank;

/* The view's data points at one. */
typedef struct {
    Program *program;
    uint32_t edits; /* how many had been made at its start */
    Job *job;
    CheckReport *report; /* this and `error` belong to the job until it ends */
    GError *error;
} Audit;

static Audit *audit_of(const View *view)
{
    return *(Audit **)view->data;
}

static void abandon(void *data)
{
    job_free((*(Audit **)data)->job);
}

static void audit_free(void *data)
{
    Audit *const audit = data;
    check_report_free(audit->report);
    g_clear_error(&audit->error);
    g_free(audit);
}

static bool work(Job *job, void *data)
{
    Audit *const audit = data;
    Checker *const checker = program_checker(audit->program, &audit->error);
    if (checker)
        audit->report =
            checker_check_inputs(checker, &(CheckOptions){.progress = job_progress(job)});
    return !job_progress(job)->cancel;
}

static void start(View *view)
{
    static const JobType CHECKING = {"checking", work, NULL, audit_free};
    Audit *audit = g_new(Audit, 1);
    *audit = (Audit){view->explorer->program, program_edit_count(view->explorer)};
    audit->job = job_start(view->explorer, &CHECKING, audit);
    view_set_data(view, g_rc_box_dup(sizeof audit, &audit));
    view_clear(view);
    rows_add(view_rows(view), (Row){.kind = ROW_WAITING});
    job_wait(audit->job, PATIENCE_US);
}

static Rank rank_of(const LinkFinding *finding)
{
    if (finding->fault.is_warning)
        return RANK_WARNING;
    return finding->fault.cause == CAUSE_NO_LIBRARY ? RANK_NO_LIBRARY : RANK_ERROR;
}

static void add_report(GArray *rows, const CheckReport *report)
{
    for (Rank rank = RANK_ERROR; rank < RANK_COUNT; rank++) {
        for (uint32_t i = 0; i < report->findings->len; i++) {
            if (rank_of(report->findings->pdata[i]) == rank)
                rows_add(rows, (Row){.item = report->findings->pdata[i], .kind = ROW_FINDING});
        }
    }
    for (uint32_t i = 0; i < report->unreadable->len; i++)
        rows_add(rows, (Row){.item = report->unreadable->pdata[i], .kind = ROW_NOTE});
}

static void prepare(View *view)
{
    if (!view->data || audit_of(view)->edits != program_edit_count(view->explorer))
        start(view);
    const Audit *const audit = audit_of(view);
    const JobState state = job_state(audit->job);
    if (state == JOB_RUNNING || view_row(view, 0).kind != ROW_WAITING)
        return;
    view_clear(view);
    GArray *const rows = view_rows(view);
    if (audit->report)
        add_report(rows, audit->report);
    if (audit->error)
        rows_add(rows, (Row){.item = audit->error->message, .kind = ROW_NOTE});
    else if (state == JOB_STOPPED || rows->len == 0)
        rows_add(rows, (Row){.item = state == JOB_STOPPED ? "stopped" : "No problems found",
                             .kind = ROW_NOTE});
}

static void draw_finding(const View *view, const LinkFinding *finding, Text *text)
{
    const Symbol *const site = &finding->site;

    if (site->name.data)
        text_member(text, site->owner, site->name, (Slice){NULL, 0}, NAMES_SIMPLE);
    else if (site->owner.data)
        text_class(text, site->owner, NAMES_SIMPLE);
    else
        text_untrusted(text, finding->entry->name);
    text_style(text, STYLE_DIM);
    if (finding->line)
        text_printf(text, ":%u", finding->line);
    text_styled(text, STYLE_PLAIN, " ");
    text_pad(text, (size_t)MIN(PROBLEM_COLUMN, view->area.width / 4));
    text_styled(text, STYLE_NOTE, finding->fault.is_warning ? "warning: " : "");
    /* Where the class itself is at fault, its name would tell nothing new. */
    if (!finding->fault.target.name.data && site->owner.data &&
        slice_equal(finding->fault.target.owner, site->owner)) {
        text_styled(text, finding->fault.is_warning ? STYLE_NOTE : STYLE_PROBLEM,
                    link_error_name(finding_error(finding)));
        text_add(text, ": ");
        linkage_reason(text, finding);
    } else {
        linkage_headline(text, finding, NAMES_SIMPLE);
    }
    text_styled(text, STYLE_PLAIN, "\t");
    program_add_origin(text, finding->entry);
}

static void draw(View *view, const Row *row, Text *text)
{
    if (row->kind == ROW_FINDING)
        draw_finding(view, row->item, text);
    else
        text_name(text, STYLE_DIM, slice_of(row->kind == ROW_NOTE ? row->item : "checking links"));
}

static void title(View *view, Text *text)
{
    const Audit *const audit = audit_of(view);
    if (job_state(audit->job) != JOB_DONE || !audit->report) {
        text_add(text, "Problems in all inputs");
        return;
    }
    text_count(text, audit->report->findings->len, "problem", "problems");
    text_add(text, " in all inputs · ");
    text_count(text, audit->report->classes, "class checked", "classes checked");
}

static void moved(View *view, const Row *row)
{
    if (row->kind != ROW_FINDING)
        return;
    const LinkFinding *const finding = row->item;
    g_autoptr(Document) document = explorer_document(view->explorer, finding->entry);
    scene_show(view->explorer, document,
               document->cls ? link_marks_place(document->cls, finding) : NULL);
}

static bool request(View *view, Request request)
{
    Job *const job = audit_of(view)->job;
    if (request != REQUEST_BACK || job_state(job) != JOB_RUNNING || job_progress(job)->cancel)
        return false;
    job_cancel(job);
    return true;
}

static const ViewType problem_list_view = {
    .name = "Problems",
    .hints = LIST_HINTS,
    .prepare = prepare,
    .draw = draw,
    .title = title,
    .moved = moved,
    .request = request,
    .clear_data = abandon,
};

void problem_list_open(Explorer *explorer)
{
    View *const view = view_new(&problem_list_view, explorer, NULL, NULL);
    prepare(view);
    scene_open_list(explorer, view);
}
