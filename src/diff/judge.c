#include "diff/judge.h"

#include "classfile/pool.h"
#include "classfile/version.h"
#include "program/ancestry.h"
#include "program/hierarchy.h"

void verdict_raise(Verdict *verdict, Impact impact, const char *error, const char *format,
                   const Slice *names)
{
    if (verdict->reason && verdict->impact >= impact)
        return;
    GString *const reason = g_string_new(NULL);
    for (; *format; format++) {
        if (*format != '%') {
            g_string_append_c(reason, *format);
            continue;
        }
        const Slice name = slice_is(*names, "<init>") ? slice_of("this constructor") : *names;
        for (uint32_t i = 0; i < name.length; i++)
            g_string_append_c(reason, name.data[i] == '/' ? '.' : (char)name.data[i]);
        names++;
    }
    g_free(verdict->reason);
    *verdict = (Verdict){impact, verdict->in_api, error, g_string_free(reason, FALSE)};
}

void judge_routes(Judge *judge, Change *change, void (*rule)(Judge *, const Route *, Change *))
{
    const Summary *const old = judge->summaries[OLD];
    if (judge->shown)
        rule(judge, &(Route){{old, judge->summaries[NEW]}}, change);
    if ((old->flags & ACC_FINAL) || (judge->shown && api_is_extensible(old)) ||
        change->verdict.impact == IMPACT_BREAKING)
        return;
    if (!judge->heirs)
        judge->heirs = api_heirs(judge->apis[OLD], old, judge->shown);
    const GPtrArray *const heirs = judge->heirs;
    for (guint i = 0; i < heirs->len && change->verdict.impact != IMPACT_BREAKING; i++) {
        const Summary *const heir = heirs->pdata[i];
        const Route route = {{heir, loader_find(api_loader(judge->apis[NEW]), heir->name)}};
        if (route.sides[NEW] && !route.sides[NEW]->in_jdk)
            rule(judge, &route, change);
    }
}

static void judge_lost_type(const Route *route, const Ancestor *lost, const Ancestry *now,
                            Verdict *verdict)
{
    const bool has_methods =
        !lost->summary || lost->summary->member_count > lost->summary->field_count;
    const char *const as_interface =
        has_methods ? "IncompatibleClassChangeError" : "ClassCastException";
    const Slice names[] = {route->sides[OLD]->name, lost->name,
                           now->missing ? now->missing->name : lost->name};
    verdict_raise(verdict, IMPACT_BREAKING, lost->is_superclass ? "VerifyError" : as_interface,
                  now->missing
                      ? "% is no longer a %, unless through %, which is not on the class path"
                      : "% is no longer a %",
                  names);
}

/* Each supertype that the change takes from the route's class, or gives it. */
static void judge_supertypes(Judge *judge, const Route *route, Change *change)
{
    Verdict *const verdict = &change->verdict;
    verdict->in_api = true;
    Ancestry ancestries[SIDES];
    FOR_EACH_SIDE (side)
        ancestries[side] = ancestry_of(api_loader(judge->apis[side]), route->sides[side]);
    if (ancestries[NEW].circular && !ancestries[OLD].circular)
        verdict_raise(verdict, IMPACT_BREAKING, "ClassCircularityError", "% is its own supertype",
                      &ancestries[NEW].circular->name);
    FOR_EACH_SIDE (side) {
        Loader *const loader = api_loader(judge->apis[side]);
        const Slice name =
            change->nodes[side]
                ? pool_class_name(judge->diff->classes[side], node_pool_index(change->nodes[side]))
                : (Slice){NULL, 0};
        const Ancestor *const direct = name.data ? ancestry_find(&ancestries[side], name) : NULL;
        g_auto(Ancestry) brought =
            direct && direct->summary ? ancestry_of(loader, direct->summary) : (Ancestry){0};
        for (uint32_t i = 0; direct && i < MAX(brought.count, 1); i++) {
            const Ancestor *const type =
                i > 0 ? ancestry_find(&ancestries[side], brought.items[i].name) : direct;
            if (!type || ancestry_find(&ancestries[side_other(side)], type->name) ||
                slice_is(type->name, "java/lang/Object"))
                continue;
            if (side == OLD && (!type->summary || api_shows(judge->apis[OLD], type->summary, NULL)))
                judge_lost_type(route, type, &ancestries[NEW], verdict);
            for (uint32_t j = 0; type->summary && j < type->summary->member_count &&
                                 verdict->impact != IMPACT_BREAKING;
                 j++) {
                if (member_is_inherited(&type->summary->members[j]))
                    judge_use(judge, route, &type->summary->members[j], verdict);
            }
        }
    }
    FOR_EACH_SIDE (side)
        ancestry_clear(&ancestries[side]);
}

