/* What the user's words mean: classes, members and texts. */
#include "classfile/mutf8.h"
#include "edit/pass.h"
#include "input/class_name.h"

Slice pass_text(Pass *pass, const char *typed, size_t length)
{
    GString *const text = g_string_new(NULL);
    mutf8_encode(text, slice_of_chars(typed, length));
    const Slice result = slice_of_string(text);
    g_ptr_array_add(pass->owned, g_string_free(text, FALSE));
    return result;
}

/* A name may leave out its package if only one class of the input answers to it. */
static bool complete_name(Pass *pass, const char *glob, Slice *name, GError **error)
{
    const GPtrArray *const classes = pass_classes(pass);
    const Summary *found = NULL;
    for (guint i = 0; i < classes->len; i++) {
        const Summary *const summary = classes->pdata[i];
        if (!class_name_matches(glob, (const char *)summary->name.data, summary->name.length))
            continue;
        if (found && !slice_equal(found->name, summary->name))
            return edit_refuse(error, "%.*s may be %.*s or %.*s; give its full name",
                               SLICE_ARGS(*name), SLICE_ARGS(found->name),
                               SLICE_ARGS(summary->name));
        found = summary;
    }
    if (found)
        *name = pass_text(pass, (const char *)found->name.data, found->name.length);
    return true;
}

Slice pass_implied_class(Pass *pass, const char *typed)
{
    g_autofree char *name = g_strconcat("java/lang/", typed, NULL);
    return !strpbrk(typed, "./") && loader_find(pass->loader, slice_of(name))
               ? pass_text(pass, name, strlen(name))
               : (Slice){NULL, 0};
}

Slice pass_class_name(Pass *pass, const char *typed, size_t length, GError **error)
{
    g_autofree char *alone = g_strndup(typed, length);
    const Summary *const known = length > 0 ? loader_find_typed(pass->loader, alone) : NULL;
    if (known)
        return pass_text(pass, (const char *)known->name.data, known->name.length);
    g_autofree char *normal = class_name_normalize(alone);
    Slice name = pass_text(pass, normal, strlen(normal));
    if (strpbrk(normal, "[*? ") || !signature_walk(name, SYNTAX_CLASS_NAME, NULL, NULL, NULL)) {
        edit_refuse(error, "'%s' is not a class name", alone);
        return (Slice){NULL, 0};
    }
    /* Failing a top-level class, it may leave out the classes around it too. */
    const Slice typed_name = name;
    g_autofree char *nested = g_strconcat("*$", normal, NULL);
    const bool is_clear =
        complete_name(pass, normal, &name, error) &&
        (name.data != typed_name.data || complete_name(pass, nested, &name, error));
    if (!is_clear)
        return (Slice){NULL, 0};
    const Slice implied = pass_implied_class(pass, normal);
    return name.data == typed_name.data && implied.data ? implied : name;
}

bool pass_read_member(Pass *pass, const char *typed, size_t length, GError **error)
{
    g_autofree char *alone = g_strndup(typed, length);
    const TypedName *const parts = &pass->typed;
    if (!typed_name_read_member(&pass->typed, alone))
        return edit_refuse(error,
                           "'%s' is not a member, such as count:I, print(String, int) or "
                           "print:(Ljava/lang/String;I)V",
                           alone);
    pass->member = pass_text(pass, parts->member, strlen(parts->member));
    if (parts->descriptor)
        pass->descriptor = pass_text(pass, parts->descriptor, strlen(parts->descriptor));
    if (*parts->owner)
        pass->owner = pass_class_name(pass, parts->owner, strlen(parts->owner), error);
    return !*parts->owner || pass->owner.data;
}

bool pass_check_name(Slice name, bool is_method, GError **error)
{
    const char *const reserved = is_method ? ".;[/<>" : ".;[/";
    return (name.length > 0 && !strpbrk((const char *)name.data, reserved)) ||
           edit_refuse(error, "'%.*s' cannot name a %s: it must not be empty or hold any of %s",
                       SLICE_ARGS(name), is_method ? "method" : "field", reserved);
}

bool pass_selects(const Pass *pass, Slice class_name)
{
    if (pass->owner.data)
        return slice_equal(class_name, pass->owner);
    const Inputs *const inputs = pass->rewrite->inputs;
    /* --class goes on selecting a class that an earlier edit has renamed. */
    const Slice first = rewrite_first_name(pass->rewrite, class_name);
    return inputs_selects(inputs, (const char *)class_name.data, class_name.length) ||
           inputs_selects(inputs, (const char *)first.data, first.length);
}

bool pass_matches_member(const Pass *pass, Slice name, Slice descriptor)
{
    return (slice_is(pass->member, "*") || slice_equal(name, pass->member)) &&
           (pass->descriptor.data ? typed_name_is_descriptor(pass->descriptor, descriptor)
                                  : typed_name_fits(&pass->typed, descriptor));
}

GArray *pass_members(const Pass *pass, Work *work)
{
    static const FieldId TABLES[] = {F_FIELDS, F_METHODS};
    GArray *const members = g_array_new(FALSE, FALSE, sizeof(Member));
    for (size_t i = 0; i < G_N_ELEMENTS(TABLES); i++) {
        const Nodes nodes = class_members(work->cls, TABLES[i]);
        for (uint32_t k = 0; k < nodes.count; k++) {
            Member member;
            if (member_read(work->cls, &nodes.items[k], &member) &&
                pass_matches_member(pass, member.name, member.descriptor))
                g_array_append_val(members, member);
        }
    }
    work->matched |= members->len > 0;
    return members;
}
