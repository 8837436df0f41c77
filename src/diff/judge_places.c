/* Whether a JVM still finds a class, wherever its file now lies. */
#include "classfile/mutf8.h"
#include "diff/judge.h"

/* Which loaders get a class. Each includes those before it. */
typedef enum {
    REACH_NONE,
    REACH_NESTED, /* one of the program's own, for a jar in a plain jar */
    REACH_PACKED, /* a launcher or a server */
    REACH_PLAIN,  /* that of the class path */
} Reach;

/* An input keeps its launcher's layout, but a client's class path does not, unless it has "!/". */
static Obstacle packing_of(Api *api, const Entry *entry)
{

    const Input *const input = inputs_get(loader_inputs(api_loader(api)), 0);
    if (strstr(input->typed, "!/") || !loader_is_input(api_loader(api), entry))
        return (Obstacle){0};
    for (; entry; entry = entry->container->parent) {
        const char *const top = entry_packed_under(entry, "/");
        if (top)
            return (Obstacle){OBSTACLE_PACKED, entry->container, top};
    }
    return (Obstacle){0};
}

static Obstacle obstacle_of(Api *api, const Entry *entry)
{
    const Obstacle obstacle = loader_obstacle(api_loader(api), entry);
    return obstacle.kind ? obstacle : packing_of(api, entry);
}

/* A folder may be named above or below the root of its packages, and a lone class anything. */
static bool is_misnamed(Api *api, const Entry *entry, Slice name)
{
    const Slice path = entry_class_name(entry);
    if (!name.data || slice_equal(path, name) || entry->container->kind == CONTAINER_FILE)
        return false;
    g_autoptr(GString) decoded = g_string_new(NULL);
    mutf8_decode(decoded, name);
    name = slice_of_string(decoded);
    if (slice_equal(path, name))
        return false;
    if (entry->container->kind != CONTAINER_DIRECTORY)
        return true;
    return loader_find_file(api_loader(api), decoded->str) == NULL ||
           api_is_package_root(api, entry->container);
}

static Reach reach_of(Api *api, const Entry *entry, Slice name)
{
    const ObstacleKind kind = obstacle_of(api, entry).kind;
    if (is_misnamed(api, entry, name))
        return REACH_NONE;
    if (kind == OBSTACLE_NESTED || kind == OBSTACLE_PACKED)
        return kind == OBSTACLE_NESTED ? REACH_NESTED : REACH_PACKED;
    return kind == OBSTACLE_NONE ? REACH_PLAIN : REACH_NONE;
}

/* The first copy in the new version, or on its class path, that loads wherever the old one did. */
static const Summary *find_copy(Judge *judge)
{
    Api *const api = judge->apis[NEW];
    const Summary *const old = judge->summaries[OLD];
    const Reach wanted = MAX(reach_of(judge->apis[OLD], old->entry, old->name), REACH_NESTED);
    g_autoptr(GArray) copies = loader_copies(api_loader(api), old->name);
    for (guint i = 0; i < copies->len; i++) {
        const ClassCopy *const copy = &g_array_index(copies, ClassCopy, i);
        /* The JDK at hand may be the very library whose versions are compared. */
        if (copy->in_jdk || reach_of(api, copy->entry, old->name) < wanted)
            continue;
        const Summary *const summary = loader_summarize(api_loader(api), copy->entry, NULL);
        return summary && slice_equal(summary->name, old->name) ? summary : NULL;
    }
    return NULL;
}

static void judge_copy(Judge *judge, const Summary *copy, Change *change)
{
    Verdict *const verdict = &change->verdict;
    g_autofree char *source = entry_source(copy->entry);
    EntryPath path;
    entry_path(copy->entry, &path);
    judge_replacement(judge, copy, change);
    if (verdict->impact != IMPACT_NONE) {
        g_autofree char *reason = verdict->reason;
        verdict->reason = g_strdup_printf("it now loads from %s, and %s", source, reason);
        return;
    }
    const bool is_later = path.release > judge->result->pair->release && verdict->in_api;
    g_clear_pointer(&verdict->reason, g_free);
    verdict_raise(
        verdict, is_later ? IMPACT_NOTE : IMPACT_NONE, is_later ? "NoClassDefFoundError" : NULL,
        is_later ? "an older JVM no longer finds it, as only $ is left" : "it still loads from $",
        (Slice[]){slice_of(source)});
}

void judge_presence(Judge *judge, Change *change)
{
    const Summary *const old = judge->summaries[OLD];
    const Summary *const copy = find_copy(judge);
    g_autofree char *name = slice_dup(old->name);
    if (copy)
        judge_copy(judge, copy, change);
    else if (loader_find_file(api_loader(judge->apis[NEW]), name) &&
             judge_is_unread(judge, old->name))
        return;
    else if (judge->own.sight == SIGHT_NONE)
        judge_replacement(judge, NULL, change);
    else
        verdict_raise(&change->verdict, IMPACT_BREAKING, "NoClassDefFoundError",
                      judge->result->pair->is_dormant[NEW]
                          ? "% no longer loads, as the manifest has lost Multi-Release"
                          : "% is gone",
                      &old->name);
}

bool diff_is_displaced(Api *const apis[SIDES], const DiffPair *pair, Slice name)
{
    FOR_EACH_SIDE (side) {
        if (inputs_get(loader_inputs(api_loader(apis[side])), 0)->entry)
            return false;
    }
    if (!diff_pair_has_moved(pair) && !obstacle_of(apis[NEW], pair->entries[NEW]).kind)
        return false;
    const Reach now = reach_of(apis[NEW], pair->entries[NEW], name);
    return now < REACH_PLAIN && now < reach_of(apis[OLD], pair->entries[OLD], name);
}

/* A hidden class counts too, as the rest of the library still uses it. */
static void judge_out_of_reach(Judge *judge, Change *change)
{
    const Summary *const old = judge->summaries[OLD];
    const Summary *const copy = find_copy(judge);
    if (copy) {
        judge_copy(judge, copy, change);
        return;
    }
    const Obstacle obstacle = obstacle_of(judge->apis[NEW], judge->result->pair->entries[NEW]);
    g_autofree char *cause =
        obstacle.kind ? obstacle_reason(obstacle) : g_strdup("its path is not its name");
    verdict_raise(&change->verdict, IMPACT_BREAKING,
                  old->flags & ACC_MODULE ? "FindException" : "NoClassDefFoundError",
                  "% no longer loads: $", (Slice[]){old->name, slice_of(cause)});
}

void judge_place(Judge *judge)
{
    const DiffPair *const pair = judge->result->pair;
    Change change = {ASPECT_PLACE, .verdict.in_api = judge->own.sight != SIGHT_NONE};
    const bool has_moved = diff_pair_has_moved(pair);
    FOR_EACH_SIDE (side) {
        change.nodes[side] = class_root(judge->diff->classes[side]);
        change.values[side] =
            has_moved ? diff_pair_path(pair, side) : entry_source(pair->entries[side]);
    }
    if (pair->is_dormant[NEW])
        verdict_raise(&change.verdict, IMPACT_NOTE, NULL,
                      "no JVM loads this variant, as the manifest has lost Multi-Release", NULL);
    else
        judge_out_of_reach(judge, &change);
    class_diff_add(judge->result->classes, change);
}
