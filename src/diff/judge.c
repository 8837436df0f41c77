#include "diff/judge.h"

#include "classfile/names.h"

void verdict_raise(Verdict *verdict, Impact impact, const char *error, const char *format,
                   const Slice *names)
{
    if (verdict->reason && verdict->impact >= impact)
        return;
    GString *const reason = g_string_new(NULL);
    for (; *format; format++) {
        if (*format != '%' && *format != '$') {
            g_string_append_c(reason, *format);
            continue;
        }
        const Slice name = slice_is(*names, "<init>") ? slice_of("this constructor") : *names;
        for (uint32_t i = 0; i < name.length; i++)
            g_string_append_c(reason,
                              name.data[i] == '/' && *format == '%' ? '.' : (char)name.data[i]);
        names++;
    }
    g_free(verdict->reason);
    *verdict = (Verdict){impact, verdict->in_api, error, g_string_free(reason, FALSE)};
}

/* Its sight is SIGHT_NONE if it is less than `least`. */
static Route route_through(Api *api, const Summary *summary, Sight least)
{
    Route route = {{summary}, SIGHT_NAMED};
    while (route.sight >= least && !api_shows(api, summary, route.sight))
        route.sight--;
    route.sight = route.sight >= least ? route.sight : SIGHT_NONE;
    route.is_extensible = route.sight == SIGHT_NAMED && api_is_extensible(summary);
    return route;
}

static GArray *find_heirs(const Judge *judge, Sight least)
{
    GArray *const routes = g_array_new(FALSE, FALSE, sizeof(Route));
    g_autoptr(GPtrArray) heirs = api_heirs(judge->apis[OLD], judge->summaries[OLD]);
    for (guint i = 0; i < heirs->len; i++) {
        Route route = route_through(judge->apis[OLD], heirs->pdata[i], least);
        if (route.sight != SIGHT_NONE)
            route.sides[NEW] = loader_find(api_loader(judge->apis[NEW]), route.sides[OLD]->name);
        if (route.sides[NEW] && !route.sides[NEW]->in_jdk)
            g_array_append_val(routes, route);
    }
    return routes;
}

void judge_routes(Judge *judge, Change *change, Routes routes,
                  void (*rule)(Judge *, const Route *, Change *))
{
    const Summary *const old = judge->summaries[OLD];
    const bool takes_held = routes == ROUTES_HELD;
    Route own = judge->own;
    if (takes_held && own.sight == SIGHT_NONE && api_shows(judge->apis[OLD], old, SIGHT_HELD))
        own.sight = SIGHT_HELD;
    if (own.sight != SIGHT_NONE && own.sides[NEW])
        rule(judge, &own, change);
    if ((old->flags & ACC_FINAL) || (routes == ROUTES_NEAREST && own.is_extensible) ||
        change->verdict.impact == IMPACT_BREAKING)
        return;
    if (!judge->heirs[takes_held])
        judge->heirs[takes_held] = find_heirs(judge, takes_held ? SIGHT_HELD : SIGHT_USED);
    const GArray *const heirs = judge->heirs[takes_held];
    for (guint i = 0; i < heirs->len && change->verdict.impact != IMPACT_BREAKING; i++)
        rule(judge, &g_array_index(heirs, Route, i), change);
}

bool judge_is_unread(Judge *judge, Slice name)
{
    if (!api_may_have(judge->apis[NEW], name))
        return false;
    PairDiff *const result = judge->result;
    const Entry *const *const entries = result->pair->entries;
    g_autofree char *source = entry_source(entries[entries[NEW] ? NEW : OLD]);
    g_autofree char *dotted = name_dotted(name);
    if (!result->problems[NEW])
        result->problems[NEW] =
            g_strdup_printf("%s: not judged in full, as %s could not be read", source, dotted);
    return true;
}

/* Summarises a side, and for the first one finds what clients see of it. False if its name cannot
 * be read. */
static bool meet(Judge *judge, Side side)
{
    Api *const api = judge->apis[side];
    PairDiff *const result = judge->result;
    const Summary *const summary =
        loader_summarize(api_loader(api), result->pair->entries[side], result->files[side]);
    if (summary && (side == OLD || !judge->summaries[OLD])) {
        judge->own = route_through(api, summary, SIGHT_USED);
        result->classes->concealed =
            (summary->flags & ACC_PUBLIC) && api_conceals(api, summary->entry, summary->name);
    }
    judge->summaries[side] = judge->own.sides[side] = summary;
    return summary != NULL;
}

static void judge_class(Judge *judge, Change *change)
{
    const Aspect aspect = change->aspect;
    if (aspect != ASPECT_NEST_HOST && aspect != ASPECT_NEST_MEMBER)
        change->verdict.in_api = judge->own.sight != SIGHT_NONE ||
                                 (aspect == ASPECT_FLAGS &&
                                  api_shows(judge->apis[NEW], judge->summaries[NEW], SIGHT_USED));
    if (aspect == ASPECT_NAME)
        judge_presence(judge, change);
    else
        judge_type(judge, change);
}

static void judge_changes(Judge *judge, unsigned release)
{
    const ClassDiff *const diff = judge->diff;
    const bool is_module = diff->classes[OLD]->access_flags & ACC_MODULE;
    for (uint32_t i = 0; i < diff->count; i++) {
        Change *const change = &diff->changes[i];
        if (change->aspect == ASPECT_DAMAGE)
            continue;
        if (change->aspect == ASPECT_VERSION)
            judge_version(judge, &change->verdict, is_module ? 0 : release);
        else if (is_module)
            judge_module(judge, change);
        else if (change->members[OLD] || change->members[NEW])
            judge_member(judge, change);
        else
            judge_class(judge, change);
    }
}

static void judge_both(Judge *judge, const DiffOptions *options)
{
    GBytes *const *const bytes = judge->result->bytes;
    if (!g_bytes_equal(bytes[OLD], bytes[NEW])) {
        const bool is_known = meet(judge, OLD) && meet(judge, NEW);
        if (is_known)
            judge_changes(judge, options->release);
        if (is_known && options->least < IMPACT_BREAKING)
            judge_serial_version(judge);
        judge_soundness(judge, options->release);
    }
    const Slice name = class_name(judge->diff->classes[OLD]);
    const DiffPair *const pair = judge->result->pair;
    if ((pair->is_dormant[NEW] || (slice_equal(name, class_name(judge->diff->classes[NEW])) &&
                                   diff_is_displaced(judge->apis, pair, name))) &&
        meet(judge, OLD))
        judge_place(judge);
}

static void judge_whole(Judge *judge, Change *change)
{
    const Side side = change_side(change);
    if (!meet(judge, side))
        return;
    change->verdict.in_api = judge->own.sight != SIGHT_NONE;
    if (judge->summaries[side]->flags & ACC_MODULE)
        judge_module(judge, change);
    else if (side == OLD)
        judge_presence(judge, change);
}

void diff_judge(Api *const apis[SIDES], PairDiff *result, const DiffOptions *options)
{
    const DiffPair *const pair = result->pair;
    FOR_EACH_SIDE (side) {
        if (pair->is_dormant[side] && pair->entries[side] && !pair->stands_in[side])
            return;
    }
    Judge judge = {apis, result, result->classes};
    if (result->files[OLD] && result->files[NEW])
        judge_both(&judge, options);
    else
        judge_whole(&judge, result->classes->changes);
    for (size_t i = 0; i < G_N_ELEMENTS(judge.heirs); i++)
        g_clear_pointer(&judge.heirs[i], g_array_unref);
    open_class_clear(&judge.opened_class);
}
