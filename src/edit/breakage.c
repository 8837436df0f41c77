#include "edit/breakage.h"

#include "classfile/names.h"
#include "classfile/version.h"
#include "edit/releases.h"
#include "edit/resources.h"
#include "input/open_class.h"
#include "link/check.h"
#include "program/loader.h"

/* The original's findings, gathered only for the classes in which the copy has some. */
typedef struct {
    const Rewrite *rewrite;
    Checker *checker;
    Loader *loader;
    GHashTable *checked; /* Summary */
    GHashTable *keys;
    bool member_names_hold, is_all_checked;
} Before;

/* Leaves out what an edit may shift without changing the fault: pcs, descriptors and new names. */
static char *key_of(const Before *before, const LinkFinding *finding, Slice site, Slice target)
{
    const Slice none = {NULL, 0};
    const Slice method = before->member_names_hold ? finding->site.name : none;
    const Slice member = before->member_names_hold ? finding->fault.target.name : none;
    /* Why a class is missing is a guess from the names around it, which a rename changes. */
    const int cause = finding_error(finding) == LINK_NO_CLASS_DEF && !finding->fault.target_entry
                          ? -1
                          : (int)finding->fault.cause;
    return g_strdup_printf("%d %.*s.%.*s %.*s.%.*s", cause, SLICE_ARGS(site), SLICE_ARGS(method),
                           SLICE_ARGS(target), SLICE_ARGS(member));
}

static void add_keys(Before *before, const GPtrArray *findings)
{
    for (guint i = 0; i < findings->len; i++) {
        const LinkFinding *const old = findings->pdata[i];
        g_hash_table_add(before->keys,
                         key_of(before, old, old->site.owner, old->fault.target.owner));
    }
}

static void check_original(Before *before, Slice name)
{
    const Summary *const summary = loader_find(before->loader, name);
    g_auto(OpenClass) open = {0};
    if (!summary || !g_hash_table_add(before->checked, (void *)summary) ||
        !open_class(summary->entry, &open))
        return;
    g_autoptr(GPtrArray) findings = checker_check_class(before->checker, summary->entry, open.cls);
    add_keys(before, findings);
}

/* The entries that the edits can have affected; NULL stands for all. */
static GPtrArray *affected_entries(const Rewrite *rewrite, Inputs *inputs)
{
    if (!rewrite->recoded || rewrite->input->entry)
        return NULL;
    g_autoptr(GPtrArray) classes = resources_list_classes(inputs);
    GPtrArray *const affected = g_ptr_array_new();
    for (guint i = 0; i < classes->len; i++) {
        if (g_hash_table_contains(rewrite->recoded, ((const Entry *)classes->pdata[i])->name))
            g_ptr_array_add(affected, classes->pdata[i]);
    }
    return affected;
}

static CheckReport *check_affected(Checker *checker, Inputs *inputs, const Rewrite *rewrite)
{
    g_autoptr(GPtrArray) entries = affected_entries(rewrite, inputs);
    return checker_check_inputs(checker,
                                &(CheckOptions){.threads = rewrite->threads, .entries = entries});
}

static bool is_new(Before *before, const LinkFinding *finding)
{
    const Slice site = rewrite_first_name(before->rewrite, finding->site.owner);
    check_original(before, site);
    g_autofree char *key = key_of(before, finding, site,
                                  rewrite_first_name(before->rewrite, finding->fault.target.owner));
    /* What is wrong with a manifest or a service shows in no one class. */
    if (!g_hash_table_contains(before->keys, key) && !before->is_all_checked) {
        before->is_all_checked = true;
        g_autoptr(CheckReport) report =
            check_affected(before->checker, loader_inputs(before->loader), before->rewrite);
        add_keys(before, report->findings);
    }
    return !g_hash_table_contains(before->keys, key);
}

/* Whether a class is missing that the original did not have either. */
static bool lies_outside(const Before *before, const LinkFinding *finding)
{
    const Fault *const fault = &finding->fault;
    return (finding_error(finding) == LINK_NO_CLASS_DEF || fault->cause == CAUSE_NO_PROVIDER) &&
           !fault->target_entry &&
           !loader_find(before->loader, rewrite_first_name(before->rewrite, fault->target.owner));
}

static bool has_edit(const Rewrite *rewrite, EditKind kind)
{
    for (size_t i = 0; i < rewrite->count; i++) {
        if (rewrite->edits[i].kind == kind)
            return true;
    }
    return false;
}

typedef struct {
    Rewrite *rewrite;
    Breakage *breakage;
    GArray *releases;    /* unsigned: to check at; it grows on the way */
    GHashTable *told;    /* the keys of what an earlier release has shown */
    GHashTable *missing; /* Slice: the classes that are newly needed */
} Survey;

/* A package that moves may take along the names of a whole library. */
enum { MOST_MISSING = 10 };

static void note_missing(Survey *survey, Slice name)
{
    g_autofree char *dotted = name_dotted(name);
    if (g_hash_table_add(survey->missing, slice_copy(name)) &&
        g_hash_table_size(survey->missing) <= MOST_MISSING)
        rewrite_note(survey->rewrite,
                     "the copy needs %s at run time, which is not in the input or on --class-path",
                     dotted);
}

