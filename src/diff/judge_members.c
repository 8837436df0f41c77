/* A member is judged by resolving it in both versions, as a client's reference would be. So moving
 * it up, hiding an inherited one and changing its flags all come down to one comparison. */
#include "diff/judge.h"

#include "program/ancestry.h"
#include "program/hierarchy.h"
#include "program/resolve.h"

static Resolution resolve(const Judge *judge, const Route *route, Side side,
                          const SummaryMember *like)
{
    const Summary *const start = route->sides[side];
    if (slice_has_prefix(member_name(like), "<"))
        return (Resolution){
            .member = summary_member(start, true, member_name(like), member_descriptor(like))};
    if (depths_rule_out_member(api_depths(judge->apis[side]), start, like))
        return (Resolution){RESOLVE_NO_MEMBER, start};
    return (like->is_method ? resolve_method : resolve_field)(
        api_loader(judge->apis[side]), start, member_name(like), member_descriptor(like));
}

/* Whether it may matter to a client. Even a package's own abstract method does, to a subclass. */
static bool is_open(const SummaryMember *member)
{
    return member && (member->flags & (ACC_PUBLIC | ACC_PROTECTED | ACC_ABSTRACT)) &&
           !slice_is(member_name(member), "<clinit>");
}

static bool is_usable(Judge *judge, const Route *route, const SummaryMember *member)
{
    if (route->sight < (slice_is(member_name(member), "<init>") ? SIGHT_NAMED : SIGHT_USED))
        return false;
    if (!(member->flags & ACC_PROTECTED))
        return member->flags & ACC_PUBLIC;
    /* A subclass may name a static member by any class above it. */
    return route->is_extensible ||
           ((member->flags & ACC_STATIC) && api_has_open_heir(judge->apis[OLD], route->sides[OLD]));
}

static const ClassFile *class_of(Judge *judge, const Summary *summary)
{
    if (summary == judge->summaries[OLD])
        return judge->diff->classes[OLD];
    if (summary != judge->opened) {
        judge->opened = summary;
        open_class_clear(&judge->opened_class);
        open_class(summary->entry, &judge->opened_class);
    }
    return judge->opened_class.cls;
}

/* Compilers copy a constant's value and leave no reference to its field (JLS 13.1). */
static bool is_constant(Judge *judge, const SummaryMember *member)
{
    const ClassFile *const cls = !member->is_method && (member->flags & ACC_FINAL)
                                     ? class_of(judge, member_owner(member))
                                     : NULL;
    if (!cls)
        return false;
    const Node *const table = node_child(cls, class_root(cls), F_FIELDS);
    return node_attribute(cls, node_nth(cls, table, summary_member_position(member)),
                          F_CONSTANT_VALUE) != NULL;
}

static void judge_new_method(const Route *route, const SummaryMember *new, Verdict *verdict)
{
    verdict->in_api |= (new->flags &ACC_ABSTRACT) && route->is_extensible;
    if (!new->is_method || !route->is_extensible ||
        (new->flags &(ACC_STATIC | ACC_PRIVATE | ACC_SYNTHETIC)))
        return;
    const Slice names[] = {member_name(new), route->sides[OLD]->name};
    if ((new->flags &ACC_ABSTRACT) && !(member_owner(new)->flags & ACC_ANNOTATION))
        verdict_raise(verdict, IMPACT_NOTE, "AbstractMethodError",
                      "calling % on a client's subtype of % throws AbstractMethodError", names);
    else if (summary_is_interface(member_owner(new)) && !(new->flags &ACC_ABSTRACT))
        verdict_raise(verdict, IMPACT_NOTE, "IncompatibleClassChangeError",
                      "the default % may clash with one that a client inherits elsewhere", names);
    else if (new->flags & ACC_FINAL)
        verdict_raise(verdict, IMPACT_NOTE, "IncompatibleClassChangeError",
                      "the final % may clash with a method of a client's subclass", names);
}

typedef struct {
    const char *error, *reason; /* its two % are the member and the class */
} Breakage;

/* A name that is still there would make "no longer found" read as a mistake. */
static const char *reason_for_loss(const Route *route, const SummaryMember *old)
{
    if (!summary_member(route->sides[NEW], old->is_method, member_name(old), (Slice){NULL, 0}) ||
        slice_is(member_name(old), "<init>"))
        return "% is no longer found in %";
    return old->is_method ? "% is no longer found in % with these parameters and this result"
                          : "% is no longer found in % with this type";
}

