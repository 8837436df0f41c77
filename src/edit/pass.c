#include "edit/pass.h"

#include "base/suggest.h"
#include "classfile/problem.h"
#include "input/scan.h"
#include "program/hierarchy.h"

static const Operation *const OPERATIONS[EDIT_KIND_COUNT] = {
#define EDIT(id, name, ...) &name##_operation,
#include "edit/edits.def"
#undef EDIT
};

typedef struct {
    Pass *pass;
    const Operation *operation;
    bool matched;
    GError *error;
} PassRun;

/* What a thread made of one class. */
typedef struct {
    Replacement *replacement;
    GPtrArray *additions;
    char *note;
    GError *error;
    uint32_t methods_changed, methods_added;
    bool matched, has_new_flags;
} Outcome;

static void outcome_clear(void *data)
{
    Outcome *const outcome = data;
    replacement_free(outcome->replacement);
    g_clear_pointer(&outcome->additions, g_ptr_array_unref);
    g_free(outcome->note);
    g_clear_error(&outcome->error);
}

const GPtrArray *pass_classes(Pass *pass)
{
    if (!pass->classes)
        pass->classes = hierarchy_read_classes(pass->loader, pass->rewrite->threads);
    return pass->classes;
}

/* Renames only swap one valid name for another, in very many classes. Any other result is read
 * back in full. --set may also mend a class, so it does not ask what the class was like before. */
static void check_result(const PassRun *run, Draft *draft, GBytes *bytes)
{
    const EditKind kind = run->pass->edit->kind;
    if (kind == EDIT_RENAME_CLASS || kind == EDIT_RENAME_PACKAGE || kind == EDIT_RENAME_MEMBER)
        return;
    g_autoptr(ClassFile) cls = class_open_bytes(bytes);
    const Node *const damage = class_damage(cls);
    if (!damage)
        return;
    draft_refuse_damage(draft, class_damage(draft->cls));
    refuse(&draft->error, "the class would be damaged at 0x%04X: %s", damage->offset,
           node_problem(cls, damage)->message);
}

static Replacement *finish_work(const PassRun *run, const ScanClass *item, Work *work)
{
    g_autofree char *name = work->entry_name;
    Draft *const draft = work->draft;
    if (!draft_is_used(draft))
        return NULL;
    if (item->problem)
        refuse(&draft->error, "%s", item->problem);
    draft_refuse_damage(draft, class_layout_damage(work->cls));
    g_autoptr(GBytes) bytes = draft_finish(draft);
    if (!bytes || slice_equal(slice_of_bytes(bytes), item->bytes))
        return NULL;
    check_result(run, draft, bytes);
    Packer **const packer = item->state;
    if (!*packer && !run->pass->rewrite->input->entry)
        *packer = packer_new();
    return replacement_new(item->entry, g_steal_pointer(&name), bytes, *packer);
}

static void visit(const ScanClass *item, void *user)
{
    const PassRun *const run = user;
    g_autoptr(ClassFile) cls = class_open(item->bytes.data, item->bytes.length);
    const Slice name = class_name(cls);
    const bool is_global = run->operation->coverage >= COVERS_ALL;
    if (!is_global && !(name.data && pass_selects(run->pass, name)))
        return;
    g_autoptr(Draft) draft = draft_new(cls);
    draft->loader = run->pass->loader;
    draft->entry = item->entry;
    Work work = {.entry = item->entry, .cls = cls, .draft = draft};
    if (name.data)
        run->operation->change(run->pass, &work);
    else
        work.note = g_strdup("damaged, so it is copied as it is");
    Outcome *const outcome = item->result;
    outcome->note = work.note;
    outcome->additions = work.additions;
    outcome->replacement = finish_work(run, item, &work);
    if (draft->unreached > 0 && !outcome->note)
        outcome->note = g_strdup_printf("nothing reaches %u of the instructions, and they would "
                                        "not verify; they are left out",
                                        draft->unreached);
    outcome->has_new_flags = draft->has_new_flags;
    if (outcome->replacement && run->operation->writes_only_methods) {
        outcome->methods_added = draft->added_methods;
        outcome->methods_changed = draft->methods.count - draft->added_methods;
    }
    outcome->error = g_steal_pointer(&draft->error);
    outcome->matched = work.matched || outcome->replacement;
}

/* The file may be an intermediate copy, whose path would mean nothing. */
static const char *place_of(const Pass *pass, const Entry *entry)
{
    return pass->rewrite->input->entry ? pass->rewrite->input->typed : entry->name;
}

