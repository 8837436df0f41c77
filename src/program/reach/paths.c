/* Shortest paths, by Dial's buckets. */
#include "program/reach/graph.h"

/* A call with very many targets, such as of Function.apply, is hardly likely to run a given one. */
enum { COST_OF_A_GUESS = 1000, COST_OF_A_CROWD = 100, CROWD = 64 };

static uint32_t cost_of(const Reach *reach, const Fact *from, Lead lead)
{
    const bool is_guess = lead.hop >= HOP_CALLBACK && lead.hop != HOP_ENTRY;
    const bool is_crowd = from->kind == FACT_CALL && from->leads.count > CROWD;
    return (fact_at(reach, lead.to)->kind == FACT_METHOD) + (is_guess   ? COST_OF_A_GUESS
                                                             : is_crowd ? COST_OF_A_CROWD
                                                                        : 0);
}

/* No lead costs more than there are buckets, so those can be used in a ring. */
typedef struct {
    GArray *buckets[COST_OF_A_GUESS + 2];
    size_t count;
} Waiting;

static GArray *bucket_for(Waiting *waiting, uint32_t distance)
{
    GArray **const bucket = &waiting->buckets[distance % G_N_ELEMENTS(waiting->buckets)];
    return *bucket ? *bucket : (*bucket = g_array_new(FALSE, TRUE, sizeof(uint32_t)));
}

static void visit_leads(Reach *reach, uint32_t id, Waiting *waiting)
{
    const Fact *const fact = fact_at(reach, id);
    for (uint32_t i = 0; i < fact->leads.count; i++) {
        const Lead lead = fact->leads.items[i];
        Fact *const next = fact_at(reach, lead.to);
        const uint64_t distance = (uint64_t)fact->distance + cost_of(reach, fact, lead);
        if (MIN(distance, INT32_MAX) >= next->distance)
            continue;
        next->distance = (uint32_t)MIN(distance, INT32_MAX);
        next->parent = id;
        next->pc = lead.pc;
        next->hop = lead.hop;
        g_array_append_val(bucket_for(waiting, next->distance), lead.to);
        waiting->count++;
    }
}

/* Facts lie far apart. Fetches those that come soon in a bucket, and then their leads' ends. */
static void look_ahead(const Reach *reach, const GArray *bucket, uint32_t at)
{
    enum { STEP = 4 };
    const uint32_t *const ids = &g_array_index(bucket, uint32_t, at);
    if (at + 3 * STEP >= bucket->len)
        return;
    __builtin_prefetch(fact_at(reach, ids[3 * STEP]));
    __builtin_prefetch(fact_at(reach, ids[2 * STEP])->leads.items);
    const Fact *const soon = fact_at(reach, ids[STEP]);
    for (uint32_t i = 0; i < soon->leads.count; i++)
        __builtin_prefetch(&fact_at(reach, soon->leads.items[i].to)->distance);
}

void find_paths(Reach *reach)
{
    Waiting waiting = {.count = 1};
    for (uint32_t id = 1; id < reach->facts->len; id++)
        fact_at(reach, id)->distance = UINT32_MAX;
    g_array_set_size(bucket_for(&waiting, 0), 1);
    for (uint32_t distance = 0; waiting.count > 0; distance++) {
        GArray *const bucket = bucket_for(&waiting, distance);
        for (uint32_t i = 0; i < bucket->len; i++, waiting.count--) {
            look_ahead(reach, bucket, i);
            if (fact_at(reach, g_array_index(bucket, uint32_t, i))->distance == distance)
                visit_leads(reach, g_array_index(bucket, uint32_t, i), &waiting);
        }
        g_array_set_size(bucket, 0);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(waiting.buckets); i++)
        g_clear_pointer(&waiting.buckets[i], g_array_unref);
}

static bool has_path(const Reach *reach, uint32_t id)
{
    return id != 0 && fact_at(reach, id)->distance != UINT32_MAX;
}

/* For a class, the way by which it comes to run tells more than that by which it is loaded. */
static uint32_t fact_of(const Reach *reach, const Entry *entry, int32_t position)
{
    const ClassState *const state = g_hash_table_lookup(reach->classes, entry);
    if (!state)
        return GPOINTER_TO_UINT(g_hash_table_lookup(reach->read, entry));
    if (state->summary->in_jdk)
        return 0;
    if (position >= 0)
        return state->methods && (uint32_t)position <
                                     state->summary->member_count - state->summary->field_count
                   ? state->methods[position]
                   : 0;
    uint32_t id = state->facts + FACT_INITIALIZED;
    while (id > state->facts && !has_path(reach, id))
        id--;
    return id;
}

Reached reach_of_class(const Reach *reach, const Entry *entry)
{
    const uint32_t id = fact_of(reach, entry, -1);
    return !has_path(reach, id) || fact_at(reach, id)->kind == FACT_RESOURCE ? REACHED_NOT
           : fact_at(reach, id)->kind == FACT_LOADED                         ? REACHED_LOADED
                                                                             : REACHED_LINKED;
}

bool reach_has_noted(const Reach *reach, const Entry *entry)
{
    const ClassState *const state = g_hash_table_lookup(reach->classes, entry);
    return state && state->is_noted;
}

const Summary *const *reach_verifier_loads(const Reach *reach, const Entry *entry)
{
    const ClassState *const state = g_hash_table_lookup(reach->classes, entry);
    return state ? state->verifier_loads : NULL;
}

int32_t reach_distance(const Reach *reach, const Entry *entry, int32_t position)
{
    const uint32_t id = fact_of(reach, entry, position);
    return has_path(reach, id) ? (int32_t)fact_at(reach, id)->distance : REACH_NEVER;
}

static ReachHop hop_for(const Fact *fact, int32_t pc)
{
    if (fact->kind == FACT_RESOURCE)
        return (ReachHop){HOP_NONE, fact->subject, .pc = pc};
    const bool is_method = fact->kind == FACT_METHOD;
    const Summary *const cls =
        is_method ? member_owner(fact->subject) : ((const ClassState *)fact->subject)->summary;
    return (ReachHop){HOP_NONE, cls->entry, cls, is_method ? fact->subject : NULL, pc};
}

GArray *reach_path(const Reach *reach, const Entry *entry, int32_t position, int32_t pc)
{
    GArray *const hops = g_array_new(FALSE, FALSE, sizeof(ReachHop));
    const uint32_t last = fact_of(reach, entry, position);
    for (uint32_t id = last; has_path(reach, id); id = fact_at(reach, id)->parent) {
        const Fact *const fact = fact_at(reach, id);
        const bool is_first = fact->parent == 0 && fact->kind < FACTS_A_CLASS;
        if (id == last || is_first || fact->kind == FACT_METHOD || fact->kind == FACT_RESOURCE)
            g_array_append_val(hops, ((ReachHop[]){hop_for(fact, pc)})[0]);
        ReachHop *const hop = &g_array_index(hops, ReachHop, hops->len - 1);
        hop->kind = MAX(hop->kind, (HopKind)fact->hop);
        pc = fact->pc == NO_PC ? -1 : fact->pc;
    }
    /* That one of its methods runs says as much. */
    if (position < 0 && hops->len > 1 &&
        g_array_index(hops, ReachHop, 0).cls == g_array_index(hops, ReachHop, 1).cls)
        g_array_remove_index(hops, 0);
    for (ReachHop *low = (ReachHop *)(void *)hops->data, *high = low + hops->len;
         hops->len > 0 && low < --high; low++) {
        const ReachHop other = *low;
        *low = *high;
        *high = other;
    }
    return hops;
}
