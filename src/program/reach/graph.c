#include "program/reach/graph.h"

static uint32_t fact_new(Reach *reach, FactKind kind, const void *subject)
{
    const Fact fact = {subject, .kind = (uint8_t)kind};
    g_array_append_val(reach->facts, fact);
    return reach->facts->len - 1;
}

ClassState *class_state(Reach *reach, const Summary *summary)
{
    if (summary->number >= reach->states->len)
        g_ptr_array_set_size(reach->states, (int)summary->number + 1);
    ClassState *state = reach->states->pdata[summary->number];
    if (state)
        return state;
    state = reach->states->pdata[summary->number] = ARENA_NEW(&reach->arena, ClassState, 1);
    *state = (ClassState){summary, reach->facts->len};
    for (FactKind kind = 0; kind < (summary->in_jdk ? FACT_LINKED : FACTS_A_CLASS); kind++)
        fact_new(reach, kind, state);
    g_hash_table_insert(reach->classes, (void *)summary->entry, state);
    return state;
}

static uint32_t method_fact(Reach *reach, const SummaryMember *method)
{
    const Summary *const owner = member_owner(method);
    ClassState *const state = class_state(reach, owner);
    if (!state->methods)
        state->methods =
            ARENA_NEW0(&reach->arena, uint32_t, owner->member_count - owner->field_count);
    uint32_t *const id = &state->methods[summary_member_position(method)];
    if (!*id)
        *id = fact_new(reach, FACT_METHOD, method);
    return *id;
}

/* A call's subject is its method, and its first lead goes to the type that it is made through. */
static uint32_t call_fact(Reach *reach, Aim aim)
{
    ClassState *const state = class_state(reach, aim.receiver);
    if (!state->call_facts)
        state->call_facts = g_hash_table_new(NULL, NULL);
    uint32_t id = GPOINTER_TO_UINT(g_hash_table_lookup(state->call_facts, aim.subject));
    if (id)
        return id;
    id = fact_new(reach, FACT_CALL, aim.subject);
    ARENA_ADD(&reach->arena, fact_at(reach, id)->leads, ((Lead){state->facts, NO_PC, HOP_LOAD}));
    g_hash_table_insert(state->call_facts, (void *)aim.subject, GUINT_TO_POINTER(id));
    return id;
}

static uint32_t keyed_fact(Reach *reach, Aim aim)
{
    GHashTable *const table = aim.kind == FACT_WORD ? reach->words : reach->read;
    uint32_t id = GPOINTER_TO_UINT(g_hash_table_lookup(table, aim.subject));
    if (id)
        return id;
    void *const key =
        aim.kind == FACT_WORD ? slice_copy(*(const Slice *)aim.subject) : (void *)aim.subject;
    id = fact_new(reach, aim.kind, key);
    g_hash_table_insert(table, key, GUINT_TO_POINTER(id));
    return id;
}

uint32_t fact_for(Reach *reach, Aim aim)
{
    if (aim.kind < FACTS_A_CLASS) {
        const Summary *const cls = aim.subject;
        return class_state(reach, cls)->facts + (cls->in_jdk ? FACT_LOADED : aim.kind);
    }
    if (aim.kind == FACT_METHOD)
        return method_fact(reach, aim.subject);
    return aim.kind == FACT_CALL ? call_fact(reach, aim) : keyed_fact(reach, aim);
}

void mark_reached(Reach *reach, uint32_t id)
{
    Fact *const fact = fact_at(reach, id);
    if (!fact->is_reached)
        g_array_append_val(reach->queue, id);
    fact->is_reached = true;
}

void lead_to(Reach *reach, uint32_t from, Aim aim)
{
    const uint32_t id = fact_for(reach, aim);
    /* One way to a class that is only loaded is enough, and there would be millions. */
    if (fact_at(reach, id)->kind == FACT_LOADED && fact_at(reach, id)->is_reached)
        return;
    ARENA_ADD(&reach->arena, fact_at(reach, from)->leads, ((Lead){id, NO_PC, aim.hop}));
    mark_reached(reach, id);
}
