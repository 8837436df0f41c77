/* Compares on another thread, and keeps of each pair only its row in the tree. */
#include "ui/views/diff/comparison.h"

#include "classfile/names.h"
#include "present/text/escape.h"
#include "ui/core/state.h"

enum { POLL_MS = 20 };

typedef struct {
    Comparison comparison;
    Explorer *explorer;
    GThread *thread;
    Progress progress;
    atomic_bool is_done;
    guint source;
    GHashTable *packages;                 /* name -> DiffBranch */
    DiffBranch *version_only, *resources; /* the groups that go last */
} Job;

typedef struct {
    DiffBranch *branch;
    DiffTally tally;
} Result;

static void branch_free(void *data)
{
    DiffBranch *const branch = data;
    if (branch->children)
        g_ptr_array_unref(branch->children);
    g_free(branch->label);
    g_free(branch);
}

static DiffBranch *branch_new(const GString *label, ChangeKind kind, const DiffPair *pair,
                              bool is_leaf)
{
    DiffBranch *const branch = g_new(DiffBranch, 1);
    *branch =
        (DiffBranch){g_strdup(label->str), kind, .pair = pair,
                     .children = is_leaf ? NULL : g_ptr_array_new_with_free_func(branch_free)};
    return branch;
}

static DiffBranch *group_new(Slice name)
{
    g_autoptr(GString) label = g_string_new(NULL);
    Text text = text_on(label, TEXT_MARKED);
    text_escaped(&text, name.length > 0 ? name : slice_of("(no package)"), ESCAPE_DOTTED);
    return branch_new(label, CHANGE_ALTERED, NULL, false);
}

static void adopt(DiffBranch *parent, DiffBranch *child)
{
    g_ptr_array_add(parent->children, child);
    parent->impact = MAX(parent->impact, child->impact);
}

static void add_members(DiffBranch *parent, const ClassDiff *diff, GString *label)
{
    const Node *previous = NULL;
    DiffBranch *row = NULL;
    for (uint32_t i = 0; i < diff->count; i++) {
        const Change *const change = &diff->changes[i];
        const Side side = change_member_side(change);
        Member member;
        if (change->members[side] != previous &&
            member_read(diff->classes[side], change->members[side], &member)) {
            Text text = text_on(g_string_truncate(label, 0), TEXT_PLAIN);
            text_member(&text, (Slice){NULL, 0}, member.name, member.descriptor, NAMES_SIMPLE);
            row = branch_new(label, change_kind_of(change->members[OLD], change->members[NEW]),
                             parent->pair, true);
            row->change = i;
            adopt(parent, row);
            previous = member.node;
        }
        if (change_is_quiet_version(change))
            continue;
        parent->impact = MAX(parent->impact, change->verdict.impact);
        if (row)
            row->impact = MAX(row->impact, change->verdict.impact);
    }
}

static void *summarize(const PairDiff *result, G_GNUC_UNUSED void *user)
{
    const DiffPair *const pair = result->pair;
    g_autoptr(GString) label = g_string_new(NULL);
    Text text = text_on(label, TEXT_MARKED);
    text_escaped(&text,
                 result->classes ? slice_tail(pair_class_name(result), '/') : slice_of(pair->name),
                 ESCAPE_NAME);
    if (pair->release > 0 && result->classes)
        text_printf(&text, " (Java %u)", pair->release);
    if (result->problems[OLD] || result->problems[NEW])
        text_styled(&text, STYLE_PROBLEM, " ✗");
    Result *const summary = g_new(Result, 1);
    *summary = (Result){branch_new(label, pair_kind(pair), pair, false), diff_tally(result)};
    if (result->classes)
        add_members(summary->branch, result->classes, label);
    return summary;
}

static void result_free(void *data)
{
    branch_free(((Result *)data)->branch);
    g_free(data);
}

static DiffBranch *package_of(const Job *job, const DiffPair *pair)
{
    const Slice name = name_package(slice_of(pair->name));
    DiffBranch *package = g_hash_table_lookup(job->packages, &name);
    if (!package) {
        package = group_new(name);
        g_hash_table_insert(job->packages, name_copy(name), package);
        adopt(job->comparison.root, package);
    }
    return package;
}

