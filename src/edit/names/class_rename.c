#include "edit/names/class_rename.h"

#include "classfile/mutf8.h"
#include "classfile/names.h"
#include "edit/names/metadata.h"
#include "edit/names/remap.h"
#include "input/entry.h"
#include "input/open_class.h"

void class_rename_init(ClassRename *plan)
{
    plan->strangers = g_ptr_array_new();
    plan->renamed = g_ptr_array_new();
    plan->beside = g_ptr_array_new();
    plan->paths = slice_table_new(g_free, NULL);
    plan->staying = slice_table_new(g_free, NULL);
    plan->moving = g_hash_table_new(NULL, NULL);
    plan->contents = slice_table_new(g_free, NULL);
}

void class_rename_clear(void *data)
{
    ClassRename *const plan = data;
    g_ptr_array_unref(plan->strangers);
    g_ptr_array_unref(plan->renamed);
    g_ptr_array_unref(plan->beside);
    g_hash_table_unref(plan->paths);
    g_hash_table_unref(plan->staying);
    g_hash_table_unref(plan->moving);
    g_hash_table_unref(plan->contents);
}

bool class_rename_covers(const ClassRename *plan, Slice name)
{
    if (plan->is_package)
        return name_is_under(name, plan->old) && !g_hash_table_contains(plan->staying, &name) &&
               !g_hash_table_contains(plan->staying,
                                      &(Slice){name.data, name_package(name).length + 1});
    if (!name_is_within(name, plan->old))
        return false;
    for (guint i = 0; i < plan->strangers->len; i++) {
        if (name_is_within(name, ((const Summary *)plan->strangers->pdata[i])->name))
            return false;
    }
    return true;
}

bool class_rename_map(Slice name, GString *out, const void *rename)
{
    const ClassRename *const plan = rename;
    if (!class_rename_covers(plan, name))
        return false;
    put_slice(out, plan->new);
    put_slice(out, slice_after(name, plan->old.length));
    return true;
}

static bool is_top_level(const Summary *summary)
{
    g_auto(OpenClass) open = {0};
    return !summary->ties->nest_host.data && open_class(summary->entry, &open) &&
           !class_nesting(open.cls, summary->name);
}

bool class_rename_read_old(Pass *pass, const char *typed, GError **error)
{
    ClassRename *const plan = pass->plan;
    const GPtrArray *const classes = pass_classes(pass);
    plan->old = pass_class_name(pass, typed, AMONG_INPUTS, error);
    if (!plan->old.data)
        return false;
    /* A signature may spell Outer$Inner as Outer<T>.Inner. */
    plan->clue = name_last_word(plan->old);
    for (guint i = 0; i < classes->len; i++) {
        const Summary *const summary = classes->pdata[i];
        if (name_is_nested_in(summary->name, plan->old) && is_top_level(summary))
            g_ptr_array_add(plan->strangers, (void *)summary);
    }
    return true;
}

static bool check_class(Pass *pass, const Summary *summary, Slice name, GError **error)
{
    const ClassRename *const plan = pass->plan;
    /* A package may move into itself, and a library may have been moved to there before. */
    const Summary *const other = loader_find(pass->loader, name);
    if (other &&
        !(plan->is_package && (class_rename_covers(plan, name) ||
                               !(other->in_jdk || loader_is_input(pass->loader, other->entry)))))
        return refuse(error, "there is a class %.*s already", SLICE_ARGS(name));
    if (slice_has_prefix(name, "java/") && !slice_has_prefix(summary->name, "java/"))
        return refuse(error, "a JVM loads the packages under java from the JDK alone");
    for (uint32_t i = summary->field_count; i < summary->member_count; i++) {
        if (!(summary->members[i].flags & ACC_NATIVE))
            continue;
        g_autofree char *why = g_strdup_printf(
            "%.*s has the native method %.*s, which is bound by the class's name",
            SLICE_ARGS(summary->name), SLICE_ARGS(member_name(&summary->members[i])));
        /* Some libraries bind theirs under whatever package they have been moved to. */
        return plan->is_package ? pass_doubt(pass, error, "%s", why) : refuse(error, "%s", why);
    }
    return true;
}

