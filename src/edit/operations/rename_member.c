/* --rename-member. */
#include "classfile/link.h"
#include "classfile/names.h"
#include "code/idioms/bootstrap.h"
#include "code/idioms/instruction.h"
#include "edit/operations/family.h"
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
    if (slice_is(pass->member, "*") || strchr(typed[1], '#'))
        return edit_refuse(error,
                           "expected one member and its new name, such as pkg.Class#old new");
    plan->new = pass_text(pass, typed[1], strlen(typed[1]));
    plan->family = family_new(pass, plan->new, error);
    return plan->family != NULL;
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
    return member && family_has(renamer->plan->family, member->owner->name, member->descriptor);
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
static bool implements_renamed(const Renamer *renamer, const Reference *site)
{
    Bootstrap bootstrap;
    Signature signature;
    if (!bootstrap_read(renamer->cls, link_bootstrap_method(renamer->cls, site->bootstrap),
                        &bootstrap) ||
        !slice_is(bootstrap.method.owner, LAMBDA_FACTORY) || bootstrap.arguments.count == 0 ||
        !signature_split(site->descriptor, SYNTAX_METHOD_DESCRIPTOR, &signature))
        return false;
    const Reference method = {.tag = TAG_INTERFACE_METHODREF,
                              .owner = name_in_descriptor(signature.result),
                              .name = site->name,
                              .descriptor = text_at(renamer, bootstrap.arguments.items)};
    return reaches_renamed(renamer, &method);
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
               (reference.tag == TAG_INVOKE_DYNAMIC ? implements_renamed(renamer, &reference)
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
    edit_refuse(&renamer->draft->error, "cannot find where the enum constant is given its name");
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
    g_autofree char *old = g_strdup_printf(";%.*s;", SLICE_ARGS(field->name));
    g_autofree char *new = g_strdup_printf(";%.*s;", SLICE_ARGS(renamer->plan->new));
    if (g_string_replace(names, old, new, 1) > 0)
        draft_retext(renamer->draft, leaf,
                     (Slice){(const uint8_t *)names->str + 1, (uint32_t)names->len - 2});
}

/* Switches over different enums may share a bootstrap method, so this one gets its own. */
static void rename_enum_label(const Renamer *renamer, const Node *entry, const Reference *site,
                              const Node *method, Nodes labels)
{
    Signature signature;
    Slice type;
    if (!signature_split(site->descriptor, SYNTAX_METHOD_DESCRIPTOR, &signature) ||
        !signature_next_type(&signature.types, &type))
        return;
    for (uint32_t i = 0; i < labels.count; i++) {
        if (!is_renamed_constant(renamer, idiom_string(renamer->cls, &labels.items[i]), type))
            continue;
        g_autoptr(Draft) copy = draft_new(renamer->cls);
        g_autoptr(GString) bytes = g_string_new(NULL);
        draft_set(copy, &labels.items[i],
                  draft_named(renamer->draft, TAG_STRING, renamer->plan->new));
        draft_write(copy, method, bytes);
        draft_set(renamer->draft, node_child(renamer->cls, entry, F_BOOTSTRAP_INDEX),
                  draft_bootstrap(renamer->draft, slice_of_string(bytes)));
    }
}

/* A pattern switch names a constant by EnumDesc.of(ClassDesc.of("a.b.C"), "NAME"). */
static void rename_enum_desc(const Renamer *renamer, Nodes arguments)
{
    const ClassFile *const cls = renamer->cls;
    Reference type;
    Bootstrap inner;
    if (!pool_reference(cls, node_pool_index(&arguments.items[1]), &type) ||
        !bootstrap_read(cls, link_bootstrap_method(cls, type.bootstrap), &inner) ||
        inner.arguments.count != 2)
        return;
    g_autofree char *descriptor =
        g_strdup_printf("L%.*s;", SLICE_ARGS(idiom_string(cls, &inner.arguments.items[1])));
    if (is_renamed_constant(renamer, idiom_string(cls, &arguments.items[2]),
                            slice_of(g_strdelimit(descriptor, ".", '/'))))
        draft_retext(renamer->draft, &arguments.items[2], renamer->plan->new);
}

static void rename_in_bootstraps(const Renamer *renamer, const Node *node)
{
    const ClassFile *const cls = renamer->cls;
    Reference site = {0};
    Bootstrap bootstrap;
    const bool is_site =
        node->field == F_POOL_INVOKE_DYNAMIC && pool_reference(cls, (uint32_t)node->value, &site);
    const Node *const method = is_site ? link_bootstrap_method(cls, site.bootstrap) : node;
    if (!bootstrap_read(cls, method, &bootstrap))
        return;
    const Nodes arguments = bootstrap.arguments;
    Reference factory;
    if (is_site && slice_is(bootstrap.method.name, "enumSwitch"))
        rename_enum_label(renamer, node, &site, method, arguments);
    if (is_site || arguments.count < 2)
        return;
    if (slice_is(bootstrap.method.owner, "java/lang/runtime/ObjectMethods"))
        rename_component(renamer, &arguments.items[1]);
    else if (arguments.count == 3 &&
             pool_reference(cls, node_pool_index(arguments.items), &factory) &&
             slice_is(factory.owner, "java/lang/Enum$EnumDesc"))
        rename_enum_desc(renamer, arguments);
}

static void refuse_serial_lambdas(const Renamer *renamer)
{
    const Node *const method = idiom_lambda_reader(renamer->cls);
    for (const Node *node = method; node; node = node_next(renamer->cls, node, method)) {
        if (is_old(renamer, idiom_string(renamer->cls, node)))
            edit_refuse(&renamer->draft->error, "a serialisable lambda is restored by that name");
    }
}

static void change(const Pass *pass, Work *work)
{
    const ClassFile *const cls = work->cls;
    if (!name_contains(pool_bytes(cls), pass->member))
        return;
    const Renamer renamer = {pass, pass->plan, cls, work->draft,
                             loader_summarize(pass->loader, work->entry, cls)};
    for (const Node *node = class_root(cls); node; node = node_next(cls, node, NULL)) {
        if (node->field == F_POOL_INVOKE_DYNAMIC || node->field == F_BOOTSTRAP_METHOD)
            rename_in_bootstraps(&renamer, node);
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
