#include "classpath/target.h"

#include "classfile/mutf8.h"
#include "classpath/ancestry.h"
#include "classpath/names.h"
#include "input/class_name.h"
#include "input/error.h"

enum { LISTED_CANDIDATES = 6 };

static bool fits_descriptor(const Target *target, Slice descriptor)
{
    const Slice *const wanted = target->descriptor;
    if (!wanted || !descriptor.data)
        return true;
    if (wanted->length > 0 && wanted->data[wanted->length - 1] == ')')
        descriptor.length = MIN(descriptor.length, wanted->length);
    return slice_equal(descriptor, *wanted);
}

/* Adds the members of `type` that fit, and that the target's class does not hide. */
static void add_declarations(Target *target, const Summary *type, bool is_method)
{
    const SummaryMember *member =
        summary_member(type, is_method, *target->member, (Slice){NULL, 0});
    for (; member; member = summary_next_overload(member)) {
        const bool is_own = type == target->summary;
        if (fits_descriptor(target, member->descriptor) &&
            (is_own || (is_method ? resolve_method : resolve_field)(
                           target->loader, target->summary, member->name, member->descriptor)
                               .member == member))
            g_ptr_array_add(target->declarations, (void *)member);
    }
}

static void find_declarations(Target *target)
{
    g_auto(Ancestry) ancestry = ancestry_of(target->loader, target->summary);
    for (uint32_t i = 0; i < ancestry.count && (i != 1 || target->declarations->len == 0); i++) {
        if (ancestry.items[i].summary) {
            add_declarations(target, ancestry.items[i].summary, false);
            add_declarations(target, ancestry.items[i].summary, true);
        }
    }
    if (target->declarations->len > 0 || !target->descriptor)
        return;
    const Resolution polymorphic =
        resolve_method(target->loader, target->summary, *target->member, *target->descriptor);
    if (polymorphic.member)
        g_ptr_array_add(target->declarations, (void *)polymorphic.member);
}

Target *target_new(Loader *loader, Slice class_name, Slice member, Slice descriptor)
{
    Target *const target = g_new(Target, 1);
    *target = (Target){.loader = loader,
                       .summary = loader_find(loader, class_name),
                       .names = g_ptr_array_new_with_free_func(g_free),
                       .member = member.data ? name_copy(member) : NULL,
                       .descriptor = descriptor.data ? name_copy(descriptor) : NULL,
                       .declarations = g_ptr_array_new()};
    g_ptr_array_add(target->names, name_copy(class_name));
    if (target->summary && target->member)
        find_declarations(target);
    return target;
}

void target_free(Target *target)
{
    if (!target)
        return;
    g_ptr_array_unref(target->names);
    g_ptr_array_unref(target->declarations);
    g_free(target->member);
    g_free(target->descriptor);
    g_free(target);
}

typedef struct {
    const char *typed;
    GPtrArray *found[2]; /* the names on the class path, and those in the JDK */
} Candidates;

static void offer_candidate(Slice name, bool in_jdk, void *data)
{
    Candidates *const candidates = data;
    if (!class_name_matches(candidates->typed, (const char *)name.data, name.length))
        return;
    char *const text = name_dotted(name);
    if (g_ptr_array_find_with_equal_func(candidates->found[in_jdk], text, g_str_equal, NULL) ||
        candidates->found[in_jdk]->len > LISTED_CANDIDATES)
        g_free(text);
    else
        g_ptr_array_add(candidates->found[in_jdk], text);
}

/* The class that a name with no package means: one of the application's, else one of java.lang,
 * else one of the JDK's. NULL with no error if there is none. */
