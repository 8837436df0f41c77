/* Reads the program. A use of a member is filed under each class of the library that resolution
 * passes, as a change in any of them can alter what it finds. */
#include "classfile/debug.h"
#include "classfile/names.h"
#include "classfile/skim.h"
#include "diff/scope/client_private.h"
#include "input/entry.h"
#include "input/open_class.h"
#include "program/ancestry.h"
#include "program/resolve.h"
#include "program/uses.h"

enum { TEXT_CHUNK_BYTES = 1 << 16 };

#define TAGS_OF_NAMES                                                                              \
    (TAGS_MEMBER | TAGS_DYNAMIC | TAG_BIT(TAG_CLASS) | TAG_BIT(TAG_METHOD_TYPE) | TAG_BIT(TAG_UTF8))

static const Slice NONE = {NULL, 0};

typedef struct {
    Client *client;
    Loader *loader;
    const Input *library;
    GHashTable *only;
    GPtrArray *unreadable;
    pthread_mutex_t lock;   /* guards the client's texts, and the next */
    GHashTable *signatures; /* a Summary of the library, or a member -> its generic one, or NULL */
} Reading;

typedef struct {
    char *key;
    Tie tie;
} Filing;

/* What one class gives. */
typedef struct {
    GPtrArray *places;
    GArray *filings;
} Share;

/* Each thread's: Summary -> whether a use of the class, or of any member by way of it, may be tied
 * to a changed class. Few are, and finding out takes a walk over all supertypes. */
typedef struct {
    GHashTable *as_type, *as_owner;
} Outcomes;

typedef struct {
    Reading *reading;
    Outcomes *outcomes;
    const Entry *entry;
    const ClassFile *cls;
    const Summary *self;
    Share *share;
    ClientPlace at;         /* borrows from the class */
    ClientPlace *kept;      /* its copy, once something is tied to it */
    bool is_probe, is_tied; /* only asking whether anything would be */
} Walk;

static bool is_library(const Reading *reading, const Summary *summary)
{
    const Input *const library = reading->library;
    for (const Entry *entry = summary ? summary->entry : NULL; entry;
         entry = entry->container->parent) {
        if (library->entry ? entry == library->entry : entry->container == library->container)
            return true;
    }
    return false;
}

static Slice keep_text(Reading *reading, Slice text)
{
    g_autofree char *string = slice_dup(text);
    LOCK_SCOPE(&reading->lock);
    return string ? slice_of(g_string_chunk_insert_const(reading->client->texts, string)) : NONE;
}

static ClientPlace *keep_place(const Walk *walk)
{
    Reading *const reading = walk->reading;
    g_autofree char *source = entry_source(walk->entry);
    ClientPlace *const place = g_memdup2(&walk->at, sizeof walk->at);
    place->source = (const char *)keep_text(reading, slice_of(source)).data;
    place->archive =
        (const char *)keep_text(reading, container_short_name(walk->entry->container)).data;
    place->owner = keep_text(reading, walk->self->name);
    place->member = keep_text(reading, place->member);
    place->descriptor = keep_text(reading, place->descriptor);
    place->source_file = keep_text(reading, class_source_file(walk->cls));
    g_ptr_array_add(walk->share->places, place);
    return place;
}

static void move_to(Walk *walk, ClientPlace place)
{
    walk->at = place;
    walk->kept = NULL;
}

static void tie(Walk *walk, const Summary *owner, Slice name, Slice descriptor, TieKind kind)
{
    const Reading *const reading = walk->reading;
    if (!is_library(reading, owner))
        return;
    if (!reading->client->uses_library)
        reading->client->uses_library = true;
    if (!g_hash_table_contains(reading->only, &owner->name))
        return;
    walk->is_tied = true;
    if (walk->is_probe)
        return;
    walk->kept = walk->kept ? walk->kept : keep_place(walk);
    const Filing filing = {client_key(owner->name, name, descriptor), {walk->kept, kind}};
    g_array_append_val(walk->share->filings, filing);
}

static Walk probe_of(const Walk *walk)
{
    Walk probe = *walk;
    probe.is_probe = true;
    probe.is_tied = false;
    return probe;
}