static void add_release(Survey *survey, unsigned release)
{
    for (guint i = 0; i < survey->releases->len; i++) {
        if (g_array_index(survey->releases, unsigned, i) == release)
            return;
    }
    g_array_append_val(survey->releases, release);
}

/* One release for each set of variants: the nearest to that of the inputs. */
static void plan_releases(Survey *survey)
{
    const unsigned own = inputs_release(survey->rewrite->inputs);
    g_autoptr(GArray) variants = releases_of_variants(survey->rewrite->inputs);
    add_release(survey, own);
    for (guint i = 0; i < variants->len; i++) {
        const unsigned variant = g_array_index(variants, unsigned, i);
        add_release(survey, own > 0 && variant > own ? variant : variant - 1);
    }
}

/* A class that is too new has not been looked into. */
static void plan_for_newest_class(Survey *survey, const GPtrArray *findings)
{
    int32_t newest = 0;
    for (guint i = 0; i < findings->len; i++) {
        const Fault *const fault = &((const LinkFinding *)findings->pdata[i])->fault;
        if (fault->cause == CAUSE_TOO_NEW)
            newest = MAX(newest, version_release(fault->major, fault->minor));
    }
    if (newest > 0)
        add_release(survey, (unsigned)newest);
}

static char *place_key(const LinkFinding *finding)
{
    const Symbol *const target = &finding->fault.target;
    return g_strdup_printf("%d %s %u %.*s.%.*s", finding->fault.cause,
                           finding->entry ? finding->entry->name : "", finding->offset,
                           SLICE_ARGS(target->owner), SLICE_ARGS(target->name));
}

static bool add_new(Survey *survey, Inputs *inputs, const GPtrArray *findings, GError **error)
{
    Rewrite *const rewrite = survey->rewrite;
    g_autoptr(Loader) unedited = loader_new(inputs, LOAD_AS_RUN);
    g_autoptr(Checker) original = checker_new(unedited, error);
    if (!original)
        return false;
    g_autoptr(Loader) loader = loader_new(inputs, LOAD_INPUTS_FIRST);
    g_autoptr(GHashTable) checked = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Before before = {rewrite, original, loader,
                     checked, keys,     !has_edit(rewrite, EDIT_RENAME_MEMBER)};
    GPtrArray *const broken = survey->breakage->findings;
    const guint earlier = broken->len;
    for (guint i = 0; i < findings->len; i++) {
        const LinkFinding *const finding = findings->pdata[i];
        g_autofree char *place = place_key(finding);
        if (finding->fault.is_warning || g_hash_table_contains(survey->told, place) ||
            !is_new(&before, finding))
            continue;
        if (lies_outside(&before, finding))
            note_missing(survey, finding->fault.target.owner);
        else
            g_ptr_array_add(broken, finding_copy(finding));
    }
    for (guint i = earlier; i < broken->len; i++)
        g_hash_table_add(survey->told, place_key(broken->pdata[i]));
    return true;
}

static bool check_release(Survey *survey, unsigned release, GError **error)
{
    Rewrite *const rewrite = survey->rewrite;
    Inputs *const copy = rewrite_open(rewrite, rewrite->output, release, error);
    if (!copy)
        return false;
    g_ptr_array_add(survey->breakage->copies, copy);
    g_autoptr(Loader) edited = loader_new(copy, LOAD_AS_RUN);
    g_autoptr(Checker) checker = checker_new(edited, error);
    if (!checker)
        return false;
    g_autoptr(CheckReport) report = check_affected(checker, copy, rewrite);
    if (report->findings->len == 0)
        return true;
    plan_for_newest_class(survey, report->findings);
    if (release == inputs_release(rewrite->inputs))
        return add_new(survey, rewrite->inputs, report->findings, error);
    g_autoptr(Inputs) original = inputs_reopen_for(rewrite->inputs, release, error);
    return original && add_new(survey, original, report->findings, error);
}

Breakage *breakage_find(Rewrite *rewrite, GError **error)
{
    g_autoptr(Breakage) breakage = g_new(Breakage, 1);
    *breakage = (Breakage){g_ptr_array_new_with_free_func(g_free),
                           g_ptr_array_new_with_free_func((GDestroyNotify)inputs_free)};
    g_autoptr(GArray) releases = g_array_new(FALSE, FALSE, sizeof(unsigned));
    g_autoptr(GHashTable) told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) missing = slice_table_new(g_free, NULL);
    Survey survey = {rewrite, breakage, releases, told, missing};
    plan_releases(&survey);
    for (guint i = 0; i < releases->len; i++) {
        if (!check_release(&survey, g_array_index(releases, unsigned, i), error))
            return NULL;
    }
    if (g_hash_table_size(missing) > MOST_MISSING)
        rewrite_note(rewrite, "and %u more such; `classview check` lists them",
                     g_hash_table_size(missing) - MOST_MISSING);
    return g_steal_pointer(&breakage);
}

void breakage_free(Breakage *breakage)
{
    g_ptr_array_unref(breakage->findings);
    g_ptr_array_unref(breakage->copies);
    g_free(breakage);
}
