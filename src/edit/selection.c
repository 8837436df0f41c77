/* What the user's words mean: classes, members and texts. */
#include "classfile/mutf8.h"
#include "classfile/names.h"
#include "edit/pass.h"
#include "input/class_name.h"
#include "program/ancestry.h"
#include "query/place.h"

Slice pass_text(Pass *pass, const char *typed)
{
    GString *const text = g_string_new(NULL);
    mutf8_encode(text, slice_of(typed));
    const Slice result = slice_of_string(text);
    g_ptr_array_add(pass->owned, g_string_free(text, FALSE));
    return result;
}

/* `stored` is modified UTF-8 already. */
static Slice find_class(Pass *pass, const char *stored, Among among, GError **error)
{
    char *name = class_name_normalize(stored);
    g_ptr_array_add(pass->owned, name);
    if (strpbrk(name, "[*? ") ||
        !signature_walk(slice_of(name), SYNTAX_CLASS_NAME, NULL, NULL, NULL)) {
        refuse(error, "'%s' is not a class name", stored);
        return (Slice){NULL, 0};
    }
    /* LName; is the way to say that a class has no package. */
    const bool is_whole = g_str_has_suffix(stored, ";");
    g_autoptr(GError) ambiguity = NULL;
    char *const found =
        is_whole ? NULL : class_lookup(pass->loader, stored, among, NULL, &ambiguity);
    if (found)
        g_ptr_array_add(pass->owned, name = found);
    if (found || (!ambiguity && (is_whole || strchr(name, '/') || among == AMONG_APPLICATION)))
        return slice_of(name);
    g_autofree char *hint = class_lookup_hint(pass->loader, stored, among);
    if (ambiguity)
        refuse(error, "%s", ambiguity->message);
    else if (among == AMONG_INPUTS)
        refuse(error, "the input has no class %s%s", name, hint);
    else
        refuse(error, "there is no type %s%s%s", name, hint,
               *hint ? "" : "; give its package, or --class-path");
    return (Slice){NULL, 0};
}

Slice pass_class_name(Pass *pass, const char *typed, Among among, GError **error)
{
    return find_class(pass, (const char *)pass_text(pass, typed).data, among, error);
}

Slice pass_new_class_name(Pass *pass, const char *typed, GError **error)
{
    g_autofree char *name = class_name_normalize(typed);
    char *const slash = strrchr(name, '/');
    g_autofree char *prefix = slash ? g_strndup(name, (size_t)(slash - name)) : NULL;
    g_autofree char *outer = prefix ? class_lookup_exact(pass->loader, prefix, NULL) : NULL;
    g_autofree char *nested = outer ? g_strconcat(outer, "$", slash + 1, NULL) : g_strdup(name);
    const Slice result = pass_text(pass, nested);
    if (!strpbrk(nested, "[*? <>:") && signature_walk(result, SYNTAX_CLASS_NAME, NULL, NULL, NULL))
        return result;
    refuse(error, "'%s' is not a class name", typed);
    return (Slice){NULL, 0};
}

bool pass_read_member(Pass *pass, const char *typed, size_t length, GError **error)
{
    g_autofree char *alone = g_strndup(typed, length);
    if (!typed_name_read_member(&pass->typed, alone))
        return refuse(error,
                      "'%s' is not a member, such as count:I, print(String, int) or "
                      "print:(Ljava/lang/String;I)V",
                      alone);
    pass->member = slice_of(pass->typed.member);
    if (pass->typed.owner)
        pass->owner = find_class(pass, pass->typed.owner, AMONG_INPUTS, error);
    if (pass->owner.data)
        place_pick_overload(&pass->typed,
                            loader_find_file(pass->loader, (const char *)pass->owner.data));
    return !pass->typed.owner || pass->owner.data;
}

bool pass_check_name(Slice name, bool is_method, GError **error)
{
    const char *const reserved = is_method ? ".;[/<>" : ".;[/";
    return (name.length > 0 && !strpbrk((const char *)name.data, reserved)) ||
           refuse(error, "'%.*s' cannot name a %s: it must not be empty or hold any of %s",
                  SLICE_ARGS(name), is_method ? "method" : "field", reserved);
}

bool pass_selects(const Pass *pass, Slice class_name)
{
    return pass->owner.data ? slice_equal(class_name, pass->owner)
                            : rewrite_selects(pass->rewrite, class_name);
}

bool pass_is_subtype(const Pass *pass, Slice sub, Slice super)
{
    if (sub.length == 1 || super.length == 1)
        return false;
    if (slice_equal(sub, super) || slice_is(super, "Ljava/lang/Object;"))
        return true;
    if (name_is_array(sub) || name_is_array(super))
        return name_is_array(sub) && name_is_array(super) &&
               pass_is_subtype(pass, slice_after(sub, 1), slice_after(super, 1));
    const Summary *const summary = loader_find(pass->loader, name_in_descriptor(sub));
    return summary && ancestry_is_subtype(pass->loader, summary, name_in_descriptor(super));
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
                typed_name_matches(&pass->typed, member.name, member.descriptor))
                g_array_append_val(members, member);
        }
    }
    work->matched |= members->len > 0;
    return members;
}