static bool would_tie(const Walk *walk, GHashTable *outcomes, const Summary *summary,
                      void (*tie_all)(Walk *, const Summary *, TieKind))
{
    void *known = NULL;
    if (g_hash_table_lookup_extended(outcomes, summary, NULL, &known))
        return known != NULL;
    Walk probe = probe_of(walk);
    tie_all(&probe, summary, TIE_USE);
    g_hash_table_insert(outcomes, (void *)summary, GINT_TO_POINTER(probe.is_tied));
    return probe.is_tied;
}

static void tie_ancestry(Walk *walk, const Summary *summary, TieKind kind)
{
    g_auto(Ancestry) ancestry = ancestry_of(walk->reading->loader, summary);
    for (uint32_t i = 0; i < ancestry.count; i++)
        tie(walk, ancestry.items[i].summary, NONE, NONE,
            i == 0 || kind == TIE_INHERIT ? kind : TIE_SUBTYPE);
}

static void tie_class(Walk *walk, Slice name, TieKind kind)
{
    const Summary *const summary = name.data ? loader_find(walk->reading->loader, name) : NULL;
    if (is_library(walk->reading, summary) &&
        would_tie(walk, walk->outcomes->as_type, summary, tie_ancestry))
        tie_ancestry(walk, summary, kind);
}

static bool tie_mention(Slice name, void *walk)
{
    tie_class(walk, name, TIE_USE);
    return false;
}

static void note_signature(Reading *reading, const void *key, const ClassFile *cls, SkimList list)
{
    const Slice body = skim_attribute(cls, list, F_SIGNATURE);
    if (body.length >= 2)
        g_hash_table_insert(reading->signatures, (void *)key,
                            slice_dup(pool_utf8(cls, read_u2(body.data))));
}

static void read_signatures(Reading *reading, const Summary *owner)
{
    g_hash_table_insert(reading->signatures, (void *)owner, NULL);
    g_auto(OpenClass) open = {0};
    if (!open_class(owner->entry, &open))
        return;
    const Skim skim = skim_class(open.cls);
    SkimList lists[] = {skim.fields, skim.methods};
    SkimMember member;
    note_signature(reading, owner, open.cls, skim.attributes);
    for (uint32_t i = 0; i < owner->member_count &&
                         skim_next_member(open.cls, &lists[owner->members[i].is_method], &member);
         i++)
        note_signature(reading, &owner->members[i], open.cls, member.attributes);
}

/* `key` is the class or one of its members. */
static Slice signature_of(Reading *reading, const Summary *owner, const void *key)
{
    LOCK_SCOPE(&reading->lock);
    if (!g_hash_table_contains(reading->signatures, owner))
        read_signatures(reading, owner);
    const char *const signature = g_hash_table_lookup(reading->signatures, key);
    return slice_of(signature ? signature : "");
}

/* The program gets objects of the library's type arguments, although it may never name those. */
static void tie_type_arguments(Walk *walk, const Summary *owner, const void *key)
{
    if (is_library(walk->reading, owner))
        uses_each_class(signature_of(walk->reading, owner, key), tie_mention, walk);
}

static void tie_inherited_arguments(Walk *walk, const Ancestry *ancestry)
{
    for (uint32_t i = 0; i < ancestry->count; i++)
        tie_type_arguments(walk, ancestry->items[i].summary, ancestry->items[i].summary);
}

/* Every class that the rest of tie_member could tie, whichever the member. */
static void tie_owner(Walk *walk, const Summary *owner, TieKind kind)
{
    g_auto(Ancestry) ancestry = ancestry_of(walk->reading->loader, owner);
    tie_ancestry(walk, owner, kind);
    tie_inherited_arguments(walk, &ancestry);
}

