#include "diff/exposure.h"

#include "classfile/member.h"
#include "classfile/signature.h"
#include "classfile/skim.h"
#include "input/open_class.h"
#include "program/ancestry.h"

/* Which members of a class clients have been found to use. */
enum { USES_MEMBERS = 1, USES_CONSTRUCTORS = 2, USES_AS_HEIR = 4, USES_NESTED = 8 };

typedef struct {
    const Summary *summary;
    bool is_protected; /* in the source; to a JVM it is public */
} Nested;

typedef struct {
    Api *api;
    GHashTable *exposures;
    GHashTable *nested; /* Slice -> GArray of the Nested classes that are its members */
    GHashTable *uses;   /* Summary -> USES_ */
    GPtrArray *waiting; /* the Summaries whose sight has grown */
} Survey;

static Exposure *exposure_of(const Survey *survey, Slice name)
{
    Exposure *exposure = g_hash_table_lookup(survey->exposures, &name);
    if (!exposure) {
        exposure = g_malloc0(sizeof(Exposure) + name.length);
        exposure->name = (Slice){memcpy(exposure + 1, name.data, name.length), name.length};
        g_hash_table_add(survey->exposures, exposure);
    }
    return exposure;
}

static void grant(const Survey *survey, const Summary *summary, Sight sight)
{
    Exposure *const exposure = exposure_of(survey, summary->name);
    if (sight > exposure->sight && sight >= SIGHT_USED)
        g_ptr_array_add(survey->waiting, (void *)summary);
    exposure->sight = MAX(exposure->sight, sight);
}

static bool is_public(const Survey *survey, const Summary *summary)
{
    return (summary->flags & ACC_PUBLIC) && !api_conceals(survey->api, summary);
}

static void mention(const Survey *survey, Slice name, bool gives, bool takes)
{
    Exposure *const exposure = exposure_of(survey, name);
    const bool is_news = gives && !exposure->is_given && exposure->sight < SIGHT_USED;
    exposure->is_given |= gives;
    exposure->is_taken |= takes;
    const Summary *const summary = is_news ? loader_find(api_loader(survey->api), name) : NULL;
    if (summary)
        grant(survey, summary, is_public(survey, summary) ? SIGHT_USED : SIGHT_HELD);
}

typedef struct {
    const Survey *survey;
    bool gives, takes;
    GPtrArray *names; /* GString: the class being spelt at each depth of type arguments */
} Reading;

static void free_name(void *name)
{
    g_string_free(name, TRUE);
}

/* A type argument may travel either way. */
static void read_part(TypePart part, Slice text, void *data)
{
    const Reading *const reading = data;
    GPtrArray *const names = reading->names;
    GString *const name = names->pdata[names->len - 1];
    if (part == PART_ARGUMENTS) {
        g_ptr_array_add(names, g_string_new(NULL));
    } else if (part == PART_ARGUMENTS_END) {
        g_ptr_array_remove_index(names, names->len - 1);
    } else if (part == PART_CLASS || part == PART_INNER_CLASS) {
        (void)(part == PART_CLASS ? g_string_truncate(name, 0) : g_string_append_c(name, '$'));
        g_string_append_len(name, (const char *)text.data, text.length);
        mention(reading->survey, slice_of_string(name), reading->gives || names->len > 1,
                reading->takes || names->len > 1);
    }
}

static void read_types(const Survey *survey, Slice text, Syntax syntax, bool gives, bool takes)
{
    if (text.length == 0 || !memchr(text.data, ';', text.length))
        return;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(free_name);
    g_ptr_array_add(names, g_string_new(NULL));
    signature_walk(text, syntax, read_part, &(Reading){survey, gives, takes, names}, NULL);
}

static Slice signature_in(const ClassFile *cls, SkimList attributes)
{
    const Slice body = skim_attribute(cls, attributes, F_SIGNATURE);
    return body.length == 2 ? pool_utf8(cls, read_u2(body.data)) : (Slice){NULL, 0};
}

static bool is_used(const ClassFile *cls, const SkimMember *member, unsigned uses)
{
    if (slice_is(pool_utf8(cls, member->name_index), "<init>") && !(uses & USES_CONSTRUCTORS))
        return false;
    return (member->flags & ACC_PUBLIC) ||
           ((member->flags & ACC_PROTECTED) && (uses & USES_AS_HEIR));
}

static void read_method(const Survey *survey, const ClassFile *cls, const SkimMember *method,
                        unsigned uses)
{
    const bool may_be_overridden = (uses & USES_AS_HEIR) &&
                                   !(method->flags & (ACC_STATIC | ACC_FINAL)) &&
                                   !slice_is(pool_utf8(cls, method->name_index), "<init>");
    /* An override has to name the types of its parameters, but a lambda need not. */
    const bool may_be_lambda =
        may_be_overridden && (cls->access_flags & ACC_INTERFACE) && (method->flags & ACC_ABSTRACT);
    Signature parts;
    if (!signature_split(pool_utf8(cls, method->descriptor_index), SYNTAX_METHOD_DESCRIPTOR,
                         &parts))
        return;
    for (Slice type; signature_next_type(&parts.types, &type);)
        read_types(survey, type, SYNTAX_FIELD_DESCRIPTOR, may_be_lambda, true);
    read_types(survey, parts.result, SYNTAX_RETURN_DESCRIPTOR, true, may_be_overridden);
    read_types(survey, signature_in(cls, method->attributes), SYNTAX_METHOD_SIGNATURE, false,
               false);
}