static void judge_flags(const Judge *judge, Verdict *verdict)
{
    const Summary *const old = judge->summaries[OLD], *const new = judge->summaries[NEW];
    const uint16_t gained = new->flags & ~old->flags;
    if (!(new->flags &ACC_PUBLIC))
        verdict_raise(verdict, IMPACT_BREAKING, "IllegalAccessError", "% is no longer public",
                      &old->name);
    if ((old->flags ^ new->flags) & ACC_INTERFACE)
        verdict_raise(verdict, IMPACT_BREAKING, "IncompatibleClassChangeError",
                      gained & ACC_INTERFACE ? "% is now an interface"
                                             : "% is no longer an interface",
                      &old->name);
    if ((gained & ACC_FINAL) && api_is_extensible(old))
        verdict_raise(verdict, IMPACT_BREAKING, "IncompatibleClassChangeError",
                      "clients may no longer extend %", &old->name);
    if ((gained & ACC_ABSTRACT) && api_is_instantiable(old))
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
    if (side == NEW && api_is_extensible(old) && node_position(change->nodes[NEW]) == 0)
        verdict_raise(&change->verdict, IMPACT_BREAKING, "IncompatibleClassChangeError",
                      "% is now sealed against clients' subtypes", &old->name);
    else if (side == NEW && old->is_sealed && subtype && api_shows(judge->apis[NEW], subtype, NULL))
        verdict_raise(&change->verdict, IMPACT_NOTE, "MatchException",
                      "a client's switch that covered every subtype throws on %", &name);
}

static void judge_presence(const Judge *judge, Verdict *verdict)
{
    const Summary *const old = judge->summaries[OLD];
    const Summary *const other = loader_find(api_loader(judge->apis[NEW]), old->name);
    /* The JDK at hand may be the very library whose versions are compared. */
    if (other && !other->in_jdk) {
        g_autofree char *source = entry_source(other->entry);
        verdict->reason = g_strconcat("it still loads from ", source, NULL);
    } else {
        verdict_raise(verdict, IMPACT_BREAKING, "NoClassDefFoundError", "% is gone", &old->name);
    }
}

static void judge_version(const Judge *judge, Verdict *verdict, unsigned release, unsigned variant)
{
    const ClassFile *const old = judge->diff->classes[OLD], *const new = judge->diff->classes[NEW];
    const int32_t needed = version_release(new->major, new->minor);
    const bool is_preview = version_is_preview(new->major, new->minor);
    if (!is_preview && (new->major <= old->major || needed <= (int32_t)variant))
        return;
    const bool ran =
        version_release(old->major, old->minor) <= (int32_t)release && variant <= release;
    const bool breaks = ran && release > 0 && needed > (int32_t)release;
    verdict_raise(verdict, breaks ? IMPACT_BREAKING : IMPACT_NOTE, "UnsupportedClassVersionError",
                  is_preview ? "only its own release loads it, with --enable-preview"
                             : "an older JVM no longer loads it",
                  NULL);
}

static bool is_qualified(const ClassFile *cls, const Node *row)
{
    return node_value(cls, row, F_EXPORTS_TO_COUNT) + node_value(cls, row, F_OPENS_TO_COUNT) > 0;
}

static void judge_module(const Judge *judge, Change *change)
{
    const ClassFile *const old = judge->diff->classes[OLD], *const new = judge->diff->classes[NEW];
    const Node *const before = change->nodes[OLD], *const after = change->nodes[NEW];
    Verdict *const verdict = &change->verdict;
    verdict->in_api = change->aspect != ASPECT_PACKAGE && change->aspect != ASPECT_ATTRIBUTE;
    if (!before)
        return;
    const Node *const first = before->field == F_MODULE_NAME ? before : node_nth(old, before, 0);
    const Slice name = first ? pool_text(old, node_pool_index(first)) : (Slice){NULL, 0};
    const bool is_narrowed = !is_qualified(old, before) && (!after || is_qualified(new, after));
    const int64_t lost_flags =
        node_value(old, before, F_REQUIRES_FLAGS) & ~node_value(new, after, F_REQUIRES_FLAGS);
    if (before->field == F_MODULE_NAME)
        verdict_raise(verdict, IMPACT_BREAKING, "FindException",
                      "modules that require % no longer find it", &name);
    else if (change->aspect == ASPECT_EXPORTS && is_narrowed)
        verdict_raise(verdict, IMPACT_BREAKING, "IllegalAccessError",
                      "% is no longer exported to every module", &name);
    else if (change->aspect == ASPECT_OPENS && is_narrowed)
        verdict_raise(verdict, IMPACT_NOTE, "InaccessibleObjectException",
                      "reflection may no longer reach into %", &name);
    else if (lost_flags & ACC_TRANSITIVE)
        verdict_raise(verdict, IMPACT_BREAKING, "IllegalAccessError",
                      "clients no longer read % through this module", &name);
}

