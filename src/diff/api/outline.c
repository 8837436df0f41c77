#include "diff/api/outline.h"

#include "base/arena.h"
#include "classfile/pool.h"
#include "classfile/problem.h"
#include "classfile/signature.h"
#include "classfile/skim.h"
#include "classfile/version.h"
#include "diff/api/api.h"
#include "input/open_class.h"

struct OutlineStore {
    pthread_mutex_t lock; /* guards the rest */
    Arena arena;
    GHashTable *names; /* TypeName */
    GArray *merged;    /* the Mentions of the outline that is being stored */
};

OutlineStore *outline_store_new(void)
{
    OutlineStore *const store = g_new(OutlineStore, 1);
    *store = (OutlineStore){.names = slice_table_new(NULL, NULL),
                            .merged = g_array_new(FALSE, FALSE, sizeof(Mention))};
    pthread_mutex_init(&store->lock, NULL);
    return store;
}

void outline_store_free(OutlineStore *store)
{
    pthread_mutex_destroy(&store->lock);
    g_hash_table_unref(store->names);
    g_array_unref(store->merged);
    arena_clear(&store->arena);
    g_free(store);
}

const TypeName *outline_store_find(OutlineStore *store, Slice name)
{
    LOCK_SCOPE(&store->lock);
    return g_hash_table_lookup(store->names, &name);
}

/* Sets of uses, as in a Mention. */
enum { NEVER = 0, IF_CONSTRUCTED = 0xA, IF_EXTENDED = 0xC, ALWAYS = 0xF };

typedef struct {
    uint8_t gives, takes;
} Travel;

/* How the types in one Utf8 travel. Members share these, so each is parsed once. */
typedef struct {
    Travel parameters, result; /* a field's type counts as a result */
    uint8_t arguments;         /* a type argument may travel either way */
    uint8_t syntaxes;          /* a bit for each Syntax that it is used in */
} Role;

typedef struct {
    Slice name;
    Travel travel;
} Found;

typedef struct {
    const ClassFile *cls;
    Role *roles; /* by pool index */
    bool has_open_constructor;
    Arena arena;
    ARENA_LIST(Found) found;

    /* While a text is parsed. */
    const Role *role;
    Syntax syntax;
    uint32_t depth; /* of type arguments */
    Slice spelt[CLASS_NESTING_LIMIT + 1];
} Reading;

static void travel_add(Travel *travel, unsigned gives, unsigned takes)
{
    travel->gives |= (uint8_t)gives;
    travel->takes |= (uint8_t)takes;
}

static Role *role_of(Reading *reading, uint32_t index, Syntax syntax)
{
    Role *const role = &reading->roles[index < reading->cls->pool_readable ? index : 0];
    role->syntaxes |= (uint8_t)(1U << syntax);
    return role;
}

static void note_signature(Reading *reading, SkimList attributes, Syntax syntax, unsigned when)
{
    const Slice body = skim_attribute(reading->cls, attributes, F_SIGNATURE);
    if (body.length == 2)
        role_of(reading, read_u2(body.data), syntax)->arguments |= (uint8_t)when;
}

static unsigned when_used(const SkimMember *member)
{
    if (member->flags & ACC_PUBLIC)
        return ALWAYS;
    return member->flags & ACC_PROTECTED ? IF_EXTENDED : NEVER;
}

static void note_field(Reading *reading, const SkimMember *field, unsigned when)
{
    travel_add(&role_of(reading, field->descriptor_index, SYNTAX_FIELD_DESCRIPTOR)->result, when,
               field->flags & ACC_FINAL ? NEVER : when);
    note_signature(reading, field->attributes, SYNTAX_FIELD_SIGNATURE, when);
}

