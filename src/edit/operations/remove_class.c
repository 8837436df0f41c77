/* --remove-class. */
#include "classfile/names.h"
#include "edit/names/class_rename.h"
#include "edit/resources.h"
#include "input/entry.h"

static bool prepare(Pass *pass, GError **error)
{
    ClassRename *const plan = pass->plan;
    class_rename_init(plan);
    plan->new = slice_of("");
    plan->changes_package = true;
    return pass_check_archive(pass, error) &&
           class_rename_read_old(pass, pass->edit->values[0], error);
}

/* A row is a class's index, or starts with one. */
static bool is_gone(const ClassRename *plan, const ClassFile *cls, const Node *row)
{
    const Node *const leaf = node_is_leaf(row) ? row : node_nth(cls, row, 0);
    const Slice name = pool_class_name(cls, leaf ? node_pool_index(leaf) : 0);
    return name.data && class_rename_covers(plan, name);
}

static bool has_survivor(const ClassRename *plan, const ClassFile *cls, const Node *table)
{
    NODE_FOR_EACH (row, cls, table) {
        if (!is_gone(plan, cls, row))
            return true;
    }
    return false;
}

static void remove_rows(const ClassRename *plan, Work *work, const Node *table)
{
    NODE_FOR_EACH (row, work->cls, table) {
        if (is_gone(plan, work->cls, row))
            draft_remove(work->draft, row);
    }
}

static const Node *part_of(const ClassFile *cls, FieldId attribute, FieldId part)
{
    return node_child(cls, node_attribute(cls, class_root(cls), attribute), part);
}

static void leave_module(const Pass *pass, Work *work)
{
    const ClassRename *const plan = pass->plan;
    const ClassFile *const cls = work->cls;
    module_follow_class(pass, work);
    remove_rows(plan, work, part_of(cls, F_MODULE, F_USES_TABLE));
    NODE_FOR_EACH (row, cls, part_of(cls, F_MODULE, F_PROVIDES_TABLE)) {
        const Node *const providers = node_child(cls, row, F_PROVIDERS);
        if (is_gone(plan, cls, row) || (providers && !has_survivor(plan, cls, providers)))
            draft_remove(work->draft, row);
        else
            remove_rows(plan, work, providers);
    }
    const Node *const main = part_of(cls, F_MODULE_MAIN_CLASS, F_MAIN_CLASS);
    if (main && is_gone(plan, cls, main))
        draft_remove(work->draft, main->parent);
}

static void note_string(const ClassRename *plan, Work *work)
{
    g_autofree char *dotted = name_dotted(plan->old);
    for (uint32_t i = 1; strchr(dotted, '.') && !work->note && i < work->cls->pool_readable; i++) {
        if (pool_tag(work->cls, i) == TAG_STRING && slice_is(pool_text(work->cls, i), dotted))
            work->note = g_strdup_printf("a string still names %s", dotted);
    }
}

/* Reflection loads the classes that these tables list. */
static void change(const Pass *pass, Work *work)
{
    const ClassRename *const plan = pass->plan;
    const ClassFile *const cls = work->cls;
    if (class_rename_covers(plan, class_name(cls)))
        return;
    if (cls->access_flags & ACC_MODULE)
        leave_module(pass, work);
    if (!slice_contains(pool_bytes(cls), plan->clue))
        return;
    note_string(plan, work);
    if (name_is_within(plan->old, class_name(cls)))
        remove_rows(plan, work, class_nesting_table(cls));
    remove_rows(plan, work, part_of(cls, F_NEST_MEMBERS, F_CLASSES));
    /* A JVM refuses an empty list, and with none the class would be open to all. */
    const Node *const permitted = part_of(cls, F_PERMITTED_SUBCLASSES, F_CLASSES);
    if (has_survivor(plan, cls, permitted))
        remove_rows(plan, work, permitted);
}

/* False if it was dropped before. */
static bool drop(Pass *pass, const Entry *entry)
{
    return g_hash_table_insert(pass->replacements, (void *)entry,
                               replacement_new(entry, NULL, NULL, NULL));
}

/* By what each class calls itself, and by paths, which is all that a damaged one has. */
static bool finish(Pass *pass, GError **error)
{
    const ClassRename *const plan = pass->plan;
    uint32_t dropped = 0;
    for (guint i = 0; i < pass->classes->len; i++) {
        const Summary *const summary = pass->classes->pdata[i];
        if (class_rename_covers(plan, summary->name))
            dropped += drop(pass, summary->entry);
    }
    g_autoptr(GPtrArray) files = resources_list_classes(pass->inputs);
    for (guint i = 0; i < files->len; i++) {
        if (class_rename_covers(plan, entry_class_name(files->pdata[i])))
            dropped += drop(pass, files->pdata[i]);
    }
    if (dropped == 0) {
        g_autofree char *hint =
            class_lookup_hint(pass->loader, pass->edit->values[0], AMONG_INPUTS);
        return refuse(error, "the input has no class %.*s%s", SLICE_ARGS(plan->old), hint);
    }
    pass->edit->classes += dropped;
    pass->edit->removed = dropped;
    descriptors_drop_class(pass);
    return true;
}

const Operation remove_class_operation = {COVERS_ARCHIVE, sizeof(ClassRename), prepare, change,
                                          finish,         class_rename_clear};
