#include "record/classes.h"

#include "classfile/format.h"
#include "classfile/mutf8.h"
#include "input/entry.h"
#include "program/surroundings.h"
#include "record/probes.h"

static Slice top_level_name(Slice name)
{
    const Slice simple = slice_tail(name, '/');
    const uint8_t *const dollar = memchr(simple.data, '$', simple.length);
    return dollar && dollar > simple.data ? (Slice){name.data, (uint32_t)(dollar - name.data)}
                                          : name;
}

Slice classes_platform_name(const SummaryMember *method)
{
    const Summary *const owner = member_owner(method);
    return owner->in_jdk || owner->module.data || slice_has_prefix(owner->name, "java/")
               ? top_level_name(owner->name)
               : slice_of("");
}

/* The method's own class counts even if it is shadowed, or no input. */
static const Entry *find_entry(Loader *loader, const SummaryMember *method, Slice name)
{
    const Summary *const owner = member_owner(method);
    if (slice_equal(name, owner->name))
        return owner->entry;
    if (slice_equal(top_level_name(name), top_level_name(owner->name)))
        return loader_find_beside(loader, owner->entry, name);
    const Summary *const found = loader_find(loader, name);
    if (!found)
        return loader_find_beside(loader, owner->entry, name);
    const bool is_beside = owner->entry->container->kind == CONTAINER_FILE &&
                           found->entry->container->kind <= CONTAINER_DIRECTORY;
    return !found->in_jdk &&
                   (loader_is_input(loader, found->entry) || entry_overlay(found->entry) ||
                    found->entry->container == owner->entry->container || is_beside)
               ? found->entry
               : NULL;
}

/* Probes in a class that a JVM refuses would only move the place that its error names. */
static bool is_sound(Loader *loader, const RunClass *owner)
{
    Refusal refusal;
    Viewpoint viewpoint = {loader, loader_summarize(loader, owner->entry, owner->cls)};
    if (!viewpoint.self ||
        !format_check(owner->cls, inputs_release(loader_inputs(loader)), &refusal))
        return false;
    const Surroundings surroundings = surroundings_of(&viewpoint);
    g_autoptr(Verifier) verifier = verifier_new(owner->cls, &surroundings);
    SkimList methods = skim_class(owner->cls).methods;
    for (SkimMember method; skim_next_member(owner->cls, &methods, &method);) {
        const Rejection *const rejection = verifier_run(verifier, &method);
        if (rejection && rejection->kind != REJECTED_LIMIT)
            return false;
    }
    return true;
}

/* The class's methods are the recording's from `first` on. */
static GBytes *instrument(Recording *run, Loader *loader, uint32_t first, uint32_t limit)
{
    const RunClass *const owner = run->classes->pdata[run->classes->len - 1];
    g_autoptr(Draft) draft = draft_new(owner->cls);
    draft->loader = loader;
    draft->entry = owner->entry;
    for (uint32_t i = first; i < run->methods->len; i++) {
        RunMethod *const method = run->methods->pdata[i];
        g_autoptr(Body) body = body_new(owner->cls, method->member.node, FRAMES_WITH_STACK_MAPS);
        if (!body)
            continue;
        const bool fits =
            !frames_refusal(body->frames) && limit > 0 && instrument_method(draft, body, i, limit);
        method->why_skipped = fits        ? NULL
                              : limit > 0 ? "it is too large to record"
                                          : "its class cannot be instrumented";
        if (!fits)
            instrument_skipped(draft, &method->member, i);
    }
    return draft_finish(draft);
}

GBytes *classes_serve(Recording *run, Loader *loader, const SummaryMember *method, Slice name)
{
    const Entry *const entry = find_entry(loader, method, name);
    g_auto(EntryData) data = {0};
    if (!entry || !entry_read(entry, &data, NULL))
        return NULL;
    RunClass *const owner = ARENA_NEW(&run->arena, RunClass, 1);
    *owner = (RunClass){entry, g_bytes_ref(data.bytes), class_open_bytes(data.bytes)};
    g_ptr_array_add(run->classes, owner);
    if (!is_sound(loader, owner))
        return g_bytes_ref(owner->bytes);

    const uint32_t first = run->methods->len;
    const Nodes members = class_members(owner->cls, F_METHODS);
    for (uint32_t i = 0; i < members.count; i++) {
        RunMethod *const one = ARENA_NEW(&run->arena, RunMethod, 1);
        *one = (RunMethod){owner};
        member_read(owner->cls, &members.items[i], &one->member);
        g_ptr_array_add(run->methods, one);
    }
    /* Past 32 KB a jump may need a wider form, and so more room and new stack maps. */
    static const uint32_t LIMITS[] = {UINT16_MAX, INT16_MAX, 0};
    GBytes *copy = NULL;
    for (size_t i = 0; !copy && i < G_N_ELEMENTS(LIMITS); i++)
        copy = instrument(run, loader, first, LIMITS[i]);
    return copy ? copy : g_bytes_ref(owner->bytes);
}