static const Summary *find_unqualified(Loader *loader, const char *name, GError **error)
{
    g_autoptr(GPtrArray) own = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) jdk = g_ptr_array_new_with_free_func(g_free);
    loader_each_name(loader, offer_candidate, &(Candidates){name, {own, jdk}});
    g_autofree char *in_lang = g_strconcat("java/lang/", name, NULL);
    const Summary *const standard = own->len == 1 ? NULL : loader_find_typed(loader, in_lang);
    GPtrArray *const found = own->len > 0 ? own : jdk;
    if (standard || found->len == 0)
        return standard;
    if (found->len == 1)
        return loader_find_typed(loader, found->pdata[0]);
    if (found->len > LISTED_CANDIDATES)
        g_strlcpy(found->pdata[LISTED_CANDIDATES], "...",
                  strlen(found->pdata[LISTED_CANDIDATES]) + 1);
    g_ptr_array_add(found, NULL);
    g_autofree char *list = g_strjoinv(", ", (char **)found->pdata);
    input_fail(error, INPUT_ERROR_NOT_FOUND, "%s: several classes have that name: %s", name, list);
    return NULL;
}

/* Splits at the first `separator`, and gives what follows it, or NULL. */
static char *cut(char *text, char separator)
{
    char *const at = text ? strchr(text, separator) : NULL;
    if (at)
        *at = '\0';
    return at ? at + 1 : NULL;
}

static bool is_descriptor(const char *text)
{
    g_autofree char *whole = g_strconcat(text, g_str_has_suffix(text, ")") ? "V" : "", NULL);
    const Syntax syntax = *text == '(' ? SYNTAX_METHOD_DESCRIPTOR : SYNTAX_FIELD_DESCRIPTOR;
    return signature_walk(slice_of(whole), syntax, NULL, NULL, NULL);
}

Target *target_parse(Loader *loader, const char *text, GError **error)
{
    g_autoptr(GString) stored = g_string_new(NULL);
    mutf8_encode(stored, slice_of(text));
    char *const member = cut(stored->str, '#');
    char *const descriptor = cut(member, ':');
    if (descriptor)
        g_strdelimit(descriptor, ".", '/');
    if (!*stored->str || strpbrk(stored->str, "()*:") ||
        (member && (!*member || strchr(member, '('))) ||
        (descriptor && !is_descriptor(descriptor))) {
        input_fail(error, INPUT_ERROR_FORMAT,
                   "%s: expected pkg.Class, pkg.Class#member or pkg.Class#member:descriptor, "
                   "with a descriptor such as (ILjava/lang/String;)V",
                   text);
        return NULL;
    }

    g_autofree char *name = class_name_normalize(stored->str);
    const Summary *summary = loader_find_typed(loader, name);
    GError *ambiguity = NULL;
    if (!summary && g_ascii_isupper(*name))
        summary = find_unqualified(loader, name, &ambiguity);
    if (ambiguity) {
        g_propagate_error(error, ambiguity);
        return NULL;
    }
    Target *const target = target_new(loader, summary ? summary->name : slice_of(name),
                                      member ? slice_of(member) : (Slice){NULL, 0},
                                      descriptor ? slice_of(descriptor) : (Slice){NULL, 0});
    while (!summary && class_name_next_reading(name))
        g_ptr_array_add(target->names, name_copy(slice_of(name)));
    return target;
}

void target_add_overridden(Target *target)
{
    for (uint32_t i = target->declarations->len; i-- > 0;) {
        const SummaryMember *const member = target->declarations->pdata[i];
        if (member->is_method)
            g_ptr_array_extend_and_steal(target->declarations,
                                         resolve_overridden(target->loader, member));
    }
}

bool target_is_class(const Target *target, Slice name)
{
    for (uint32_t i = 0; i < target->names->len; i++) {
        if (slice_equal(name, *(const Slice *)target->names->pdata[i]))
            return true;
    }
    return false;
}

static bool can_be_inherited(const SummaryMember *member)
{
    return !(member->owner->flags & ACC_FINAL) && !slice_has_prefix(member->name, "<");
}

