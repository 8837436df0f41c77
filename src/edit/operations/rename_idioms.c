#include "code/idioms/instruction.h"
#include "code/idioms/lambda.h"
#include "code/idioms/switch_labels.h"
#include "edit/operations/rename_member.h"
#include "program/ancestry.h"

/* A method of that name in one of a lambda's interfaces that the lambda would implement, and that
 * is renamed or is not; or NULL. The marker interfaces are the classes among the arguments. */
static const SummaryMember *find_implemented(const Renamer *renamer, const Lambda *lambda,
                                             Slice name, bool renamed)
{
    Loader *const loader = renamer->pass->loader;
    const Bootstrap *const bootstrap = &lambda->call.bootstrap;
    for (uint32_t i = 0; i <= bootstrap->arguments.count; i++) {
        const Slice type =
            i == 0 ? lambda->implemented.owner
                   : pool_class_name(renamer->cls, bootstrap_argument(bootstrap, i - 1));
        const Summary *const summary = type.data ? loader_find(loader, type) : NULL;
        if (!summary)
            continue;
        g_auto(Ancestry) ancestry = ancestry_of(loader, summary);
        g_autoptr(GPtrArray) named = ancestry_members_named(&ancestry, name);
        for (guint k = 0; k < named->len; k++) {
            const SummaryMember *const method = named->pdata[k];
            if (summary_member_is_virtual(method) &&
                lambda_has_descriptor(renamer->cls, lambda, member_descriptor(method)) &&
                (is_old(renamer, name) && is_renamed(renamer, method)) == renamed)
                return method;
        }
    }
    return NULL;
}

/* A lambda's call site is named after the method that it implements, in all of its interfaces. */
bool implements_renamed(const Renamer *renamer, uint32_t index)
{
    Lambda lambda;
    const Slice old = renamer->pass->member;
    if (!lambda_read(renamer->cls, index, &lambda) ||
        !(reaches_renamed(renamer, &lambda.implemented) ||
          find_implemented(renamer, &lambda, old, true)))
        return false;
    const SummaryMember *const kept = find_implemented(renamer, &lambda, old, false);
    const SummaryMember *const rival =
        find_implemented(renamer, &lambda, renamer->plan->new, false);
    if (kept)
        refuse(&renamer->draft->error,
               "a lambda also implements %.*s#%.*s; to rename both, pick their interfaces with "
               "--class and name the method alone",
               SLICE_ARGS(member_owner(kept)->name), SLICE_ARGS(old));
    if (rival)
        refuse(&renamer->draft->error, "in a lambda, it would clash with %.*s#%.*s",
               SLICE_ARGS(member_owner(rival)->name), SLICE_ARGS(renamer->plan->new));
    return true;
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

/* An enumSwitch names a constant by a string. Switches over different enums may share a bootstrap
 * method, so this one gets its own. */
static void rename_plain_label(const Renamer *renamer, const Node *entry, const CallSite *call,
                               uint32_t position)
{
    g_autoptr(Draft) copy = draft_new(renamer->cls);
    g_autoptr(GString) bytes = g_string_new(NULL);
    draft_set(copy, &call->bootstrap.arguments.items[position],
              draft_named(renamer->draft, TAG_STRING, renamer->plan->new));
    draft_write(copy, call->bootstrap.node, bytes);
    draft_set(renamer->draft, node_child(renamer->cls, entry, F_BOOTSTRAP_INDEX),
              draft_bootstrap(renamer->draft, slice_of_string(bytes)));
}

static void rename_enum_labels(const Renamer *renamer, const Node *entry)
{
    const ClassFile *const cls = renamer->cls;
    CallSite call, constant;
    call_site_read(cls, (uint32_t)entry->value, &call);
    for (uint32_t i = 0; i < call.bootstrap.arguments.count; i++) {
        EnumLabel label;
        if (!enum_label_read(cls, &call, i, &label))
            continue;
        g_autofree char *type =
            g_strdelimit(g_strdup_printf("L%.*s;", SLICE_ARGS(label.type)), ".", '/');
        if (!is_renamed_constant(renamer, label.name, slice_of(type)))
            continue;
        /* Any other label is EnumDesc.of(type, "NAME"), which switches may share. */
        if (!call_site_read(cls, bootstrap_argument(&call.bootstrap, i), &constant))
            rename_plain_label(renamer, entry, &call, i);
        else if (g_hash_table_add(renamer->descs, (void *)constant.bootstrap.node))
            draft_retext(renamer->draft, &constant.bootstrap.arguments.items[2],
                         renamer->plan->new);
    }
}

static void rename_in_bootstrap(const Renamer *renamer, const Node *node)
{
    Bootstrap bootstrap;
    bootstrap_read(renamer->cls, node, &bootstrap);
    if (bootstrap.kind == BOOTSTRAP_RECORD && bootstrap.arguments.count > 1)
        rename_component(renamer, &bootstrap.arguments.items[1]);
}

static void refuse_serial_lambdas(const Renamer *renamer)
{
    const Node *const method = lambda_deserializer(renamer->cls);
    for (const Node *node = method; node; node = node_next(renamer->cls, node, method)) {
        if (is_old(renamer, idiom_string(renamer->cls, node)))
            refuse(&renamer->draft->error, "a serialisable lambda is restored by that name");
    }
}

void rename_in_idioms(const Renamer *renamer)
{
    const ClassFile *const cls = renamer->cls;
    for (const Node *node = class_root(cls); node; node = node_next(cls, node, NULL)) {
        if (node->field == F_POOL_INVOKE_DYNAMIC)
            rename_enum_labels(renamer, node);
        else if (node->field == F_BOOTSTRAP_METHOD)
            rename_in_bootstrap(renamer, node);
    }
    const SummaryMember *const field =
        summary_member(renamer->summary, false, renamer->pass->member, (Slice){NULL, 0});
    if (is_renamed(renamer, field) && (field->flags & ACC_ENUM))
        rename_enum_constant(renamer);
    if (draft_is_used(renamer->draft))
        refuse_serial_lambdas(renamer);
}