/* Whether a supertype that does not load may have the member. Object's are known without a JDK. */
static bool may_be_hidden(const Resolution *new, const SummaryMember *old)
{
    static const char *const OF_OBJECT[] = {"clone",    "equals",    "finalize",
                                            "getClass", "hashCode",  "toString",
                                            "notify",   "notifyAll", "wait"};
    if (!slice_is(new->missing, "java/lang/Object"))
        return new->missing.data != NULL;
    bool is_named = false;
    for (size_t i = 0; i < G_N_ELEMENTS(OF_OBJECT); i++)
        is_named |= slice_is(member_name(old), OF_OBJECT[i]);
    return is_named && old->is_method;
}

static Breakage find_breakage(const Route *route, const SummaryMember *old,
                              const SummaryMember *new)
{
    if (!new)
        return (Breakage){old->is_method ? "NoSuchMethodError" : "NoSuchFieldError",
                          reason_for_loss(route, old)};
    const uint16_t gained = new->flags & ~old->flags;
    const bool only_for_subclasses =
        slice_is(member_name(old), "<init>") && (route->sides[OLD]->flags & ACC_ABSTRACT);
    if (!(new->flags &(ACC_PUBLIC | ACC_PROTECTED)))
        return (Breakage){"IllegalAccessError", "clients may no longer use % of %"};
    if ((gained & ACC_PROTECTED) && !only_for_subclasses)
        return (Breakage){"IllegalAccessError", "only subclasses may now use % of %"};
    if ((old->flags ^ new->flags) & ACC_STATIC)
        return (Breakage){"IncompatibleClassChangeError", gained & ACC_STATIC
                                                              ? "% of % is now static"
                                                              : "% of % is no longer static"};
    if (!old->is_method)
        return (Breakage){gained & ACC_FINAL ? "IllegalAccessError" : NULL,
                          "clients may no longer assign % of %"};
    if ((gained & ACC_ABSTRACT) && !(route->sides[NEW]->flags & ACC_ABSTRACT))
        return (Breakage){"AbstractMethodError", "% has no body in %"};
    if ((old->flags & (ACC_STATIC | ACC_FINAL)) || !route->is_extensible)
        return (Breakage){0};
    if (gained & ACC_FINAL)
        return (Breakage){"IncompatibleClassChangeError",
                          "subclasses may no longer override % of %"};
    /* An interface that declares a method of Object still inherits its body. */
    const bool from_object =
        summary_is_interface(route->sides[OLD]) && !summary_is_interface(member_owner(old));
    return (Breakage){(gained & ACC_ABSTRACT) && !from_object ? "AbstractMethodError" : NULL,
                      "subtypes no longer inherit a body for % from %"};
}

/* The reference still links, but perhaps to another declaration. */
static void judge_linked(Judge *judge, const Route *route, const SummaryMember *old,
                         const SummaryMember *new, Verdict *verdict)
{
    Loader *const loader = api_loader(judge->apis[NEW]);
    const Slice former = member_owner(old)->name;
    const Slice names[] = {member_name(old), route->sides[OLD]->name, member_owner(new)->name};
    if (new->is_method && summary_is_interface(member_owner(new)) &&
        resolve_select(loader, route->sides[NEW], new).status ==
            SELECT_CONFLICT &&resolve_select(api_loader(judge->apis[OLD]), route->sides[OLD], old)
                .status == SELECT_FOUND)
        verdict_raise(verdict, IMPACT_BREAKING, "IncompatibleClassChangeError",
                      "% has two default bodies in %", names);
    if (slice_equal(former, member_owner(new)->name))
        return;
    const Summary *const kept = old->is_method ? NULL : loader_find(loader, former);
    if (kept && summary_member(kept, false, member_name(old), member_descriptor(old)) &&
        !is_constant(judge, old))
        verdict_raise(verdict, IMPACT_NOTE, NULL, "% of % now means the field of %", names);
    else if (slice_equal(former, judge->summaries[OLD]->name))
        verdict_raise(verdict, IMPACT_NONE, NULL, "now inherited from %", &names[2]);
}

static void judge_resolved(Judge *judge, const Route *route, const SummaryMember *old,
                           const Resolution *new, Verdict *verdict)
{
    const Breakage breakage = find_breakage(route, old, new->member);
    const Slice names[] = {member_name(old), route->sides[OLD]->name, new->missing};
    verdict->in_api = true;
    if (!breakage.error) {
        judge_linked(judge, route, old, new->member, verdict);
    } else if (is_constant(judge, old)) {
        verdict_raise(verdict, IMPACT_NOTE, NULL,
                      "clients keep the value of % that they were compiled with", names);
    } else if (new->missing.data && judge_is_unread(judge, new->missing)) {
        return;
    } else if (!new->member && may_be_hidden(new, old)) {
        verdict_raise(
            verdict, IMPACT_BREAKING, breakage.error,
            "% is no longer found in %, unless it is in %, which is not on the class path", names);
    } else {
        verdict_raise(verdict, IMPACT_BREAKING, breakage.error, breakage.reason, names);
    }
}

