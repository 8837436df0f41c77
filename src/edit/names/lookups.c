#include "edit/names/lookups.h"

#include "classfile/link.h"
#include "classfile/member.h"
#include "classfile/names.h"
#include "edit/names/sources.h"
#include "input/open_class.h"
#include "program/resolve.h"

/* How many methods a name is followed through. */
enum { MOST_HELPERS = 4 };

static const char STRING[] = "Ljava/lang/String;";

/* What one class's search shares with those in its helpers. */
typedef struct {
    const LookupSearch *search;
    GStringChunk *texts;
    GHashTable *helpers; /* "method's address, slot" to the Lookup that it leads to, or NULL */
} Shared;

/* The search in one method. */
typedef struct {
    Shared *shared;
    Tracer tracer;
    Member method;
    uint32_t level; /* 0 in the class itself, and more in a helper */
    uint32_t slot;  /* in a helper: the parameter that holds the name */
    Lookup *found;  /* in a helper: the first that this reaches */
} Walk;

typedef struct {
    uint32_t index;
    Reference method;
    Slice types;    /* of the parameters */
    uint32_t count; /* of the same */
    bool is_static;
} Call;

static void search_method(Walk *walk, const ClassFile *cls, const Node *method);

static bool call_read(const Tracer *tracer, uint32_t index, Call *call)
{
    if (index == GRAPH_NONE || tracer->graph->damaged[index])
        return false;
    const Instruction *const instruction = &tracer->graph->instructions[index];
    const uint16_t entry = instruction_pool_index(instruction);
    Signature signature;
    *call = (Call){index, .is_static = instruction->opcode == OP_INVOKESTATIC};
    if (!pool_is(tracer->cls, entry, TAGS_METHOD) ||
        !pool_reference(tracer->cls, entry, &call->method) ||
        !signature_split(call->method.descriptor, SYNTAX_METHOD_DESCRIPTOR, &signature))
        return false;
    call->types = signature.types;
    call->count = signature_count_types(signature.types);
    return true;
}

/* How far below the top of the stack its first argument of that type lies; or GRAPH_NONE. */
static uint32_t depth_of(const Call *call, const char *wanted)
{
    uint32_t depth = call->count;
    for (Slice rest = call->types, type; signature_next_type(&rest, &type);) {
        depth--;
        if (slice_is(type, wanted))
            return depth;
    }
    return GRAPH_NONE;
}

static Slice keep_name(const Walk *walk, Slice name)
{
    if (!name.data)
        return name;
    char *const kept =
        g_string_chunk_insert_len(walk->shared->texts, (const char *)name.data, name.length);
    return slice_of(g_strdelimit(kept, ".", '/'));
}

static void own_by_instance(const Walk *walk, uint32_t index, uint32_t depth, Lookup *lookup)
{
    const Value object = tracer_operand(&walk->tracer, index, depth);
    if (object.kind == VALUE_OBJECT && !object.dimensions &&
        !slice_is(object.name, "java/lang/Object")) {
        lookup->owner = object.name;
        lookup->or_subclass = true;
    }
}

static void own_by_class(const Walk *walk, const Call *call, Lookup *lookup)
{
    const Tracer *const tracer = &walk->tracer;
    const bool is_receiver = !call->is_static && slice_is(call->method.owner, "java/lang/Class");
    const uint32_t depth = is_receiver ? call->count : depth_of(call, "Ljava/lang/Class;");
    lookup->owner = tracer_constant(tracer, call->index, depth, TAG_CLASS);
    Call maker, before;
    if (lookup->owner.data || !call_read(tracer, tracer_maker(tracer, call->index, depth), &maker))
        return;
    const Finder *const finder = finder_of(&maker.method);
    if (finder && finder->seeks == SEEKS_CLASS)
        lookup->owner = keep_name(
            walk, tracer_constant(tracer, maker.index, depth_of(&maker, STRING), TAG_STRING));
    else if (slice_is(maker.method.name, "getClass") && maker.count == 0 && !maker.is_static)
        own_by_instance(walk, maker.index, 0, lookup);
    else if (slice_is(maker.method.name, "lookupClass") &&
             call_read(tracer, tracer_maker(tracer, maker.index, 0), &before) &&
             slice_is(before.method.owner, "java/lang/invoke/MethodHandles") &&
             slice_is(before.method.name, "lookup"))
        lookup->owner = class_name(tracer->cls);
}

