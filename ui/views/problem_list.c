/* The link check of all inputs, as a list. It runs in the background. */
#include "base/lock.h"
#include "link/check.h"
#include "present/reports/linkage.h"
#include "present/reports/linkage_digest.h"
#include "present/text/escape.h"
#include "ui/core/link_marks.h"
#include "ui/core/program.h"
#include "ui/views/views.h"

enum { PROBLEM_COLUMN = 44, READ_FIRST = 3, PATIENCE_US = 8000 };

typedef enum {
    ROW_WAITING,  /* the first row, until the check ends; the findings so far follow it */
    ROW_FINDING,  /* item: a LinkFinding */
    ROW_GROUP,    /* item: a LinkageGroup. `number` is 1 if the row above names its archive */
    ROW_LEAD,     /* item: the first LinkageGroup of two archives; number: its index */
    ROW_ARCHIVE,  /* item: a LinkageArchive */
    ROW_STANDING, /* number: which */
    ROW_COLUMNS,
    ROW_NOTE, /* item: text that lasts as long as the list */
} RowKind;

/* The view's data points at one. */
typedef struct {
    Program *program;
    const Container *own; /* the first input */
    uint32_t edits;       /* how many had been made at its start */
    Job *job;
    pthread_mutex_t lock; /* guards `so_far` */
    GPtrArray *so_far;    /* the report's findings */
    CheckReport *report;  /* this and the rest belong to the job until it ends */
    LinkageDigest *digest;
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
    g_clear_pointer(&audit->digest, linkage_digest_free);
    check_report_free(audit->report);
    g_clear_error(&audit->error);
    g_ptr_array_unref(audit->so_far);
    pthread_mutex_destroy(&audit->lock);
    g_free(audit);
}

static void note_finding(const LinkFinding *finding, void *data)
{
    Audit *const audit = data;
    LOCK_SCOPE(&audit->lock);
    g_ptr_array_add(audit->so_far, (void *)finding);
}

static bool work(Job *job, void *data)
{
    Audit *const audit = data;
    Checker *const checker = program_checker(audit->program, &audit->error);
    Progress *const progress = job_progress(job);
    if (checker)
        audit->report = checker_check_inputs(
            checker, &(CheckOptions){.progress = progress, .found = note_finding, .data = audit});
    if (checker && !progress->cancel)
        audit->digest = linkage_digest_new(audit->report->findings, audit->own);
    return !progress->cancel;
}

static void start(View *view)
{
    static const JobType CHECKING = {"checking", work, NULL, audit_free};
    Audit *audit = g_new(Audit, 1);
    *audit = (Audit){view->explorer->program, inputs_get(view->explorer->inputs, 0)->container,
                     program_edit_count(view->explorer), .so_far = g_ptr_array_new()};
    pthread_mutex_init(&audit->lock, NULL);
    audit->job = job_start(view->explorer, &CHECKING, audit);
    view_set_data(view, g_rc_box_dup(sizeof audit, &audit));
    view_clear(view);
    rows_add(view_rows(view), (Row){.kind = ROW_WAITING});
    job_wait(audit->job, PATIENCE_US);
}

static void add_findings(GArray *rows, const LinkageGroup *group)
{
    for (uint32_t i = 0; i < group->findings->len; i++)
        rows_add(rows, (Row){.item = group->findings->pdata[i], .kind = ROW_FINDING});
}

static void add_group(GArray *rows, const LinkageGroup *group, bool is_share)
{
    rows_add(rows,
             (Row){.item = group, .number = is_share, .kind = ROW_GROUP, .fold = FOLD_CLOSED});
}

