/* --flags, --add-field, --remove and --hook. */
#include "classfile/code.h"
#include "classfile/format.h"
#include "classfile/member.h"
#include "edit/draft/assembly.h"
#include "edit/draft/literal.h"
#include "edit/pass.h"
#include "program/resolve.h"

static const char NO_MEMBER[] = "no selected class declares such a member";

static Slice method_name(const Member *member)
{
    return member->node->field == F_METHOD_INFO ? member->name : (Slice){NULL, 0};
}

static const char *flag_words(const Pass *pass)
{
    const char *const equals = strrchr(pass->edit->values[0], '=');
    return equals ? equals + 1 : pass->edit->values[0];
}

static bool flags_prepare(Pass *pass, GError **error)
{
    const char *const typed = pass->edit->values[0];
    const char *const words = flag_words(pass);
    if (*words != '+' && *words != '-')
        return refuse(error, "expected [MEMBER=]CHANGES, such as 'count=+public,-final'");
    if (!pass_read_member(pass, typed, words == typed ? 0 : (size_t)(words - 1 - typed), error))
        return false;
    return pass->member.length > 0 || pass_check_selection(pass, REACH_NAMED, error);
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

static void flags_change(const Pass *pass, Work *work)
{
    if (pass->member.length == 0) {
        change_type_flags(pass, work);
    } else if (pass_selects(pass, class_name(work->cls))) {
        g_autoptr(GArray) members = pass_members(pass, work);
        for (guint i = 0; i < members->len; i++)
            change_member_flags(work, &g_array_index(members, Member, i), flag_words(pass));
    }
}

const Operation flags_operation = {REACH_ALL, 0, flags_prepare, flags_change,
                                   .unmatched = NO_MEMBER};

typedef struct {
    Slice modifiers, name, descriptor;
} FieldPlan;

static bool put_type(Pass *pass, GString *out, const char *typed, GError **error)
{
    for (const char *letter = "BCDFIJSZ"; *letter; letter++) {
        if (strcmp(typed, signature_primitive((uint8_t)*letter)) == 0) {
            g_string_append_c(out, *letter);
            return true;
        }
    }
    const Slice name = pass_class_name(pass, typed, AMONG_ALL, error);
    if (!name.data)
        return false;
    g_string_append_printf(out, "L%.*s;", SLICE_ARGS(name));
    return true;
}

static bool field_prepare(Pass *pass, GError **error)
{
    /* The groups: modifiers, element type, dimensions, name. */
    g_auto(GStrv) parts = g_regex_split_simple(
        "^\\s*((?:[a-z]+\\s+)*)([^\\s\\[<>,=]+)((?:\\s*\\[\\s*\\])*)\\s+([^\\s;=]+)\\s*;?\\s*$",
        pass->edit->values[0], G_REGEX_RAW, 0);
    if (g_strv_length(parts) < 5)
        return refuse(error, "expected [MODIFIERS] TYPE NAME, such as 'public int count', "
                             "with no type arguments and no value");
    g_autoptr(GString) descriptor = g_string_new(NULL);
    for (const char *bracket = parts[3]; (bracket = strchr(bracket, '[')); bracket++)
        g_string_append_c(descriptor, '[');
    if (!put_type(pass, descriptor, parts[2], error))
        return false;
    FieldPlan *const plan = pass->plan;
    *plan = (FieldPlan){pass_text(pass, parts[1]), pass_text(pass, parts[4]),
                        pass_text(pass, descriptor->str)};
    return pass_check_name(plan->name, false, error);
}

static void field_change(const Pass *pass, Work *work)
{
    const FieldPlan *const plan = pass->plan;
    const ClassFile *const cls = work->cls;
    Draft *const draft = work->draft;
    uint16_t flags = 0;
    if (cls->access_flags & ACC_MODULE)
        return;
    if (member_find(cls, F_FIELDS, plan->name, (Slice){NULL, 0}))
        refuse(&draft->error, "it already has a field %.*s", SLICE_ARGS(plan->name));
    literal_read_flags(cls, FLAGS_FIELD, (const char *)plan->modifiers.data, &flags, &draft->error);
    literal_check_member_flags(cls, (Slice){NULL, 0}, flags, &draft->error);
    g_autoptr(GString) field = g_string_new(NULL);
    put_number(field, flags, 2);
    put_number(field, draft_utf8(draft, plan->name), 2);
    put_number(field, draft_utf8(draft, plan->descriptor), 2);
    put_number(field, 0, 2);
    draft_append(draft, node_child(cls, class_root(cls), F_FIELDS), slice_of_string(field));
}

const Operation add_field_operation = {REACH_NAMED, sizeof(FieldPlan), field_prepare, field_change,
                                       .unmatched = "the input has no class that can have fields"};

static bool remove_prepare(Pass *pass, GError **error)
{
    return pass_read_member(pass, pass->edit->values[0], strlen(pass->edit->values[0]), error);
}

static void remove_change(const Pass *pass, Work *work)
{
    g_autoptr(GArray) members = pass_members(pass, work);
    for (guint i = 0; i < members->len; i++)
        draft_remove(work->draft, g_array_index(members, Member, i).node);
}

const Operation remove_operation = {REACH_SELECTED, 0, remove_prepare, remove_change,
                                    .unmatched = NO_MEMBER};

/* The plan is the hook's Reference. */
static bool hook_prepare(Pass *pass, GError **error)
{
    const char *const typed = pass->edit->values[0];
    const char *const equals = strrchr(typed, '=');
    g_auto(TypedName) called = {0};
    if (!equals || !typed_name_read_member(&called, equals + 1) || !called.owner)
        return refuse(error, "expected MEMBER=CLASS#METHOD, such as 'main=pkg.Trace#enter'");
    Reference *const hook = pass->plan;
    hook->owner = pass_class_name(pass, called.owner, AMONG_APPLICATION, error);
    hook->name = pass_text(pass, called.member);
    hook->descriptor = slice_of("(Ljava/lang/String;)V");
    if (!typed_name_fits(&called, hook->descriptor))
        return refuse(error, "a hook takes one String, and returns nothing");
    if (!hook->owner.data || !pass_check_name(hook->name, true, error))
        return false;
    const Summary *const owner = loader_find(pass->loader, hook->owner);
    hook->tag = owner && summary_is_interface(owner) ? TAG_INTERFACE_METHODREF : TAG_METHODREF;
    const SummaryMember *const found =
        owner ? resolve_method(pass->loader, owner, hook->name, hook->descriptor).member : NULL;
    if (owner && !(found && (found->flags & ACC_STATIC)))
        return refuse(error, "%.*s has no static void %.*s(String)", SLICE_ARGS(hook->owner),
                      SLICE_ARGS(hook->name));
    return pass_read_member(pass, typed, (size_t)(equals - typed), error);
}

static void hook_method(const Reference *hook, Draft *draft, const Member *member)
{
    Assembly *const code = assembly_read(draft, member->node);
    if (!code)
        return;
    const CodeItems items = assembly_take_items(code);
    assembly_op(code, OP_LDC, draft_named(draft, TAG_STRING, member->name));
    assembly_member(code, OP_INVOKESTATIC, hook);
    for (uint32_t i = 0; i < items.count; i++)
        assembly_add(code, items.items[i]);
    code->keeps_types = true;
    code->max_stack = MAX(code->max_stack, 1);
    draft_set_code(draft, member->node, code);
}

static void hook_change(const Pass *pass, Work *work)
{
    const Reference *const hook = pass->plan;
    const bool in_hook_class = slice_equal(class_name(work->cls), hook->owner);
    /* Whatever the hook calls in its own class would call it back. */
    if (in_hook_class && slice_is(pass->member, "*"))
        return;
    g_autoptr(GArray) members = pass_members(pass, work);
    work->matched = false;
    for (guint i = 0; i < members->len; i++) {
        const Member *const member = &g_array_index(members, Member, i);
        if (in_hook_class && slice_equal(member->name, hook->name) &&
            slice_equal(member->descriptor, hook->descriptor))
            refuse(&work->draft->error, "the hook would call itself without end");
        if (code_attribute(work->cls, member->node))
            hook_method(hook, work->draft, member);
    }
    if (draft_is_used(work->draft) && hook->tag == TAG_INTERFACE_METHODREF &&
        work->cls->major < FIRST_DEFAULT_METHODS)
        refuse(&work->draft->error, "before Java 8, no class can call an interface's static "
                                    "method");
}

const Operation hook_operation = {REACH_SELECTED, sizeof(Reference), hook_prepare, hook_change,
                                  .unmatched = "no selected class has such a method with a body"};