static void note_method(Reading *reading, const SkimMember *method, unsigned when)
{
    const bool is_constructor = slice_is(pool_utf8(reading->cls, method->name_index), "<init>");
    reading->has_open_constructor |= is_constructor;
    when &= is_constructor ? IF_CONSTRUCTED : ALWAYS;
    const unsigned overridden =
        is_constructor || (method->flags & (ACC_STATIC | ACC_FINAL)) ? NEVER : when & IF_EXTENDED;
    /* An override has to name the types of its parameters, but a lambda need not. */
    const bool may_be_lambda =
        (reading->cls->access_flags & ACC_INTERFACE) && (method->flags & ACC_ABSTRACT);
    Role *const role = role_of(reading, method->descriptor_index, SYNTAX_METHOD_DESCRIPTOR);
    travel_add(&role->parameters, may_be_lambda ? overridden : NEVER, when);
    travel_add(&role->result, when, overridden);
    note_signature(reading, method->attributes, SYNTAX_METHOD_SIGNATURE, when);
}

static void note_members(Reading *reading, SkimList list,
                         void (*note)(Reading *, const SkimMember *, unsigned when))
{
    for (SkimMember member; skim_next_member(reading->cls, &list, &member);) {
        if (when_used(&member) != NEVER)
            note(reading, &member, when_used(&member));
    }
}

/* Goes back from a class's name, over its L and its dimensions, to what precedes the type. */
static bool is_parameter(const Reading *reading, Slice name)
{
    if (reading->syntax != SYNTAX_METHOD_DESCRIPTOR)
        return false;
    const uint8_t *before = name.data - 2;
    while (*before == '[')
        before--;
    return *before != ')';
}

static void read_part(TypePart part, Slice text, void *data)
{
    Reading *const reading = data;
    reading->depth += part == PART_ARGUMENTS;
    reading->depth -= part == PART_ARGUMENTS_END;
    if (part != PART_CLASS && part != PART_INNER_CLASS)
        return;
    const Role *const role = reading->role;
    Found found = {text, is_parameter(reading, text) ? role->parameters : role->result};
    if (reading->depth > 0)
        found.travel = (Travel){role->arguments, role->arguments};
    if (part == PART_INNER_CLASS) {
        g_autofree char *joined = g_strdup_printf(
            "%.*s$%.*s", SLICE_ARGS(reading->spelt[reading->depth]), SLICE_ARGS(text));
        found.name = arena_keep_slice(&reading->arena, slice_of(joined));
    }
    reading->spelt[reading->depth] = found.name;
    if (found.travel.gives | found.travel.takes)
        ARENA_ADD(&reading->arena, reading->found, found);
}

static void read_text(Reading *reading, Slice text, Syntax syntax)
{
    if (text.length == 0 ||
        !memchr(text.data, syntax >= SYNTAX_CLASS_SIGNATURE ? '<' : ';', text.length))
        return;
    reading->syntax = syntax;
    reading->depth = 0;
    signature_walk(text, syntax, read_part, reading, NULL);
}

static void find_mentions(Reading *reading, const Skim *skim)
{
    const ClassFile *const cls = reading->cls;
    g_autofree Role *roles = reading->roles = g_new0(Role, cls->pool_readable);
    note_signature(reading, skim->attributes, SYNTAX_CLASS_SIGNATURE, ALWAYS);
    note_members(reading, skim->fields, note_field);
    note_members(reading, skim->methods, note_method);
    for (uint32_t i = 1; i < cls->pool_readable; i++) {
        reading->role = &roles[i];
        for (Syntax syntax = 0; roles[i].syntaxes >> syntax; syntax++) {
            if (roles[i].syntaxes >> syntax & 1)
                read_text(reading, pool_utf8(cls, i), syntax);
        }
    }
}