static void tie_member(Walk *walk, const Reference *member, TieKind kind)
{
    Loader *const loader = walk->reading->loader;
    const bool is_lambda = kind == TIE_INHERIT;
    const bool is_new = kind == TIE_NEW;
    tie_class(walk, member->owner, is_lambda || is_new ? kind : TIE_USE);
    const Resolution found = member->descriptor.data && (TAG_BIT(member->tag) & TAGS_MEMBER)
                                 ? resolve_reference(loader, walk->self, member)
                                 : (Resolution){0};
    if (!found.member) {
        tie(walk, loader_find(loader, member->owner), member->name, member->descriptor, kind);
        return;
    }
    tie_type_arguments(walk, member_owner(found.member), found.member);
    if (!would_tie(walk, walk->outcomes->as_owner, found.start, tie_owner))
        return;
    g_autoptr(GPtrArray) path = ancestry_path(loader, found.start, member_owner(found.member));
    for (uint32_t i = 0; path && i < path->len; i++) {
        tie(walk, path->pdata[i], member->name, member_descriptor(found.member), kind);
        tie(walk, path->pdata[i], NONE, NONE, TIE_USE);
    }
    g_auto(Ancestry) ancestry = ancestry_of(loader, found.start);
    tie_inherited_arguments(walk, &ancestry);
    for (uint32_t i = 1; !slice_is(member->name, "<init>") && i < ancestry.count; i++)
        tie(walk, ancestry.items[i].summary, member->name, member_descriptor(found.member),
            TIE_SUBTYPE);
}

static bool wants(const ClassFile *cls, uint16_t index, Want want, void *data)
{
    Walk probe = probe_of(data);
    Reference member;
    if (want == WANT_TYPES)
        uses_each_class(uses_types_text(cls, index), tie_mention, &probe);
    else if (want == WANT_ITSELF && pool_tag(cls, index) == TAG_CLASS)
        tie_class(&probe, name_element(pool_class_name(cls, index)), TIE_USE);
    else if (want == WANT_ITSELF && uses_member(cls, index, &member))
        tie_member(&probe, &member, TIE_USE);
    return probe.is_tied || want == WANT_NAME;
}

static TieKind tie_kind(const ClassFile *cls, const Use *use)
{
    if (use->kind == USE_LAMBDA && pool_tag(cls, use->index) == TAG_INVOKE_DYNAMIC)
        return TIE_INHERIT;
    if (use->kind == USE_NEW || use->reference.kind == REF_NEW_INVOKE_SPECIAL)
        return TIE_NEW;
    return use->kind == USE_WRITE ? TIE_WRITE : TIE_USE;
}

static void visit_use(const ClassFile *cls, const Use *use, void *data)
{
    Walk *const walk = data;
    /* Supertypes are tied already, and a local's type is only debug information. */
    if (use->kind == USE_TYPE && use->role &&
        g_strv_contains((const char *[]){"extends", "implements", "local", NULL}, use->role))
        return;
    move_to(walk, (ClientPlace){.member = use->holder_name,
                                .descriptor = use->holder_descriptor,
                                .use = use_kind_name(use->kind),
                                .pc = use->pc,
                                .line = use->line});
    if (use->by_types) {
        uses_each_class(uses_types_text(cls, use->index), tie_mention, walk);
    } else if (use->reference.owner.data) {
        tie_member(walk, &use->reference, tie_kind(cls, use));
        uses_each_class(use->reference.descriptor, tie_mention, walk);
    } else {
        tie_class(walk, name_element(pool_class_name(cls, use->index)), tie_kind(cls, use));
    }
}

/* A method is tied to its name in every supertype, as any of them may come to have it. */
static void tie_supertypes(Walk *walk)
{
    const Summary *const self = walk->self;
    g_auto(Ancestry) ancestry = ancestry_of(walk->reading->loader, self);
    move_to(walk, (ClientPlace){.use = "subtype", .pc = -1});
    for (uint32_t i = 1; i < ancestry.count; i++)
        tie(walk, ancestry.items[i].summary, NONE, NONE, TIE_INHERIT);
    const bool has_any = walk->kept != NULL;
    for (uint32_t m = self->field_count; has_any && m < self->member_count; m++) {
        const SummaryMember *const method = &self->members[m];
        move_to(walk, (ClientPlace){.member = member_name(method),
                                    .descriptor = member_descriptor(method),
                                    .use = "override",
                                    .pc = -1});
        for (uint32_t i = 1; summary_member_is_virtual(method) && i < ancestry.count; i++)
            tie(walk, ancestry.items[i].summary, member_name(method), member_descriptor(method),
                TIE_INHERIT);
    }
}

static void tie_pool(Walk *walk)
{
    Loader *const loader = walk->reading->loader;
    move_to(walk, (ClientPlace){.use = "may inline", .pc = -1});
    for (uint32_t i = 1; i < walk->cls->pool_readable; i++) {
        const Slice name = pool_class_name(walk->cls, i);
        if (name.data && !name_is_array(name))
            tie(walk, loader_find(loader, name), NONE, NONE, TIE_IN_POOL);
    }
}