bool class_rename_enlist(Pass *pass, GError **error)
{
    ClassRename *const plan = pass->plan;
    if (slice_equal(plan->old, plan->new))
        return refuse(error, "that is its name already");
    const GPtrArray *const classes = pass_classes(pass);
    g_autoptr(GString) name = g_string_new(NULL);
    /* One's new name may be another's old one, so the rewrite learns them only at the end. */
    g_autoptr(GHashTable) names = slice_table_new(g_free, g_free);
    for (guint i = 0; i < classes->len; i++) {
        const Summary *const summary = classes->pdata[i];
        if (!class_rename_map(summary->name, g_string_truncate(name, 0), plan))
            continue;
        if (!check_class(pass, summary, slice_of_string(name), error) ||
            !metadata_check(pass, summary, error))
            return false;
        g_ptr_array_add(plan->renamed, (void *)summary);
        g_hash_table_replace(names, slice_copy(slice_of_string(name)),
                             slice_copy(rewrite_first_name(pass->rewrite, summary->name)));
    }
    GHashTableIter all;
    g_hash_table_iter_init(&all, names);
    for (void *new = NULL, *first = NULL; g_hash_table_iter_next(&all, &new, &first);) {
        g_hash_table_iter_steal(&all);
        g_hash_table_replace(pass->rewrite->names, new, first);
    }
    return true;
}

bool class_rename_check_path(const ClassRename *plan, const Entry *entry, const char *path,
                             GError **error)
{
    const Entry *const other = container_find(entry->container, path);
    EntryPath inner;
    if (other)
        entry_path(other, &inner);
    return !other || (plan->is_package && class_rename_covers(plan, inner.name)) ||
           refuse(error, "the input already has %s", path);
}

static void rename_entry(const ClassRename *plan, Work *work)
{
    EntryPath path;
    g_autoptr(GString) old = g_string_new(NULL);
    g_autoptr(GString) new = g_string_new(NULL);
    if (!class_rename_map(class_name(work->cls), new, plan) || !entry_path(work->entry, &path))
        return;
    /* Whatever folders lead up to the class's own path stay. */
    mutf8_decode(old, class_name(work->cls));
    const char *const end = (const char *)path.name.data + path.name.length;
    const size_t length = (size_t)(end - work->entry->name);
    if (length < old->len || memcmp(end - old->len, old->str, old->len) != 0)
        return;
    GString *const name = g_string_new_len(work->entry->name, (gssize)(length - old->len));
    mutf8_decode(name, slice_of_string(new));
    work->entry_name = g_string_free(g_string_append(name, end), FALSE);
    class_rename_check_path(plan, work->entry, work->entry_name, &work->draft->error);
}

static void rename_within(const Pass *pass, Work *work, const Node *node, NodeRenamer other,
                          GString *text)
{
    const ClassRename *const plan = pass->plan;
    if (node->field == F_DAMAGE) {
        draft_refuse_damage(work->draft, node);
    } else if (node_field(node)->tags == TAG_BIT(TAG_UTF8)) {
        const Slice old = pool_utf8(work->cls, node_pool_index(node));
        if (old.data && slice_contains(old, plan->clue) &&
            remap_leaf(work->cls, node, class_rename_map, plan, text))
            draft_retext(work->draft, node, slice_of_string(text));
    }
    other(pass, work, node, text);
    if (node->field == F_CODE_ARRAY || node->field == F_POOL_UTF8)
        return;
    NODE_FOR_EACH (child, work->cls, node)
        rename_within(pass, work, child, other, text);
}

void class_rename_apply(const Pass *pass, Work *work, NodeRenamer other)
{
    g_autoptr(GString) text = g_string_new(NULL);
    rename_within(pass, work, class_root(work->cls), other, text);
    rename_entry(pass->plan, work);
}
