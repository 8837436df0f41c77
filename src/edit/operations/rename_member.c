/* --rename-member. */
#include "edit/operations/rename_member.h"

#include "edit/operations/rename_check.h"
#include "program/resolve.h"

/* By the rule of JavaBeans, which Groovy and Spring follow. */
static char *property_of(const SummaryMember *member)
{
    const Slice name = member_name(member);
    const uint32_t verb = slice_has_prefix(name, "get") || slice_has_prefix(name, "set") ? 3
                          : slice_has_prefix(name, "is")                                 ? 2
                                                                                         : 0;
    if (!member->is_method || verb == 0 || name.length == verb || !g_ascii_isupper(name.data[verb]))
        return NULL;
    char *const property = slice_dup(slice_after(name, verb));
    if (!g_ascii_isupper(property[1]))
        property[0] = g_ascii_tolower(property[0]);
    return property;
}

static bool prepare(Pass *pass, GError **error)
{
    MemberRename *const plan = pass->plan;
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
    if (selected->len == 0)
        return refuse(error, "%s", rename_member_operation.unmatched);
    plan->property = property_of(selected->pdata[selected->len - 1]);
    return rename_check(pass, plan->family, plan->new, error) && fixed_names_check(pass, error) &&
           descriptors_check_member(pass, error);
}

static Slice text_at(const Renamer *renamer, const Node *leaf)
{
    return pool_text(renamer->cls, leaf ? node_pool_index(leaf) : 0);
}

bool reaches_renamed(const Renamer *renamer, const Reference *reference)
{
    if (!is_old(renamer, reference->name) || !reference->owner.data)
        return false;
    const SummaryMember *const member =
        resolve_reference(renamer->pass->loader, renamer->summary, reference).member;
    /* Another release's variant of the class may be the one that declares it. */
    return is_renamed(renamer, member) ||
           family_has(renamer->plan->family, reference->owner, reference->descriptor);
}

/* A record's canonical constructor names its parameters after the components. */
static bool names_renamed_parameter(const Renamer *renamer, const Node *leaf)
{
    Member method;
    const SummaryMember *const field =
        summary_member(renamer->summary, false, renamer->pass->member, (Slice){NULL, 0});
    return slice_is(renamer->summary->super_name, "java/lang/Record") &&
           is_renamed(renamer, field) && !(field->flags & ACC_STATIC) &&
           member_read(renamer->cls, node_ancestor(leaf, F_METHOD_INFO), &method) &&
           slice_is(method.name, "<init>");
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
    case F_PARAMETER_NAME:
        return names_renamed_parameter(renamer, leaf);
    case F_ELEMENT_NAME:
        return names_renamed_element(renamer, leaf);
    default:
        return false;
    }
}

static void change(const Pass *pass, Work *work)
{
    const ClassFile *const cls = work->cls;
    if (cls->access_flags & ACC_MODULE)
        fixed_names_check_module(pass, work);
    member_strings_carry(pass, work);
    if (!slice_contains(pool_bytes(cls), pass->member))
        return;
    g_autoptr(GHashTable) descs = g_hash_table_new(NULL, NULL);
    const Renamer renamer = {
        pass, pass->plan, cls, work->draft, loader_summarize(pass->loader, work->entry, cls),
        descs};
    for (const Node *node = class_root(cls); node; node = node_next(cls, node, NULL)) {
        if (node_pool_index(node) != 0 && names_renamed(&renamer, node))
            draft_retext(work->draft, node, renamer.plan->new);
    }
    rename_in_idioms(&renamer);
}

static void plan_clear(void *plan)
{
    family_free(((MemberRename *)plan)->family);
    g_free(((MemberRename *)plan)->property);
}

const Operation rename_member_operation = {COVERS_ALL, sizeof(MemberRename), prepare,       change,
                                           NULL,       plan_clear,           NO_SUCH_MEMBER};
