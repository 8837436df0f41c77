/* --rename-class. */
#include "classfile/member.h"
#include "classfile/mutf8.h"
#include "classfile/names.h"
#include "code/idioms/instruction.h"
#include "code/idioms/lambda.h"
#include "edit/names/class_rename.h"
#include "edit/names/conventions.h"
#include "edit/names/metadata.h"
#include "edit/operations/remap.h"
#include "input/class_name.h"
#include "input/entry.h"
#include "input/open_class.h"

static bool is_within(Slice name, Slice outer)
{
    return name.length >= outer.length &&
           (name.length == outer.length || name.data[outer.length] == '$') &&
           memcmp(name.data, outer.data, outer.length) == 0;
}

bool class_rename_map(Slice name, GString *out, const void *rename)
{
    const ClassRename *const plan = rename;
    if (!is_within(name, plan->old))
        return false;
    for (guint i = 0; i < plan->strangers->len; i++) {
        if (is_within(name, ((const Summary *)plan->strangers->pdata[i])->name))
            return false;
    }
    put_slice(out, plan->new);
    put_slice(out, slice_after(name, plan->old.length));
    return true;
}

static bool is_top_level(const Summary *summary)
{
    g_auto(OpenClass) open = {0};
    return !summary->nest_host.data && open_class(summary->entry, &open) &&
           !class_nesting(open.cls, summary->name);
}

static bool check_class(Pass *pass, const Summary *summary, Slice name, GError **error)
{
    const Summary *const other = loader_find(pass->loader, name);
    if (other)
        return refuse(error, "there is a class %.*s already", SLICE_ARGS(name));
    if (slice_has_prefix(name, "java/") && !slice_has_prefix(summary->name, "java/"))
        return refuse(error, "a JVM loads the packages under java from the JDK alone");
    for (uint32_t i = summary->field_count; i < summary->member_count; i++) {
        if (summary->members[i].flags & ACC_NATIVE)
            return refuse(error,
                          "%.*s has the native method %.*s, which is bound by the "
                          "class's name",
                          SLICE_ARGS(summary->name), SLICE_ARGS(member_name(&summary->members[i])));
    }
    return true;
}

/* NEW is read like OLD: a.b.Outer.Inner is a nested class if a.b.Outer is a class. */
static Slice read_new_name(Pass *pass, const char *typed, GError **error)
{
    g_autofree char *name = class_name_normalize(typed);
    char *const slash = strrchr(name, '/');
    g_autofree char *prefix = slash ? g_strndup(name, (size_t)(slash - name)) : NULL;
    g_autofree char *outer = prefix ? class_lookup_exact(pass->loader, prefix, NULL) : NULL;
    g_autofree char *nested = outer ? g_strconcat(outer, "$", slash + 1, NULL) : g_strdup(name);
    const Slice result = pass_text(pass, nested);
    if (!strpbrk(nested, "[*? <>:") && signature_walk(result, SYNTAX_CLASS_NAME, NULL, NULL, NULL))
        return result;
    refuse(error, "'%s' is not a class name", typed);
    return (Slice){NULL, 0};
}

static bool prepare(Pass *pass, GError **error)
{
    ClassRename *const plan = pass->plan;
    const char *const *const typed = pass->edit->values;
    plan->strangers = g_ptr_array_new();
    plan->renamed = g_ptr_array_new();
    plan->beside = g_ptr_array_new();
    plan->paths = slice_table_new(g_free, NULL);
    const GPtrArray *const classes = pass_classes(pass);
    plan->old = pass_class_name(pass, typed[0], AMONG_INPUTS, error);
    plan->new = read_new_name(pass, typed[1], error);
    if (!plan->old.data || !plan->new.data)
        return false;
    if (slice_equal(plan->old, plan->new))
        return refuse(error, "that is its name already");
    /* A signature may spell Outer$Inner as Outer<T>.Inner. */
    plan->clue = name_last_word(plan->old);
    for (guint i = 0; i < classes->len; i++) {
        const Summary *const summary = classes->pdata[i];
        if (summary->name.length > plan->old.length && is_within(summary->name, plan->old) &&
            is_top_level(summary))
            g_ptr_array_add(plan->strangers, (void *)summary);
    }
    g_autoptr(GString) name = g_string_new(NULL);
    for (guint i = 0; i < classes->len; i++) {
        const Summary *const summary = classes->pdata[i];
        if (!class_rename_map(summary->name, g_string_truncate(name, 0), plan))
            continue;
        if (!check_class(pass, summary, slice_of_string(name), error) ||
            !metadata_check(pass, summary, error))
            return false;
        g_ptr_array_add(plan->renamed, (void *)summary);
        g_hash_table_replace(pass->rewrite->names, slice_copy(slice_of_string(name)),
                             slice_copy(rewrite_first_name(pass->rewrite, summary->name)));
    }
    plan->changes_package = !slice_equal(name_package(plan->old), name_package(plan->new));
    return conventions_check(pass, error) && class_strings_prepare(pass, error);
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
    if (container_find(work->entry->container, work->entry_name))
        refuse(&work->draft->error, "the input already has %s", work->entry_name);
}

