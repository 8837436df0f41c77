/* Where paths meet: merging frames, and remembering where their values came from. */
#include "code/machine.h"

static OriginLink *link_of(const Frames *frames, uint32_t origin)
{
    return &g_array_index(frames->links, OriginLink, origin - ORIGIN_SEVERAL);
}

static uint32_t add_link(Frames *frames, OriginLink link)
{
    if (!frames->links)
        frames->links = g_array_sized_new(FALSE, FALSE, sizeof link, 128);
    machine_spend(frames, 1, 0);
    g_array_append_val(frames->links, link);
    return ORIGIN_SEVERAL + frames->links->len - 1;
}

/* A value gets a chain of its own once; adding to that changes nothing further on. So origins,
 * however many, cost the analysis one more round at most. */
static bool merge_origin(Frames *frames, Value *into, uint32_t origin)
{
    if (into->origin == origin)
        return false;
    const bool starts_chain =
        into->origin < ORIGIN_SEVERAL || link_of(frames, into->origin)->owner != into;
    if (starts_chain)
        into->origin = add_link(frames, (OriginLink){into, into->origin, 0});
    const OriginLink first = *link_of(frames, into->origin);
    if (first.origin != origin && (!first.next || link_of(frames, first.next)->origin != origin)) {
        const uint32_t added = add_link(frames, (OriginLink){NULL, origin, first.next});
        link_of(frames, into->origin)->next = added;
    }
    return starts_chain;
}

static int compare_origins(const void *a, const void *b)
{
    return (int)*(const uint32_t *)a - (int)*(const uint32_t *)b;
}

/* Empty once the method has had its share of this work, as the chains may nest thousands deep. */
static GArray *gather_origins(Frames *frames, uint32_t origin)
{
    GArray *const origins = g_array_new(FALSE, FALSE, sizeof origin);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) chains = g_array_new(FALSE, FALSE, sizeof origin);
    g_array_append_val(chains, origin);
    for (uint32_t done = 0; done < chains->len; done++) {
        for (uint32_t at = g_array_index(chains, uint32_t, done); at;) {
            const OriginLink *const link = link_of(frames, at);
            if (++frames->links_followed > FRAMES_VALUE_LIMIT)
                return g_array_set_size(origins, 0);
            if (g_hash_table_add(seen, GUINT_TO_POINTER(link->origin)))
                g_array_append_val(link->origin < ORIGIN_SEVERAL ? origins : chains, link->origin);
            at = link->next;
        }
    }
    g_array_sort(origins, compare_origins);
    return origins;
}

Origins frames_origins(Frames *frames, const Value *value)
{
    if (value->origin < ORIGIN_SEVERAL)
        return (Origins){&value->origin, 1};
    if (!frames->gathered)
        frames->gathered = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    GArray *origins = g_hash_table_lookup(frames->gathered, GUINT_TO_POINTER(value->origin));
    if (!origins) {
        origins = gather_origins(frames, value->origin);
        g_hash_table_insert(frames->gathered, GUINT_TO_POINTER(value->origin), origins);
    }
    return (Origins){(const void *)origins->data, origins->len};
}

/* The value as it is once past a stack-map frame that declares it so. */
static Value as_declared(Value value, const Value *declared)
{
    if (declared->kind == VALUE_TOP && value.kind != VALUE_TOP) {
        value.flags |= VALUE_DROPPED;
    } else if (declared->kind == VALUE_OBJECT &&
               (value.kind == VALUE_OBJECT || value.kind == VALUE_NULL)) {
        value.kind = VALUE_OBJECT;
        value.name = declared->name;
        value.dimensions = declared->dimensions;
        value.primitive = declared->primitive;
    }
    return value;
}

/* Some values of a join, those that arrive, and those that the stack map declares, if it does. */
typedef struct {
    Value *kept;
    const Value *arriving, *declared;
    uint32_t count, declared_count;
} Row;

static bool merge_row(Frames *frames, const Row *row, bool first)
{
    static const Value UNDECLARED = {0};
    bool changed = first;
    for (uint32_t i = 0; i < row->count; i++) {
        Value *const kept = &row->kept[i];
        if (!first && kept->kind == VALUE_TOP)
            continue;
        Value value = row->arriving[i];
        if (row->declared)
            value = as_declared(value, i < row->declared_count ? &row->declared[i] : &UNDECLARED);
        if (first) {
            *kept = value;
        } else {
            changed |= value_merge(kept, &value);
            changed |= kept->kind != VALUE_TOP && merge_origin(frames, kept, value.origin);
        }
    }
    return changed;
}

/* Whether the stack that arrives can be merged with the one that came before. */
static bool stacks_agree(const Join *join, const Frame *frame)
{
    if (join->frame.depth != frame->depth)
        return false;
    for (uint32_t i = 0; i < frame->depth; i++) {
        Value merged = join->frame.stack[i];
        if (value_merge(&merged, &frame->stack[i]) && merged.kind == VALUE_TOP)
            return false;
    }
    return true;
}

void join_merge(Frames *frames, Join *join, const Frame *frame)
{
    static const Frame UNDECLARED = {0};
    const uint32_t size = frame->local_count + frame->depth;
    const bool first = !join->reached;
    if (!machine_spend(frames, first ? size : 0, size + 1))
        return;

    Frame *const kept = &join->frame;
    if (first) {
        *kept = *frame;
        kept->locals = ARENA_NEW(&frames->arena, Value, size);
        kept->stack = kept->locals + frame->local_count;
        join->reached = true;
    } else if (!stacks_agree(join, frame)) {
        return;
    }
    const Frame *const declared = join->declared ? join->declared : &UNDECLARED;
    const Row locals = {kept->locals, frame->locals, declared->locals, frame->local_count,
                        declared->local_count};
    const Row stack = {kept->stack, frame->stack,
                       declared->depth == frame->depth ? declared->stack : NULL, frame->depth,
                       declared->depth};
    bool changed = frame->before_super && !kept->before_super;
    kept->before_super |= frame->before_super;
    changed |= merge_row(frames, &locals, first);
    changed |= merge_row(frames, &stack, first);
    const size_t position = (size_t)(join - frames->joins);
    frames->pending[position / 64] |= (uint64_t)changed << position % 64;
}