static bool resolves_to(const Target *target, const Reference *reference,
                        const SummaryMember *member)
{
    if (member->is_method == (reference->tag == TAG_FIELDREF))
        return false;
    if (!(member->flags & ACC_NATIVE) && !slice_equal(member->descriptor, reference->descriptor))
        return false;
    if (!can_be_inherited(member) && !slice_equal(member->owner->name, reference->owner))
        return false;
    return resolve_reference(target->loader, NULL, reference).member == member;
}

/* Of a class that does not load, any member may be inherited that no class on the way declares. */
static bool may_inherit(const Target *target, const Reference *reference)
{
    const Resolution resolution = resolve_reference(target->loader, NULL, reference);
    if (resolution.status != RESOLVE_NO_SUPERTYPE)
        return false;
    g_auto(Ancestry) ancestry = ancestry_of(target->loader, resolution.start);
    for (uint32_t i = 0; i < ancestry.count; i++) {
        if (target_is_class(target, ancestry.items[i].name))
            return true;
    }
    return false;
}

bool target_is_meant(const Target *target, const Reference *reference)
{
    if (!target->member) {
        if (target_is_class(target, name_element(reference->owner)))
            return true;
        const SummaryMember *const member =
            target->summary ? summary_member(target->summary, reference->tag != TAG_FIELDREF,
                                             reference->name, reference->descriptor)
                            : NULL;
        return member && resolves_to(target, reference, member);
    }
    if (!slice_equal(reference->name, *target->member))
        return false;
    const bool fits = fits_descriptor(target, reference->descriptor);
    if (fits && target_is_class(target, reference->owner))
        return true;
    if (!target->summary)
        return fits && may_inherit(target, reference);
    for (uint32_t i = 0; i < target->declarations->len; i++) {
        const SummaryMember *const member = target->declarations->pdata[i];
        if ((fits || fits_descriptor(target, member->descriptor)) &&
            resolves_to(target, reference, member))
            return true;
    }
    return false;
}

static void offer_hint(Slice name, bool in_jdk, void *hints)
{
    (void)in_jdk;
    name_hints_offer(hints, (const char *)name.data, name.length);
}

static char *remark_on_class(const Target *target, const char *name)
{
    const char *const problem = loader_jdk_problem(target->loader);
    NameHints *const hints = name_hints_new(name);
    loader_each_name(target->loader, offer_hint, hints);
    g_autofree char *hint = name_hints_finish(hints);
    if (problem)
        return g_strdup_printf("%s is not on the class path, and the JDK was not searched (%s)%s",
                               name, problem, hint);
    return g_strdup_printf("%s is not on the class path or in the JDK%s", name, hint);
}

static char *remark_on_member(const Target *target, const char *name)
{
    NameHints *const hints = name_hints_new((const char *)target->member->data);
    g_autoptr(GString) others = g_string_new(NULL);
    for (uint32_t i = 0; i < target->summary->member_count; i++) {
        const SummaryMember *const member = &target->summary->members[i];
        offer_hint(member->name, false, hints);
        if (slice_equal(member->name, *target->member))
            g_string_append_printf(others, "%s%.*s", others->len ? ", " : "; it has ",
                                   (int)member->descriptor.length, member->descriptor.data);
    }
    g_autofree char *hint = name_hints_finish(hints);
    return g_strdup_printf("%s has no member %s%s%s%s", name, target->member->data,
                           target->descriptor ? ":" : "",
                           target->descriptor ? (const char *)target->descriptor->data : "",
                           others->len ? others->str : hint);
}

char *target_remark(const Target *target)
{
    g_autofree char *name = name_dotted(*(const Slice *)target->names->pdata[0]);
    if (!target->summary)
        return remark_on_class(target, name);
    if (!target->member)
        return NULL;
    if (target->declarations->len == 0)
        return remark_on_member(target, name);
    const SummaryMember *const first = target->declarations->pdata[0];
    if (first->owner == target->summary)
        return NULL;
    g_autofree char *owner = name_dotted(first->owner->name);
    return g_strdup_printf("%s inherits %s from %s; these are the uses of that", name,
                           target->member->data, owner);
}