static bool file_result(void *value, void *user)
{
    Job *const job = user;
    g_autofree Result *result = value;
    const DiffPair *const pair = result->branch->pair;
    diff_tally_add(&job->comparison.total, &result->tally, job->comparison.shifts);
    if (result->tally.version_only)
        adopt(job->version_only, result->branch);
    else
        adopt(pair->kind == ENTRY_CLASS ? package_of(job, pair) : job->resources, result->branch);
    return true;
}

static void *compare(void *data)
{
    Job *const job = data;
    job->version_only = group_new(slice_of("(version only)"));
    job->resources = group_new(slice_of("(resources)"));
    diff_run(job->comparison.diff,
             &(DiffRun){summarize, file_result, result_free, job, 0, &job->progress});
    DiffBranch *const last[] = {job->version_only, job->resources};
    for (size_t i = 0; i < G_N_ELEMENTS(last); i++) {
        if (last[i]->children->len > 0)
            adopt(job->comparison.root, last[i]);
        else
            branch_free(last[i]);
    }
    job->is_done = true;
    return NULL;
}

static gboolean on_poll(void *data)
{
    Job *const job = data;
    Text text = text_on(g_string_truncate(job->explorer->status, 0), TEXT_MARKED);
    explorer_redraw(job->explorer);
    if (!job->is_done) {
        text_printf(&text, "comparing %zu of %zu", (size_t)job->progress.done,
                    (size_t)job->progress.total);
        return G_SOURCE_CONTINUE;
    }
    job->comparison.is_ready = true;
    job->source = 0;
    const GPtrArray *const errors = diff_pairs(job->comparison.diff)->errors;
    if (errors->len > 0)
        explorer_say(job->explorer, STYLE_PROBLEM, "%s", (const char *)errors->pdata[0]);
    return G_SOURCE_REMOVE;
}

static void job_free(void *data)
{
    Job *const job = data;
    job->progress.cancel = true;
    g_thread_join(job->thread);
    g_clear_handle_id(&job->source, g_source_remove);
    g_hash_table_unref(job->packages);
    branch_free(job->comparison.root);
    g_array_unref(job->comparison.shifts);
    diff_free(job->comparison.diff);
    g_free(job);
}

Comparison *comparison_of(Explorer *explorer)
{
    return &((Job *)g_datalist_get_data(&explorer->input_attachments, "comparison"))->comparison;
}

void comparison_open(Explorer *explorer)
{
    Job *const job = g_new0(Job, 1);
    job->comparison = (Comparison){
        diff_new((Inputs *const[]){explorer->old_inputs, explorer->inputs}, explorer->diff_options),
        .root = group_new(slice_of("")), .shifts = g_array_new(FALSE, FALSE, sizeof(VersionShift)),
        .side = NEW};
    job->explorer = explorer;
    job->packages = name_table_new(g_free, NULL);
    job->source = g_timeout_add(POLL_MS, on_poll, job);
    job->thread = g_thread_new("comparison", compare, job);
    g_datalist_set_data_full(&explorer->input_attachments, "comparison", job, job_free);
    explorer->scene.views[SLOT_CLASSES] = view_new(&changes_view, explorer, NULL, NULL);
    explorer->scene.focus = PANEL_CLASSES;
    versions_view_show(explorer, NULL);
}

void comparison_input_name(Text *text, const Explorer *explorer, Side side)
{
    Slice names[SIDES];
    FOR_EACH_SIDE (each)
        names[each] =
            slice_of(inputs_get(each == OLD ? explorer->old_inputs : explorer->inputs, 0)->typed);
    const Slice tails[] = {slice_tail(names[OLD], '/'), slice_tail(names[NEW], '/')};
    const bool is_enough = tails[side].length > 0 && !slice_equal(tails[OLD], tails[NEW]);
    text_escaped(text, is_enough ? tails[side] : names[side], ESCAPE_NAME);
}

void comparison_breadcrumbs(Text *text, const Explorer *explorer)
{
    FOR_EACH_SIDE (side) {
        text_style(text, STYLE_HEADING);
        comparison_input_name(text, explorer, side);
        text_styled(text, STYLE_DIM, side == OLD ? " → " : "");
    }
}