static void visit(const ScanClass *item, void *user)
{
    Reading *const reading = user;
    g_autoptr(ClassFile) cls = class_open(item->bytes.data, item->bytes.length);
    const Summary *const self = loader_summarize(reading->loader, item->entry, cls);
    if (!self || is_library(reading, self))
        return;
    const Summary *const loaded = loader_find(reading->loader, self->name);
    const bool is_module = self->flags & ACC_MODULE;
    /* A program may have a copy of the library in it. */
    if (!is_module && is_library(reading, loaded))
        return;
    Share *const share = item->result;
    *share =
        (Share){g_ptr_array_new_with_free_func(g_free), g_array_new(FALSE, FALSE, sizeof(Filing))};
    Outcomes *const outcomes = item->state;
    if (!outcomes->as_type)
        *outcomes = (Outcomes){g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL)};
    Walk walk = {reading, outcomes, item->entry, cls, self, share, {.use = "module", .pc = -1}};
    if (is_module) {
        tie(&walk, loaded, NONE, NONE, TIE_USE);
        return;
    }
    tie_supertypes(&walk);
    tie_pool(&walk);
    uses_walk(cls, &(UseFilter){.wants = wants,
                                .tags = TAGS_OF_NAMES,
                                .wanted = WANT_ITSELF | WANT_TYPES | WANT_NAME | WANT_LABELS,
                                .visit = visit_use,
                                .data = &walk});
}

static void share_clear(void *result)
{
    Share *const share = result;
    for (uint32_t i = 0; share->filings && i < share->filings->len; i++)
        g_free(g_array_index(share->filings, Filing, i).key);
    g_clear_pointer(&share->filings, g_array_unref);
    g_clear_pointer(&share->places, g_ptr_array_unref);
}

static void outcomes_clear(void *state, void *user G_GNUC_UNUSED)
{
    Outcomes *const outcomes = state;
    g_clear_pointer(&outcomes->as_type, g_hash_table_unref);
    g_clear_pointer(&outcomes->as_owner, g_hash_table_unref);
}

static bool deliver(const ScanResult *scanned, void *user)
{
    const Reading *const reading = user;
    Client *const client = reading->client;
    Share *const share = scanned->result;
    if (scanned->error)
        g_ptr_array_add(reading->unreadable, g_strdup(scanned->error->message));
    if (scanned->error || !share->places)
        return true;
    client->classes++;
    g_ptr_array_extend_and_steal(client->places, g_steal_pointer(&share->places));
    for (uint32_t i = 0; i < share->filings->len; i++) {
        Filing *const filing = &g_array_index(share->filings, Filing, i);
        GArray *ties = g_hash_table_lookup(client->ties, filing->key);
        if (!ties) {
            ties = g_array_new(FALSE, FALSE, sizeof(Tie));
            g_hash_table_insert(client->ties, g_steal_pointer(&filing->key), ties);
        }
        g_array_append_val(ties, filing->tie);
    }
    return true;
}

Client *client_new(Inputs *inputs, GHashTable *only, unsigned threads, Progress *progress,
                   GPtrArray *unreadable)
{
    Client *const client = g_new(Client, 1);
    *client = (Client){
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref),
        g_ptr_array_new_with_free_func(g_free), g_string_chunk_new(TEXT_CHUNK_BYTES)};
    g_autoptr(Loader) loader = loader_new(inputs, LOAD_INPUTS_FIRST);
    g_autoptr(GHashTable) signatures = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Reading reading = {client,    loader,     inputs_get(inputs, 0),
                       only,      unreadable, PTHREAD_MUTEX_INITIALIZER,
                       signatures};
    scan_inputs(inputs, &(Scan){.visit = visit,
                                .deliver = deliver,
                                .result_size = sizeof(Share),
                                .result_clear = share_clear,
                                .state_size = sizeof(Outcomes),
                                .state_clear = outcomes_clear,
                                .user = &reading,
                                .threads = threads,
                                .progress = progress,
                                .unfiltered = true});
    pthread_mutex_destroy(&reading.lock);
    return client;
}

void client_free(Client *client)
{
    g_hash_table_unref(client->ties);
    g_ptr_array_unref(client->places);
    g_string_chunk_free(client->texts);
    g_free(client);
}
