/* --return */
#include "classfile/mutf8.h"
#include "classfile/names.h"
#include "classfile/signature.h"
#include "edit/draft/assembly.h"
#include "edit/draft/literal.h"
#include "edit/pass.h"
#include "program/resolve.h"

typedef struct {
    char *value;          /* as typed; empty for nothing */
    const Summary *owner; /* if that is CLASS.NAME, of a class that loads */
    Slice field;
} Plan;

static bool prepare(Pass *pass, GError **error)
{
    const char *const typed = pass->edit->values[0];
    const size_t length = strcspn(typed, "=");
    Plan *const plan = pass->plan;
    plan->value = g_strdup(typed + length + (typed[length] == '='));
    g_auto(TypedName) constant = {0};
    if (g_regex_match_simple("^\\s*[\\w.$/]+[.#][\\w$]+\\s*$", plan->value, G_REGEX_RAW, 0) &&
        typed_name_read_member(&constant, plan->value) && constant.owner) {
        g_autofree char *owner = class_lookup(pass->loader, constant.owner, AMONG_ALL, NULL, NULL);
        plan->owner = owner ? loader_find(pass->loader, slice_of(owner)) : NULL;
        plan->field = pass_text(pass, constant.member);
    }
    return pass_read_member(pass, typed, length, error);
}

static char unboxed(Slice type)
{
    return (char)(type.length == 1    ? *type.data
                  : *type.data == 'L' ? signature_unboxed(name_in_descriptor(type))
                                      : 0);
}

static bool fits(const Pass *pass, Slice given, Slice wanted)
{
    return slice_equal(given, wanted) || pass_is_subtype(pass, given, wanted);
}

static bool push_field(const Pass *pass, Assembly *code, Slice type)
{
    const Plan *const plan = pass->plan;
    const SummaryMember *const field =
        plan->owner ? resolve_field(pass->loader, plan->owner, plan->field, (Slice){NULL, 0}).member
                    : NULL;
    if (!field || !(field->flags & ACC_STATIC) || !fits(pass, member_descriptor(field), type))
        return false;
    assembly_member(code, OP_GETSTATIC,
                    &(Reference){TAG_FIELDREF, .owner = plan->owner->name, plan->field,
                                 member_descriptor(field)});
    return true;
}

static bool push_primitive(const Pass *pass, Assembly *code, Literal literal, Slice type,
                           GError **error)
{
    const char letter = unboxed(type);
    if (letter && !literal_convert(&literal, letter, error))
        return false;
    assembly_number(code, literal_tag(&literal), literal.bits);
    if (type.length == 1)
        return true;
    g_autofree char *boxed = g_strdup_printf("L%s;", signature_box((uint8_t)literal.type));
    const Slice box = slice_of(boxed);
    g_autofree char *descriptor = g_strdup_printf("(%c)%s", literal.type, box.data);
    assembly_member(code, OP_INVOKESTATIC,
                    &(Reference){TAG_METHODREF, .owner = name_in_descriptor(box),
                                 slice_of("valueOf"), slice_of(descriptor)});
    return fits(pass, box, type);
}

/* A shell takes the quotes off a text, so one for a String or a char needs none. */
static bool push_value(const Pass *pass, Assembly *code, Slice type, GError **error)
{
    const char *const typed = ((const Plan *)pass->plan)->value;
    const Slice string = slice_of("Ljava/lang/String;");
    g_autofree char *bare = g_strstrip(g_strdup(typed));
    g_autofree char *quoted = g_strdup_printf("'%s'", typed);
    g_autoptr(GString) text = g_string_new(NULL);
    Literal literal;
    const bool is_literal =
        literal_read(slice_of(bare), &literal, text, *bare == '"' ? error : NULL);
    if (*error || (!is_literal && push_field(pass, code, type)))
        return !*error;
    const bool wants_text = slice_equal(type, string) || slice_is(type, "Ljava/lang/CharSequence;");
    if (wants_text && !(is_literal && (!literal.type || literal.type == 'L'))) {
        literal.type = 'L';
        mutf8_encode(g_string_truncate(text, 0), slice_of(typed));
    } else if (!is_literal &&
               !(unboxed(type) == 'C' && literal_read(slice_of(quoted), &literal, text, NULL))) {
        return false;
    }
    if (literal.type == 'L')
        assembly_op(code, OP_LDC, draft_named(code->draft, TAG_STRING, slice_of_string(text)));
    else if (!literal.type)
        assembly_op(code, OP_ACONST_NULL, 0);
    else
        return push_primitive(pass, code, literal, type, error);
    return type.length > 1 && (!literal.type || fits(pass, string, type));
}

