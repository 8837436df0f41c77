/* --flags. */
#include "classfile/format.h"
#include "classfile/member.h"
#include "edit/draft/literal.h"
#include "edit/pass.h"

static Slice method_name(const Member *member)
{
    return member->node->field == F_METHOD_INFO ? member->name : (Slice){NULL, 0};
}

static const char *flag_words(const Pass *pass)
{
    const char *const equals = strrchr(pass->edit->values[0], '=');
    return equals ? equals + 1 : pass->edit->values[0];
}

static bool prepare(Pass *pass, GError **error)
{
    const char *const typed = pass->edit->values[0];
    const char *const words = flag_words(pass);
    if (*words != '+' && *words != '-')
        return refuse(error, "expected [MEMBER=]CHANGES, such as 'count=+public,-final'");
    if (!pass_read_member(pass, typed, words == typed ? 0 : (size_t)(words - 1 - typed), error))
        return false;
    return pass->member.length > 0 || pass_check_selection(pass, COVERS_NAMED, error);
}

static void change_member_flags(Work *work, const Member *member, const char *words)
{
    GError **const error = &work->draft->error;
    const Slice method = method_name(member);
    uint16_t flags = member->flags;
    if (!literal_read_flags(work->cls, method.data ? FLAGS_METHOD : FLAGS_FIELD, words, &flags,
                            error))
        return;
    const bool has_body = node_attribute(work->cls, member->node, F_CODE) != NULL;
    if (method.data && has_body == ((flags & (ACC_ABSTRACT | ACC_NATIVE)) != 0))
        refuse(error, "%.*s has %s body, so it %s be abstract or native", SLICE_ARGS(method),
               has_body ? "a" : "no", has_body ? "cannot" : "must");
    if (has_body && ((flags ^ member->flags) & ACC_STATIC))
        refuse(error,
               "whether %.*s is static decides which slots its code finds its "
               "arguments in",
               SLICE_ARGS(method));
    literal_check_member_flags(work->cls, method, flags, error);
    draft_set(work->draft, node_nth(work->cls, member->node, 0), flags);
}

static void change_class_flags(Work *work, uint16_t flags)
{
    const ClassFile *const cls = work->cls;
    const char *fault = format_class_flags(cls, flags);
    if ((flags ^ cls->access_flags) & (ACC_INTERFACE | ACC_MODULE))
        fault = "a flag alone cannot turn a class, an interface or a module into another";
    else if ((flags & ACC_FINAL) && node_attribute(cls, class_root(cls), F_PERMITTED_SUBCLASSES))
        fault = "a sealed class cannot be final";
    if (fault)
        refuse(&work->draft->error, "%s", fault);
    draft_set(work->draft, node_child(cls, class_root(cls), F_CLASS_FLAGS), flags);
}

/* Compilers and reflection take a nested class's modifiers from InnerClasses, which every class
 * that mentions it repeats. */
static void change_type_flags(const Pass *pass, Work *work)
{
    const ClassFile *const cls = work->cls;
    GError **const error = &work->draft->error;
    uint16_t flags = cls->access_flags;
    bool is_nested = false;
    NODE_FOR_EACH (row, cls, class_nesting_table(cls)) {
        const Slice name = node_class_name(cls, row, F_INNER_INFO);
        const Node *const leaf = node_child(cls, row, F_INNER_FLAGS);
        const Summary *const known =
            leaf && name.data && pass_selects(pass, name) ? loader_find(pass->loader, name) : NULL;
        if (!known || !loader_is_input(pass->loader, known->entry))
            continue;
        uint16_t declared = (uint16_t)leaf->value;
        literal_read_flags(cls, FLAGS_INNER_CLASS, flag_words(pass), &declared, error);
        draft_set(work->draft, leaf, declared);
        if (!slice_equal(name, class_name(cls)))
            continue;
        is_nested = true;
        const uint16_t shared =
            (uint16_t)((declared ^ leaf->value) & ~(ACC_PRIVATE | ACC_PROTECTED | ACC_STATIC));
        flags = (uint16_t)(((flags & ~shared) | (declared & shared)) & ~ACC_PUBLIC);
        flags |= declared & (ACC_PUBLIC | ACC_PROTECTED) ? ACC_PUBLIC : 0;
    }
    if (!pass_selects(pass, class_name(cls)))
        return;
    work->matched = true;
    if (is_nested || literal_read_flags(cls, FLAGS_CLASS, flag_words(pass), &flags, error))
        change_class_flags(work, flags);
}

static void change(const Pass *pass, Work *work)
{
    if (pass->member.length == 0) {
        change_type_flags(pass, work);
    } else if (pass_selects(pass, class_name(work->cls))) {
        g_autoptr(GArray) members = pass_members(pass, work);
        for (guint i = 0; i < members->len; i++)
            change_member_flags(work, &g_array_index(members, Member, i), flag_words(pass));
    }
}

const Operation flags_operation = {COVERS_ALL, 0, prepare, change, .unmatched = NO_SUCH_MEMBER};
