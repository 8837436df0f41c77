/* The classes that may be loaded for a class although none of its instructions runs. */
#include "classfile/format.h"
#include "classfile/names.h"
#include "program/reach/survey.h"
#include "program/surroundings.h"
#include "program/uses.h"

static void add_load(Reading *reading, const Summary *cls)
{
    const Summary **const recent = &reading->memory->recent[(uintptr_t)cls / 64 % RECENT_COUNT];
    if (cls && *recent != cls)
        ARENA_ADD(&reading->survey->arena, reading->survey->loads, *recent = cls);
}

/* Most are of java.base, which is in use anyway. */
static bool load_named(Slice name, void *reading)
{
    if (name.data && !slice_has_prefix(name, "java/"))
        add_load(reading, class_named(reading, name));
    return false;
}

/* The classes in a descriptor or a signature, which many members may share. */
static void load_types(Reading *reading, uint16_t index)
{
    const Slice types = pool_utf8(reading->cls, index);
    if (!types.data || reading->has_loaded[index])
        return;
    reading->has_loaded[index] = true;
    uses_each_class(types, load_named, reading);
}

typedef struct {
    Viewpoint viewpoint; /* first, as the other answers take this for it */
    Reading *reading;
    bool has_fault;
} Verifying;

static const void *load_for_verifier(void *user, Slice name, CodeSite site G_GNUC_UNUSED,
                                     bool *is_interface)
{
    Verifying *const verifying = user;
    Reading *const reading = verifying->reading;
    const Summary *const cls = class_named(reading, name);
    add_load(reading, cls);
    ARENA_ADD(&reading->survey->arena, reading->survey->verifier_loads, cls);
    verifying->has_fault |= !cls;
    *is_interface = cls && summary_is_interface(cls);
    return cls;
}

static void note_misfit(void *user, CodeSite site G_GNUC_UNUSED, Slice receiver, Slice interface)
{
    Verifying *const verifying = user;
    verifying->has_fault |= viewpoint_misfit(&verifying->viewpoint, receiver, interface) != NULL;
}

static void load_to_verify(Reading *reading)
{
    Verifying verifying = {{reading->reach->loader, reading->own}, reading};
    Surroundings surroundings = surroundings_of(&verifying.viewpoint);
    surroundings.load = load_for_verifier;
    surroundings.calls_interface = note_misfit;
    if (!format_check(reading->cls, surroundings.release, &(Refusal){0}))
        return;
    g_autoptr(Verifier) verifier = verifier_new(reading->cls, &surroundings);
    SkimMember method;
    for (SkimList list = skim_class(reading->cls).methods;
         skim_next_member(reading->cls, &list, &method);)
        verifying.has_fault |= verifier_run(verifier, &method) != NULL;
    Survey *const survey = reading->survey;
    ARENA_ADD(&survey->arena, survey->verifier_loads, NULL);
    if (verifying.has_fault)
        survey->verifier_loads.count = 0;
}

static void load_for_attributes(Reading *reading, SkimList list)
{
    const ClassFile *const cls = reading->cls;
    for (SkimAttribute attribute; skim_next_attribute(cls, &list, &attribute);) {
        const Slice body = attribute.body;
        if (body.length >= 2 && slice_is(attribute.name, "Signature")) {
            load_types(reading, read_u2(body.data));
        } else if (slice_is(attribute.name, "Exceptions")) {
            const Slice rows = skim_rows(body, 2);
            for (uint32_t at = 0; at < rows.length; at += 2)
                load_named(pool_class_name(cls, read_u2(rows.data + at)), reading);
        } else if (body.length >= 2 && slice_is(attribute.name, "EnclosingMethod")) {
            load_named(pool_class_name(cls, read_u2(body.data)), reading);
        }
    }
}

/* The launcher, serialisation and frameworks reflect on classes that no code names to them. */
static void load_for_declarations(Reading *reading)
{
    const ClassFile *const cls = reading->cls;
    const Skim skim = skim_class(cls);
    SkimList lists[] = {skim.fields, skim.methods};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (SkimMember member; skim_next_member(cls, &lists[i], &member);) {
            load_types(reading, member.descriptor_index);
            load_for_attributes(reading, member.attributes);
        }
    }
    load_for_attributes(reading, skim.attributes);
    load_named(reading->own->ties->nest_host, reading);
}

static bool is_within(Slice inner, Slice outer)
{
    return inner.length > outer.length && inner.data[outer.length] == '$' &&
           memcmp(inner.data, outer.data, outer.length) == 0;
}

/* What the JDK's classes load is not known, so naming one counts: it may ask for services. */
static void load_for_entry(Reading *reading, Slice name)
{
    Loader *const loader = reading->reach->loader;
    if (slice_has_prefix(name, "java/") || is_within(reading->own->name, name)) {
        add_load(reading, class_named(reading, name));
    } else if (is_within(name, reading->own->name)) {
        aim_at_class(reading, name, FACT_LOADED, HOP_LOAD);
    } else {
        g_autofree char *terminated = slice_dup(name);
        if (loader_locates_in_jdk(loader, terminated))
            add_load(reading, class_named(reading, name));
    }
}

void read_loads(Reading *reading)
{
    const ClassFile *const cls = reading->cls;
    const uint32_t first = reading->survey->aims.count;
    for (uint32_t index = 1; index < cls->pool_readable; index++) {
        const Slice name = pool_class_name(cls, index);
        if (name.data)
            load_for_entry(reading, name);
    }
    add_steps(reading, first, reading->survey->aims.count, NO_PC, -FACT_NAMED);
    for (uint32_t index = 1; reading->has_annotations && index < cls->pool_readable; index++) {
        if (slice_has_prefix(pool_utf8(cls, index), "L"))
            load_types(reading, (uint16_t)index);
    }
    load_for_declarations(reading);
    load_to_verify(reading);
}