static void judge_damage(Change *change, bool is_module)
{
    const Node *const damage = change->nodes[NEW];
    const bool in_code =
        node_ancestor(damage, F_CODE_ARRAY) || node_ancestor(damage, F_STACK_MAP_TABLE);
    const char *const error = in_code ? "VerifyError" : "ClassFormatError";
    change->verdict.in_api = true;
    if (damage && !change->nodes[OLD])
        verdict_raise(&change->verdict, IMPACT_BREAKING,
                      is_module ? "InvalidModuleDescriptorException" : error,
                      "the new class is damaged", NULL);
}

static void judge_class(Judge *judge, Change *change)
{
    const Aspect aspect = change->aspect;
    change->verdict.in_api = judge->shown || (aspect == ASPECT_FLAGS &&
                                              api_shows(judge->apis[NEW], judge->summaries[NEW],
                                                        judge->diff->classes[NEW]));
    if (aspect == ASPECT_SUPERCLASS || aspect == ASPECT_INTERFACE)
        judge_routes(judge, change, judge_supertypes);
    else if (!judge->shown)
        return;
    if (aspect == ASPECT_NAME)
        judge_presence(judge, &change->verdict);
    else if (aspect == ASPECT_FLAGS)
        judge_flags(judge, &change->verdict);
    else if (aspect == ASPECT_PERMITS)
        judge_permits(judge, change);
    else if (aspect == ASPECT_NEST_HOST || aspect == ASPECT_NEST_MEMBER)
        change->verdict.in_api = false;
}

/* Without Multi-Release in the manifest, no JVM looks at a variant. */
static bool is_dormant(const DiffPair *pair, Side side)
{
    const Entry *const entry = pair->entries[side];
    return entry && pair->release > 0 && !pair->stands_in[side] &&
           entry->container->kind == CONTAINER_ZIP && !container_is_multi_release(entry->container);
}

/* Summarises a side, and for the first one finds whether clients see it. False if its name cannot
 * be read. */
static bool meet(Judge *judge, PairDiff *result, Side side)
{
    Api *const api = judge->apis[side];
    const ClassFile *const cls = result->files[side];
    const Summary *const summary =
        loader_summarize(api_loader(api), result->pair->entries[side], cls);
    judge->summaries[side] = summary;
    if (summary && (side == OLD || !judge->summaries[OLD])) {
        judge->shown = api_shows(api, summary, cls);
        result->classes->concealed =
            !judge->shown && (summary->flags & ACC_PUBLIC) && api_conceals(api, summary);
    }
    return summary != NULL;
}

static void judge_both(Judge *judge, PairDiff *result, unsigned release)
{
    const ClassDiff *const diff = result->classes;
    const bool is_known = meet(judge, result, OLD) && meet(judge, result, NEW);
    const bool is_module = diff->classes[OLD]->access_flags & ACC_MODULE;
    for (Change *change = diff->changes; change < diff->changes + diff->count; change++) {
        if (change->aspect == ASPECT_DAMAGE)
            judge_damage(change, is_module);
        else if (!is_known)
            continue;
        else if (change->aspect == ASPECT_VERSION)
            judge_version(judge, &change->verdict, is_module ? 0 : release, result->pair->release);
        else if (is_module)
            judge_module(judge, change);
        else if (change->members[OLD] || change->members[NEW])
            judge_member(judge, change);
        else
            judge_class(judge, change);
    }
    g_clear_pointer(&judge->heirs, g_ptr_array_unref);
    open_class_clear(&judge->opened_class);
}

void diff_judge(Api *const apis[SIDES], PairDiff *result, unsigned release)
{
    Judge judge = {apis, result->classes};
    Change *const whole = result->classes->changes;
    if (is_dormant(result->pair, OLD) || is_dormant(result->pair, NEW))
        return;
    if (whole->aspect != ASPECT_CLASS) {
        judge_both(&judge, result, release);
    } else if (meet(&judge, result, change_side(whole)) && judge.shown) {
        whole->verdict.in_api = true;
        if (judge.summaries[OLD])
            judge_presence(&judge, &whole->verdict);
    }
}