static bool has_hidden_ancestor(Loader *loader, const Summary *summary)
{
    g_auto(Ancestry) ancestry = ancestry_of(loader, summary);
    for (uint32_t i = 0; i < ancestry.count; i++) {
        if (ancestry.items[i].summary && !(ancestry.items[i].summary->flags & ACC_PUBLIC))
            return true;
    }
    return false;
}

/* A compiler links to the method that a bridge of the same descriptor passes calls on to, which is
 * how a public class offers the methods of a hidden superclass. */
static const SummaryMember *behind_bridge(const Judge *judge, const SummaryMember *member)
{
    Loader *const loader = api_loader(judge->apis[OLD]);
    /* Following a bridge reads its class again. */
    if (!member || !(member->flags & ACC_BRIDGE) ||
        !has_hidden_ancestor(loader, member_owner(member)))
        return member;
    const SummaryMember *const target = hierarchy_bridged(loader, member);
    const bool is_offered = target &&
                            slice_equal(member_descriptor(target), member_descriptor(member)) &&
                            !(member_owner(target)->flags & ACC_PUBLIC) &&
                            !(target->flags & (ACC_ABSTRACT | ACC_BRIDGE));
    return is_offered ? target : member;
}

void judge_use(Judge *judge, const Route *route, const SummaryMember *member, Verdict *verdict)
{
    const SummaryMember *const old =
        behind_bridge(judge, resolve(judge, route, OLD, member).member);
    const Resolution new = resolve(judge, route, NEW, member);
    if (old && is_usable(judge, route, old)) {
        judge_resolved(judge, route, old, &new, verdict);
    } else if (new.member) {
        verdict->in_api |= is_usable(judge, route, new.member);
        /* To a subclass elsewhere, a method that it could not see before is new too. */
        const uint16_t gained = new.member->flags & ~(old ? old->flags : 0);
        const bool was_hidden = !old || !(old->flags & (ACC_PUBLIC | ACC_PROTECTED));
        if (was_hidden && is_open(new.member) &&
            (gained & (ACC_PUBLIC | ACC_PROTECTED | ACC_ABSTRACT)))
            judge_new_method(route, new.member, verdict);
    }
}

bool judge_resolves_alike(const Judge *judge, const Route *route, const SummaryMember *member)
{
    const SummaryMember *const old = resolve(judge, route, OLD, member).member;
    const SummaryMember *const new = resolve(judge, route, NEW, member).member;
    return old && new ? slice_equal(member_owner(old)->name, member_owner(new)->name) : old == new;
}

static const SummaryMember *member_of(const Judge *judge, const Change *change, Side side)
{
    const Node *const node = change->members[side];
    if (!node)
        return NULL;
    const Summary *const summary = judge->summaries[side];
    Member member;
    member_read(judge->diff->classes[side], node, &member);
    return member.descriptor.data ? summary_member(summary, node->field == F_METHOD_INFO,
                                                   member.name, member.descriptor)
                                  : NULL;
}

/* Whether a subtype gets the member from the class being judged, in either version. */
static bool reaches(const Judge *judge, const Route *route, const SummaryMember *member)
{
    if (route->sides[OLD] == judge->summaries[OLD])
        return true;
    FOR_EACH_SIDE (side) {
        const SummaryMember *found = resolve(judge, route, side, member).member;
        found = side == OLD ? behind_bridge(judge, found) : found;
        if (found && slice_equal(member_owner(found)->name, member_owner(member)->name))
            return true;
    }
    return false;
}

static bool is_checked_and_new(const Judge *judge, const Change *change, Slice name)
{
    Loader *const loader = api_loader(judge->apis[NEW]);
    const Summary *const thrown = name.data ? loader_find(loader, name) : NULL;
    if (!thrown)
        return name.data != NULL;
    g_auto(Ancestry) ancestry = ancestry_of(loader, thrown);
    const ClassFile *const old = judge->diff->classes[OLD];
    const Node *const declared = node_attribute(old, change->members[OLD], F_EXCEPTIONS);
    NODE_FOR_EACH (row, old, node_child(old, declared, F_THROWN_TABLE)) {
        if (ancestry_find(&ancestry, pool_class_name(old, node_pool_index(row))))
            return false;
    }
    return !ancestry_find(&ancestry, slice_of("java/lang/RuntimeException")) &&
           !ancestry_find(&ancestry, slice_of("java/lang/Error"));
}