static bool deliver(const ScanResult *result, void *user)
{
    PassRun *const run = user;
    Pass *const pass = run->pass;
    Outcome *const outcome = result->result;
    if (result->error)
        rewrite_note(pass->rewrite, "%s; it is copied as it is", result->error->message);

    const char *const place = place_of(pass, result->entry);
    run->matched |= outcome->matched;
    if (outcome->note)
        rewrite_note(pass->rewrite, "%s: %s", place, outcome->note);
    if (g_error_matches(outcome->error, FAILURE, FAIL_MISTAKE))
        fail(&run->error, FAIL_MISTAKE, "%s", outcome->error->message);
    else if (outcome->error)
        refuse(&run->error, "%s: %s", place, outcome->error->message);
    pass->edit->methods_changed += outcome->methods_changed;
    pass->edit->methods_added += outcome->methods_added;
    if (outcome->has_new_flags || outcome->methods_added > 0)
        g_clear_pointer(&pass->rewrite->recoded, g_hash_table_unref);
    if (outcome->replacement && pass->rewrite->recoded)
        g_hash_table_add(pass->rewrite->recoded, g_strdup(result->entry->name));
    if (outcome->replacement) {
        g_hash_table_insert(pass->replacements, (void *)result->entry,
                            g_steal_pointer(&outcome->replacement));
        pass->edit->classes++;
    }
    while (outcome->additions && outcome->additions->len > 0) {
        Replacement *const addition = g_ptr_array_steal_index_fast(outcome->additions, 0);
        g_hash_table_insert(pass->replacements, &addition->added, addition);
        pass->edit->classes++;
        pass->edit->added++;
    }
    return !run->error;
}

static void state_clear(void *packer, void *user G_GNUC_UNUSED)
{
    packer_free(*(Packer **)packer);
}

bool pass_check_selection(Pass *pass, Coverage coverage, GError **error)
{
    const bool is_named = pass->owner.data || inputs_has_filter(pass->rewrite->inputs);
    if (coverage == COVERS_ARCHIVE || (!is_named && coverage != COVERS_NAMED))
        return true;
    const GPtrArray *const classes = pass_classes(pass);
    for (guint i = 0; i < classes->len; i++) {
        const Slice name = ((const Summary *)classes->pdata[i])->name;
        if (is_named && pass_selects(pass, name))
            return true;
        if (!is_named && !slice_equal(name, ((const Summary *)classes->pdata[0])->name))
            return refuse(error, "the input has several classes; pick one with --class");
    }
    if (pass->owner.data)
        return refuse(error, "the input has no class %.*s", SLICE_ARGS(pass->owner));
    return !is_named || refuse(error, "--class matches no class in the input");
}

static bool refuse_unmatched(Pass *pass, const char *reason, GError **error)
{
    NameHints *const hints = name_hints_new(pass->typed.member ? pass->typed.member : "");
    for (guint i = 0; pass->member.length > 0 && i < pass_classes(pass)->len; i++) {
        const Summary *const summary = pass->classes->pdata[i];
        const uint32_t count = pass_selects(pass, summary->name) ? summary->member_count : 0;
        for (uint32_t k = 0; k < count; k++) {
            if (!slice_equal(member_name(&summary->members[k]), pass->member))
                name_hints_offer(hints, member_name(&summary->members[k]));
        }
    }
    g_autofree char *hint = name_hints_finish(hints);
    return refuse(error, "%s%s", reason, hint);
}

static bool run_pass(Pass *pass, const Operation *operation, GError **error)
{
    if (!operation->prepare(pass, error) || !pass_check_selection(pass, operation->coverage, error))
        return false;
    PassRun run = {pass, operation, false, NULL};
    const Scan scan = {.visit = visit,
                       .deliver = deliver,
                       .state_size = sizeof(Packer *),
                       .state_clear = state_clear,
                       .result_size = sizeof(Outcome),
                       .result_clear = outcome_clear,
                       .user = &run,
                       .threads = pass->rewrite->threads,
                       .unfiltered = true};
    if (!scan_inputs(pass->inputs, &scan)) {
        g_propagate_error(error, run.error);
        return false;
    }
    if (operation->finish && !operation->finish(pass, error))
        return false;
    return run.matched || !operation->unmatched ||
           refuse_unmatched(pass, operation->unmatched, error);
}

bool pass_run(Rewrite *rewrite, Edit *edit, Inputs *inputs, GHashTable *replacements,
              GError **error)
{
    const Operation *const operation = OPERATIONS[edit->kind];
    g_autoptr(Loader) loader = loader_new(inputs, LOAD_INPUTS_FIRST);
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
    g_autofree void *plan = g_malloc0(operation->plan_size);
    Pass pass = {rewrite, edit, inputs, loader, NULL, replacements, owned, plan};
    if (!operation->writes_only_methods)
        g_clear_pointer(&rewrite->recoded, g_hash_table_unref);
    const bool done = run_pass(&pass, operation, error);
    if (operation->plan_clear)
        operation->plan_clear(plan);
    g_clear_pointer(&pass.classes, g_ptr_array_unref);
    typed_name_clear(&pass.typed);
    return done;
}
