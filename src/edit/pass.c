#include "edit/pass.h"

#include "classfile/problem.h"
#include "input/scan.h"

static const Operation *const OPERATIONS[EDIT_KIND_COUNT] = {
    [EDIT_REPLACE_STRING] = &replace_string_operation,
    [EDIT_SET] = &set_operation,
    [EDIT_FLAGS] = &flags_operation,
    [EDIT_SUPER] = &super_operation,
    [EDIT_ADD_INTERFACE] = &add_interface_operation,
    [EDIT_REMOVE_INTERFACE] = &remove_interface_operation,
    [EDIT_RENAME_CLASS] = &rename_class_operation,
    [EDIT_RENAME_MEMBER] = &rename_member_operation,
    [EDIT_ADD_FIELD] = &add_field_operation,
    [EDIT_REMOVE] = &remove_operation,
    [EDIT_COPY_METHOD] = &copy_method_operation,
    [EDIT_HOOK] = &hook_operation,
};

typedef struct {
    Step *step;
    const Operation *operation;
    bool matched;
    GError *error;
} Pass;

/* What a thread made of one class. */
typedef struct {
    Replacement *replacement;
    char *note;
    GError *error;
    bool matched;
} Outcome;

static void outcome_free(void *data)
{
    Outcome *const outcome = data;
    if (!outcome)
        return;
    replacement_free(outcome->replacement);
    g_free(outcome->note);
    g_clear_error(&outcome->error);
    g_free(outcome);
}

static void *summarize(const ScanClass *item, void *state G_GNUC_UNUSED, void *user)
{
    g_autoptr(ClassFile) cls = class_open(item->bytes, (uint32_t)item->size);
    return (void *)loader_summarize(((Step *)user)->loader, item->entry, cls);
}

static bool collect(const ScanResult *result, void *user)
{
    if (result->value)
        g_ptr_array_add(((Step *)user)->classes, result->value);
    return true;
}

const GPtrArray *step_classes(Step *step)
{
    if (!step->classes) {
        step->classes = g_ptr_array_new();
        const Scan scan = {.visit = summarize,
                           .deliver = collect,
                           .user = step,
                           .jobs = step->job->jobs,
                           .unfiltered = true};
        scan_inputs(step->inputs, &scan);
    }
    return step->classes;
}

/* Renames only swap one valid name for another, in very many classes. Any other result is read
 * back in full. --set may also mend a class, so it does not ask what the class was like before. */
static void check_result(const Pass *pass, Draft *draft, GBytes *bytes)
{
    const EditKind kind = pass->step->edit->kind;
    if (kind == EDIT_RENAME_CLASS || kind == EDIT_RENAME_MEMBER)
        return;
    g_autoptr(ClassFile) cls = class_open_bytes(bytes);
    const Node *const damage = class_damage(cls);
    if (!damage)
        return;
    draft_refuse_damage(draft, class_damage(draft->cls));
    edit_refuse(&draft->error, "the class would be damaged at 0x%04X: %s", damage->offset,
                node_problem(cls, damage)->message);
}

static Replacement *finish_work(const Pass *pass, const ScanClass *item, Work *work, Packer *packer)
{
    g_autofree char *name = work->entry_name;
    Draft *const draft = work->draft;
    if (!draft_is_used(draft))
        return NULL;
    if (item->problem)
        edit_refuse(&draft->error, "%s", item->problem);
    draft_refuse_damage(draft, class_layout_damage(work->cls));
    g_autoptr(GBytes) bytes = draft_finish(draft);
    g_autoptr(GBytes) old = g_bytes_new_static(item->bytes, item->size);
    if (!bytes || g_bytes_equal(bytes, old))
        return NULL;
    check_result(pass, draft, bytes);
    return replacement_new(item->entry, g_steal_pointer(&name), bytes, packer);
}