/* The changes that never keep a member from linking. */
static void add_notes(const Judge *judge, Change *change, const SummaryMember *member)
{
    Verdict *const verdict = &change->verdict;
    const ClassFile *const new = judge->diff->classes[NEW];
    const bool is_added = !change->nodes[OLD];
    const Slice name = member_name(member);
    if (change->aspect == ASPECT_THROWS && is_added) {
        const Slice thrown = pool_class_name(new, node_pool_index(change->nodes[NEW]));
        if (is_checked_and_new(judge, change, thrown))
            verdict_raise(verdict, IMPACT_NOTE, NULL,
                          "callers were not compiled to handle the checked exception %", &thrown);
    } else if (change->aspect == ASPECT_CONSTANT && !is_added) {
        verdict_raise(
            verdict, IMPACT_NOTE, NULL,
            "clients keep the old value of %, which was inlined, until they are recompiled", &name);
    } else if (change->aspect == ASPECT_FIELD && is_added && (member->flags & ACC_ENUM)) {
        verdict_raise(verdict, IMPACT_NOTE, NULL,
                      "a client's switch that covered every constant throws on %", &name);
    } else if (change->aspect == ASPECT_FLAGS && (member->flags & ACC_NATIVE) &&
               node_attribute(judge->diff->classes[OLD], change->members[OLD], F_CODE)) {
        verdict_raise(verdict, IMPACT_NOTE, "UnsatisfiedLinkError",
                      "calling % throws UnsatisfiedLinkError unless a native library has it",
                      &name);
    } else if ((new->access_flags &ACC_ANNOTATION) && (member->flags & ACC_ABSTRACT) &&
               (change->aspect == ASPECT_METHOD ? is_added : change->aspect == ASPECT_DEFAULT) &&
               !node_attribute(new, change->members[NEW], F_ANNOTATION_DEFAULT)) {
        verdict_raise(
            verdict, IMPACT_NOTE, "IncompleteAnnotationException",
            "reading % from an annotation that lacks it throws IncompleteAnnotationException",
            &name);
    }
}

static void judge_along(Judge *judge, const Route *route, Change *change)
{
    const SummaryMember *const member = member_of(judge, change, change_member_side(change));
    if (!reaches(judge, route, member))
        return;
    if (change->aspect == ASPECT_FIELD || change->aspect == ASPECT_METHOD ||
        change->aspect == ASPECT_FLAGS)
        judge_use(judge, route, member, &change->verdict);
    else
        change->verdict.in_api |= is_usable(judge, route, member);
    if (change->verdict.in_api)
        add_notes(judge, change, member);
}

/* Clients call a class that they cannot see through its supertypes. */
static void judge_lost_body(Judge *judge, const SummaryMember *lost, Verdict *verdict)
{
    const Summary *const new = judge->summaries[NEW];
    if (!lost->is_method || !summary_member_is_virtual(lost) ||
        ((new->flags | judge->summaries[OLD]->flags) & ACC_ABSTRACT))
        return;
    const Resolution left = resolve(judge, &(Route){{NULL, new}}, NEW, lost);
    if (left.member && !left.missing.data && (left.member->flags & ACC_ABSTRACT) &&
        (left.member->flags & ACC_PUBLIC) &&
        api_shows(judge->apis[NEW], member_owner(left.member), SIGHT_USED))
        verdict_raise(verdict, IMPACT_BREAKING, "AbstractMethodError", "% has no body in %",
                      (Slice[]){member_name(lost), new->name});
}

void judge_member(Judge *judge, Change *change)
{
    if (change->aspect == ASPECT_CODE)
        return;
    const SummaryMember *const new = member_of(judge, change, NEW);
    const SummaryMember *const old = member_of(judge, change, OLD);
    if (!(change->members[NEW] ? new : old))
        return;
    /* Even a private member hides what a subtype gets from elsewhere. */
    const bool may_hide =
        !old && member_is_inherited(new) && !slice_has_prefix(member_name(new), "lambda$");
    if (may_hide)
        judge_routes(judge, change, ROUTES_ALL, judge_along);
    else if (is_open(old) || is_open(new))
        judge_routes(judge, change, ROUTES_NEAREST, judge_along);
    if (!new)
        judge_lost_body(judge, old, &change->verdict);
}
