#include "edit/breakage.h"

#include "classfile/names.h"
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
    bool member_names_hold, has_all;
} Before;

/* Leaves out what an edit may shift without changing the fault: pcs, descriptors and new names. */
static char *key_of(const Before *before, const LinkFinding *finding, Slice site, Slice target)
{
    const Slice none = {NULL, 0};
    const Slice method = before->member_names_hold ? finding->site.name : none;
    const Slice member = before->member_names_hold ? finding->fault.target.name : none;
    return g_strdup_printf("%d %.*s.%.*s %.*s.%.*s", finding->fault.cause, SLICE_ARGS(site),
                           SLICE_ARGS(method), SLICE_ARGS(target), SLICE_ARGS(member));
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

static CheckReport *check_all(Checker *checker, const Rewrite *rewrite)
{
    return checker_check_inputs(checker, &(CheckOptions){.threads = rewrite->threads});
}

static bool is_new(Before *before, const LinkFinding *finding)
{
    const Slice site = rewrite_first_name(before->rewrite, finding->site.owner);
    check_original(before, site);
    g_autofree char *key = key_of(before, finding, site,
                                  rewrite_first_name(before->rewrite, finding->fault.target.owner));
    /* What is wrong with a manifest or a service shows in no one class. */
    if (!g_hash_table_contains(before->keys, key) && !before->has_all) {
        before->has_all = true;
        g_autoptr(CheckReport) report = check_all(before->checker, before->rewrite);
        add_keys(before, report->findings);
    }
    return !g_hash_table_contains(before->keys, key);
}

static void note_missing(Rewrite *rewrite, Slice name)
{
    g_autofree char *dotted = name_dotted(name);
    rewrite_note(rewrite,
                 "the copy needs %s at run time, which is not in the input or on --class-path",
                 dotted);
}

static bool has_edit(const Rewrite *rewrite, EditKind kind)
{
    for (size_t i = 0; i < rewrite->count; i++) {
        if (rewrite->edits[i].kind == kind)
            return true;
    }
    return false;
}

GPtrArray *breakage_find(Rewrite *rewrite, Inputs *copy, GError **error)
{
    g_autoptr(Loader) edited = loader_new(copy, LOAD_AS_RUN);
    g_autoptr(Checker) checker = checker_new(edited, error);
    if (!checker)
        return NULL;
    g_autoptr(CheckReport) report = check_all(checker, rewrite);
    g_autoptr(GPtrArray) broken = g_ptr_array_new_with_free_func(g_free);
    if (report->findings->len == 0)
        return g_steal_pointer(&broken);

    g_autoptr(Loader) unedited = loader_new(rewrite->inputs, LOAD_AS_RUN);
    g_autoptr(Checker) original = checker_new(unedited, error);
    if (!original)
        return NULL;
    g_autoptr(Loader) loader = loader_new(rewrite->inputs, LOAD_INPUTS_FIRST);
    g_autoptr(GHashTable) checked = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Before before = {rewrite, original, loader,
                     checked, keys,     !has_edit(rewrite, EDIT_RENAME_MEMBER)};
    for (guint i = 0; i < report->findings->len; i++) {
        const LinkFinding *const finding = report->findings->pdata[i];
        if (finding->fault.is_warning || !is_new(&before, finding))
            continue;
        if (finding_error(finding) == LINK_NO_CLASS_DEF && !finding->fault.target_entry)
            note_missing(rewrite, finding->fault.target.owner);
        else
            g_ptr_array_add(broken, finding_copy(finding));
    }
    return g_steal_pointer(&broken);
}
