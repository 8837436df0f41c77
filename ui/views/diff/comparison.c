/* Compares on another thread, and keeps of each pair only its row in the tree. */
#include "ui/views/diff/comparison.h"

#include "classfile/names.h"
#include "present/text/escape.h"
#include "ui/core/state.h"

/* The tree, while it is being made. */
typedef struct {
    Comparison *comparison;
    GHashTable *packages;                 /* name -> DiffBranch */
    DiffBranch *version_only, *resources; /* the groups that go last */
} Filing;

typedef struct {
    DiffBranch *branch;
    DiffTally tally;
} Result;

static void branch_free(void *data)
{
    DiffBranch *const branch = data;
    g_clear_pointer(&branch->children, g_ptr_array_unref);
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
    g_auto(Text) text = text_new(TEXT_MARKED);
    text_escaped(&text, name.length > 0 ? name : slice_of("(no package)"), ESCAPE_DOTTED);
    return branch_new(text.out, CHANGE_ALTERED, NULL, false);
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

static void summarize(const PairDiff *result, void *slot, G_GNUC_UNUSED void *user)
{
    const DiffPair *const pair = result->pair;
    g_auto(Text) text = text_new(TEXT_MARKED);
    text_escaped(&text,
                 result->classes ? slice_tail(pair_class_name(result), '/') : slice_of(pair->name),
                 ESCAPE_NAME);
    if (pair->release > 0 && result->classes)
        text_printf(&text, " (Java %u)", pair->release);
    if (result->problems[OLD] || result->problems[NEW])
        text_styled(&text, STYLE_PROBLEM, " ✗");
    Result *const summary = slot;
    *summary = (Result){branch_new(text.out, pair_kind(pair), pair, false), diff_tally(result)};
    summary->branch->impact = result->entry_verdict.impact;
    if (result->classes)
        add_members(summary->branch, result->classes, text.out);
}

static void result_clear(void *result)
{
    g_clear_pointer(&((Result *)result)->branch, branch_free);
}

static DiffBranch *package_of(const Filing *filing, const DiffPair *pair)
{
    const Slice name = name_package(slice_of(pair->name));
    DiffBranch *package = g_hash_table_lookup(filing->packages, &name);
    if (!package) {
        package = group_new(name);
        package->package = name;
        g_hash_table_insert(filing->packages, slice_copy(name), package);
        adopt(filing->comparison->root, package);
    }
    return package;
}

static bool file_result(void *slot, void *user)
{
    const Filing *const filing = user;
    Result *const result = slot;
    const DiffPair *const pair = result->branch->pair;
    diff_tally_add(&filing->comparison->total, &result->tally, filing->comparison->shifts);
    DiffBranch *const group = result->tally.version_only  ? filing->version_only
                              : pair->kind == ENTRY_CLASS ? package_of(filing, pair)
                                                          : filing->resources;
    adopt(group, g_steal_pointer(&result->branch));
    return true;
}

static void read_client(Comparison *comparison, Progress *progress)
{
    const Client *const client =
        diff_read_client(comparison->diff, 0, progress, comparison->problems);
    char *const doubt = client_doubt(client, comparison->library);
    if (doubt)
        g_ptr_array_add(comparison->problems, doubt);
}

static bool compare(Job *job, void *data)
{
    Comparison *const comparison = data;
    if (comparison->library)
        read_client(comparison, job_progress(job));
    g_autoptr(GHashTable) packages = slice_table_new(g_free, NULL);
    Filing filing = {comparison, packages, group_new(slice_of("(version only)")),
                     group_new(slice_of("(resources)"))};
    diff_run(comparison->diff, &(DiffRun){summarize, file_result, sizeof(Result), result_clear,
                                          &filing, .progress = job_progress(job)});
    DiffBranch *const last[] = {filing.version_only, filing.resources};
    for (size_t i = 0; i < G_N_ELEMENTS(last); i++) {
        if (last[i]->children->len > 0)
            adopt(comparison->root, last[i]);
        else
            branch_free(last[i]);
    }
    return !job_progress(job)->cancel;
}

static void finish(Explorer *explorer, Job *job G_GNUC_UNUSED, void *data)
{
    Comparison *const comparison = data;
    comparison->is_ready = true;
    const GPtrArray *const errors =
        comparison->problems->len > 0 ? comparison->problems : diff_pairs(comparison->diff)->errors;
    if (errors->len > 0)
        explorer_say(explorer, STYLE_PROBLEM, "%s", (const char *)errors->pdata[0]);
}

void comparison_free(Comparison *comparison)
{
    job_free(comparison->job);
    branch_free(comparison->root);
    g_array_unref(comparison->shifts);
    g_ptr_array_unref(comparison->problems);
    diff_free(comparison->diff);
    g_free(comparison);
}

void comparison_open(Explorer *explorer)
{
    static const JobType COMPARING = {"comparing", compare, finish};
    Comparison *const comparison = explorer->comparison = g_new(Comparison, 1);
    *comparison = (Comparison){
        diff_new((Inputs *const[]){explorer->old_inputs, explorer->inputs}, explorer->diff_options),
        explorer->diff_options->program ? inputs_get(explorer->old_inputs, 0)->typed : NULL,
        .problems = g_ptr_array_new_with_free_func(g_free),
        .root = group_new(slice_of("")),
        .shifts = g_array_new(FALSE, FALSE, sizeof(VersionShift)),
        .side = NEW};
    comparison->job = job_start(explorer, &COMPARING, comparison);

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