/* The class that it is a member of. Its own name then has a $ (JLS 13.1). */
static Slice find_outer(const ClassFile *cls, const Skim *skim, bool *is_protected)
{
    enum { OUTER_AT = 2, FLAGS_AT = 6, ROW_SIZE = 8 };
    const Slice name = class_name(cls);
    if (!memchr(name.data, '$', name.length))
        return (Slice){NULL, 0};
    const Slice rows = skim_rows(skim_attribute(cls, skim->attributes, F_INNER_CLASSES), ROW_SIZE);
    for (uint32_t at = 0; at < rows.length; at += ROW_SIZE) {
        if (slice_equal(pool_class_name(cls, read_u2(rows.data + at)), name)) {
            *is_protected = read_u2(rows.data + at + FLAGS_AT) & ACC_PROTECTED;
            return pool_class_name(cls, read_u2(rows.data + at + OUTER_AT));
        }
    }
    return (Slice){NULL, 0};
}

/* This and the next three run with the store's lock held. */
static TypeName *keep_name(OutlineStore *store, Slice name)
{
    TypeName *type = g_hash_table_lookup(store->names, &name);
    if (!type) {
        type = ARENA_NEW(&store->arena, TypeName, 1);
        *type = (TypeName){arena_keep_slice(&store->arena, name), g_hash_table_size(store->names)};
        g_hash_table_add(store->names, type);
    }
    return type;
}

static void keep_supertype(OutlineStore *store, Outline *outline, Slice name)
{
    if (name.data)
        outline->supertypes[outline->supertype_count++] = keep_name(store, name);
}

static void keep_supertypes(OutlineStore *store, Outline *outline, const ClassFile *cls,
                            Slice interfaces)
{
    outline->supertypes = ARENA_NEW(&store->arena, const TypeName *, interfaces.length / 2 + 1);
    for (uint32_t at = 0; at < interfaces.length; at += 2)
        keep_supertype(store, outline, pool_class_name(cls, read_u2(interfaces.data + at)));
    outline->interface_count = outline->supertype_count;
    keep_supertype(store, outline, pool_class_name(cls, cls->super_class));
}

/* A name's slot is its place among the merged mentions, if the one in that place agrees. */
static void keep_mentions(OutlineStore *store, Outline *outline, const Reading *reading)
{
    GArray *const merged = g_array_set_size(store->merged, reading->found.count);
    Mention *const mentions = (Mention *)(void *)merged->data;
    uint32_t count = 0;
    for (uint32_t i = 0; i < reading->found.count; i++) {
        const Found *const found = &reading->found.items[i];
        TypeName *const type = keep_name(store, found->name);
        if (type->slot >= count || mentions[type->slot].type != type) {
            type->slot = count++;
            mentions[type->slot] = (Mention){type};
        }
        mentions[type->slot].gives |= found->travel.gives;
        mentions[type->slot].takes |= found->travel.takes;
    }
    outline->mentions = ARENA_NEW(&store->arena, Mention, count);
    for (; outline->mention_count < count; outline->mention_count++)
        outline->mentions[outline->mention_count] = mentions[outline->mention_count];
}

const Outline *outline_read(OutlineStore *store, const Entry *entry)
{
    g_auto(OpenClass) open = {0};
    if (!open_class(entry, &open) || !class_name(open.cls).data)
        return NULL;
    const ClassFile *const cls = open.cls;
    const Skim skim = skim_class(cls);
    Reading reading = {cls};
    find_mentions(&reading, &skim);
    const bool is_sealed =
        cls->major >= JAVA_17 && skim_attribute(cls, skim.attributes, F_PERMITTED_SUBCLASSES).data;
    Outline outline = {
        .flags = cls->access_flags,
        .is_extensible = api_may_extend(cls->access_flags, is_sealed, reading.has_open_constructor),
        .is_sound = !open.has_problem && !class_layout_damage(cls)};
    const Slice outer = find_outer(cls, &skim, &outline.is_protected);

    LOCK_SCOPE(&store->lock);
    outline.self = keep_name(store, class_name(cls));
    outline.outer = outer.data ? keep_name(store, outer) : NULL;
    keep_supertypes(store, &outline, cls, skim.interfaces);
    keep_mentions(store, &outline, &reading);
    arena_clear(&reading.arena);
    return memcpy(ARENA_NEW(&store->arena, Outline, 1), &outline, sizeof outline);
}
