/* Which methods a virtual call can run: those that the instantiated subtypes select. */
#include "program/ancestry.h"
#include "program/reach/graph.h"
#include "program/resolve.h"

enum { INSTANCES_A_TURN = 64, TRIES_A_TURN = 2048 };

/* Pointers that a thread has added to its turn's text. */
typedef struct {
    size_t start, count;
} Found;

static void found_add(Found *found, GString *text, const void *item)
{
    found->start = found->count++ == 0 ? text->len : found->start;
    g_string_append_len(text, (const char *)&item, sizeof item);
}

static const void *found_at(Found found, const GString *text, size_t index)
{
    const void *item = NULL;
    memcpy((void *)&item, text->str + found.start + index * sizeof item, sizeof item);
    return item;
}

/* Adds the program's own method that a call runs on that class, unless it is the last one added. */
static void add_selected(Loader *loader, const Summary *cls, const SummaryMember *method,
                         Found *found, GString *text)
{
    const Selection selection = resolve_select(loader, cls, method);
    if (selection.status == SELECT_FOUND && !member_owner(selection.method)->in_jdk &&
        (found->count == 0 || found_at(*found, text, found->count - 1) != selection.method))
        found_add(found, text, selection.method);
}

typedef struct {
    const ClassState *state;
    Found supertypes, callbacks;
} Instance;

static bool is_for_serialization(const SummaryMember *method)
{
    const Slice name = member_name(method);
    return slice_has_prefix(name, "readObject") || slice_is(name, "writeObject") ||
           slice_is(name, "readResolve") || slice_is(name, "writeReplace") ||
           slice_is(name, "<init>");
}

/* Where a supertype is missing, any method may override one of that. */
static void find_callbacks(Loader *loader, const Ancestry *ancestry, Found *found, GString *text)
{
    const Summary *const cls = ancestry->items[0].summary;
    const bool is_serializable = ancestry_find(ancestry, slice_of("java/io/Serializable"));
    for (const Ancestor *at = ancestry->items; at < ancestry->items + ancestry->count; at++) {
        const Summary *const type = at->summary;
        const bool serializes = is_serializable && at->is_superclass && type && !type->in_jdk;
        if (!type || !(type->in_jdk || ancestry->missing || serializes))
            continue;
        for (const SummaryMember *method = type->members + type->field_count;
             method < type->members + type->member_count; method++) {
            if (serializes && is_for_serialization(method) &&
                (*member_name(method).data != '<' || slice_is(member_descriptor(method), "()V")))
                found_add(found, text, method);
            else if (summary_member_is_virtual(method) &&
                     (type->in_jdk ? !(method->flags & ACC_FINAL) : ancestry->missing != NULL))
                add_selected(loader, cls, method, found, text);
        }
    }
}

static void look_at_instances(const Turn *turn, void *user)
{
    const Reach *const reach = user;
    for (size_t i = 0; i < turn->count; i++) {
        Instance *const instance = (Instance *)turn->results + i;
        instance->state = reach->instances->pdata[turn->first + i];
        g_auto(Ancestry) ancestry = ancestry_of(reach->loader, instance->state->summary);
        for (uint32_t k = 0; k < ancestry.count; k++) {
            if (ancestry.items[k].summary && !ancestry.items[k].summary->in_jdk)
                found_add(&instance->supertypes, turn->text, ancestry.items[k].summary);
        }
        find_callbacks(reach->loader, &ancestry, &instance->callbacks, turn->text);
    }
}

static bool add_instance(void *result, const GString *text, void *user)
{
    Reach *const reach = user;
    const Instance *const instance = result;
    for (size_t i = 0; i < instance->supertypes.count; i++) {
        ClassState *const type = class_state(reach, found_at(instance->supertypes, text, i));
        ARENA_ADD(&reach->arena, type->instances, instance->state->summary);
        if (!type->has_news)
            g_ptr_array_add(reach->receivers, type);
        type->has_news = true;
    }
    for (size_t i = 0; i < instance->callbacks.count; i++)
        lead_to(reach, instance->state->facts + FACT_INSTANTIATED,
                (Aim){found_at(instance->callbacks, text, i), NULL, FACT_METHOD, HOP_CALLBACK});
    return true;
}

/* One call, on the instances that it has not been tried on. */
typedef struct {
    const SummaryMember *method;
    const Summary *const *instances;
    uint32_t fact, count;
} Trial;

typedef struct {
    Reach *reach;
    GArray *trials;
} Trying;

typedef struct {
    uint32_t fact;
    Found methods;
} Outcome;

static size_t measure_trials(size_t first, void *user)
{
    const GArray *const trials = ((const Trying *)user)->trials;
    size_t end = first;
    for (size_t tries = 0; end < trials->len && tries < TRIES_A_TURN; end++)
        tries += g_array_index(trials, Trial, end).count;
    return MAX(end - first, 1);
}

static void try_calls(const Turn *turn, void *user)
{
    const Trying *const trying = user;
    for (size_t i = 0; i < turn->count; i++) {
        const Trial trial = g_array_index(trying->trials, Trial, turn->first + i);
        Outcome *const outcome = (Outcome *)turn->results + i;
        outcome->fact = trial.fact;
        for (uint32_t k = 0; k < trial.count; k++)
            add_selected(trying->reach->loader, trial.instances[k], trial.method, &outcome->methods,
                         turn->text);
    }
}

static bool add_outcome(void *result, const GString *text, void *user)
{
    Reach *const reach = ((Trying *)user)->reach;
    const Outcome *const outcome = result;
    for (size_t i = 0; i < outcome->methods.count; i++) {
        const Aim aim = {found_at(outcome->methods, text, i), NULL, FACT_METHOD};
        const uint32_t id = fact_for(reach, aim);
        if (fact_at(reach, id)->parent == outcome->fact)
            continue;
        fact_at(reach, id)->parent = outcome->fact;
        ARENA_ADD(&reach->arena, fact_at(reach, outcome->fact)->leads, ((Lead){id, NO_PC}));
        mark_reached(reach, id);
    }
    return true;
}

bool dispatch_calls(Reach *reach, Crew *crew)
{
    if (!crew_map(crew, &(OrderedMap){reach->instances->len, sizeof(Instance),
                                      .work = look_at_instances, .deliver = add_instance,
                                      .user = reach, .turn_items = INSTANCES_A_TURN}))
        return false;
    g_ptr_array_set_size(reach->instances, 0);
    g_autoptr(GArray) trials = g_array_new(FALSE, FALSE, sizeof(Trial));
    for (uint32_t i = 0; i < reach->receivers->len; i++) {
        ClassState *const type = reach->receivers->pdata[i];
        type->has_news = false;
        for (uint32_t k = 0; k < type->calls.count; k++) {
            Call *const call = &type->calls.items[k];
            if (call->tried < type->instances.count)
                g_array_append_val(trials, ((Trial){fact_at(reach, call->fact)->subject,
                                                    type->instances.items + call->tried, call->fact,
                                                    type->instances.count - call->tried}));
            call->tried = type->instances.count;
        }
    }
    g_ptr_array_set_size(reach->receivers, 0);
    return crew_map(crew, &(OrderedMap){trials->len, sizeof(Outcome), measure_trials, try_calls,
                                        add_outcome, NULL, &(Trying){reach, trials}});
}
