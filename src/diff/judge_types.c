/* Changes to what a class is: its supertypes, its flags, and who may extend it. */
#include "classfile/pool.h"
#include "diff/judge.h"
#include "program/ancestry.h"
#include "program/hierarchy.h"

/* A route with the supertypes that it has in each version. */
typedef struct {
    const Route *route;
    Ancestry sides[SIDES];
} Lineage;

static Lineage lineage_of(const Judge *judge, const Route *route)
{
    Lineage lineage = {route};
    FOR_EACH_SIDE (side)
        lineage.sides[side] = ancestry_of(api_loader(judge->apis[side]), route->sides[side]);
    return lineage;
}

static void lineage_clear(Lineage *lineage)
{
    FOR_EACH_SIDE (side)
        ancestry_clear(&lineage->sides[side]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lineage, lineage_clear)

/* Even a hidden supertype matters, if clients pass the class to something that takes one. */
static void judge_lost_type(Judge *judge, const Lineage *lineage, const Ancestor *lost,
                            Verdict *verdict)
{
    const Ancestry *const now = &lineage->sides[NEW];
    if (lost->summary && !api_shows(judge->apis[OLD], lost->summary, SIGHT_NAMED) &&
        !api_takes(judge->apis[OLD], lost->name))
        return;
    for (uint32_t i = 0; i < now->count; i++) {
        if (!now->items[i].summary && judge_is_unread(judge, now->items[i].name))
            return;
    }
    const bool has_methods =
        !lost->summary || lost->summary->member_count > lost->summary->field_count;
    const char *const as_interface =
        has_methods ? "IncompatibleClassChangeError" : "ClassCastException";
    const Slice names[] = {lineage->route->sides[OLD]->name, lost->name,
                           now->missing ? now->missing->name : lost->name};
    /* The verifier lets anything pass for an interface. */
    const Summary *const wanted = loader_find(api_loader(judge->apis[NEW]), lost->name);
    const bool is_class = wanted ? !summary_is_interface(wanted) : lost->is_superclass;
    verdict->in_api = true;
    verdict_raise(verdict, IMPACT_BREAKING, is_class ? "VerifyError" : as_interface,
                  now->missing
                      ? "% is no longer a %, unless through %, which is not on the class path"
                      : "% is no longer a %",
                  names);
}

/* One supertype that the route has in that version, and what it passes on. One that both versions
 * have may have moved, and be searched sooner or later than before. */
static void judge_supertype(Judge *judge, const Lineage *lineage, Side side, const Ancestor *type,
                            Verdict *verdict)
{
    const Route *const route = lineage->route;
    const Ancestor *const kept = ancestry_find(&lineage->sides[side_other(side)], type->name);
    if (slice_is(type->name, "java/lang/Object") || (kept && !kept->summary))
        return;
    if (side == OLD && !kept)
        judge_lost_type(judge, lineage, type, verdict);
    const uint32_t count = type->summary ? type->summary->member_count : 0;
    for (uint32_t i = 0; i < count && verdict->impact != IMPACT_BREAKING; i++) {
        const SummaryMember *const member = &type->summary->members[i];
        const bool has_moved = kept &&
                               summary_member(kept->summary, member->is_method, member_name(member),
                                              member_descriptor(member)) &&
                               !judge_resolves_alike(judge, route, member);
        if (member_is_inherited(member) && (!kept || has_moved))
            judge_use(judge, route, member, verdict);
    }
}

/* Each supertype that the change takes from the route's class, or gives it. */
static void judge_supertypes(Judge *judge, const Route *route, Change *change)
{
    Verdict *const verdict = &change->verdict;
    verdict->in_api |= route->sight > SIGHT_HELD;
    g_auto(Lineage) lineage = lineage_of(judge, route);
    if (lineage.sides[NEW].circular && !lineage.sides[OLD].circular)
        verdict_raise(verdict, IMPACT_BREAKING, "ClassCircularityError", "% is its own supertype",
                      &lineage.sides[NEW].circular->name);
    FOR_EACH_SIDE (side) {
        const Slice name =
            change->nodes[side]
                ? pool_class_name(judge->diff->classes[side], node_pool_index(change->nodes[side]))
                : (Slice){NULL, 0};
        const Ancestor *const direct = name.data ? ancestry_find(&lineage.sides[side], name) : NULL;
        g_auto(Ancestry) brought = direct && direct->summary
                                       ? ancestry_of(api_loader(judge->apis[side]), direct->summary)
                                       : (Ancestry){0};
        for (uint32_t i = 0; direct && i < MAX(brought.count, 1); i++) {
            const Ancestor *const type =
                i > 0 ? ancestry_find(&lineage.sides[side], brought.items[i].name) : direct;
            if (type)
                judge_supertype(judge, &lineage, side, type, verdict);
        }
    }
}

/* The error with which `child` fails to load because of its direct supertype, or NULL. */
static const char *refusal_by(const Ancestor *super, const Summary *child)
{
    const Summary *const type = super->summary;
    if (!type)
        return "NoClassDefFoundError";
    const bool is_extended = slice_equal(child->super_name, type->name);
    if (is_extended == summary_is_interface(type) || (type->flags & ACC_FINAL) ||
        (type->is_sealed && !name_list_contains(type->ties->permitted, child->name)))
        return "IncompatibleClassChangeError";
    return (type->flags & ACC_PUBLIC) || summary_same_package(type, child) ? NULL
                                                                           : "IllegalAccessError";
}

/* A subtype in the library that was not compiled again may no longer load. */
static void judge_heir_loads(Judge *judge, const Route *route, Change *change)
{
    const Slice name = judge->summaries[OLD]->name;
    g_auto(Ancestry) ancestry = ancestry_of(api_loader(judge->apis[NEW]), route->sides[NEW]);
    const Ancestor *const super = ancestry_find(&ancestry, name);
    const char *const error = super && super != ancestry.items
                                  ? refusal_by(super, ancestry.items[super->child].summary)
                                  : NULL;
    if (error && (super->summary || !judge_is_unread(judge, name)))
        verdict_raise(&change->verdict, IMPACT_BREAKING, error,
                      "% no longer loads, as it cannot have the supertype %",
                      (Slice[]){route->sides[NEW]->name, name});
}

static void judge_flags(const Route *route, Verdict *verdict)
{
    const Summary *const old = route->sides[OLD], *const new = route->sides[NEW];
    const uint16_t gained = new->flags & ~old->flags;
    if (route->sight < SIGHT_USED)
        return;
    if (!(new->flags &ACC_PUBLIC))
        verdict_raise(verdict, IMPACT_BREAKING, "IllegalAccessError", "% is no longer public",
                      &old->name);
    if ((old->flags ^ new->flags) & ACC_INTERFACE)
        verdict_raise(verdict, IMPACT_BREAKING, "IncompatibleClassChangeError",
                      gained & ACC_INTERFACE ? "% is now an interface"
                                             : "% is no longer an interface",
                      &old->name);
    if ((gained & ACC_FINAL) && route->is_extensible)
        verdict_raise(verdict, IMPACT_BREAKING, "IncompatibleClassChangeError",
                      "clients may no longer extend %", &old->name);
    if ((gained & ACC_ABSTRACT) && route->sight == SIGHT_NAMED && api_is_instantiable(old))
        verdict_raise(verdict, IMPACT_BREAKING, "InstantiationError",
                      "clients may no longer instantiate %", &old->name);
}

static void judge_permits(const Judge *judge, Change *change)
{
    const Summary *const old = judge->summaries[OLD];
    const Side side = change_side(change);
    const Slice name =
        pool_class_name(judge->diff->classes[side], node_pool_index(change->nodes[side]));
    const Summary *const subtype =
        name.data ? loader_find(api_loader(judge->apis[side]), name) : NULL;
    if (side == NEW && judge->own.is_extensible && node_position(change->nodes[NEW]) == 0)
        verdict_raise(&change->verdict, IMPACT_BREAKING, "IncompatibleClassChangeError",
                      "% is now sealed against clients' subtypes", &old->name);
    else if (side == NEW && old->is_sealed && judge->own.sight != SIGHT_NONE && subtype &&
             api_shows(judge->apis[NEW], subtype, SIGHT_NAMED))
        verdict_raise(&change->verdict, IMPACT_NOTE, "MatchException",
                      "a client's switch that covered every subtype throws on %", &name);
}

void judge_type(Judge *judge, Change *change)
{
    const Aspect aspect = change->aspect;
    if (aspect == ASPECT_SUPERCLASS || aspect == ASPECT_INTERFACE)
        judge_routes(judge, change, ROUTES_HELD, judge_supertypes);
    else if (aspect == ASPECT_FLAGS)
        judge_flags(&judge->own, &change->verdict);
    else if (aspect == ASPECT_PERMITS)
        judge_permits(judge, change);
    if (aspect == ASPECT_FLAGS || aspect == ASPECT_PERMITS)
        judge_routes(judge, change, ROUTES_HELD, judge_heir_loads);
}

static void judge_everything(Judge *judge, const Route *route, Change *change)
{
    Verdict *const verdict = &change->verdict;
    g_auto(Lineage) lineage = lineage_of(judge, route);
    for (uint32_t i = 0; i < lineage.sides[OLD].count; i++) {
        const Ancestor *const type = &lineage.sides[OLD].items[i];
        if (!ancestry_find(&lineage.sides[NEW], type->name))
            judge_lost_type(judge, &lineage, type, verdict);
        for (uint32_t k = 0; type->summary && k < type->summary->member_count; k++) {
            const SummaryMember *const member = &type->summary->members[k];
            if (i == 0 || member_is_inherited(member))
                judge_use(judge, route, member, verdict);
        }
    }
}

void judge_replacement(Judge *judge, const Summary *other, Change *change)
{
    const Summary *const old = judge->summaries[OLD], *const paired = judge->own.sides[NEW];
    judge->own.sides[NEW] = other;
    if (other) {
        judge_flags(&judge->own, &change->verdict);
        if (other->is_sealed && judge->own.is_extensible)
            verdict_raise(&change->verdict, IMPACT_BREAKING, "IncompatibleClassChangeError",
                          "% is now sealed against clients' subtypes", &old->name);
        judge_routes(judge, change, ROUTES_HELD, judge_everything);
    } else if (api_gives(judge->apis[OLD], old->name) && api_gives(judge->apis[NEW], old->name)) {
        verdict_raise(&change->verdict, IMPACT_BREAKING, "NoClassDefFoundError",
                      "% is gone, though the API still hands it out", &old->name);
    }
    judge_routes(judge, change, ROUTES_HELD, judge_heir_loads);
    judge->own.sides[NEW] = paired;
}
