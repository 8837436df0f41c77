/* --set and --replace-string. */
#include "classfile/link.h"
#include "code/idioms/bootstrap.h"
#include "code/idioms/instruction.h"
#include "edit/draft/literal.h"
#include "edit/draft/switches.h"
#include "edit/pass.h"

typedef struct {
    uint32_t index;
    const char *value;
    Slice text; /* the value, if it is for a Utf8 */
} SetPlan;

static bool set_prepare(Pass *pass, GError **error)
{
    SetPlan *const plan = pass->plan;
    const char *const typed = pass->edit->values[0] + (pass->edit->values[0][0] == '#');
    g_autofree char *digits = g_strndup(typed, strcspn(typed, "="));
    guint64 index = 0;
    if (!strchr(typed, '=') || !g_ascii_string_to_unsigned(digits, 10, 0, UINT32_MAX, &index, NULL))
        return refuse(error, "expected #INDEX=VALUE, such as '#12=text'");
    const char *const value = strchr(typed, '=') + 1;
    *plan = (SetPlan){(uint32_t)index, value, pass_text(pass, value)};
    uint32_t selected = 0;
    for (guint i = 0; i < pass_classes(pass)->len; i++)
        selected += pass_selects(pass, ((const Summary *)pass->classes->pdata[i])->name);
    return selected <= 1 ||
           refuse(error,
                  "an index belongs to one class file, and %u are selected; pick one with "
                  "--class, or as the input JAR!/PATH",
                  selected);
}

/* A JVM refuses a class over these, though its structure stays sound. */
static void check_use(const SetPlan *plan, Work *work, const Node *leaf)
{
    const ClassFile *const cls = work->cls;
    GError **const error = &work->draft->error;
    const Slice old = pool_utf8(cls, plan->index);
    const Node *const owner = leaf->parent;
    if (!old.data || slice_equal(old, plan->text))
        return;
    if ((leaf->field == F_ATTRIBUTE_NAME &&
         (owner->field == F_CODE || owner->field == F_STACK_MAP_TABLE ||
          owner->field == F_BOOTSTRAP_METHODS)) ||
        (leaf->field == F_MEMBER_NAME && slice_is(old, "<init>")))
        refuse(error, "a JVM needs the name %.*s", SLICE_ARGS(old));
    if (leaf->field != F_MEMBER_NAME)
        return;
    const Node *const descriptor = node_nth(cls, owner, node_position(leaf) + 1);
    const Slice type = pool_utf8(cls, descriptor ? node_pool_index(descriptor) : 0);
    pass_check_name(plan->text, type.data && slice_has_prefix(type, "("), error);
    if (node_field(owner)->meaning == MEANS_MEMBER &&
        member_find(cls, owner->parent->field, plan->text, type))
        refuse(error, "the class already has a member %.*s of that type", SLICE_ARGS(plan->text));
}

static void set_change(const Pass *pass, Work *work)
{
    const SetPlan *const plan = pass->plan;
    work->matched = true;
    literal_set_constant(work->draft, plan->index, plan->value);
    if (work->draft->error)
        return;
    const NodeUsers users = link_users(work->cls, link_pool_entry(work->cls, plan->index));
    for (uint32_t i = 0; i < users.count; i++)
        check_use(plan, work, users.items[i]);
}

const Operation set_operation = {COVERS_NAMED, sizeof(SetPlan), set_prepare, set_change,
                                 .unmatched = "the input has no readable class"};

typedef struct {
    Slice old, new;
} StringPlan;

static bool string_prepare(Pass *pass, GError **error G_GNUC_UNUSED)
{
    const char *const *const typed = pass->edit->values;
    *(StringPlan *)pass->plan = (StringPlan){pass_text(pass, typed[0]), pass_text(pass, typed[1])};
    return true;
}

static char *markers_of(Slice recipe)
{
    GString *const markers = g_string_new(NULL);
    for (RecipePart part; recipe_next(&recipe, &part) && part.then != RECIPE_END;)
        g_string_append_c(markers, (char)part.then);
    return g_string_free(markers, FALSE);
}

/* OLD must reach from one marker, or from an end, to another. */
static void replace_in_recipe(const StringPlan *plan, Work *work, const Node *leaf)
{
    g_autoptr(GString) out = g_string_new(NULL);
    bool found = false;
    for (Slice rest = idiom_string(work->cls, leaf); rest.length > 0;) {
        const Slice old = plan->old;
        Slice after = slice_after(rest, MIN(old.length, rest.length));
        RecipePart part = {{NULL, 0}, RECIPE_END};
        recipe_next(&after, &part);
        if (old.length > 0 && old.length <= rest.length && part.text.length == 0 &&
            slice_equal((Slice){rest.data, old.length}, old)) {
            part.text = plan->new;
            rest = after;
            found = true;
        } else {
            recipe_next(&rest, &part);
        }
        put_slice(out, part.text);
        put_number(out, part.then, part.then != RECIPE_END);
    }
    if (!found)
        return;
    g_autofree char *before = markers_of(plan->old);
    g_autofree char *after = markers_of(plan->new);
    if (strcmp(before, after) != 0)
        refuse(&work->draft->error,
               "in a concatenation, \\u0001 and \\u0002 stand for values, and must stay");
    work->matched = true;
    draft_retext(work->draft, leaf, slice_of_string(out));
}

static void replace_use(const StringPlan *plan, Work *work, const Node *leaf)
{
    const ClassFile *const cls = work->cls;
    Bootstrap bootstrap = {0};
    if (leaf->field == F_BOOTSTRAP_ARGUMENT)
        bootstrap_read(cls, leaf->parent->parent, &bootstrap);
    /* These take the names of members as strings. */
    if (bootstrap.kind == BOOTSTRAP_RECORD || bootstrap.kind == BOOTSTRAP_ENUM_SWITCH)
        return;
    if (bootstrap.kind == BOOTSTRAP_RECIPE && node_position(leaf) == 0) {
        replace_in_recipe(plan, work, leaf);
        return;
    }
    const Slice text = leaf->field == F_STRING_CONSTANT ? pool_utf8(cls, node_pool_index(leaf))
                                                        : idiom_string(cls, leaf);
    if (text.data && slice_equal(text, plan->old)) {
        work->matched = true;
        draft_retext(work->draft, leaf, plan->new);
    }
}

/* Annotations and pattern switches spell the field, and a JVM finds it by this string. */
static void check_enum_name(const Pass *pass, Work *work)
{
    const Slice old = ((const StringPlan *)pass->plan)->old;
    const Node *const node = member_find(work->cls, F_FIELDS, old, (Slice){NULL, 0});
    Member field;
    if (node && member_read(work->cls, node, &field) && (field.flags & ACC_ENUM))
        refuse(&work->draft->error,
               "it is the name of an enum constant; --rename-member changes that, and --class "
               "picks other classes");
}

static void string_change(const Pass *pass, Work *work)
{
    const StringPlan *const plan = pass->plan;
    const ClassFile *const cls = work->cls;
    if (!slice_contains(pool_bytes(cls), plan->old))
        return;
    for (const Node *node = class_root(cls); node; node = node_next(cls, node, NULL)) {
        if (node_pool_index(node) != 0)
            replace_use(plan, work, node);
    }
    if (work->matched)
        check_enum_name(pass, work);
    switches_relabel(work->draft, 0, plan->old, plan->new);
}

const Operation replace_string_operation = {
    COVERS_SELECTED, sizeof(StringPlan), string_prepare, string_change,
    .unmatched = "no string constant, and no literal part of a concatenation, is exactly that; "
                 "`classview find --string` lists those that hold it"};
