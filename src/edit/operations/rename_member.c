/* --rename-member. */
#include "classfile/names.h"
#include "code/idioms/instruction.h"
#include "code/idioms/lambda.h"
#include "edit/operations/rename_check.h"
#include "program/resolve.h"

typedef struct {
    Slice new;
    Family *family;
} Rename;

/* One class's share of the work. */
typedef struct {
    const Pass *pass;
    const Rename *plan;
    const ClassFile *cls;
    Draft *draft;
    const Summary *summary;
} Renamer;

static bool prepare(Pass *pass, GError **error)
{
    Rename *const plan = pass->plan;
    const char *const *const typed = pass->edit->values;
    if (!pass_read_member(pass, typed[0], strlen(typed[0]), error))
        return false;
    if (strpbrk(pass->typed.member, "*?") || strchr(typed[1], '#'))
        return refuse(error, "expected one member and its new name, such as pkg.Class#old new");
    plan->new = pass_text(pass, typed[1]);
    const GPtrArray *const classes = pass_classes(pass);
    g_autoptr(GPtrArray) selected = g_ptr_array_new();
    for (guint i = 0; i < classes->len; i++) {
        const Summary *const summary = classes->pdata[i];
        const uint32_t count = pass_selects(pass, summary->name) ? summary->member_count : 0;
        for (const SummaryMember *member = summary->members; member < summary->members + count;
             member++) {
            if (!typed_name_matches(&pass->typed, member_name(member), member_descriptor(member)))
                continue;
            g_ptr_array_add(selected, (void *)member);
            pass->member = member_name(member);
        }
    }
    plan->family = family_new(pass->loader, classes, selected);
    return rename_check(pass, plan->family, plan->new, error);
}

static bool is_old(const Renamer *renamer, Slice name)
{
    return name.data && slice_equal(name, renamer->pass->member);
}

static Slice text_at(const Renamer *renamer, const Node *leaf)
{
    return pool_text(renamer->cls, leaf ? node_pool_index(leaf) : 0);
}

static bool is_renamed(const Renamer *renamer, const SummaryMember *member)
{
    return member &&
           family_has(renamer->plan->family, member_owner(member)->name, member_descriptor(member));
}

static bool reaches_renamed(const Renamer *renamer, const Reference *reference)
{
    return is_old(renamer, reference->name) && reference->owner.data &&
           is_renamed(renamer,
                      resolve_reference(renamer->pass->loader, renamer->summary, reference).member);
}

static bool is_renamed_constant(const Renamer *renamer, Slice name, Slice descriptor)
{
    return is_old(renamer, name) && descriptor.data &&
           family_has(renamer->plan->family, name_in_descriptor(descriptor), descriptor);
}

/* A lambda's call site is named after the method that it implements. */
static bool implements_renamed(const Renamer *renamer, uint32_t index)
{
    Lambda lambda;
    return lambda_read(renamer->cls, index, &lambda) &&
           reaches_renamed(renamer, &lambda.implemented);
}

static bool names_renamed_element(const Renamer *renamer, const Node *leaf)
{
    const Node *const annotation = leaf->parent->parent->parent;
    const Slice type = text_at(renamer, node_child(renamer->cls, annotation, F_ANNOTATION_TYPE));
    const Slice name = type.data ? name_in_descriptor(type) : type;
    const Summary *const owner = name.data ? loader_find(renamer->pass->loader, name) : NULL;
    return owner && is_renamed(renamer, summary_member(owner, true, renamer->pass->member,
                                                       (Slice){NULL, 0}));
}

/* Whether a leaf that points at a Utf8 or a NameAndType names one of the renamed members. */
static bool names_renamed(const Renamer *renamer, const Node *leaf)
{
    const ClassFile *const cls = renamer->cls;
    const Family *const family = renamer->plan->family;
    const Node *const parent = leaf->parent;
    Reference reference = {.name = pool_utf8(cls, node_pool_index(leaf))};
    if (pool_tag(cls, node_pool_index(leaf)) == TAG_NAME_AND_TYPE)
        pool_reference(cls, node_pool_index(leaf), &reference);
    if (!is_old(renamer, reference.name))
        return false;
    switch (leaf->field) {
    case F_MEMBER_NAME:
        return (node_field(parent)->meaning == MEANS_MEMBER || parent->field == F_COMPONENT) &&
               family_has(family, class_name(cls),
                          text_at(renamer, node_nth(cls, parent, node_position(leaf) + 1)));
    case F_REF_FIELD:
    case F_REF_METHOD:
        return pool_reference(cls, (uint32_t)parent->value, &reference) &&
               (reference.tag == TAG_INVOKE_DYNAMIC
                    ? implements_renamed(renamer, (uint32_t)parent->value)
                    : reaches_renamed(renamer, &reference));
    case F_ENCLOSING_METHOD_INDEX:
        return family_has(family, text_at(renamer, leaf - 1), reference.descriptor);
    case F_UNSET_FIELD:
        return family_has(family, class_name(cls), reference.descriptor);
    case F_ENUM_NAME:
        return is_renamed_constant(renamer, reference.name, text_at(renamer, leaf - 1));
    case F_ELEMENT_NAME:
        return names_renamed_element(renamer, leaf);
    default:
        return false;
    }
}

/* An enum constant gets its name from `new, dup, ldc "NAME"` in the class initialiser. */
static void rename_enum_constant(const Renamer *renamer)
{
    const ClassFile *const cls = renamer->cls;
    Code code = {0};
    code_read(cls, member_find(cls, F_METHODS, slice_of("<clinit>"), (Slice){NULL, 0}), &code);
    const Nodes all = node_children(cls, code.array);
    for (uint32_t i = 2; i < all.count; i++) {
        const Node *const operand = node_nth(cls, &all.items[i], 1);
        if (is_old(renamer, idiom_string(cls, operand)) &&
            cls->data[all.items[i - 2].offset] == OP_NEW &&
            cls->data[all.items[i - 1].offset] == OP_DUP) {
            draft_retext(renamer->draft, operand, renamer->plan->new);
            return;
        }
    }
    refuse(&renamer->draft->error, "cannot find where the enum constant is given its name");
}