static void *visit(const ScanClass *item, void *packer, void *user)
{
    const Pass *const pass = user;
    g_autoptr(ClassFile) cls = class_open(item->bytes, (uint32_t)item->size);
    const Slice name = class_name(cls);
    const bool is_global = pass->operation->reach == REACH_ALL;
    if (!is_global && !(name.data && step_selects(pass->step, name)))
        return NULL;
    g_autoptr(Draft) draft = draft_new(cls);
    Work work = {.entry = item->entry, .cls = cls, .draft = draft};
    if (name.data)
        pass->operation->change(pass->step, &work);
    else
        work.note = g_strdup("damaged, so it is copied as it is");
    if (!work.matched && !work.note && !draft_is_used(draft))
        return NULL;
    Outcome *const outcome = g_new0(Outcome, 1);
    outcome->note = work.note;
    outcome->replacement = finish_work(pass, item, &work, packer);
    outcome->error = g_steal_pointer(&draft->error);
    outcome->matched = work.matched || outcome->replacement;
    return outcome;
}

/* The file may be an intermediate copy, whose path would mean nothing. */
static const char *place_of(const Step *step, const Entry *entry)
{
    return step->job->input->entry ? step->job->input->spelling : entry->name;
}

static bool deliver(const ScanResult *result, void *user)
{
    Pass *const pass = user;
    Step *const step = pass->step;
    Outcome *const outcome = result->value;
    if (result->error)
        edit_job_note(step->job, "%s; it is copied as it is", result->error->message);
    if (!outcome)
        return true;
    const char *const place = place_of(step, result->entry);
    pass->matched |= outcome->matched;
    if (outcome->note)
        edit_job_note(step->job, "%s: %s", place, outcome->note);
    if (outcome->error)
        edit_refuse(&pass->error, "%s: %s", place, outcome->error->message);
    if (outcome->replacement) {
        g_hash_table_insert(step->replacements, (void *)result->entry,
                            g_steal_pointer(&outcome->replacement));
        step->edit->classes++;
    }
    outcome_free(outcome);
    return !pass->error;
}

static void *state_new(void *user)
{
    return ((const Pass *)user)->step->job->input->entry ? NULL : packer_new();
}

static void state_free(void *packer, void *user G_GNUC_UNUSED)
{
    packer_free(packer);
}

bool step_check_selection(Step *step, Reach reach, GError **error)
{
    const bool is_named = step->owner.data || inputs_has_filter(step->job->inputs);
    if (step->edit->kind == EDIT_RENAME_CLASS || (!is_named && reach != REACH_NAMED))
        return true;
    const GPtrArray *const classes = step_classes(step);
    for (guint i = 0; i < classes->len; i++) {
        const Slice name = ((const Summary *)classes->pdata[i])->name;
        if (is_named && step_selects(step, name))
            return true;
        if (!is_named && !slice_equal(name, ((const Summary *)classes->pdata[0])->name))
            return edit_refuse(error, "the input has several classes; pick one with --class");
    }
    if (step->owner.data)
        return edit_refuse(error, "the input has no class %.*s", SLICE_ARGS(step->owner));
    return !is_named || edit_refuse(error, "--class matches no class in the input");
}

static bool run_pass(Step *step, const Operation *operation, GError **error)
{
    if (!operation->prepare(step, error) || !step_check_selection(step, operation->reach, error))
        return false;
    Pass pass = {step, operation, false, NULL};
    const Scan scan = {.visit = visit,
                       .deliver = deliver,
                       .state_new = state_new,
                       .state_free = state_free,
                       .value_free = outcome_free,
                       .user = &pass,
                       .jobs = step->job->jobs,
                       .unfiltered = true};
    if (!scan_inputs(step->inputs, &scan)) {
        g_propagate_error(error, pass.error);
        return false;
    }
    if (operation->finish && !operation->finish(step, error))
        return false;
    return pass.matched || edit_refuse(error, "%s", operation->unmatched);
}

bool step_run(EditJob *job, Edit *edit, Inputs *inputs, GHashTable *replacements, GError **error)
{
    const Operation *const operation = OPERATIONS[edit->kind];
    g_autoptr(Loader) loader = loader_new(inputs, LOAD_INPUTS_FIRST);
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
    g_autofree void *plan = g_malloc0(operation->plan_size);
    Step step = {job, edit, inputs, loader, NULL, replacements, owned, plan};
    const bool done = run_pass(&step, operation, error);
    if (operation->plan_clear)
        operation->plan_clear(plan);
    if (step.classes)
        g_ptr_array_unref(step.classes);
    spelling_clear(&step.typed);
    return done;
}