static void children(View *view, const Row *row, GArray *rows)
{
    const GPtrArray *const all = audit_of(view)->digest->groups;
    if (row->kind == ROW_GROUP) {
        add_findings(rows, row->item);
    } else if (row->kind == ROW_ARCHIVE) {
        const GPtrArray *const shares = ((const LinkageArchive *)row->item)->groups;
        for (uint32_t i = 0; i < shares->len; i++)
            add_group(rows, shares->pdata[i], true);
    } else if (row->kind == ROW_LEAD) {
        for (uint32_t i = 0; i < ((const LinkageGroup *)row->item)->kin; i++)
            add_group(rows, all->pdata[(uint32_t)row->number + i], true);
    } else {
        for (uint32_t i = 0; i < all->len; i++) {
            if (((const LinkageGroup *)all->pdata[i])->standing == (uint32_t)row->number)
                add_group(rows, all->pdata[i], false);
        }
    }
}

static void add_overview(GArray *rows, const LinkageDigest *digest)
{
    const uint32_t end = rows->len + READ_FIRST;
    for (uint32_t i = 0; i < digest->errors && rows->len < end; i++) {
        const LinkageGroup *const group = digest->groups->pdata[i];
        if (group->kin > 0)
            rows_add(
                rows,
                (Row){.item = group, .number = (int32_t)i, .kind = ROW_LEAD, .fold = FOLD_CLOSED});
    }
    for (int32_t i = 0; i < STANDING_COUNT; i++) {
        if (digest->counts[i] > 0)
            rows_add(rows, (Row){.number = i, .kind = ROW_STANDING, .fold = FOLD_CLOSED});
    }
    rows_add(rows, (Row){.kind = ROW_COLUMNS});
    for (uint32_t i = 0; i < digest->archives->len; i++)
        rows_add(
            rows,
            (Row){.item = digest->archives->pdata[i], .kind = ROW_ARCHIVE, .fold = FOLD_CLOSED});
}

static void add_report(GArray *rows, const Audit *audit)
{
    const LinkageDigest *const digest = audit->digest;
    const bool is_large = linkage_digest_is_large(digest);
    if (is_large)
        add_overview(rows, digest);
    for (uint32_t i = 0; !is_large && i < digest->groups->len; i++)
        add_findings(rows, digest->groups->pdata[i]);
    for (uint32_t i = 0; i < audit->report->unreadable->len; i++)
        rows_add(rows, (Row){.item = audit->report->unreadable->pdata[i], .kind = ROW_NOTE});
}

static void catch_up(View *view, Audit *audit)
{
    LOCK_SCOPE(&audit->lock);
    for (uint32_t i = view_count(view) - 1; i < audit->so_far->len; i++)
        rows_add(view_rows(view), (Row){.item = audit->so_far->pdata[i], .kind = ROW_FINDING});
}

/* Whoever is reading a finding keeps it under the cursor: at the top, if the report folds it. */
static void keep_reading(View *view, Row reading)
{
    uint32_t i = 0;
    while (i < view_count(view) && view_row(view, i).item != reading.item)
        i++;
    if (i < view_count(view))
        view_place_cursor(view, i);
    else
        g_array_prepend_val(view_rows(view), reading);
}