static void read_members(const Survey *survey, const Summary *summary, unsigned uses)
{
    g_auto(OpenClass) open = {0};
    if (!open_class(summary->entry, &open))
        return;
    const ClassFile *const cls = open.cls;
    Skim skim = skim_class(cls);
    SkimMember member;
    read_types(survey, signature_in(cls, skim.attributes), SYNTAX_CLASS_SIGNATURE, false, false);
    while (skim_next_member(cls, &skim.fields, &member)) {
        if (!is_used(cls, &member, uses))
            continue;
        read_types(survey, pool_utf8(cls, member.descriptor_index), SYNTAX_FIELD_DESCRIPTOR, true,
                   !(member.flags & ACC_FINAL));
        read_types(survey, signature_in(cls, member.attributes), SYNTAX_FIELD_SIGNATURE, false,
                   false);
    }
    while (skim_next_member(cls, &skim.methods, &member)) {
        if (is_used(cls, &member, uses))
            read_method(survey, cls, &member, uses);
    }
}

static void use(const Survey *survey, const Summary *summary, unsigned uses)
{
    const unsigned before = GPOINTER_TO_UINT(g_hash_table_lookup(survey->uses, summary));
    if ((uses | before) == before || !loader_is_input(api_loader(survey->api), summary->entry))
        return;
    uses |= before;
    g_hash_table_insert(survey->uses, (void *)summary, GUINT_TO_POINTER(uses));
    const GArray *const nested = g_hash_table_lookup(survey->nested, &summary->name);
    for (guint i = 0; nested && i < nested->len; i++) {
        const Nested inner = g_array_index(nested, Nested, i);
        if (uses & (inner.is_protected ? USES_AS_HEIR : USES_NESTED))
            grant(survey, inner.summary, SIGHT_NAMED);
    }
    read_members(survey, summary, uses);
}

static void follow(const Survey *survey, const Summary *summary)
{
    const bool is_named = exposure_of(survey, summary->name)->sight == SIGHT_NAMED;
    const unsigned uses = USES_MEMBERS | (is_named ? USES_NESTED : 0U) |
                          (is_named && api_is_extensible(summary) ? USES_AS_HEIR : 0U);
    use(survey, summary, uses | (is_named ? USES_CONSTRUCTORS : 0U));
    g_auto(Ancestry) ancestry = ancestry_of(api_loader(survey->api), summary);
    for (uint32_t i = 1; i < ancestry.count; i++) {
        if (ancestry.items[i].summary)
            use(survey, ancestry.items[i].summary, uses);
    }
}

/* The class that it is a member of, if that loads. Its own name then has a $ (JLS 13.1). */
static const Summary *outer_of(const Survey *survey, Nested *inner)
{
    const Summary *const summary = inner->summary;
    g_auto(OpenClass) open = {0};
    if (!memchr(summary->name.data, '$', summary->name.length) ||
        !open_class(summary->entry, &open))
        return NULL;
    const Node *const row = class_nesting(open.cls, summary->name);
    inner->is_protected = node_u2(open.cls, row, F_INNER_FLAGS) & ACC_PROTECTED;
    return loader_find(api_loader(survey->api), node_class_name(open.cls, row, F_OUTER_INFO));
}

static void start_from(const Survey *survey, const Summary *summary)
{
    Nested inner = {summary};
    const Summary *const outer = outer_of(survey, &inner);
    if (!outer || !loader_is_input(api_loader(survey->api), outer->entry)) {
        grant(survey, summary, SIGHT_NAMED);
        return;
    }
    GArray *nested = g_hash_table_lookup(survey->nested, &outer->name);
    if (!nested) {
        nested = g_array_new(FALSE, FALSE, sizeof(Nested));
        g_hash_table_insert(survey->nested, (void *)&outer->name, nested);
    }
    g_array_append_val(nested, inner);
}

GHashTable *exposures_new(Api *api, const GPtrArray *classes)
{
    g_autoptr(GHashTable) nested = slice_table_new(NULL, (GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) uses = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    const Survey survey = {api, slice_table_new(g_free, NULL), nested, uses, waiting};
    for (guint i = 0; i < classes->len; i++) {
        if (is_public(&survey, classes->pdata[i]))
            start_from(&survey, classes->pdata[i]);
    }
    for (guint i = 0; i < waiting->len; i++)
        follow(&survey, waiting->pdata[i]);
    return survey.exposures;
}
