/* What follows from a fact, apart from what the code says. */
#include "input/resource.h"
#include "program/reach/graph.h"

typedef struct {
    Reach *reach;
    uint32_t from;
    HopKind hop;
} Leading;

static void add_lead(Aim aim, void *data)
{
    const Leading *const leading = data;
    aim.hop = (uint8_t)MAX(aim.hop, leading->hop);
    lead_to(leading->reach, leading->from, aim);
}

static void lead_to_class(Reach *reach, uint32_t from, const Summary *cls, FactKind kind)
{
    if (cls)
        lead_to(reach, from, (Aim){cls, NULL, (uint8_t)kind, HOP_LOAD});
}

static bool has_default_method(const Summary *cls)
{
    for (uint32_t i = cls->field_count; i < cls->member_count; i++) {
        if (!(cls->members[i].flags & (ACC_ABSTRACT | ACC_STATIC)))
            return true;
    }
    return false;
}

/* JVMS 5.3.5, 5.4 and 5.5: what happens to a class happens to its supertypes first. */
static void lead_to_supertypes(Reach *reach, uint32_t id, const Summary *cls, FactKind kind)
{
    for (uint32_t i = 0; i < summary_supertype_count(cls); i++) {
        const Summary *const super = loader_supertype(reach->loader, cls, i);
        const bool is_spared = kind == FACT_INITIALIZED && super && summary_is_interface(super) &&
                               super->interfaces.count == 0 && !has_default_method(super);
        if (!is_spared)
            lead_to_class(reach, id, super, kind);
    }
}

static void lead_to_members(Reach *reach, uint32_t id, const Summary *cls)
{
    if (summary_is_interface(cls) || !(cls->flags & ACC_ABSTRACT))
        lead_to_class(reach, id, cls, FACT_INSTANTIATED);
    for (const SummaryMember *method = cls->members + cls->field_count;
         method < cls->members + cls->member_count; method++) {
        if (!(method->flags & ACC_ABSTRACT))
            lead_to(reach, id, (Aim){method, NULL, FACT_METHOD, HOP_REFLECTION});
        if (summary_member_is_virtual(method) && !(cls->flags & ACC_FINAL))
            lead_to(reach, id, (Aim){method, cls, FACT_CALL, HOP_REFLECTION});
    }
}

static void apply_to_class(Reach *reach, uint32_t id, FactKind kind, ClassState *state)
{
    const Summary *const cls = state->summary;
    if (kind != FACT_LOADED)
        lead_to_class(reach, id, cls,
                      kind == FACT_ANNOTATED ? FACT_LINKED : MIN(kind - 1, FACT_INITIALIZED));
    if (kind == FACT_INSTANTIATED || kind == FACT_NAMED)
        lead_to_class(reach, id, cls, FACT_ANNOTATED);
    else if (!cls->in_jdk)
        lead_to_supertypes(reach, id, cls, kind);

    const SummaryMember *const initializer =
        kind == FACT_INITIALIZED ? summary_member(cls, true, slice_of("<clinit>"), (Slice){NULL, 0})
                                 : NULL;
    if (initializer)
        lead_to(reach, id, (Aim){initializer, NULL, FACT_METHOD, HOP_INITIALIZER});
    if (kind == FACT_LOADED)
        resources_each_service(reach->resources, cls, add_lead, &(Leading){reach, id, HOP_SERVICE});
    else if (kind == FACT_LINKED)
        g_ptr_array_add(reach->linked, state);
    else if (kind == FACT_INSTANTIATED)
        g_ptr_array_add(reach->instances, state);
    else if (kind == FACT_NAMED)
        lead_to_members(reach, id, cls);
}

static void read_resource(Reach *reach, uint32_t id, const Entry *entry)
{
    resources_each_in_file(
        reach->resources, entry, add_lead,
        &(Leading){reach, id, resource_service(entry).data ? HOP_SERVICE : HOP_REFLECTION});
}

static void add_call(Reach *reach, uint32_t id)
{
    ClassState *const receiver =
        (ClassState *)fact_at(reach, fact_at(reach, id)->leads.items[0].to)->subject;
    ARENA_ADD(&reach->arena, receiver->calls, ((Call){id}));
    if (!receiver->has_news)
        g_ptr_array_add(reach->receivers, receiver);
    receiver->has_news = true;
}

void apply_rules(Reach *reach, uint32_t id)
{
    const Fact fact = *fact_at(reach, id);
    if (fact.kind < FACTS_A_CLASS)
        apply_to_class(reach, id, fact.kind, (ClassState *)fact.subject);
    else if (fact.kind == FACT_CALL)
        add_call(reach, id);
    else if (fact.kind == FACT_RESOURCE)
        read_resource(reach, id, fact.subject);
    else if (fact.kind == FACT_METHOD && fact.leads.count == 0)
        mark_reached(reach, fact_for(reach, (Aim){member_owner(fact.subject), NULL, FACT_LINKED}));
}

void apply_words(Reach *reach)
{
    for (uint32_t i = 0; i < reach->linked->len && g_hash_table_size(reach->words) > 0; i++) {
        const ClassState *const state = reach->linked->pdata[i];
        const Summary *const cls = state->summary;
        for (uint32_t k = 0; state->methods && k < cls->member_count - cls->field_count; k++) {
            const SummaryMember *const method = &cls->members[cls->field_count + k];
            if (!state->methods[k] || fact_at(reach, state->methods[k])->is_reached)
                continue;
            const Slice name = member_name(method);
            const uint32_t word = GPOINTER_TO_UINT(g_hash_table_lookup(reach->words, &name));
            if (word && fact_at(reach, word)->is_reached)
                lead_to(reach, word, (Aim){method, NULL, FACT_METHOD, HOP_REFLECTION});
        }
    }
}