/* The length of the array of parameter types, where it is made on the spot. */
static int64_t count_parameters(const Tracer *tracer, const Call *call)
{
    const uint32_t maker = tracer_maker(tracer, call->index, depth_of(call, "[Ljava/lang/Class;"));
    const Opcode opcode = maker == GRAPH_NONE ? OP_NOP : tracer->graph->instructions[maker].opcode;
    if (opcode != OP_ANEWARRAY)
        return opcode == OP_ACONST_NULL ? 0 : -1;
    const Value length = tracer_operand(tracer, maker, 0);
    return length.flags & VALUE_KNOWN ? length.constant : -1;
}

static Lookup lookup_of(const Walk *walk, const Call *call, const Finder *finder)
{
    Lookup lookup = {*finder, .parameters = count_parameters(&walk->tracer, call)};
    if (finder->within == WITHIN_FIRST_CLASS)
        own_by_class(walk, call, &lookup);
    else if (finder->within == WITHIN_FIRST_OBJECT)
        own_by_instance(walk, call->index, call->count - 1, &lookup);
    else if (finder->within == WITHIN_CALLER)
        lookup.owner = class_name(walk->tracer.cls);
    else if (finder->within == WITHIN_CALLEE && !slice_is(call->method.owner, "java/lang/Enum"))
        lookup.owner = call->method.owner;
    return lookup;
}

static Slice string_at(const Tracer *tracer, uint32_t index)
{
    const uint16_t entry = index == GRAPH_NONE || tracer->graph->damaged[index]
                               ? 0
                               : instruction_pool_index(&tracer->graph->instructions[index]);
    return pool_text(tracer->cls, pool_tag(tracer->cls, entry) == TAG_STRING ? entry : 0);
}

static bool is_followed(const Walk *walk, const Source *source)
{
    const LookupSearch *const search = walk->shared->search;
    if (walk->level > 0)
        return source->index == GRAPH_NONE && source->slot == walk->slot;
    const Slice string = string_at(&walk->tracer, source->index);
    return string.data && search->is_wanted(string, search->data);
}

static void report(Walk *walk, const Call *call, Lookup lookup, const Source *source)
{
    const Tracer *const tracer = &walk->tracer;
    if (walk->level > 0) {
        if (!walk->found && is_followed(walk, source)) {
            lookup.owner = keep_name(walk, lookup.owner);
            walk->found = g_memdup2(&lookup, sizeof lookup);
        }
        return;
    }
    lookup.caller = walk->method.name;
    lookup.callee = slice_is(call->method.name, "<init>") ? name_last_word(call->method.owner)
                                                          : call->method.name;
    lookup.name = string_at(tracer, source->index);
    lookup.is_passed_in = source->index == GRAPH_NONE;
    if (lookup.name.data) {
        const uint32_t pc = tracer->graph->instructions[source->index].pc;
        lookup.literal =
            node_nth(tracer->cls, link_instruction(tracer->cls, walk->method.node, pc), 1);
    }
    lookup.is_certain &= source->is_sole && lookup.literal;
    walk->shared->search->visit(&lookup, walk->shared->search->data);
}

/* What a method does with the name in one of its parameters; NULL if it looks nothing up. */
static const Lookup *enter_helper(const Walk *walk, const SummaryMember *helper, uint32_t slot)
{
    g_autofree char *key = g_strdup_printf("%p %u", (const void *)helper, slot);
    void *known = NULL;
    if (g_hash_table_lookup_extended(walk->shared->helpers, key, NULL, &known) ||
        walk->level == MOST_HELPERS)
        return known;
    g_hash_table_insert(walk->shared->helpers, g_strdup(key), NULL);
    g_auto(OpenClass) open = {0};
    if (!open_class(member_owner(helper)->entry, &open))
        return NULL;
    Walk inner = {walk->shared, .level = walk->level + 1, .slot = slot};
    search_method(&inner, open.cls,
                  member_find(open.cls, F_METHODS, member_name(helper), member_descriptor(helper)));
    g_hash_table_insert(walk->shared->helpers, g_steal_pointer(&key), inner.found);
    return inner.found;
}

