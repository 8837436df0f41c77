/* --super, --add-interface and --remove-interface. */
#include "code/idioms/instruction.h"
#include "edit/pass.h"
#include "program/ancestry.h"

/* How a type annotation names the superclass; interfaces go by their position. */
enum { SUPERCLASS = 65535 };

typedef struct {
    Slice name;
    const Summary *summary; /* NULL if it does not load */
} Supertype;

static bool prepare(Pass *pass, GError **error)
{
    Supertype *const plan = pass->plan;
    const char *const typed = pass->edit->values[0];
    plan->name = pass_class_name(pass, typed, AMONG_ALL, error);
    plan->summary = plan->name.data ? loader_find(pass->loader, plan->name) : NULL;
    if (!plan->summary || pass->edit->kind == EDIT_REMOVE_INTERFACE)
        return plan->name.data != NULL;
    const bool is_interface = summary_is_interface(plan->summary);
    if (is_interface == (pass->edit->kind == EDIT_SUPER))
        return refuse(error, "%s is %s", typed, is_interface ? "an interface" : "a class");
    return !(plan->summary->flags & ACC_FINAL) || refuse(error, "%s is final", typed);
}

/* Keeps the class's generic signature in step. Its supertype `position`, where the superclass is
 * 0, becomes `name`, or goes if that has no data. */
static void change_signature(Work *work, uint32_t position, Slice name)
{
    const ClassFile *const cls = work->cls;
    const Node *const attribute = node_attribute(cls, class_root(cls), F_SIGNATURE);
    const Slice text = member_signature(cls, class_root(cls));
    Signature signature;
    if (!text.data || !signature_split(text, SYNTAX_CLASS_SIGNATURE, &signature))
        return;
    Slice rest = signature.types;
    Slice type;
    for (uint32_t i = 0; i < position; i++)
        signature_next_type(&rest, &type);
    g_autoptr(GString) out = g_string_new(NULL);
    put_slice(out, (Slice){text.data, text.length - rest.length});
    if (name.data)
        g_string_append_printf(out, "L%.*s;", SLICE_ARGS(name));
    signature_next_type(&rest, &type);
    put_slice(out, rest);
    draft_retext(work->draft, node_child(cls, attribute, F_SIGNATURE_INDEX), slice_of_string(out));
}

/* The annotations on a supertype go with it, and the later interfaces move up. */
static void drop_annotations(Work *work, int64_t supertype)
{
    const ClassFile *const cls = work->cls;
    NODE_FOR_EACH (attribute, cls, node_child(cls, class_root(cls), F_ATTRIBUTES)) {
        NODE_FOR_EACH (annotation, cls, node_child(cls, attribute, F_TYPE_ANNOTATIONS)) {
            const Node *const target = node_child(cls, annotation, F_SUPERTYPE_TARGET);
            const Node *const index = node_child(cls, target, F_SUPERTYPE_INDEX);
            if (index && index->value == supertype)
                draft_remove(work->draft, annotation);
            else if (index && index->value > supertype && index->value != SUPERCLASS)
                draft_set(work->draft, index, index->value - 1);
        }
    }
}

static bool may_inherit(const Pass *pass, Work *work)
{
    const Supertype *const plan = pass->plan;
    const Slice name = class_name(work->cls);
    if (!class_super_name(work->cls).data)
        return false;
    work->matched = true;
    if (slice_equal(name, plan->name) ||
        (plan->summary && ancestry_is_subtype(pass->loader, plan->summary, name)))
        return refuse(&work->draft->error, "it would be its own supertype");
    return true;
}

static void super_change(const Pass *pass, Work *work)
{
    const Slice name = ((const Supertype *)pass->plan)->name;
    const ClassFile *const cls = work->cls;
    Draft *const draft = work->draft;
    if (!may_inherit(pass, work) || slice_equal(class_super_name(cls), name))
        return;
    if (cls->access_flags & ACC_INTERFACE)
        refuse(&draft->error, "an interface's superclass is always Object");
    draft_set(draft, node_child(cls, class_root(cls), F_SUPER_CLASS),
              draft_named(draft, TAG_CLASS, name));
    change_signature(work, 0, name);
    drop_annotations(work, SUPERCLASS);
    NODE_FOR_EACH (method, cls, node_child(cls, class_root(cls), F_METHODS)) {
        g_autoptr(GPtrArray) calls = idiom_super_calls(cls, method);
        for (guint i = 0; i < calls->len; i++) {
            Reference called;
            pool_reference(cls, node_pool_index(calls->pdata[i]), &called);
            called.owner = name;
            draft_set(draft, calls->pdata[i], draft_reference(draft, &called));
        }
    }
}

static const Node *find_interface(const ClassFile *cls, Slice name)
{
    NODE_FOR_EACH (item, cls, node_child(cls, class_root(cls), F_INTERFACES)) {
        if (slice_equal(pool_class_name(cls, node_pool_index(item)), name))
            return item;
    }
    return NULL;
}

static void add_change(const Pass *pass, Work *work)
{
    const Slice name = ((const Supertype *)pass->plan)->name;
    const Node *const table = node_child(work->cls, class_root(work->cls), F_INTERFACES);
    if (!table || find_interface(work->cls, name) || !may_inherit(pass, work))
        return;
    g_autoptr(GString) item = g_string_new(NULL);
    put_number(item, draft_named(work->draft, TAG_CLASS, name), 2);
    draft_append(work->draft, table, slice_of_string(item));
    change_signature(work, 1 + node_children(work->cls, table).count, name);
}

/* A JVM verifies Interface.super.m() only in a class that implements the interface directly. */
static void refuse_super_calls(Work *work, Slice name)
{
    const ClassFile *const cls = work->cls;
    const Node *const methods = node_child(cls, class_root(cls), F_METHODS);
    for (const Node *node = methods; node; node = node_next(cls, node, methods)) {
        Reference called;
        if (idiom_member(cls, node, OP_INVOKESPECIAL, &called) && slice_equal(called.owner, name))
            refuse(&work->draft->error, "the code at 0x%04X calls its default method %.*s",
                   node->offset, SLICE_ARGS(called.name));
    }
}

static void remove_change(const Pass *pass, Work *work)
{
    const Slice name = ((const Supertype *)pass->plan)->name;
    const Node *const item = find_interface(work->cls, name);
    if (!item)
        return;
    refuse_super_calls(work, name);
    draft_remove(work->draft, item);
    change_signature(work, 1 + node_position(item), (Slice){NULL, 0});
    drop_annotations(work, node_position(item));
}

const Operation super_operation = {COVERS_NAMED, sizeof(Supertype), prepare, super_change,
                                   .unmatched = "no selected class has a superclass"};
const Operation add_interface_operation = {COVERS_NAMED, sizeof(Supertype), prepare, add_change,
                                           .unmatched = "it is implemented already"};
const Operation remove_interface_operation = {
    COVERS_SELECTED, sizeof(Supertype), prepare, remove_change,
    .unmatched = "no selected class lists it among its interfaces"};