static void rename_simple_name(const ClassRename *plan, Work *work, const Node *leaf)
{
    if (node_pool_index(leaf) == 0 ||
        !slice_equal(pool_class_name(work->cls, node_pool_index(leaf - 2)), plan->old))
        return;
    Slice name = name_last_word(plan->new);
    /* A local class's binary name has a number before its simple one. */
    while (name.length > 1 && g_ascii_isdigit(name.data[0]))
        name = slice_after(name, 1);
    draft_retext(work->draft, leaf, name.length > 0 ? name : slice_tail(plan->new, '/'));
}

/* Pattern switches name an enum by ClassDesc.of("a.b.C"). */
static void rename_class_desc(const ClassRename *plan, Work *work, const Node *node, GString *text)
{
    Bootstrap bootstrap;
    if (bootstrap_read(work->cls, node, &bootstrap) && bootstrap.kind == BOOTSTRAP_CLASS_DESC &&
        remap_dotted(idiom_string(work->cls, &bootstrap.arguments.items[1]), class_rename_map, plan,
                     text))
        draft_retext(work->draft, &bootstrap.arguments.items[1], slice_of_string(text));
}

static void rename_within(const Pass *pass, Work *work, const Node *node, GString *text)
{
    const ClassRename *const plan = pass->plan;
    if (node->field == F_INNER_NAME)
        rename_simple_name(plan, work, node);
    else if (node->field == F_BOOTSTRAP_METHOD)
        rename_class_desc(plan, work, node, text);
    else if (node->field == F_DAMAGE)
        draft_refuse_damage(work->draft, node);
    else if (node_field(node)->tags == TAG_BIT(TAG_UTF8)) {
        const Slice old = pool_utf8(work->cls, node_pool_index(node));
        if (old.data && slice_contains(old, plan->clue) &&
            remap_leaf(work->cls, node, class_rename_map, plan, text))
            draft_retext(work->draft, node, slice_of_string(text));
    }
    if (node->field == F_CODE_ARRAY || node->field == F_POOL_UTF8)
        return;
    NODE_FOR_EACH (child, work->cls, node)
        rename_within(pass, work, child, text);
}

static void rename_in_lambda_reader(const ClassRename *plan, Work *work, GString *text)
{
    const Node *const method = lambda_deserializer(work->cls);
    for (const Node *node = method; node; node = node_next(work->cls, node, method)) {
        const Slice old = idiom_string(work->cls, node);
        const bool is_descriptor = old.data && slice_has_prefix(old, "(");
        if (remap_text(old, is_descriptor ? SYNTAX_METHOD_DESCRIPTOR : SYNTAX_CLASS_NAME,
                       class_rename_map, plan, text))
            draft_retext(work->draft, node, slice_of_string(text));
    }
}

static void change(const Pass *pass, Work *work)
{
    const ClassRename *const plan = pass->plan;
    const ClassFile *const cls = work->cls;
    if (cls->access_flags & ACC_MODULE)
        module_follow_class(pass, work);
    class_strings_carry(pass, work);
    if (!slice_contains(pool_bytes(cls), plan->clue))
        return;
    g_autoptr(GString) text = g_string_new(NULL);
    rename_within(pass, work, class_root(cls), text);
    rename_in_lambda_reader(plan, work, text);
    rename_entry(plan, work);
}

static void plan_clear(void *plan)
{
    g_ptr_array_unref(((ClassRename *)plan)->strangers);
    g_ptr_array_unref(((ClassRename *)plan)->renamed);
    g_ptr_array_unref(((ClassRename *)plan)->beside);
    g_hash_table_unref(((ClassRename *)plan)->paths);
}

const Operation rename_class_operation = {REACH_ALL,
                                          sizeof(ClassRename),
                                          prepare,
                                          change,
                                          descriptors_carry_class,
                                          plan_clear,
                                          "the input neither declares nor uses that class"};
