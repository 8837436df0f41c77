/* --add-field and --remove. */
#include "classfile/member.h"
#include "classfile/signature.h"
#include "edit/draft/literal.h"
#include "edit/pass.h"

typedef struct {
    Slice modifiers, name, descriptor;
} FieldPlan;

static bool put_type(Pass *pass, GString *out, const char *typed, GError **error)
{
    const uint8_t letter = signature_primitive_named(slice_of(typed));
    if (letter && letter != 'V') {
        put_number(out, letter, 1);
        return true;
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

const Operation add_field_operation = {COVERS_NAMED, sizeof(FieldPlan), field_prepare, field_change,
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

const Operation remove_operation = {COVERS_SELECTED, 0, remove_prepare, remove_change,
                                    .unmatched = NO_SUCH_MEMBER};
