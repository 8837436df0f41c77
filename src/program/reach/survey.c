/* What the code and the annotations of one class lead to. The threads read and resolve; the graph
 * is changed only as their results are delivered. */
#include "program/reach/survey.h"

#include "classfile/names.h"
#include "input/open_class.h"
#include "program/ancestry.h"

enum { CLASSES_A_TURN = 8 };

typedef struct {
    Reach *reach;
    ClassState *const *classes;
    Memory *memories; /* by thread */
} Surveying;

void add_aim(Aim aim, void *reading)
{
    Survey *const survey = ((Reading *)reading)->survey;
    ARENA_ADD(&survey->arena, survey->aims, aim);
}

const Summary *class_named(const Reading *reading, Slice name)
{
    return !name.data                              ? NULL
           : slice_equal(name, reading->own->name) ? reading->own
                                                   : loader_find(reading->reach->loader, name);
}

void aim_at_class(Reading *reading, Slice name, FactKind kind, HopKind hop)
{
    const Summary *const cls = class_named(reading, name_element(name));
    if (cls && !cls->in_jdk)
        add_aim((Aim){cls, NULL, (uint8_t)kind, (uint8_t)hop}, reading);
}

void add_steps(Reading *reading, uint32_t first, uint32_t end, uint32_t pc, int32_t cause)
{
    Survey *const survey = reading->survey;
    for (uint32_t aim = first; aim < end; aim++)
        ARENA_ADD(&survey->arena, survey->steps, ((Step){aim, cause, (uint16_t)pc}));
}

static bool is_reflective_name(Slice name)
{
    return slice_has_prefix(name, "getMethod") || slice_has_prefix(name, "getDeclaredMethod") ||
           slice_is(name, "findVirtual") || slice_is(name, "findStatic");
}

static void note_habits(Reading *reading)
{
    const ClassFile *const cls = reading->cls;
    for (uint32_t index = 1; index < cls->pool_readable; index++) {
        const Slice text = pool_utf8(cls, index);
        const uint8_t first = text.length > 0 ? *text.data : 0;
        if (slice_is(text, "forName") || slice_is(text, "loadClass"))
            reading->loads_by_name = true;
        else if (first == 'g' || first == 'f')
            reading->uses_reflection |= is_reflective_name(text);
        else if (first == 'R' || first == 'A')
            reading->has_annotations |=
                slice_has_prefix(text, "RuntimeVisible") || slice_is(text, "AnnotationDefault");
    }
}

/* Here, on any thread, rather than in the rules, which one thread applies while the rest wait. */
static void read_supertypes(Loader *loader, const Summary *cls)
{
    if (!cls->in_jdk && !loader_has_linked(cls)) {
        Ancestry ancestry = ancestry_of(loader, cls);
        ancestry_clear(&ancestry);
    }
}

static void read_class(const Reach *reach, Memory *memory, Survey *survey)
{
    const Summary *const own = survey->state->summary;
    g_auto(OpenClass) open = {loader_take_bytes(reach->loader, own->entry)};
    if (open.bytes)
        open.cls = class_open(slice_of_bytes(open.bytes).data, slice_of_bytes(open.bytes).length);
    else if (!open_class(own->entry, &open))
        return;
    g_autofree Known *known = g_new0(Known, USES_AN_ENTRY * ((size_t)open.cls->pool_readable + 1));
    g_autofree bool *has_loaded = g_new0(bool, open.cls->pool_readable + 1U);
    Reading reading = {reach, memory, survey, own, open.cls, known, has_loaded};
    survey->is_noted = !reach->test || reach->test(open.cls, reach->test_data);
    note_habits(&reading);
    read_methods(&reading);
    read_loads(&reading);
    if (reading.has_annotations)
        read_annotated(&reading);
    for (uint32_t i = 0; i < survey->loads.count; i++)
        read_supertypes(reach->loader, survey->loads.items[i]);
    for (uint32_t i = 0; i < survey->aims.count; i++) {
        if (survey->aims.items[i].kind < FACTS_A_CLASS)
            read_supertypes(reach->loader, survey->aims.items[i].subject);
    }
}

static void work(const Turn *turn, void *user)
{
    const Surveying *const surveying = user;
    for (size_t i = 0; i < turn->count; i++) {
        Survey *const survey = (Survey *)turn->results + i;
        survey->state = surveying->classes[turn->first + i];
        read_class(surveying->reach, &surveying->memories[turn->thread], survey);
    }
}

/* Gives a fact the leads of a run of steps. */
static void add_leads(Reach *reach, uint32_t id, const Survey *survey, const Step *steps,
                      uint32_t count, uint32_t *facts)
{
    Lead *const leads = ARENA_NEW(&reach->arena, Lead, count + fact_at(reach, id)->leads.count);
    for (uint32_t i = 0; i < count; i++) {
        const Aim aim = survey->aims.items[steps[i].aim];
        uint32_t *const to = &facts[steps[i].aim];
        *to = *to ? *to : fact_for(reach, aim);
        leads[i] = (Lead){*to, steps[i].pc, aim.hop};
        if (fact_at(reach, id)->is_reached)
            mark_reached(reach, *to);
    }
    Fact *const fact = fact_at(reach, id);
    for (uint32_t i = 0; i < fact->leads.count; i++)
        leads[count + i] = fact->leads.items[i];
    fact->leads.items = leads;
    fact->leads.room = fact->leads.count += count;
}

static bool deliver(void *result, const GString *text G_GNUC_UNUSED, void *user)
{
    Reach *const reach = ((Surveying *)user)->reach;
    Survey *const survey = result;
    if (!survey->state)
        return false;
    const Summary *const own = survey->state->summary;
    const Step *const steps = survey->steps.items;
    survey->state->is_noted = survey->is_noted;
    const size_t size = survey->verifier_loads.count * sizeof(Summary *);
    if (size > 0)
        survey->state->verifier_loads =
            memcpy(arena_alloc(&reach->arena, size), survey->verifier_loads.items, size);
    uint32_t *const facts = ARENA_NEW0(&survey->arena, uint32_t, survey->aims.count);
    for (uint32_t i = 0; i < survey->loads.count; i++)
        lead_to(reach, survey->state->facts + FACT_LINKED,
                (Aim){survey->loads.items[i], NULL, FACT_LOADED, HOP_LOAD});
    for (uint32_t first = 0, end = 0; first < survey->steps.count; first = end) {
        while (end < survey->steps.count && steps[end].cause == steps[first].cause)
            end++;
        const int32_t cause = steps[first].cause;
        const uint32_t id =
            cause < 0 ? survey->state->facts + (uint32_t)-cause
                      : fact_for(reach, (Aim){&own->members[own->field_count + (uint32_t)cause],
                                              NULL, FACT_METHOD});
        add_leads(reach, id, survey, steps + first, end - first, facts);
    }
    return true;
}

static void clear(void *result, void *user G_GNUC_UNUSED)
{
    arena_clear(&((Survey *)result)->arena);
}

bool survey_classes(Reach *reach, Crew *crew, ClassState *const *classes, uint32_t count)
{
    g_autofree Memory *memories = g_new0(Memory, crew_size(crew));
    return crew_map(crew, &(OrderedMap){count, sizeof(Survey), NULL, work, deliver, clear,
                                        &(Surveying){reach, classes, memories}, CLASSES_A_TURN});
}