/* The old code goes, but for its labels: so the first line and the parameters' names stay. Code
 * that cannot be read goes with those too. */
static Assembly *emptied_code(Draft *draft, const Member *method, CodeItems *old)
{
    Assembly *code =
        code_attribute(draft->cls, method->node) ? assembly_read(draft, method->node) : NULL;
    g_clear_error(&draft->error);
    code = code ? code : assembly_new(draft);
    *old = assembly_take_items(code);
    code->catches.count = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < code->rows.count; i++) {
        const TableRow row = code->rows.items[i];
        if (row.attribute != F_STACK_MAP_TABLE && code->pieces.items[row.first].kind == PIECE_START)
            code->rows.items[kept++] = row;
    }
    code->rows.count = kept;
    return code;
}

static void put_body(Draft *draft, const Member *method, Assembly *code)
{
    g_autoptr(GString) attributes = g_string_new(NULL);
    MethodHead head = {method->flags & ~ACC_NATIVE, method->name, method->descriptor};
    NODE_FOR_EACH (attribute, draft->cls, node_child(draft->cls, method->node, F_ATTRIBUTES)) {
        if (attribute->field != F_CODE)
            put_slice(attributes, node_bytes(draft->cls, attribute));
        head.attribute_count += attribute->field != F_CODE;
    }
    head.attributes = slice_of_string(attributes);
    draft_put_method(draft, method->node, &head, code);
}

static void change_method(const Pass *pass, Draft *draft, const Member *method)
{
    const char *const value = ((const Plan *)pass->plan)->value;
    Signature types;
    signature_split(method->descriptor, SYNTAX_METHOD_DESCRIPTOR, &types);
    const Slice type = types.result;
    CodeItems old;
    Assembly *const code = emptied_code(draft, method, &old);
    g_autoptr(GError) reason = NULL;
    g_autofree char *result = signature_java_name(type);
    if (slice_is(method->name, "<init>"))
        refuse(&draft->error, "a constructor must call another; --assemble can rewrite it");
    else if (slice_is(type, "V") && *value && !g_str_equal(value, "void"))
        refuse(&draft->error, "%.*s returns nothing; leave out the value",
               SLICE_ARGS(method->name));
    else if (!slice_is(type, "V") && !*value)
        refuse(&draft->error, "%.*s returns %s; give a value after the =", SLICE_ARGS(method->name),
               result);
    else if (!slice_is(type, "V") && !push_value(pass, code, type, &reason))
        refuse(&draft->error, "%.*s returns %s: %s%s", SLICE_ARGS(method->name), result,
               reason ? reason->message : value,
               reason ? "" : " is no constant or static field of that type");
    if (draft->error)
        return;
    assembly_typed(code, OP_IRETURN, type, 0);
    for (uint32_t i = 0; i < old.count; i++)
        assembly_place(code, old.items[i].label);
    put_body(draft, method, code);
}

/* A bridge goes on calling the method that it stands for, and so is left alone if that is meant. */
static void change(const Pass *pass, Work *work)
{
    g_autoptr(GArray) members = pass_members(pass, work);
    work->matched = false;
    for (uint32_t round = 0; round < 2 && !work->matched; round++) {
        for (guint i = 0; i < members->len && !work->draft->error; i++) {
            const Member *const member = &g_array_index(members, Member, i);
            if (member->node->field != F_METHOD_INFO || (member->flags & ACC_ABSTRACT) ||
                (round == 0 && (member->flags & ACC_BRIDGE)) ||
                !signature_walk(member->descriptor, SYNTAX_METHOD_DESCRIPTOR, NULL, NULL, NULL))
                continue;
            work->matched = true;
            change_method(pass, work->draft, member);
        }
    }
}

static void plan_clear(void *plan)
{
    g_free(((Plan *)plan)->value);
}

const Operation return_operation = {COVERS_SELECTED,
                                    sizeof(Plan),
                                    prepare,
                                    change,
                                    NULL,
                                    plan_clear,
                                    "no selected class has such a method that is not abstract",
                                    true};