static void prepare(View *view)
{
    if (!view->data || audit_of(view)->edits != program_edit_count(view->explorer))
        start(view);
    Audit *const audit = audit_of(view);
    if (view_row(view, 0).kind != ROW_WAITING)
        return;
    if (job_state(audit->job) != JOB_DONE) {
        catch_up(view, audit);
        return;
    }
    const Row reading = view_current(view);
    view_clear(view);
    GArray *const rows = view_rows(view);
    if (audit->report)
        add_report(rows, audit);
    if (audit->error)
        rows_add(rows, (Row){.item = audit->error->message, .kind = ROW_NOTE});
    else if (rows->len == 0)
        rows_add(rows, (Row){.item = "No problems found", .kind = ROW_NOTE});
    if (reading.kind == ROW_FINDING)
        keep_reading(view, reading);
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

static void draw_group(const LinkageGroup *group, bool is_share, Text *text)
{
    linkage_group_title(text, group);
    text_style(text, STYLE_DIM);
    text_add(text, "  ");
    text_count(text, group->findings->len, "place", "places");
    text_styled(text, STYLE_PLAIN, "\t");
    const LinkFinding *const first = linkage_group_first(group);
    if (!is_share || first->rival)
        program_add_origin(text, is_share ? first->rival : first->entry);
}

static void draw_lead(const LinkageGroup *group, Text *text)
{
    text_styled(text, STYLE_HEADING, "Read first  ");
    linkage_group_parties(text, group);
    text_add(text, ": ");
    if (group->kin > 1)
        text_printf(text, "%u errors, such as ", group->kin);
    linkage_group_title(text, group);
}

static void draw_waiting(const View *view, Text *text)
{
    if (job_is_stopped(audit_of(view)->job)) {
        text_styled(text, STYLE_DIM, "Stopped. This is only what was found until then.");
        return;
    }
    text_styled(text, STYLE_DIM, "checking links… ");
    text_key(text, view->explorer, REQUEST_BACK);
    text_styled(text, STYLE_DIM, " stops");
}

static void draw(View *view, const Row *row, Text *text)
{
    switch ((RowKind)row->kind) {
    case ROW_FINDING:
        draw_finding(view, row->item, text);
        break;
    case ROW_GROUP:
        draw_group(row->item, row->number, text);
        break;
    case ROW_LEAD:
        draw_lead(row->item, text);
        break;
    case ROW_STANDING:
        linkage_standing(text, audit_of(view)->digest, (uint32_t)row->number);
        break;
    case ROW_COLUMNS:
        linkage_column_names(text);
        break;
    case ROW_ARCHIVE:
        linkage_archive(text, row->item);
        break;
    case ROW_WAITING:
        draw_waiting(view, text);
        break;
    case ROW_NOTE:
        text_name(text, STYLE_DIM, slice_of(row->item));
    }
}

static void title(View *view, Text *text)
{
    const Audit *const audit = audit_of(view);
    if (view_row(view, 0).kind == ROW_WAITING || !audit->report) {
        text_add(text, job_is_stopped(audit->job) ? "Problems in some of the inputs"
                                                  : "Problems in all inputs");
        if (view_count(view) > 1) {
            text_add(text, " · ");
            text_count(text, view_count(view) - 1, "place so far", "places so far");
        }
        return;
    }
    if (linkage_digest_is_large(audit->digest)) {
        text_count(text, audit->digest->errors, "error", "errors");
        text_add(text, ", ");
        text_count(text, audit->digest->warnings, "warning", "warnings");
    } else {
        text_count(text, audit->report->findings->len, "problem", "problems");
    }
    text_add(text, " in all inputs · ");
    text_count(text, audit->report->classes, "class checked", "classes checked");
}

static void moved(View *view, const Row *row)
{
    const LinkageGroup *group = row->kind == ROW_GROUP || row->kind == ROW_LEAD ? row->item : NULL;
    if (row->kind == ROW_ARCHIVE)
        group = ((const LinkageArchive *)row->item)->groups->pdata[0];
    if (!group && row->kind != ROW_FINDING)
        return;
    const LinkFinding *const finding = group ? linkage_group_first(group) : row->item;
    g_autoptr(Document) document = explorer_document(view->explorer, finding->entry);
    scene_show(view->explorer, document,
               document->cls ? link_marks_place(document->cls, finding) : NULL);
}

static bool request(View *view, Request request)
{
    const Fold fold = view_current(view).fold;
    if (request == REQUEST_FOLLOW && fold != FOLD_NONE) {
        view_move(view, fold == FOLD_CLOSED ? REQUEST_RIGHT : REQUEST_LEFT);
        return true;
    }
    return request == REQUEST_BACK && job_stop(audit_of(view)->job);
}

static const ViewType problem_list_view = {
    .name = "Problems",
    .hints = LIST_HINTS,
    .is_tree = true,
    .wraps = true,
    .search_folded = true,
    .children = children,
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
