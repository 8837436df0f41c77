/* --rename-class. */
#include "classfile/names.h"
#include "code/idioms/instruction.h"
#include "code/idioms/lambda.h"
#include "edit/names/class_rename.h"
#include "edit/names/conventions.h"
#include "edit/names/remap.h"

static bool prepare(Pass *pass, GError **error)
{
    ClassRename *const plan = pass->plan;
    const char *const *const typed = pass->edit->values;
    class_rename_init(plan);
    if (!class_rename_read_old(pass, typed[0], error))
        return false;
    plan->new = pass_new_class_name(pass, typed[1], error);
    if (!plan->new.data)
        return false;
    plan->changes_package = !slice_equal(name_package(plan->old), name_package(plan->new));
    return class_rename_enlist(pass, error) && conventions_check(pass, error) &&
           class_strings_prepare(pass, error);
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

static void rename_other(const Pass *pass, Work *work, const Node *node, GString *text)
{
    if (node->field == F_INNER_NAME)
        rename_simple_name(pass->plan, work, node);
    else if (node->field == F_BOOTSTRAP_METHOD)
        rename_class_desc(pass->plan, work, node, text);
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
    class_rename_apply(pass, work, rename_other);
    rename_in_lambda_reader(plan, work, text);
}

const Operation rename_class_operation = {COVERS_ARCHIVE,
                                          sizeof(ClassRename),
                                          prepare,
                                          change,
                                          descriptors_carry_class,
                                          class_rename_clear,
                                          "the input neither declares nor uses that class"};