/* A call of any other method, with a followed name as the argument in `slot`. */
static bool read_indirect(const Walk *walk, const Call *call, uint32_t slot, Lookup *lookup)
{
    const LookupSearch *const search = walk->shared->search;
    const SummaryMember *const helper =
        resolve_reference(search->loader, NULL, &call->method).member;
    const bool in_jdk = helper && member_owner(helper)->in_jdk;
    const Lookup *const inner = helper && !in_jdk ? enter_helper(walk, helper, slot) : NULL;
    /* Whatever else takes a class and the name of something in it is taken to look that up. */
    const Finder unseen = {.seeks = search->seeks & ~SEEKS_CLASS};
    *lookup = inner ? *inner : (Lookup){unseen, .parameters = -1};
    lookup->is_certain = false;
    if (!lookup->owner.data && lookup->finder.seeks != SEEKS_CLASS)
        own_by_class(walk, call, lookup);
    return inner || (lookup->owner.data && !slice_is(call->method.owner, "java/lang/Class"));
}

static void search_other_call(Walk *walk, const Call *call)
{
    uint32_t depth = call->count;
    uint32_t slot = !call->is_static;
    for (Slice rest = call->types, type; signature_next_type(&rest, &type);
         slot += signature_slots(type)) {
        depth--;
        if (!slice_is(type, STRING))
            continue;
        g_autoptr(GArray) sources = tracer_sources(&walk->tracer, call->index, depth);
        for (guint i = 0; i < sources->len; i++) {
            const Source *const source = &g_array_index(sources, Source, i);
            Lookup lookup;
            if (is_followed(walk, source) && read_indirect(walk, call, slot, &lookup))
                report(walk, call, lookup, source);
        }
    }
}

/* As in method.getName().equals("run"), either way round. */
static void search_comparison(Walk *walk, const Call *call)
{
    for (uint32_t side = 0; side < 2; side++) {
        Call getter;
        if (!call_read(&walk->tracer, tracer_maker(&walk->tracer, call->index, side), &getter))
            continue;
        const Finder *const finder = finder_of_getter(&getter.method);
        if (!finder || !(finder->seeks & walk->shared->search->seeks))
            continue;
        g_autoptr(GArray) sources = tracer_sources(&walk->tracer, call->index, 1 - side);
        for (guint i = 0; i < sources->len; i++) {
            const Source *const source = &g_array_index(sources, Source, i);
            if (is_followed(walk, source))
                report(walk, &getter, lookup_of(walk, &getter, finder), source);
        }
    }
}

static const Finder *finder_at(const Walk *walk, const Call *call)
{
    const Finder *const finder = finder_of(&call->method);
    return finder && (finder->seeks & walk->shared->search->seeks) &&
                   depth_of(call, STRING) != GRAPH_NONE
               ? finder
               : NULL;
}

static void search_call(Walk *walk, const Call *call)
{
    const Finder *const finder = finder_at(walk, call);
    if (finder) {
        Lookup lookup = lookup_of(walk, call, finder);
        lookup.is_certain = !finder->is_format;
        g_autoptr(GArray) sources =
            tracer_sources(&walk->tracer, call->index, depth_of(call, STRING));
        for (guint i = 0; i < sources->len; i++)
            report(walk, call, lookup, &g_array_index(sources, Source, i));
    } else if (slice_is(call->method.name, "equals") || slice_is(call->method.name, "areEqual")) {
        search_comparison(walk, call);
    } else {
        search_other_call(walk, call);
    }
}

/* Most methods need no frames. */
static bool is_worth_tracing(const Walk *walk)
{
    for (uint32_t i = 0; walk->level == 0 && i < walk->tracer.graph->count; i++) {
        Call call;
        if (is_followed(walk, &(Source){i}) ||
            (call_read(&walk->tracer, i, &call) && finder_at(walk, &call)))
            return true;
    }
    return walk->level > 0;
}

static void search_method(Walk *walk, const ClassFile *cls, const Node *method)
{
    g_autoptr(Graph) graph = method ? graph_new(cls, method) : NULL;
    walk->tracer = (Tracer){cls, graph};
    if (!graph || !member_read(cls, method, &walk->method) || !is_worth_tracing(walk))
        return;
    g_autoptr(Frames) frames = frames_new(cls, graph, FRAMES_WITH_STACK_MAPS);
    walk->tracer.frames = frames;
    for (uint32_t i = 0; i < graph->count && !walk->found; i++) {
        Call call;
        if (call_read(&walk->tracer, i, &call))
            search_call(walk, &call);
    }
}

void lookups_search(const LookupSearch *search, const ClassFile *cls)
{
    g_autoptr(GStringChunk) texts = g_string_chunk_new(256);
    g_autoptr(GHashTable) helpers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Shared shared = {search, texts, helpers};
    const Nodes methods = class_members(cls, F_METHODS);
    for (uint32_t i = 0; i < methods.count; i++)
        search_method(&(Walk){&shared}, cls, &methods.items[i]);
}