/* A record's toString takes the names of the components from one string, "x;y". */
static void rename_component(const Renamer *renamer, const Node *leaf)
{
    const SummaryMember *const field =
        summary_member(renamer->summary, false, renamer->pass->member, (Slice){NULL, 0});
    if (!is_renamed(renamer, field))
        return;
    g_autoptr(GString) names = g_string_new(NULL);
    g_string_printf(names, ";%.*s;", SLICE_ARGS(idiom_string(renamer->cls, leaf)));
    g_autofree char *old = g_strdup_printf(";%.*s;", SLICE_ARGS(member_name(field)));
    g_autofree char *new = g_strdup_printf(";%.*s;", SLICE_ARGS(renamer->plan->new));
    if (g_string_replace(names, old, new, 1) > 0)
        draft_retext(renamer->draft, leaf,
                     (Slice){(const uint8_t *)names->str + 1, (uint32_t)names->len - 2});
}

/* Switches over different enums may share a bootstrap method, so this one gets its own. */
static void rename_enum_label(const Renamer *renamer, const Node *entry)
{
    CallSite call;
    Slice type;
    if (!call_site_read(renamer->cls, (uint32_t)entry->value, &call) ||
        call.bootstrap.kind != BOOTSTRAP_ENUM_SWITCH ||
        !signature_next_type(&call.type.types, &type))
        return;
    const Nodes labels = call.bootstrap.arguments;
    for (uint32_t i = 0; i < labels.count; i++) {
        if (!is_renamed_constant(renamer, idiom_string(renamer->cls, &labels.items[i]), type))
            continue;
        g_autoptr(Draft) copy = draft_new(renamer->cls);
        g_autoptr(GString) bytes = g_string_new(NULL);
        draft_set(copy, &labels.items[i],
                  draft_named(renamer->draft, TAG_STRING, renamer->plan->new));
        draft_write(copy, call.bootstrap.node, bytes);
        draft_set(renamer->draft, node_child(renamer->cls, entry, F_BOOTSTRAP_INDEX),
                  draft_bootstrap(renamer->draft, slice_of_string(bytes)));
    }
}

/* A pattern switch names a constant by EnumDesc.of(ClassDesc.of("a.b.C"), "NAME"). */
static void rename_enum_desc(const Renamer *renamer, Nodes arguments)
{
    const ClassFile *const cls = renamer->cls;
    CallSite type;
    if (!call_site_read(cls, node_pool_index(&arguments.items[1]), &type) ||
        type.bootstrap.kind != BOOTSTRAP_CLASS_DESC)
        return;
    g_autofree char *descriptor = g_strdup_printf(
        "L%.*s;", SLICE_ARGS(idiom_string(cls, &type.bootstrap.arguments.items[1])));
    if (is_renamed_constant(renamer, idiom_string(cls, &arguments.items[2]),
                            slice_of(g_strdelimit(descriptor, ".", '/'))))
        draft_retext(renamer->draft, &arguments.items[2], renamer->plan->new);
}

static void rename_in_bootstrap(const Renamer *renamer, const Node *node)
{
    Bootstrap bootstrap;
    bootstrap_read(renamer->cls, node, &bootstrap);
    if (bootstrap.kind == BOOTSTRAP_RECORD && bootstrap.arguments.count > 1)
        rename_component(renamer, &bootstrap.arguments.items[1]);
    else if (bootstrap.kind == BOOTSTRAP_ENUM_DESC)
        rename_enum_desc(renamer, bootstrap.arguments);
}

static void refuse_serial_lambdas(const Renamer *renamer)
{
    const Node *const method = lambda_deserializer(renamer->cls);
    for (const Node *node = method; node; node = node_next(renamer->cls, node, method)) {
        if (is_old(renamer, idiom_string(renamer->cls, node)))
            refuse(&renamer->draft->error, "a serialisable lambda is restored by that name");
    }
}

static void change(const Pass *pass, Work *work)
{
    const ClassFile *const cls = work->cls;
    if (!slice_contains(pool_bytes(cls), pass->member))
        return;
    const Renamer renamer = {pass, pass->plan, cls, work->draft,
                             loader_summarize(pass->loader, work->entry, cls)};
    for (const Node *node = class_root(cls); node; node = node_next(cls, node, NULL)) {
        if (node->field == F_POOL_INVOKE_DYNAMIC)
            rename_enum_label(&renamer, node);
        else if (node->field == F_BOOTSTRAP_METHOD)
            rename_in_bootstrap(&renamer, node);
        else if (node_pool_index(node) != 0 && names_renamed(&renamer, node))
            draft_retext(work->draft, node, renamer.plan->new);
    }
    const SummaryMember *const field =
        summary_member(renamer.summary, false, pass->member, (Slice){NULL, 0});
    if (is_renamed(&renamer, field) && (field->flags & ACC_ENUM))
        rename_enum_constant(&renamer);
    if (draft_is_used(work->draft))
        refuse_serial_lambdas(&renamer);
}

static void plan_clear(void *plan)
{
    family_free(((Rename *)plan)->family);
}

const Operation rename_member_operation = {REACH_ALL,
                                           sizeof(Rename),
                                           prepare,
                                           change,
                                           NULL,
                                           plan_clear,
                                           "no selected class declares such a member"};
